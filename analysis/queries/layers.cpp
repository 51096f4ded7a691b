#include "analysis/queries/layers.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "analysis/interpreter/faults.h"
#include "analysis/queries/tensor_summary.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls::queries {
namespace {

constexpr std::uint64_t kSummarySteps = 20'000'000;
constexpr int kMaxDepth = 48;

struct LayerBase {
  std::string_view module;
  std::string_view name;
  std::string_view describer;
};

constexpr std::array kLayerBases{
    LayerBase{"torch.nn.modules.module", "Module", "TorchParts"},
    LayerBase{"paddle.nn.layer.layers", "Layer", "PaddleParts"},
    LayerBase{"keras.layers._base", "Layer", "KerasParts"},
    LayerBase{"flax.linen.module", "Module", "LinenParts"},
    LayerBase{"flax.nnx._objects", "Module", "NnxParts"},
    LayerBase{"equinox._module", "Module", "EquinoxParts"},
};

const LayerBase* base_of(const Object* type) {
  for (const Object* each : type->class_info->mro) {
    const ClassInfo& info = *each->class_info;
    if (!info.module->is_framework) continue;
    for (const LayerBase& base : kLayerBases) {
      if (info.name.text() == base.name && info.module->name.text() == base.module) return &base;
    }
  }
  return nullptr;
}

Value describer_of(Run& run, const Object* layer) {
  return get_attribute(run, import_module(run, "tensorls.layers.summaries"_name),
                       Name(base_of(layer->type)->describer));
}

// The weights of a layer and of all below it.
struct Weights {
  std::vector<const Object*> tensors;
  bool is_whole = true;
  bool is_bounded = true;  // None of them may turn out to be the same as another.

  void add(const Weights& other) {
    tensors.insert(tensors.end(), other.tensors.begin(), other.tensors.end());
    is_whole = is_whole && other.is_whole;
    is_bounded = is_bounded && other.is_bounded;
  }
};

class TreeWalk {
 public:
  TreeWalk(Run& run, const CallLog* log) : run_(run), world_(run.world), log_(log) {}

  LayerSummary visit(const Object* layer, std::string name, Weights& total, int depth) {
    Part part{layer, {std::move(name), layer->type->class_info->name.str()}, depth};
    if (const CallLog::Call* call = call_of(layer)) show_call(part.summary, call->inputs, call->outputs);
    if (const auto [known, is_new] = seen_.try_emplace(layer); is_new && depth < kMaxDepth) {
      describe(part);
      // In a pytree each mention of a layer has leaves of its own.
      part.is_pytree ? void(seen_.erase(layer)) : void(seen_[layer] = part.weights);
    } else {
      part.weights = known->second;
      part.weights.is_whole = part.weights.is_whole && !is_new;
      part.summary.is_shared = !is_new;
    }
    part.summary.parameters = count(part);
    total.add(part.weights);
    if (depth > 0) inner.insert(layer);
    return std::move(part.summary);
  }

  std::unordered_set<const Object*> inner;

 private:
  struct Part {
    const Object* layer;
    LayerSummary summary;
    int depth;
    Weights weights;
    Value weight_class;
    bool nests = false;
    bool is_pytree = false;
    bool is_plain = false;
  };

  const CallLog::Call* call_of(const Object* layer) const {
    if (log_ == nullptr) return nullptr;
    const auto call = log_->first_calls.find(layer);
    return call != log_->first_calls.end() ? &call->second : nullptr;
  }

  void show_call(LayerSummary& summary, const std::vector<Value>& inputs, const std::vector<Value>& outputs) {
    summary = {summary.name, summary.type, true};
    for (const Value& tensor : inputs) summary.inputs.push_back(summarize_tensor(world_, tensor));
    for (const Value& tensor : outputs) summary.outputs.push_back(summarize_tensor(world_, tensor));
  }

  void describe(Part& part) {
    const Value parts =
        guarded(run_, [&] { return call(run_, describer_of(run_, part.layer), {Value::of(part.layer)}); });
    const auto field = [&](Name name) { return get_attribute(run_, parts, name); };
    const Value members =
        has_layout(parts, Layout::Instance) ? sequence_of(world_, field("members"_name)) : Value{};
    if (!members.present()) {
      part.weights = {.is_whole = false, .is_bounded = false};
      return;
    }
    part.weight_class = field("weight_class"_name);
    part.nests = field("nests"_name).is_true();
    part.is_pytree = field("is_pytree"_name).is_true();
    part.is_plain = field("is_plain"_name).is_true();
    part.weights.is_bounded = field("is_bounded"_name).is_true();
    part.weights.is_whole = field("is_whole"_name).is_true() &&
                            !part.layer->type->class_info->has_unknown_base &&
                            !world_.heap.get(part.layer, "__spoiled__"_name).present();
    const Value graph = field("graph"_name);
    const bool has_graph = graph.is(Kind::Tuple) && graph.items().size() == 2;
    if (has_graph && (part.depth == 0 || !part.summary.is_called))
      show_call(part.summary, tensors_in(world_, graph.items()[0]), tensors_in(world_, graph.items()[1]));
    const Name found_by = field("layers_found_by"_name).name();
    if (found_by == "graph"_name) has_graph ? add_graph(part, graph) : void(part.weights.is_whole = false);
    if (found_by == "calls"_name) add_callees(part);
    for (const Value& pair : members.items()) add_pair(part, pair);
  }

  void add_pair(Part& part, const Value& pair) {
    if (pair.is(Kind::Gap) && pair.gap->element.is(Kind::Tuple) && pair.gap->element.items().size() == 2)
      return add_doubtful(part, "*", pair.gap->element.items()[1]);
    if (!pair.is(Kind::Tuple) || pair.items().size() != 2) return void(part.weights.is_whole = false);
    const Value& name = pair.items()[0];
    if (!name.is(Kind::Str)) return add_doubtful(part, "*", pair.items()[1]);
    // The catalog is not told of a slot that only some paths have set.
    const Value slot =
        name.name().empty() ? Value{} : resolve(world_, world_.heap.get(part.layer, name.name()));
    add_member(part, name.name().str(), slot.is(Kind::Choice) && may_be_absent(slot) ? slot : pair.items()[1],
               0);
  }

  // It may be there any number of times, or not at all. It is listed, but adds nothing to the count.
  void add_doubtful(Part& part, const std::string& name, const Value& value, int nesting = 0) {
    const ShortList<Value> alternatives = alternatives_of(value);
    Weights kept = std::exchange(part.weights, {});
    std::vector<LayerSummary>& rows = part.summary.layers;
    for (const Value& one : alternatives) {
      const std::size_t count = rows.size();
      add_member(part, name, one, nesting + 1);
      // Each pass of a loop may have left a layer of its own.
      const auto looks = [](const LayerSummary& row) { return std::tie(row.name, row.type, row.parameters); };
      if (count > 0 && rows.size() == count + 1 && looks(rows[count - 1]) == looks(rows[count]))
        rows.pop_back();
    }
    kept.is_whole = kept.is_whole && part.weights.is_whole && part.weights.tensors.empty();
    part.weights = std::move(kept);
  }

  void add_member(Part& part, const std::string& name, const Value& member, int nesting) {
    const Value value = resolve(world_, member);
    if (nesting > kMaxDepth || !spend(run_, 1)) {
      part.weights.is_whole = false;
    } else if (value.is(Kind::Choice)) {
      add_doubtful(part, name, value, nesting);
    } else if (value.is(Kind::Unknown)) {
      // An invented argument of a simple layer is a setting, such as a rate of dropout.
      if (!part.is_plain || value.opaque->reason != Reason::Parameter) part.weights.is_whole = false;
    } else if (is_layer(value)) {
      part.summary.layers.push_back(visit(value.object, name, part.weights, part.depth + 1));
    } else if (value.is(Kind::Object) && is_instance(run_, value, part.weight_class).is_true()) {
      add_weight(part,
                 has_layout(value, Layout::Tensor) ? value : world_.heap.get(value.object, "value"_name));
    } else if (part.nests) {
      add_contents(part, name, value, nesting + 1);
    }
  }

  void add_contents(Part& part, const std::string& name, const Value& container, int nesting) {
    const std::string prefix = name.empty() ? "" : name + ".";
    if (const Value items = sequence_of(world_, container); items.present()) {
      for (const Value& item : items.items()) {
        if (item.is(Kind::Gap)) add_doubtful(part, prefix + "*", item.gap->element, nesting);
        if (!item.is(Kind::Gap))
          add_member(part, prefix + std::to_string(&item - items.items().data()), item, nesting);
      }
    } else if (has_layout(container, Layout::Dict)) {
      for (const DictEntry& entry : dict_entries(world_.heap.content(container.object))) {
        if (!entry.key.present()) add_doubtful(part, prefix + "*", entry.value, nesting);
        if (entry.key.present())
          add_member(part, prefix + (entry.key.is(Kind::Str) ? entry.key.name().str() : "?"), entry.value,
                     nesting);
      }
    } else if (part.is_pytree && has_layout(container, Layout::Instance) && nesting < 4) {
      for (const Slot& slot : world_.heap.slots(container.object))
        add_doubtful(part, prefix + slot.name.str(), slot.value, nesting);
    }
  }

  void add_weight(Part& part, const Value& tensor) {
    if (!has_layout(tensor, Layout::Tensor)) return void(part.weights.is_whole = false);
    const Value dtype = resolve(world_, (*tensor_of(world_, tensor))[TensorField::DType]);
    if (part.is_pytree && !dtype.is(Kind::Str)) return void(part.weights.is_whole = false);
    const auto names = [&](std::string_view kind) {
      return dtype.text().find(kind) != std::string_view::npos;
    };
    if (part.is_pytree && !names("float") && !names("complex")) return;
    part.weights.tensors.push_back(tensor.object);
    // A layer whose own layers are found by their calls holds their weights too.
    const bool is_own = part.summary.layers.empty() || !part.nests;
    if (!part.is_pytree && is_own &&
        owners_.try_emplace(tensor.object, part.layer).first->second != part.layer)
      part.summary.is_shared = true;
  }

  std::string name_of(const Object* layer, std::size_t position) const {
    Value name = world_.heap.get(layer, "name"_name);
    const Value scope = world_.heap.get(layer, "scope"_name);
    const Value path = scope.is(Kind::Object) ? world_.heap.get(scope.object, "path"_name) : Value{};
    if (path.is(Kind::Tuple) && !path.items().empty()) name = path.items().back();
    return name.is(Kind::Str) ? name.name().str() : std::to_string(position);
  }

  void add_callees(Part& part) {
    const CallLog::Call* call = call_of(part.layer);
    if (call == nullptr || call->called_unknown_code) part.weights.is_whole = false;
    if (call == nullptr) return;
    for (const Object* callee : call->callees)
      add_member(part, name_of(callee, part.summary.layers.size()), Value::of(callee), 0);
  }

  // The layers on the way from the inputs to the outputs.
  void add_graph(Part& part, const Value& graph) {
    if (log_ == nullptr) return void(part.weights.is_whole = false);
    std::unordered_set<const Object*> reached;
    std::vector<const Object*> pending;
    const auto reach = [&](const Value& end) {
      const Value items = sequence_of(world_, end);
      const std::vector<Value> tensors = tensors_in(world_, end);
      const bool has_all = has_layout(end, Layout::Dict)
                               ? 2 * tensors.size() == world_.heap.content(end.object).items().size()
                               : tensors.size() >= (items.present() ? items.items().size() : 1);
      part.weights.is_whole = part.weights.is_whole && has_all;
      pending.clear();
      for (const Value& tensor : tensors) {
        if (tensor.is(Kind::Object) && reached.insert(tensor.object).second) pending.push_back(tensor.object);
      }
    };
    reach(graph.items()[0]);
    reach(graph.items()[1]);
    std::map<std::size_t, const Object*> layers;
    while (!pending.empty()) {
      const auto producer = log_->producers.find(pending.back());
      pending.pop_back();
      if (producer == log_->producers.end() || producer->second.inputs.empty()) {
        part.weights.is_whole = false;
        continue;
      }
      if (producer->second.layer != nullptr) layers[producer->second.order] = producer->second.layer;
      std::ranges::copy_if(producer->second.inputs, std::back_inserter(pending),
                           [&](const Object* input) { return reached.insert(input).second; });
    }
    for (const auto& [order, layer] : layers) {
      if (reached.insert(layer).second)
        add_member(part, name_of(layer, part.summary.layers.size()), Value::of(layer), 0);
    }
  }

  ParameterCount count(Part& part) {
    Weights& weights = part.weights;
    std::unordered_set<const Object*> counted;
    if (!part.is_pytree)
      std::erase_if(weights.tensors, [&](const Object* tensor) { return !counted.insert(tensor).second; });
    Value total = Value::number(0);
    for (const Object* tensor : weights.tensors) {
      const Value shape = tensor_of(world_, Value::of(tensor))->shape();
      const Value sum =
          shape.sequence->exact() ? add(world_, total, product(world_, shape.items())) : Value{};
      sum.present() && summarize_size(world_, sum).index() != 0 ? void(total = sum)
                                                                : void(weights.is_whole = false);
    }
    if (!weights.is_bounded) return {};
    return {summarize_size(world_, total), weights.is_whole};
  }

  Run& run_;
  World& world_;
  const CallLog* log_;
  std::unordered_map<const Object*, Weights> seen_;
  std::unordered_map<const Object*, const Object*> owners_;  // Of each weight, the first layer that had it.
};

}  // namespace

std::string ParameterCount::text() const {
  if (known.index() == 0 || (!is_exact && known == AxisSize(0))) return "?";
  const auto* number = std::get_if<std::int64_t>(&known);
  std::string digits = number != nullptr ? std::to_string(*number) : std::get<std::string>(known);
  for (std::size_t end = number != nullptr ? digits.size() : 0; end > 3; end -= 3)
    digits.insert(end - 3, ",");
  return is_exact ? digits : "at least " + digits;
}

bool is_layer_class(const Object* type) { return type != nullptr && base_of(type) != nullptr; }

bool is_layer(const Value& value) {
  return has_layout(value, Layout::Instance) && is_layer_class(value.object->type);
}

LayerSummary summarize_layer(Run& run, const Object* layer, const CallLog* log,
                             std::unordered_set<const Object*>* inner) {
  // The run that is looked into goes on as if nothing had been asked.
  const Scoped steps(run.steps, std::uint64_t{0});
  const Scoped limit(run.step_limit, kSummarySteps);
  const Scoped<Observer*> unobserved(run.observer, nullptr);
  TreeWalk walk(run, log);
  Weights weights;
  LayerSummary summary = walk.visit(layer, "", weights, 0);
  if (!run.alive) summary.parameters = {};
  if (inner != nullptr) inner->merge(walk.inner);
  return summary;
}

Value starter_of(Run& run, const Value& layer) {
  return call(run, get_attribute(run, describer_of(run, layer.object), "starter"_name), {layer});
}

}  // namespace tensorls::queries
