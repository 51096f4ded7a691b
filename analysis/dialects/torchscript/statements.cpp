#include "analysis/dialects/torchscript/function_checker.h"
#include "analysis/interpreter/operations.h"

namespace tensorls::torchscript {

void FunctionChecker::statement(const Node& node) {
  if (!spend(run_, 1)) has_stopped_ = true;
  if (has_stopped_ || blocks_.back().has_exited) return;
  switch (node.kind) {
    case NodeKind::Block:
      for (const Node& child : node.children()) statement(child);
      break;
    case NodeKind::ExpressionStatement:
      expression(node[0]);
      break;
    case NodeKind::Assign:
      return plain_assignment(node);
    case NodeKind::AnnotatedAssign:
      return annotated_assignment(node);
    case NodeKind::AugmentedAssign: {
      const Type target = expression(node[0]);
      const Type result = arithmetic(node, target, expression(node[1]));
      if (node[0].is(NodeKind::Identifier)) store(node[0], target.is(Form::Tensor) ? target : result);
      break;
    }
    case NodeKind::If:
      return if_statement(node);
    case NodeKind::For:
      return for_statement(node);
    case NodeKind::While:
      condition(node[0]);
      return loop_body(node[1], nullptr, {});
    case NodeKind::With:
      for (const Node& item : node[0].children()) {
        if (item[0].is(NodeKind::Call) && item[0][0].name == "_IgnoreContextManager"_name)
          has_stopped_ = true;
        expression(item[0]);
        forget_names(item[1]);
      }
      return statement(node[1]);
    case NodeKind::Assert: {
      const Condition test = condition(node[0]);
      if (test.truth == Truth::MayBeFolded) forget_names(node[0]);
      refine(test.when_true);
      blocks_.back().has_exited = test.truth == Truth::False;
      break;
    }
    case NodeKind::Return:
      return return_value(node, node[0].present() ? hinted_expression(node[0], declared_result_.has_value())
                                                  : Type::of(Form::None));
    case NodeKind::Break:
    case NodeKind::Continue:
      if (in_unrolled_loop_) {
        refuse(
            node, kUnsupported,
            "TorchScript unrolls a loop over modules or a tuple, so it cannot break or continue; use `if`");
      }
      [[fallthrough]];
    case NodeKind::Raise:
      blocks_.back().has_exited = true;
      break;
    case NodeKind::Delete:
      // A name that is deleted may be bound anew, with any type.
      forget_names(node);
      break;
    default:
      break;
  }
}

FunctionChecker::Block FunctionChecker::nested_block(const Node& body, const Variables& refinements) {
  blocks_.push_back({refinements});
  statement(body);
  Block block = std::move(blocks_.back());
  blocks_.pop_back();
  return block;
}

void FunctionChecker::plain_assignment(const Node& node) {
  const Type type = hinted_expression(node[0], node[1].is(NodeKind::Attribute));
  for (const Node& target : node.children().subspan(1)) assign(target, type);
}

void FunctionChecker::annotated_assignment(const Node& node) {
  const Node& target = node[0];
  const Type declared = annotation(node[1]);
  annotated_value_ = &node[2];
  const Type given = hinted_expression(node[2]);
  if (!target.is(NodeKind::Identifier)) return assign(target, declared);
  if (const Type* outer = find_variable(target.name.text(), 1); outer != nullptr && outer->known()) {
    refuse(
        target, kType,
        target.name.str() + " is already defined in an outer block, so TorchScript refuses a new annotation");
  }
  if (!converts(given, declared))
    refuse(target, kType,
           target.name.str() + " is annotated as " + spell(declared) + ", but is assigned " + spell(given));
  show(target, declared);
  blocks_.back().variables[target.name.text()] = stored(declared);
}

void FunctionChecker::if_statement(const Node& node) {
  const Condition test = condition(node[0]);
  if (test.truth == Truth::MayBeFolded) return skip(node);
  if (test.truth != Truth::AtRunTime) {
    const bool holds = test.truth == Truth::True;
    refine(holds ? test.when_true : test.when_false);
    return statement(node[holds ? 1 : 2]);
  }
  const Block first = nested_block(node[1], test.when_true);
  merge(first, nested_block(node[2], test.when_false));
}

void FunctionChecker::for_statement(const Node& node) {
  const Type passes = iteration(node[1], expression(node[1]));
  if (passes.is(Form::Loop)) return loop_body(node[2], &node[0], passes.items[0]);
  if (!passes.is(Form::Unrolled)) return skip(node);
  const Scoped unrolled(in_unrolled_loop_, true);
  for (const Type& item : passes.items) {
    assign(node[0], item);
    statement(node[2]);
  }
}

void FunctionChecker::loop_body(const Node& body, const Node* target, const Type& element) {
  const Scoped rolled(in_unrolled_loop_, false);
  blocks_.emplace_back();
  if (target != nullptr) assign(*target, element);
  statement(body);
  for (const auto& [name, type] : blocks_.back().variables) {
    if (type.known())
      lost_variables_[name] =
          " is first assigned in a loop, and in TorchScript ends with it; assign it before the loop";
  }
  blocks_.pop_back();
}

void FunctionChecker::return_value(const Node& node, const Type& type) {
  blocks_.back().has_exited = true;
  if (declared_result_) {
    if (!converts(type, *declared_result_))
      refuse(node, kType,
             "this returns " + spell(type) + ", but the function is declared to return " +
                 spell(*declared_result_));
    return;
  }
  const Type earlier = result_.value_or(type);
  const std::optional<Type> both = unify(earlier, type);
  if (!both)
    refuse(node, kType,
           "this returns " + spell(type) + ", and an earlier return " + spell(earlier) +
               "; TorchScript needs one type");
  result_ = stored(both.value_or(Type{}));
}

}  // namespace tensorls::torchscript
