#include "analysis/queries/shape_contract.h"

#include <algorithm>

#include "analysis/entries/annotated_values.h"
#include "analysis/entries/open_calls.h"
#include "analysis/entries/shape_notes.h"
#include "analysis/entries/trial.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/queries/axis_words.h"
#include "analysis/queries/file_run.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls::queries {
namespace {

constexpr std::uint64_t kContractSteps = 2'000'000;
constexpr std::size_t kLongestResult = 6;

using Axis = std::pair<std::size_t, std::size_t>;  // A parameter, and a position in its shape.

// One call on tensors with symbolic sizes.
struct SymbolicCall {
  std::unique_ptr<Trial> trial;
  std::vector<Value> shapes;  // For each parameter; Absent unless it is a tensor.
};

class ContractFinder {
 public:
  ContractFinder(FileRun& script, const Cursor& syntax, const Object* function, const Object* type,
                 SeenArguments seen)
      : script_(script), syntax_(syntax), function_(function), type_(type), seen_(std::move(seen)) {}

  ShapeContract find() {
    if (has_guessed_rank()) {
      const Scoped any_rank(keeps_ranks_, false);
      if (const SymbolicCall general = call_symbolically(false); keeps_leading_axes(general))
        return written(general);
    }
    share_axes(call_symbolically(true));
    return written(call_symbolically(false));
  }

 private:
  std::span<const Node> parameters() const { return function_->function_info->parameters(); }

  std::optional<std::vector<std::string>> documented(std::size_t index) const {
    auto axes = documented_axes(*function_->function_info, parameters()[index]);
    return axes && axes->size() == seen_.parameters[index].rank ? axes : std::nullopt;
  }

  bool has_guessed_rank() const {
    const auto& all = seen_.parameters;
    const auto only = std::ranges::find_if(all, &SeenArgument::array);
    return seen_.are_invented && std::ranges::count_if(all, &SeenArgument::array) == 1 &&
           !documented(static_cast<std::size_t>(only - all.begin()));
  }

  static bool keeps_leading_axes(const SymbolicCall& call) {
    const TensorType* result = tensor_of(call.trial->entry.run.world, call.trial->result);
    const auto input = std::ranges::find_if(call.shapes, &Value::present);
    if (!call.trial->merit.is_perfect() || result == nullptr || input == call.shapes.end() ||
        result->shape().sequence->exact())
      return false;
    return identical(result->shape().items()[result->shape().sequence->gap_index].gap->length,
                     input->items()[0].gap->length);
  }

  // Axes that meet in a broadcast are taken to be equal, unless some caller in view has them differ.
  void share_axes(const SymbolicCall& lenient) {
    World& world = lenient.trial->entry.run.world;
    std::vector<std::pair<Axis, std::uint64_t>> earlier;
    for (std::size_t index = 0; index < lenient.shapes.size(); ++index) {
      if (!lenient.shapes[index].present() || !lenient.shapes[index].sequence->exact()) continue;
      for (std::size_t position = 0; position < lenient.shapes[index].items().size(); ++position) {
        const Axis axis{index, position};
        const Value size = resolve(world, lenient.shapes[index].items()[position]);
        const auto same = std::ranges::find_if(earlier, [&](const auto& other) {
          return size.is(Kind::Symbolic) && other.second == identity_hash(size) &&
                 callers_agree(other.first, axis);
        });
        same != earlier.end() ? void(shared_[axis] = same->first)
                              : void(earlier.emplace_back(axis, identity_hash(size)));
      }
    }
  }

  bool callers_agree(const Axis& one, const Axis& other) const {
    return std::ranges::equal(seen_.parameters[one.first].sizes, seen_.parameters[other.first].sizes,
                              [&](const auto& left, const auto& right) {
                                return left.empty() || right.empty() ||
                                       left[one.second] == right[other.second];
                              });
  }

  Value make_shape(SymbolicCall& call, std::size_t index) const {
    World& world = call.trial->entry.run.world;
    const SeenArgument& seen = seen_.parameters[index];
    if (!seen.rank || !keeps_ranks_) {
      const Value leading = gap(world, unknown(world, Reason::Parameter));
      return seen.has_axis ? tuple(world, {leading, fresh_size(world, "C"_name, NameStrength::Convention)})
                           : tuple(world, {leading});
    }
    const auto words = documented(index);
    std::vector<Value> axes;
    for (std::size_t position = 0; position < *seen.rank; ++position) {
      const auto same = shared_.find({index, position});
      const bool is_named = words && is_axis_name((*words)[position]);
      axes.push_back(
          same == shared_.end()
              ? fresh_size(world, is_named ? Name((*words)[position]) : Name(), NameStrength::Declared)
          : same->second.first == index ? axes[same->second.second]
                                        : call.shapes[same->second.first].items()[same->second.second]);
    }
    call.trial->add_input(axes);
    return tuple(world, axes);
  }

  Value make_argument(SymbolicCall& made, std::size_t index) const {
    Run& run = made.trial->entry.run;
    World& world = run.world;
    const Node& parameter = parameters()[index];
    const SeenArgument& seen = seen_.parameters[index];
    if (seen.array == nullptr) {
      if (world.inputs_invented && parameter[1].present()) return function_->function_info->defaults[index];
      const Value anything = labelled(run, unknown(world, Reason::Parameter, parameter.name), parameter.name);
      return labelled(run, annotated_value(run, *function_->function_info, parameter[0], anything),
                      parameter.name);
    }
    made.shapes[index] = make_shape(made, index);
    const Value framework =
        get_attribute(run, import_module(run, Name(seen.array->package)), "__framework__"_name);
    const Name kind = seen.family == "Float"  ? "float"_name
                      : seen.family == "Int"  ? "int"_name
                      : seen.family == "Bool" ? "bool"_name
                                              : Name();
    const Value tensor =
        call(run, get_attribute(run, framework, "invent"_name), {made.shapes[index], Value::string(kind)});
    return is_optional(index) && !world.inputs_invented
               ? select(world, undecided(world), tensor, Value::none())
               : tensor;
  }

  bool is_optional(std::size_t index) const {
    return seen_.parameters[index].may_be_none || parameters()[index][1].is(NodeKind::None);
  }

  // A setting at the top level may be edited, or come from the command line.
  static void forget_global_numbers(Run& run) {
    World& world = run.world;
    for (const Slot& slot : world.heap.slots(run.frame->globals)) {
      if (slot.value.is(Kind::Int) && slot.value.integer > 1)
        world.heap.set(run.frame->globals, slot.name, fresh_size(world, slot.name));
    }
  }

  // A lenient run takes sizes that meet to be equal.
  SymbolicCall call_symbolically(bool is_lenient) const {
    SymbolicCall made{std::make_unique<Trial>(script_.top_level, kContractSteps, false),
                      std::vector<Value>(parameters().size())};
    Run& run = made.trial->entry.run;
    run.world.inputs_invented = is_lenient;
    made.trial->perform([&] {
      forget_global_numbers(run);
      std::vector<Value> positional;
      std::vector<Slot> keywords;
      bool more_keywords = false;
      if (receiver_of(function_, type_) == Receiver::Instance)
        positional.push_back(open_instance(run, type_, *syntax_.file()));
      for (std::size_t index = positional.size(); index < parameters().size(); ++index) {
        const ParameterKind kind = parameters()[index].parameter_kind();
        if (kind == ParameterKind::Variadic)
          positional.push_back(gap(run.world, unknown(run.world, Reason::Parameter)));
        if (kind == ParameterKind::KeywordOnly)
          keywords.push_back({parameters()[index].name, make_argument(made, index)});
        if (kind < ParameterKind::Variadic) positional.push_back(make_argument(made, index));
        more_keywords = kind == ParameterKind::Keywords && !is_lenient;
      }
      return call(run, Value::of(function_), {positional, keywords, more_keywords});
    });
    made.trial->finish();
    return made;
  }

  static AnnotatedArray written_result(World& world, AxisWords& words, const Value& result) {
    const ShortList<Value> all = alternatives_of(resolve(world, result));
    std::vector<Value> alternatives(all.begin(), all.end());
    const bool may_be_none =
        std::erase_if(alternatives, [](const Value& each) { return each.is(Kind::None); }) > 0;
    const ArrayClass* array = alternatives.empty() ? nullptr : array_class_of(alternatives.front());
    if (array == nullptr ||
        std::ranges::count(alternatives, array, array_class_of) != std::ssize(alternatives))
      return {};
    const Value tensor = any_item(world, alternatives);
    if (tensor_of(world, tensor) == nullptr) return {};
    return {array, family_of(world, tensor), words.of_result(tensor_of(world, tensor)->shape()), may_be_none};
  }

  ShapeContract written(const SymbolicCall& call) const {
    World& world = call.trial->entry.run.world;
    AxisWords words(world, class_around(syntax_).value_or(syntax_));
    ShapeContract contract{std::vector<AnnotatedArray>(parameters().size())};
    for (std::size_t index = 0; index < call.shapes.size(); ++index) {
      const SeenArgument& seen = seen_.parameters[index];
      if (!call.shapes[index].present()) continue;
      contract.parameters[index] = {seen.array, seen.family,
                                    words.of_parameter(call.shapes[index], is_optional(index)),
                                    is_optional(index)};
    }
    if (!call.trial->merit.is_complete || !call.trial->result.present()) return contract;
    const Value result = resolve(world, call.trial->result);
    contract.returns_tuple =
        result.is(Kind::Tuple) && result.tuple_class() == nullptr && result.items().size() <= kLongestResult;
    for (const Value& item : contract.returns_tuple ? result.items() : Values(&result, 1))
      contract.results.push_back(written_result(world, words, item));
    if (!std::ranges::all_of(contract.results, &AnnotatedArray::array)) contract.results.clear();
    return contract;
  }

  FileRun& script_;
  const Cursor& syntax_;
  const Object* function_;
  const Object* type_;
  SeenArguments seen_;
  bool keeps_ranks_ = true;
  std::map<Axis, Axis> shared_;  // To an earlier one.
};

}  // namespace

std::optional<ShapeContract> infer_contract(Inquiry& inquiry, const Cursor& function) {
  std::optional<SeenArguments> seen = seen_arguments(inquiry, function);
  if (!seen) return std::nullopt;
  FileRun script(inquiry.workspace.project(), inquiry.file, inquiry.cancel);
  script.top_level.run_top_level();
  for (const Definition& definition : ordered_definitions(script.top_level)) {
    for (const Object* each : definition.functions) {
      const Place& place = each->function_info->place;
      if (place.body->tree == inquiry.file.get() && place.body->range(*place.node) == function.range())
        return ContractFinder(script, function, each, definition.type, std::move(*seen)).find();
    }
  }
  return std::nullopt;
}

}  // namespace tensorls::queries
