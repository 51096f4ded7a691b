#include "analysis/dialects/torchscript/function_checker.h"
#include "analysis/dialects/torchscript/member_notes.h"

namespace tensorls::torchscript {
namespace {

Type display(Form form, std::vector<Type> items, bool is_empty) {
  Type type = Type::of(form, std::move(items));
  type.is_display = true;
  type.is_empty = is_empty;
  return type;
}

Type list_display(const std::vector<Type>& items) {
  return display(Form::List, {items.empty() ? Type::of(Form::Tensor) : common_type(items)}, items.empty());
}

Type number_arithmetic(Operator op, const Type& left, const Type& right) {
  if (left.is(Form::Number) || right.is(Form::Number) || op == Operator::Power) return {};
  const bool is_whole = left.is(Form::Int) && right.is(Form::Int) && op != Operator::Divide;
  return Type::of(is_whole ? Form::Int : Form::Float);
}

bool is_operand(const Type& type) { return type.is(Form::Tensor) || type.is_number(); }

}  // namespace

Type FunctionChecker::expression(const Node& node) {
  if (has_stopped_) return {};
  if (node.is(NodeKind::Attribute)) {
    const Type owner = expression(node[0]);
    Type found = member(node, owner);
    if (observer_ != nullptr) show(node, found, explain_member(owner, node.name, found));
    return found;
  }
  Type type = unshown_expression(node);
  show(node, type);
  return type;
}

Type FunctionChecker::unshown_expression(const Node& node) {
  switch (node.kind) {
    case NodeKind::Identifier:
      return load(node);
    case NodeKind::None:
      return Type::of(Form::None);
    case NodeKind::True:
    case NodeKind::False:
      return Type::boolean(truth_of(node.is(NodeKind::True)));
    case NodeKind::Integer:
      return Type::of(Form::Int);
    case NodeKind::Float:
      return Type::of(Form::Float);
    case NodeKind::String:
    case NodeKind::FormattedString:
      elements(node.children());
      return Type::of(Form::Str);
    case NodeKind::Interpolation:
    case NodeKind::Slice:
      elements(node.children());
      return {};
    case NodeKind::Tuple:
    case NodeKind::List: {
      std::optional<std::vector<Type>> items = elements(node.children());
      if (!items) return {};
      return node.is(NodeKind::List) ? list_display(*items) : Type::of(Form::Tuple, std::move(*items));
    }
    case NodeKind::Dict:
      return dict_display(node);
    case NodeKind::ListComprehension:
    case NodeKind::GeneratorExpression:
      return comprehension(node);
    case NodeKind::Subscript:
      return subscript(node);
    case NodeKind::Call:
      return call(node);
    case NodeKind::Unary: {
      if (node.op() == Operator::Not) return Type::boolean(condition(node).truth);
      Type operand = expression(node[0]);
      return is_operand(operand) ? std::move(operand) : Type{};
    }
    case NodeKind::Binary: {
      const Type left = expression(node[0]);
      return arithmetic(node, left, expression(node[1]));
    }
    case NodeKind::Logical:
      return Type::boolean(condition(node).truth);
    case NodeKind::Compare:
      return comparison(node);
    case NodeKind::Conditional:
      return conditional(node);
    default:
      return {};
  }
}

Type FunctionChecker::hinted_expression(const Node& node, bool has_hint) {
  const Scoped hinted(has_hint_, has_hint);
  return expression(node);
}

Type FunctionChecker::refined_expression(const Node& node, const Variables& refinements) {
  blocks_.push_back({refinements});
  Type type = expression(node);
  blocks_.pop_back();
  return type;
}

// Nothing if their number is not known.
std::optional<std::vector<Type>> FunctionChecker::elements(std::span<const Node> written) {
  std::vector<Type> types;
  bool is_exact = true;
  for (const Node& node : written) {
    if (!node.is(NodeKind::Starred)) {
      types.push_back(expression(node));
      continue;
    }
    const Type starred = expression(node[0]);
    if (starred.is(Form::List)) {
      refuse(node, kUnsupported,
             "TorchScript cannot expand " + spell(starred) +
                 " with `*`, as its length is not fixed; add lists with `+`");
    }
    is_exact = is_exact && starred.is(Form::Tuple);
    types.insert(types.end(), starred.items.begin(), starred.items.end());
  }
  return is_exact ? std::optional(std::move(types)) : std::nullopt;
}

Type FunctionChecker::dict_display(const Node& node) {
  if (node.child_count == 0) return display(Form::Dict, {Type::of(Form::Str), Type::of(Form::Tensor)}, true);
  std::vector<Type> keys;
  std::vector<Type> values;
  for (const Node& pair : node.children()) {
    keys.push_back(expression(pair[0]));
    values.push_back(expression(pair[1]));
  }
  return display(Form::Dict, {common_type(keys), common_type(values)}, false);
}

Type FunctionChecker::comprehension(const Node& node) {
  const Node& clause = node[1];
  const Type passes = iteration(clause[1], expression(clause[1]));
  std::vector<Type> results;
  for (const Type& item : passes.items) {
    // Its variables hide those around it, whatever their types.
    std::vector<Block> outer = std::exchange(blocks_, std::vector<Block>(1));
    assign(clause[0], item);
    const Variables variables = std::exchange(blocks_, std::move(outer)).back().variables;
    results.push_back(refined_expression(node[0], variables));
  }
  return display(Form::List, {common_type(results)}, false);
}

Type FunctionChecker::arithmetic(const Node& node, const Type& left, const Type& right) {
  if (left.may_be_none() && (is_operand(right) || right.may_be_none())) return refuse_none(node, left);
  if (right.may_be_none() && is_operand(left)) return refuse_none(node, right);
  if (left.needs_narrowing() && is_operand(right)) return refuse_unnarrowed(node, left);
  if (right.needs_narrowing() && is_operand(left)) return refuse_unnarrowed(node, right);
  if (left.is_number() && right.is_number()) return number_arithmetic(node.op(), left, right);
  // Some operators make a number of a tensor on their right.
  const bool reflects = node.op() <= Operator::Divide;
  if (left.is(Form::Tensor) || (left.is_number() && right.is(Form::Tensor) && reflects))
    return Type::of(Form::Tensor);
  const bool joins_lists = node.op() == Operator::Add && left.is(Form::List) && right.is(Form::List);
  return joins_lists ? stored(common_type({left, right})) : Type{};
}

Type FunctionChecker::comparison(const Node& node) {
  const Operator op = node[1].op();
  if (node.child_count > 2) return {};
  if (op == Operator::Is || op == Operator::IsNot) return Type::boolean(condition(node).truth);
  const Type left = expression(node[0]);
  const Type right = expression(node[1][0]);
  if (op == Operator::In || op == Operator::NotIn)
    return Type::boolean(right.known() ? Truth::AtRunTime : Truth::MayBeFolded);
  const bool orders = op != Operator::Equal && op != Operator::NotEqual;
  if (orders && (left.may_be_none() || right.may_be_none())) arithmetic(node, left, right);
  if (!is_operand(left) || !is_operand(right)) return stored({});
  return Type::of(left.is_number() && right.is_number() ? Form::Bool : Form::Tensor);
}

// A Loop, an Unrolled or Unknown.
Type FunctionChecker::iteration(const Node& node, const Type& iterable) {
  switch (iterable.form) {
    case Form::Loop:
    case Form::Unrolled:
      return iterable;
    case Form::List:
    case Form::Dict:
      return Type::of(Form::Loop, {iterable.items[0]});
    case Form::Tensor:
    case Form::Str:
      return Type::of(Form::Loop, {iterable});
    case Form::Tuple:
      return Type::of(Form::Unrolled, iterable.items);
    case Form::None:
    case Form::Optional:
      return refuse_none(node, iterable);
    case Form::Module:
      break;
    default:
      return {};
  }
  const std::optional<std::vector<Slot>> entries = container_entries(run_, iterable.object);
  if (!entries || is_module_dict(run_, iterable.object)) return {};
  Type unrolled = Type::of(Form::Unrolled);
  for (const Slot& entry : *entries) unrolled.items.push_back(Type::of(Form::Module, entry.value.object));
  return unrolled;
}

Type FunctionChecker::refuse_unnarrowed(const Node& node, const Type& type) {
  return refuse(node, kType, "this uses " + spell(type) + "; TorchScript needs an isinstance() test first");
}

Type FunctionChecker::refuse_none(const Node& node, const Type& type) {
  if (type.is(Form::None))
    return refuse(node, kType, "this uses None, and TorchScript compiles a branch even if it never runs");
  return refuse(
      node, kType,
      "this uses " + spell(type) +
          ", which may be None; TorchScript accepts that only of a local variable, after `is not None`");
}

}  // namespace tensorls::torchscript
