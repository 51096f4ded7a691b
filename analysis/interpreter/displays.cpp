// Tuple, list and dict displays, and comprehensions.

#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/iteration.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"

namespace tensorls {
namespace {

void run_clauses(Run& run, std::span<const Node> clauses, const Value& iterable, FunctionRef<void()> emit);

void run_conditions(Run& run, std::span<const Node> clauses, std::size_t index, FunctionRef<void()> emit) {
  const Node& clause = clauses.front();
  if (index == clause.child_count) {
    if (clauses.size() == 1) return emit();
    return run_clauses(run, clauses.subspan(1), evaluate(run, clauses[1][1]), emit);
  }
  const auto go_on = [&] {
    run_conditions(run, clauses, index + 1, emit);
    return Value{};
  };
  branch_on(run, clause[index], evaluate_condition(run, clause[index]), go_on, [] { return Value{}; });
}

void run_clauses(Run& run, std::span<const Node> clauses, const Value& iterable, FunctionRef<void()> emit) {
  for_each_item(run, clauses.front(), iterable, [&](const Value& item) {
    assign(run, clauses.front()[0], item, false);
    run_conditions(run, clauses, 2, emit);
  });
}

// An assignment expression in a comprehension binds in the scope around it.
void hoist_named_expressions(Run& run, const Node& node, const Object* inner) {
  if (node.is(NodeKind::NamedExpression)) {
    if (const Value value = run.world.heap.get(inner, node[0].name); value.present())
      store_name(run, node[0].name, value);
  }
  for (const Node& child : node.children()) hoist_named_expressions(run, child, inner);
}

}  // namespace

Value evaluate_items(Run& run, std::span<const Node> elements) {
  ShortList<Value, 16> items;
  for (const Node& element : elements) {
    if (!element.is(NodeKind::Starred)) {
      items.push_back(evaluate(run, element));
      continue;
    }
    const Value spliced = iterate(run, evaluate(run, element[0]));
    for (const Value& item : spliced.items()) items.push_back(item);
  }
  return tuple(run.world, items);
}

Value evaluate_dict(Run& run, const Node& display) {
  World& world = run.world;
  Value items = tuple(world, {});
  for (const Node& element : display.children()) {
    if (element.is(NodeKind::Pair)) {
      const Value key = evaluate(run, element[0]);
      Value value = evaluate(run, element[1]);
      if (key.is(Kind::Str) && value.is(Kind::Int)) value = labelled(run, value, key.name());
      items = dict_store(world, items, key, value);
      continue;
    }
    const Value mapping = element.is(NodeKind::DoubleStarred) ? evaluate(run, element[0]) : unknown(world);
    for (const DictEntry& entry : dict_entries(mapping_items(run, mapping))) {
      const Value old = may_be_absent(entry.value) ? dict_find(world, items, entry.key) : Value{};
      items = dict_store(world, items, entry.key, or_else(world, entry.value, old));
    }
  }
  return container(world, Layout::Dict, items);
}

Value evaluate_comprehension(Run& run, const Node& comprehension) {
  World& world = run.world;
  Frame& frame = *run.frame;
  const Node& element = comprehension[0];
  const std::span<const Node> clauses = comprehension.children().subspan(1);
  const bool is_dict = comprehension.is(NodeKind::DictComprehension);
  const Value iterable = evaluate(run, clauses.front()[1]);
  const Value result = container(world, is_dict ? Layout::Dict : Layout::List, tuple(world, {}));
  const auto emit = [&] {
    const Value first = evaluate(run, is_dict ? element[0] : element);
    const Value second = is_dict ? evaluate(run, element[1]) : Value{};
    if (!run.alive) return;
    if (!is_dict) return append_to(world, result.object, first);
    world.heap.set_content(result.object,
                           dict_store(world, world.heap.content(result.object), first, second));
  };

  const bool escaped_before = frame.scope_escapes;
  const Object* scope = new_scope(run, capture_scope(run));
  frame.scope_escapes = escaped_before;
  {
    const Scoped inner(frame.scope, scope);
    const Scoped outside_class(frame.in_class_body, false);
    run_clauses(run, clauses, iterable, emit);
  }
  hoist_named_expressions(run, comprehension, scope);
  if (!frame.scope_escapes) world.heap.recycle(scope);

  if (comprehension.is(NodeKind::SetComprehension)) return call(run, builtin(run, "set"_name), {result});
  if (comprehension.is(NodeKind::GeneratorExpression))
    return iterator_over(run, world.heap.content(result.object));
  return result;
}

}  // namespace tensorls
