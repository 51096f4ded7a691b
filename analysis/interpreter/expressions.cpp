#include <algorithm>

#include "analysis/builtins/primitives.h"
#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

constexpr std::size_t kLongestString = 4096;

Value integer_literal(Run& run, const Node& node) {
  if (node.has(Node::kOverflow)) return unknown(run.world, Reason::TooComplex);
  Value value = Value::number(node.integer);
  if (!run.frame->in_catalog())
    value.set_origin(run.world.arena.make<Origin>(Name(), Place{run.frame->body, &node}));
  return value;
}

Value formatted_string(Run& run, const Node& node) {
  std::string text;
  bool known = !node.has(Node::kOverflow);
  Provenance weakest = Provenance::Certain;
  for (const Node& part : node.children()) {
    Value piece;
    if (part.is(NodeKind::Interpolation)) {
      const Value value = collapse(run.world, evaluate(run, part[0]));
      const Value spec = part[1].present() ? evaluate(run, part[1]) : Value{};
      if (run.alive) piece = format_value(run, value, static_cast<char>(part.integer), spec);
    } else {
      piece = evaluate(run, part);
    }
    known = known && piece.is(Kind::Str) && text.size() < kLongestString;
    weakest = std::max(weakest, piece.provenance());
    if (known) text += piece.text();
  }
  if (node.has(Node::kTemplate)) return unknown(run.world);
  return known ? Value::string(Name(text)).weakened(weakest) : any(run.world, Kind::AnyStr);
}

Value logical(Run& run, Operator op, std::span<const Node> operands, bool as_condition) {
  const Value first = as_condition ? evaluate_condition(run, operands[0]) : evaluate(run, operands[0]);
  if (operands.size() == 1 || !run.alive) return first;
  if (first.is(Kind::Bool) && first.provenance() == Provenance::Certain) {
    const bool goes_on = first.is_true() == (op == Operator::And);
    return goes_on ? logical(run, op, operands.subspan(1), as_condition) : first;
  }
  const Value test = as_condition ? first : truth(run, first);
  const auto stop = [&] { return resolve(run.world, first); };
  const auto go_on = [&] { return logical(run, op, operands.subspan(1), as_condition); };
  return branch_on(run, operands[0], op == Operator::And ? test : negation(test), go_on, stop);
}

bool is_size_or_shape(const Value& value) {
  if (value.is(Kind::Tuple))
    return !value.items().empty() && std::ranges::all_of(value.items(), &Value::is_int);
  return value.is_int();
}

Value compare_chain(Run& run, const Node& node, const Value& left, std::size_t index) {
  const Value right = evaluate(run, node[index][0]);
  if (!run.alive) return {};
  if (run.frame->in_catalog() && index + 1 == node.child_count)
    return binary(run, node[index].op(), left, right);
  const Value result = binary(run, node[index].op(), left, right);
  if (!run.frame->in_catalog() && result.is(Kind::Bool) && is_size_or_shape(left) &&
      is_size_or_shape(right)) {
    run.last_comparison = {run.frame, &node, left, right};
  }
  if (index + 1 == node.child_count) return result;
  return branch(
      run, truth(run, result), [&] { return compare_chain(run, node, right, index + 1); },
      [&] { return resolve(run.world, result); });
}

Value slice(Run& run, const Node& node) {
  const auto bound = [&](std::size_t index) {
    return node[index].present() ? evaluate(run, node[index]) : Value::none();
  };
  Value value = tuple(run.world, {bound(0), bound(1), bound(2)});
  value.set_kind(Kind::Slice);
  return value;
}

Value attribute(Run& run, const Node& node) {
  const Value owner = evaluate(run, node[0]);
  if (!run.alive) return {};
  if (run.frame->shows_expressions) run.observer->member(run, run.frame->place(), owner);
  if (has_layout(owner, Layout::Tensor)) run.frame->tensor_member = &node;
  return get_attribute(run, owner, node.name);
}

[[gnu::always_inline]] inline Value operation(Run& run, const Node& node, NodeKind kind) {
  World& world = run.world;
  switch (kind) {
    case NodeKind::Attribute:
      return attribute(run, node);
    case NodeKind::Call:
      return evaluate_call(run, node);
    case NodeKind::Subscript: {
      const Value object = evaluate(run, node[0]);
      return get_item(run, object, evaluate(run, node[1]));
    }
    case NodeKind::Binary: {
      const Value left = evaluate(run, node[0]);
      return binary(run, node.op(), left, evaluate(run, node[1]));
    }
    case NodeKind::Unary:
      if (node.op() == Operator::Not) return negation(evaluate_condition(run, node[0]));
      return unary(run, node.op(), evaluate(run, node[0]));
    case NodeKind::Compare:
      return compare_chain(run, node, evaluate(run, node[0]), 1);
    case NodeKind::Logical:
      return logical(run, node.op(), node.children(), false);
    case NodeKind::Conditional:
      return branch_on(
          run, node[0], evaluate_condition(run, node[0]), [&] { return evaluate(run, node[1]); },
          [&] { return evaluate(run, node[2]); });
    case NodeKind::Tuple:
      return evaluate_items(run, node.children());
    case NodeKind::List:
      return container(world, Layout::List, evaluate_items(run, node.children()));
    case NodeKind::Set:
      return call(run, builtin(run, "set"_name), {evaluate_items(run, node.children())});
    case NodeKind::Dict:
      return evaluate_dict(run, node);
    case NodeKind::Slice:
      return slice(run, node);
    case NodeKind::FormattedString:
      return formatted_string(run, node);
    case NodeKind::Lambda:
      return make_function(run, node);
    case NodeKind::NamedExpression: {
      const Value value = evaluate(run, node[1]);
      assign(run, node[0], value);
      return value;
    }
    case NodeKind::ListComprehension:
    case NodeKind::SetComprehension:
    case NodeKind::DictComprehension:
    case NodeKind::GeneratorExpression:
      return evaluate_comprehension(run, node);
    case NodeKind::Yield:
    case NodeKind::YieldFrom:
      return evaluate_yield(run, node);
    case NodeKind::Await:
    case NodeKind::Starred:
      evaluate(run, node[0]);
      return unknown(world);
    default:
      return unknown(world);
  }
}

[[gnu::always_inline]] inline Value placed_operation(Run& run, const Node& node, NodeKind kind) {
  if (run.frame->in_catalog()) {
    const Scoped at(run.frame->node, &node);
    return operation(run, node, kind);
  }
  const AtNode at(run, node);
  return guarded(run, [&]() __attribute__((always_inline)) { return operation(run, node, kind); });
}

[[gnu::always_inline]] inline Value evaluate_unobserved(Run& run, const Node& node, NodeKind kind) {
  switch (kind) {
    case NodeKind::Identifier: {
      const Value* at_hand = name_at_hand(run, node.name);
      return at_hand != nullptr ? *at_hand : load_name(run, node.name);
    }
    case NodeKind::None:
      return Value::none();
    case NodeKind::True:
    case NodeKind::False:
      return Value::boolean(kind == NodeKind::True);
    case NodeKind::Ellipsis:
      return Value::of(Kind::Ellipsis);
    case NodeKind::Integer:
      return integer_literal(run, node);
    case NodeKind::Float:
      return Value::floating(node.real);
    case NodeKind::Imaginary:
      return any(run.world, Kind::AnyComplex);
    case NodeKind::String:
      return node.has(Node::kOverflow) ? any(run.world, Kind::AnyStr) : Value::string(node.name);
    case NodeKind::Bytes:
      return any(run.world, Kind::AnyBytes);
    default:
      return placed_operation(run, node, kind);
  }
}

// Frequent kinds have their own copy of this, and Absent stands for the rest.
template <NodeKind Known>
[[gnu::noinline]] Value evaluate_as(Run& run, const Node& expression) {
  const NodeKind kind = Known == NodeKind::Absent ? expression.kind : Known;
  Value value = run.step() ? evaluate_unobserved(run, expression, kind) : Value{};
  if (!run.alive) {
    value = Value::none();
  } else if (!value.present()) {
    value = unknown(run.world);
  } else {
    observe(run, expression, value, Observer::Use::Read);
  }
  return value;
}

bool is_unobserved(const Run& run) { return run.alive && !run.frame->shows_expressions; }

[[gnu::noinline]] Value evaluate_any_name(Run& run, const Node& name) {
  const Value* value = is_unobserved(run) ? name_at_hand(run, name.name) : nullptr;
  if (value == nullptr || run.checks_within(1)) return evaluate_as<NodeKind::Identifier>(run, name);
  ++run.steps;
  return *value;
}

// Most expressions are a variable or a plain attribute of one, which can neither fail nor fork.
Value evaluate_name(Run& run, const Node& name) {
  const Value* value = is_unobserved(run) ? run.world.heap.own_cell(run.frame->scope, name.name) : nullptr;
  if (value == nullptr || !is_final(run, *value)) return evaluate_any_name(run, name);
  ++run.steps;
  return *value;
}

Value evaluate_attribute(Run& run, const Node& attribute) {
  const Node& owner = attribute[0];
  const Value* value =
      owner.is(NodeKind::Identifier) && is_unobserved(run) ? name_at_hand(run, owner.name) : nullptr;
  if (value != nullptr) {
    value = has_layout(*value, Layout::Module) ? global_at_hand(run, value->object, attribute.name)
                                               : attribute_at_hand(run, *value, attribute.name);
  }
  if (value == nullptr || !value->present() || value->is(Kind::Choice) || run.checks_within(2))
    return evaluate_as<NodeKind::Attribute>(run, attribute);
  run.steps += 2;
  return *value;
}

template <NodeKind... Frequent>
constexpr std::array<Evaluator, 256> evaluators() {
  std::array<Evaluator, 256> table{};
  table.fill(evaluate_as<NodeKind::Absent>);
  ((table[static_cast<std::size_t>(Frequent)] = evaluate_as<Frequent>), ...);
  table[static_cast<std::size_t>(NodeKind::Identifier)] = evaluate_name;
  table[static_cast<std::size_t>(NodeKind::Attribute)] = evaluate_attribute;
  return table;
}

}  // namespace

constexpr std::array<Evaluator, 256> kEvaluators =
    evaluators<NodeKind::Call, NodeKind::Compare, NodeKind::Binary, NodeKind::Subscript, NodeKind::Tuple,
               NodeKind::Logical, NodeKind::Unary, NodeKind::Conditional, NodeKind::None, NodeKind::True,
               NodeKind::False, NodeKind::Integer, NodeKind::String>();

Value evaluate_condition(Run& run, const Node& test) {
  const bool is_logical = test.is(NodeKind::Logical);
  Value result = is_logical ? logical(run, test.op(), test.children(), true) : evaluate(run, test);
  if (!is_logical && !result.is(Kind::Bool)) {
    const AtNode at(run, test);
    result = guarded(run, [&] { return truth(run, result); });
  }
  if (!run.alive) {
    result = Value::boolean(false);
  } else if (!result.is(Kind::Bool) && !result.is(Kind::Test)) {
    result = undecided(run.world);
  }
  return result;
}

}  // namespace tensorls
