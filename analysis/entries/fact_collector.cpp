#include "analysis/entries/fact_collector.h"

#include <algorithm>

#include "analysis/diagnostics/rule.h"
#include "analysis/interpreter/reading.h"
#include "analysis/queries/explanations.h"
#include "analysis/queries/tensor_summary.h"
#include "analysis/values/describe.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

constexpr std::size_t kMaxContexts = 64;
constexpr std::size_t kMaxTracedContexts = 1024;
constexpr std::size_t kMaxShownInstances = 12;
constexpr std::size_t kLongestFrozen = 16;
constexpr std::size_t kLongestDigested = 64;

// A copy that later writes and assumptions leave alone. With `names`, its sizes are called by those.
Value frozen(World& world, const Value& value, const LocalNames* names = nullptr, int depth = 0,
             bool is_shape = false) {
  const Value current = resolve(world, value);
  if (names != nullptr && current.is(Kind::Symbolic)) return names->renamed(world, current, is_shape);
  if (depth > 3) return current;
  if (current.is(Kind::Choice)) {
    Choice choice = *current.choice;
    choice.when_true = frozen(world, choice.when_true, names, depth + 1);
    choice.when_false = frozen(world, choice.when_false, names, depth + 1);
    return Value::of(world.arena.make<Choice>(choice));
  }
  if (current.is(Kind::Tuple) && current.items().size() <= kLongestFrozen) {
    ShortList<Value> items;
    for (const Value& item : current.items())
      items.push_back(frozen(world, item, names, depth + 1, is_shape));
    Value copy = tuple(world, items);
    copy.set_tuple_class(current.tuple_class());
    return copy;
  }
  if (current.is(Kind::TensorType)) {
    TensorType type = *current.tensor_type;
    for (Value& field : type.fields) field = frozen(world, field, names, 0, &field == &type.shape());
    return Value::of(world.arena.make<TensorType>(type));
  }
  if (!current.is(Kind::Object) || !world.heap.content(current.object).present()) return current;
  const Object* copy = world.heap.allocate(current.object->layout, current.object->type);
  world.heap.set_content(copy, frozen(world, world.heap.content(current.object), names, depth));
  return current.object->layout == Layout::Boxed ? current : Value::of(copy);
}

// Equal for values that would read the same. Of the plain values in a dict, only the types are shown.
std::uint64_t digest(World& world, const Value& value, int depth = 0, bool is_in_dict = false) {
  const Value current = resolve(world, value);
  auto hash = static_cast<std::uint64_t>(current.kind());
  if (is_in_dict && current.kind() < Kind::Tuple) return hash;
  const bool shows_sizes =
      current.is(Kind::TensorType) || (current.is(Kind::Tuple) && current.tuple_class() != nullptr);
  is_in_dict = (is_in_dict && !shows_sizes) || has_layout(current, Layout::Dict);
  const auto add_all = [&](Values items) {
    for (const Value& item :
         items.first(std::min(items.size(), is_in_dict ? kLongestDigested : kLongestFrozen)))
      hash = mix(hash, digest(world, item, depth + 1, is_in_dict));
    return mix(hash, is_in_dict ? std::min(items.size(), kLongestDigested) : items.size());
  };
  if (depth > 5 || current.is_opaque() || current.is(Kind::Test) || current.is(Kind::Gap)) return hash;
  switch (current.kind()) {
    case Kind::Choice:
      return add_all(std::array{current.choice->when_true, current.choice->when_false});
    case Kind::Tuple:
      return add_all(current.items());
    case Kind::TensorType:
      return add_all(
          Values(current.tensor_type->fields).first(static_cast<std::size_t>(TensorField::Contiguous)));
    case Kind::Method:
      return identity_hash(current.method->function);
    case Kind::Object:
      if (current.object->layout == Layout::Class || current.object->layout == Layout::Module)
        return identity_hash(current);
      hash = current.object->type != nullptr ? current.object->type->identity
                                             : static_cast<std::uint64_t>(current.object->layout);
      return mix(hash, digest(world, world.heap.content(current.object), depth + 1, is_in_dict));
    default:
      return identity_hash(current);
  }
}

// The tensor that a value is whenever it is one; Absent if it never is, or may be one that is not known.
Value tensor_part(World& world, const Value& value) {
  if (!value.is(Kind::Choice)) return tensor_of(world, value) != nullptr ? value : Value{};
  const ShortList<Value> alternatives = alternatives_of(value);
  Value tensors;
  for (const Value& alternative : alternatives) {
    if (alternative.is(Kind::Unknown)) return {};
    if (tensor_of(world, alternative) != nullptr)
      tensors = tensors.present() ? join(world, tensors, alternative) : alternative;
  }
  return tensors;
}

bool is_informative(World& world, const Value& value) {
  if (value.is(Kind::Choice))
    return is_informative(world, value.choice->when_true) && is_informative(world, value.choice->when_false);
  const TensorType* tensor = tensor_of(world, value);
  return tensor != nullptr ? tensor->shape().sequence->exact() : !value.is(Kind::Unknown);
}

bool is_constant_tensor(World& world, const Value& value) {
  const TensorType* tensor = has_layout(value, Layout::Tensor) ? tensor_of(world, value) : nullptr;
  if (tensor == nullptr || !(*tensor)[TensorField::DType].is(Kind::Str)) return false;
  const Value& device = (*tensor)[TensorField::Device];
  return (device.is(Kind::Str) || device.is(Kind::None)) &&
         std::ranges::all_of(tensor->shape().items(), [](const Value& size) { return size.is(Kind::Int); });
}

template <typename T>
void add_once(std::vector<T>& list, T item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(std::move(item));
}

}  // namespace

bool begins_call(const Run& run, const Place& place) {
  return place.node->is(NodeKind::Parameter) &&
         place.node == run.frame->function->function_info->parameters().data();
}

FactCollector::FactCollector(std::string path, Detail detail) : path_(std::move(path)), detail_(detail) {
  wants_expressions = detail == Detail::Expressions;
}

bool FactCollector::watches(const Module& module) const {
  return detail_ == Detail::Trace || module.path == path_;
}

FactCollector::Site& FactCollector::site_at(const Place& place) {
  const auto [entry, is_new] = site_index_.try_emplace(place.node, sites_.size());
  return is_new ? sites_.emplace_back(Site{place}) : sites_[entry->second];
}

std::shared_ptr<LocalNames> FactCollector::names_of(const Object* function) {
  if (function == nullptr || detail_ == Detail::Diagnostics) return nullptr;
  std::shared_ptr<LocalNames>& names = local_names_[function->function_info->place.node];
  if (!names) names = std::make_shared<LocalNames>(&names_anywhere_);
  return names;
}

void FactCollector::use_local_names(World& world, Site& site) {
  for (std::size_t index = 0; index < site.values.size(); ++index) {
    const LocalNames* names =
        site.names[index] && !site.names[index]->empty() ? site.names[index].get() : nullptr;
    if (names != nullptr || world.assumptions != nullptr)
      site.values[index] = frozen(world, site.values[index], names);
  }
}

void FactCollector::add_value(Run& run, Site& site, const Value& value) {
  World& world = run.world;
  const std::size_t limit = detail_ == Detail::Trace ? kMaxTracedContexts : kMaxContexts;
  const std::uint64_t hash = digest(world, value);
  if (std::ranges::find(site.digests, hash) != site.digests.end()) return;
  if (site.values.size() < limit) {
    site.digests.push_back(hash);
    site.values.push_back(frozen(world, value));
    site.names.push_back(names_of(run.frame->function));
  } else {
    site.values.back() = join(world, site.values.back(), frozen(world, value));
  }
}

void FactCollector::value(Run& run, const Place& place, const Value& value, Use use) {
  if (begins_call(run, place)) local_names_.erase(run.frame->function->function_info->place.node);
  if (use == Use::Bound && value.is(Kind::Symbolic)) {
    if (const auto names = names_of(run.frame->function)) names->bind(place.node->name, value);
    if (detail_ != Detail::Diagnostics) names_anywhere_.bind_if_long(place.node->name, value);
  }
  if (use != Use::Bound && !wants_expressions) return;
  const Inspection* inspection = run.session.reading->inspection;
  if (inspection != nullptr && value.present()) {
    const Place current = current_place(run.session, place);
    if (current.body->range(*current.node) == inspection->range)
      inspection->inspector(run, current, value, inspected_);
  }
  const bool may_be_tensor = has_layout(value, Layout::Tensor) || value.is(Kind::Choice);
  if (!value.present() || (!wants_expressions && !may_be_tensor)) return;
  if (wants_expressions && has_layout(value, Layout::Tensor)) compiler_notes_.note_running(run, place, value);
  const bool is_name_in_focus = place.body == focus_ && place.node->is(NodeKind::Identifier);
  if (focus_ != nullptr && use != Use::Bound && !is_name_in_focus) return;
  Site& site = site_at(place);
  site.is_binding = site.is_binding || use == Use::Bound;
  add_value(run, site, value);
}

void FactCollector::member(Run& run, const Place& place, const Value& owner) {
  if (!has_layout(owner, Layout::Tensor) || focus_ != nullptr) return;
  Site& site = site_at(place);
  if (site.member_note.empty()) site.member_note = explain_member(run, owner, place.node->name);
}

void FactCollector::entered(const Object* function) {
  const Place& definition = function->function_info->place;
  entered_.try_emplace(definition.node, definition);
}

void FactCollector::returned(Run& run, const Object* function, const Value& result) {
  const Place& definition = function->function_info->place;
  if (!wants_expressions || !definition.node->is(NodeKind::FunctionDef)) return;
  const Node* name = &(*definition.node)[0];
  compiler_notes_.note_running(run, {definition.body, name}, Value::none());
  add_value(run, results_.try_emplace(name, Site{{definition.body, name}}).first->second, result);
}

void FactCollector::revealed(Run& run, const Place& place, const Value& value) {
  faults_.push_back({find_rule("revealed-type"), describe_type(run.world, value), place});
}

SiteFacts FactCollector::describe_site(World& world, const Site& site) const {
  SiteFacts facts{site.place};
  facts.is_binding = site.is_binding;
  for (const Value& value : site.values) {
    facts.is_informative = facts.is_informative || is_informative(world, value);
    const Value tensor = site.is_binding ? tensor_part(world, value) : Value{};
    if (!tensor.present()) continue;
    TensorSummary summary = summarize_without_text(world, tensor);
    // Only the remark on a stale shape comment quotes a type, and it needs a rank.
    if ((detail_ == Detail::Diagnostics || focus_ != nullptr) && !has_rank(summary)) {
      add_once(facts.tensors, std::move(summary));
      continue;
    }
    summary.text = describe_type(world, tensor);
    if (std::ranges::find(facts.tensors, summary.text, &TensorSummary::text) == facts.tensors.end())
      facts.tensors.push_back(std::move(summary));
  }
  facts.is_constant_tensor =
      std::ranges::all_of(site.values, [&](const Value& value) { return is_constant_tensor(world, value); });
  if (!wants_expressions || (focus_ != nullptr && !facts.is_constant_tensor)) return facts;

  ExpressionFact& expression = facts.expression;
  for (const Value& value : site.values) {
    if (expression.instances.size() < kMaxShownInstances)
      add_once(expression.instances, describe_type(world, value));
  }
  const Value general = any_item(world, site.values);
  const bool is_uniform = expression.instances.size() == 1;
  if (!is_uniform) name_differing_axes(world, general, site.values);
  expression.type = is_uniform ? expression.instances.front() : describe_type(world, general);
  if (is_uniform) expression.instances.clear();
  if (!site.member_note.empty()) expression.notes.push_back(site.member_note);
  facts.lost = lost_knowledge(world, general);

  expression.concerns_tensors = !site.member_note.empty() || concerns_tensors(world, site.values.front());
  return facts;
}

void FactCollector::look_for_compilers(Run& run, const std::vector<const Object*>& definitions) {
  if (!wants_expressions) return;
  for (const Object* definition : definitions) compiler_notes_.note_definition(run, definition);
}

EntryFacts FactCollector::finish(Run& run) {
  World& world = run.world;
  Inspection* inspection = run.session.reading->inspection;
  if (inspected_.has_value() && inspection->answered.request_stop())
    inspection->answer = std::move(inspected_);
  // What a run has learned of invented sizes is true of them from the start.
  const Scoped assumptions(world.assumptions, world.inputs_invented ? world.assumptions : nullptr);
  EntryFacts facts{{}, std::move(faults_)};
  for (const auto& [node, definition] : entered_) facts.entered.push_back(definition);
  look_for_compilers(run, definitions_);
  facts.compiler_notes = compiler_notes_.finish();
  facts.script_facts = std::move(script_facts_);
  for (Site& site : sites_) {
    use_local_names(world, site);
    if (!site.values.empty()) facts.sites.push_back(describe_site(world, site));
  }
  for (auto& [name, result] : results_) {
    use_local_names(world, result);
    facts.results.emplace_back(result.place, describe_type(world, any_item(world, result.values)));
  }
  // The run may be kept for long, as the base of others.
  decltype(sites_)().swap(sites_);
  decltype(site_index_)().swap(site_index_);
  results_.clear();
  local_names_.clear();
  return facts;
}

}  // namespace tensorls
