#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/contracts.h"
#include "analysis/interpreter/control.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/graph_flow.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/operators.h"
#include "analysis/interpreter/scopes.h"

namespace tensorls {
namespace {

// The command line or the environment could choose the other arm, so people want hovers there too.
void preview_untaken_arm(Run& run, FunctionRef<Value()> arm) {
  const Scoped muted(run.muted, run.muted + 1);
  const std::size_t base = run.exits.size();
  const Snapshot before = take_snapshot(run);
  arm();
  drop_exits(run, base);
  restore(run, before);
  release(run, before);
}

void execute_raise(Run& run, const Node& statement, const Node* guard) {
  Frame& frame = *run.frame;
  if (!statement[0].present()) {
    const Value exception = frame.handled_exception.present() ? frame.handled_exception : unknown(run.world);
    return raise(run, exception, frame.handled_fault != nullptr || frame.in_catalog(), frame.handled_fault);
  }
  const SizeComparison compared = run.last_comparison;
  Value exception = evaluate(run, statement[0]);
  if (has_layout(exception, Layout::Class))
    exception = Value::of(run.world.heap.allocate(Layout::Instance, exception.object));
  if (guard == nullptr || frame.in_catalog()) return raise(run, exception, frame.in_catalog());
  const Value arguments =
      exception.is(Kind::Object) ? run.world.heap.get(exception.object, "args"_name) : Value{};
  const bool has_message = arguments.is(Kind::Tuple) && !arguments.items().empty();
  run.last_comparison = compared;
  raise_after_test(run, exception, *guard, has_message ? arguments.items().front() : Value{});
}

void execute_assert(Run& run, const Node& statement) {
  if (!run.frame->in_catalog()) run.last_comparison = {};
  // What an assertion says of an invented size is to be learned, not contradicted.
  const Value test = [&] {
    const Scoped literally(run.world.inputs_invented, false);
    return evaluate_condition(run, statement[0]);
  }();
  if (!run.alive) return;
  if (!decide(run.world, test).is_false()) {
    if (!test.is(Kind::Bool) && !run.frame->in_catalog()) ++run.opaque_calls;
    return assume(run.world, test);
  }
  const SizeComparison compared = run.last_comparison;
  const Value message = statement[1].present() ? evaluate(run, statement[1]) : Value{};
  const Value type = builtin(run, "AssertionError"_name);
  run.last_comparison = test.provenance() <= Provenance::Default ? compared : SizeComparison{};
  raise_after_test(run, Value::of(run.world.heap.allocate(Layout::Instance, type.object)), statement[0],
                   message);
}

void execute_arms(Run& run, const Node& statement, const Value& test, GraphFlow& graph) {
  const auto arm = [&](bool truth) {
    const Node& block = statement[truth ? 1 : 2];
    if (test.is(Kind::Bool) && block.child_count == 1 && block[0].is(NodeKind::Raise)) {
      const AtNode at(run, block[0]);
      guarded(run, [&] {
        execute_raise(run, block[0], &statement[0]);
        return Value{};
      });
    } else {
      graph.arm(truth, [&] { execute(run, block); });
    }
    return Value{};
  };
  graph.if_statement(
      [&] { branch_on(run, statement[0], test, [&] { return arm(true); }, [&] { return arm(false); }); });
}

void execute_if(Run& run, const Node& statement) {
  if (!run.frame->in_catalog()) run.last_comparison = {};
  GraphFlow graph(run, statement);
  execute_arms(run, statement, evaluate_condition(run, statement[0]), graph);
}

// Most of the catalog's tests are decided, and then its `return` is as plain as one outside any `if`.
Value execute_catalog_if(Run& run, const Node& statement) {
  const Scoped at(run.frame->node, &statement);
  const Value test = evaluate_condition(run, statement[0]);
  if (test.is(Kind::Bool) && test.provenance() != Provenance::Default)
    return execute_body(run, statement[test.is_true() ? 1 : 2]);
  GraphFlow graph(run, statement);
  execute_arms(run, statement, test, graph);
  return {};
}

void execute_augmented(Run& run, const Node& statement) {
  const Node& target = statement[0];
  const auto updated = [&](const Value& old) {
    const Value operand = evaluate(run, statement[1]);
    return guarded(run, [&] { return in_place(run, statement.op(), old, operand); });
  };
  if (!target.is(NodeKind::Attribute) && !target.is(NodeKind::Subscript)) {
    return assign(
        run, target,
        updated(target.is(NodeKind::Identifier) ? load_name(run, target.name) : unknown(run.world)));
  }
  const Value owner = evaluate(run, target[0]);
  if (target.is(NodeKind::Attribute)) {
    const Value old = guarded(run, [&] { return get_attribute(run, owner, target.name); });
    const Value value = updated(old);
    note_lasting_update(run, old);
    observe(run, target, value, Observer::Use::Read);
    return set_attribute(run, owner, target.name, value);
  }
  const Value index = evaluate(run, target[1]);
  set_item(run, owner, index, updated(guarded(run, [&] { return get_item(run, owner, index); })));
}

void execute_definition(Run& run, const Node& statement) {
  const Value value = decorate(run, statement[1], [&] {
    if (statement.is(NodeKind::FunctionDef)) return make_function(run, statement);
    return guarded(run, [&] { return make_class(run, statement); });
  });
  store_name(run, statement[0].name, value);
  observe(run, statement[0], value, Observer::Use::Declared);
}

void redirect(Run& run, const Node& statement) {
  if (run.frame->scope == run.frame->globals) return;
  Value marker = Value::of(Kind::Redirect);
  marker.integer = statement.is(NodeKind::Global) ? 0 : 1;
  for (const Node& name : statement.children()) run.world.heap.set(run.frame->scope, name.name, marker);
}

void execute_return(Run& run, const Node& statement) {
  Value value = statement[0].present() ? evaluate(run, statement[0]) : Value::none();
  if (run.frame->has_contract && run.alive) value = check_result(run, value);
  if (run.frame->function != nullptr) leave(run, Exit::Type::Return, value);
}

void execute_statement(Run& run, const Node& statement) {
  switch (statement.kind) {
    case NodeKind::ExpressionStatement: {
      const Scoped discarded(run.frame->discarded, &statement[0]);
      evaluate(run, statement[0]);
      return;
    }
    case NodeKind::Assign: {
      const Value value = evaluate(run, statement[0]);
      for (const Node& target : statement.children().subspan(1)) assign(run, target, value);
      return;
    }
    case NodeKind::AugmentedAssign:
      return execute_augmented(run, statement);
    case NodeKind::AnnotatedAssign:
      if (statement[2].present()) assign(run, statement[0], evaluate(run, statement[2]));
      return;
    case NodeKind::TypeAlias:
      return store_name(run, statement[0].name, unknown(run.world));
    case NodeKind::Delete:
      for (const Node& target : statement.children()) assign(run, target, Value{});
      return;
    case NodeKind::Break:
      return leave(run, Exit::Type::Break);
    case NodeKind::Continue:
      return leave(run, Exit::Type::Continue);
    case NodeKind::Return:
      return execute_return(run, statement);
    case NodeKind::Raise:
      return execute_raise(run, statement, nullptr);
    case NodeKind::Assert:
      return execute_assert(run, statement);
    case NodeKind::Global:
    case NodeKind::Nonlocal:
      return redirect(run, statement);
    case NodeKind::Import:
    case NodeKind::ImportFrom:
      for (const Node& alias : statement.children()) execute_alias(run, statement, alias);
      return;
    case NodeKind::If:
      return execute_if(run, statement);
    case NodeKind::While:
      return execute_while(run, statement);
    case NodeKind::For:
      return execute_for(run, statement);
    case NodeKind::With:
      return execute_with(run, statement);
    case NodeKind::Try:
      return execute_try(run, statement);
    case NodeKind::Match:
      return execute_match(run, statement);
    case NodeKind::FunctionDef:
    case NodeKind::ClassDef:
      return execute_definition(run, statement);
    default:
      return;
  }
}

}  // namespace

void execute(Run& run, const Node& statement) {
  if (statement.is(NodeKind::Block)) {
    for (const Node& each : statement.children()) {
      if (!run.alive) break;
      execute(run, each);
    }
    return;
  }
  if (!statement.present() || !run.step()) return;
  const AtNode at(run, statement);
  guarded(run, [&] {
    execute_statement(run, statement);
    return Value{};
  });
}

Value execute_body(Run& run, const Node& block) {
  const Frame& frame = *run.frame;
  for (const Node& statement : block.children()) {
    if (!run.alive) break;
    if (statement.is(NodeKind::Return) && statement[0].present() && !frame.has_contract) {
      run.step();
      const AtNode at(run, statement);
      return evaluate(run, statement[0]);
    }
    if (!statement.is(NodeKind::If) || !frame.in_catalog()) {
      execute(run, statement);
    } else if (run.step()) {
      if (const Value result = execute_catalog_if(run, statement); result.present()) return result;
    }
  }
  return {};
}

void execute_alias(Run& run, const Node& import, const Node& alias) {
  const AtNode at(run, import);
  guarded(run, [&] {
    execute_import(run, import, alias);
    return Value{};
  });
}

void revive(Run& run) {
  if (!run.alive && !run.exits.empty()) restore(run, run.exits.back().snapshot);
  drop_exits(run, 0);
  run.alive = !run.abandoned;
}

Value branch_on(Run& run, const Node& test_node, const Value& test, FunctionRef<Value()> when_true,
                FunctionRef<Value()> when_false) {
  if (!run.alive) return {};
  const Value decided = decide(run.world, test);
  if (decided.is(Kind::Bool)) {
    const FunctionRef<Value()> taken = decided.is_true() ? when_true : when_false;
    if (decided.provenance() == Provenance::Certain) return taken();
    if (run.frame->shows_expressions && decided.provenance() == Provenance::Default) {
      preview_untaken_arm(run, decided.is_true() ? when_false : when_true);
    }
    const bool by_default = decided.provenance() == Provenance::Default;
    const Scoped defaults(run.default_decisions, run.default_decisions + (by_default ? 1 : 0));
    return taken();
  }
  run.count_fork();
  const std::size_t tested = run.tested_tensors.size();
  if (run.frame->is_users() && run.muted == 0)
    collect_objects(run, *run.frame, test_node, Layout::Tensor, run.tested_tensors);
  bool both_go_on = true;
  const auto noting_end = [&](FunctionRef<Value()> arm) {
    const Value result = arm();
    both_go_on = both_go_on && run.alive;
    return result;
  };
  const Value result =
      branch(run, decided, [&] { return noting_end(when_true); }, [&] { return noting_end(when_false); });
  // After an early exit, the rest of the function still depends on the test.
  if (both_go_on && run.tested_tensors.size() > tested) run.tested_tensors.resize(tested);
  return result;
}

}  // namespace tensorls
