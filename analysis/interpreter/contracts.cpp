#include "analysis/interpreter/contracts.h"

#include <algorithm>

#include "analysis/interpreter/control.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"

namespace tensorls {
namespace {

bool states_shape(const Node& annotation) {
  if (annotation.is(NodeKind::Subscript) && annotation[1].is(NodeKind::Tuple) &&
      annotation[1].child_count == 2 && annotation[1][1].is(NodeKind::String)) {
    return true;
  }
  return std::ranges::any_of(annotation.children(), states_shape);
}

Value checked(Run& run, const FunctionInfo& info, const Node& annotation, const Value& value,
              const Value& axes, const std::string& subject) {
  if (!states_shape(annotation)) return value;
  if (const Node* inner = optional_of(annotation)) {
    const Value is_none = binary(run, Operator::Is, value, Value::none());
    return branch(
        run, is_none, [] { return Value::none(); },
        [&] { return checked(run, info, *inner, resolve(run.world, value), axes, subject); });
  }
  if (annotation.is(NodeKind::Subscript) && annotation[1].is(NodeKind::Tuple) && value.is(Kind::Tuple) &&
      value.sequence->exact() && value.items().size() == annotation[1].child_count) {
    for (std::size_t index = 0; index < value.items().size(); ++index) {
      checked(run, info, annotation[1][index], value.items()[index], axes, subject);
    }
    return value;
  }
  const Value contract = evaluate_annotation(run, {info.place.body, &annotation}, info.globals, info.closure);
  if (!has_layout(contract, Layout::Instance)) return value;
  const Value refined =
      call_special(run, contract, "__check_shape__"_name, {value, axes, Value::string(Name(subject))});
  return refined.present() ? refined : value;
}

}  // namespace

const Node* optional_of(const Node& annotation) {
  if (annotation.is(NodeKind::Subscript) && annotation[0].name == "Optional"_name) return &annotation[1];
  if (!annotation.is(NodeKind::Binary) || annotation.op() != Operator::BitOr) return nullptr;
  return annotation[1].is(NodeKind::None)   ? &annotation[0]
         : annotation[0].is(NodeKind::None) ? &annotation[1]
                                            : nullptr;
}

bool declares_contract(const Node& definition) {
  if (!definition.is(NodeKind::FunctionDef)) return false;
  return states_shape(definition[3]) ||
         std::ranges::any_of(definition[2].children(),
                             [](const Node& parameter) { return states_shape(parameter[0]); });
}

Value evaluate_annotation(Run& run, const Place& annotation, const Object* globals, const Object* closure) {
  if (!run.alive) return {};
  const std::size_t base = run.exits.size();
  const Scoped muted(run.muted, run.muted + 1);
  const Scoped no_handlers(run.handlers, {});
  const ActiveFrame frame(run, globals, closure != nullptr ? closure : globals, annotation.body);
  const Value value = evaluate(run, *annotation.node);
  const bool raised = !run.alive;
  if (raised && run.exits.size() > base) restore(run, run.exits.back().snapshot);
  drop_exits(run, base);
  return raised ? unknown(run.world) : value;
}

bool check_arguments(Run& run, const Object* function, const Object* scope) {
  const FunctionInfo& info = *function->function_info;
  Heap& heap = run.world.heap;
  const Value axes = container(run.world, Layout::Dict, tuple(run.world, {}));
  heap.set(scope, "<axes>"_name, axes);
  for (const Node& parameter : info.parameters()) {
    const std::string subject = "argument `" + parameter.name.str() + "`";
    const Value value = checked(run, info, parameter[0], heap.get(scope, parameter.name), axes, subject);
    if (run.alive) heap.set(scope, parameter.name, value);
  }
  return states_shape((*info.place.node)[3]);
}

Value check_result(Run& run, const Value& result) {
  const FunctionInfo& info = *run.frame->function->function_info;
  const Value axes = run.world.heap.get(run.frame->scope, "<axes>"_name);
  return guarded(run, [&] { return checked(run, info, (*info.place.node)[3], result, axes, "the result"); });
}

}  // namespace tensorls
