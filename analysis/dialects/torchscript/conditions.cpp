// Conditions: which the compiler folds, and what they tell of Optional variables.

#include <algorithm>

#include "analysis/dialects/torchscript/function_checker.h"

namespace tensorls::torchscript {
namespace {

Truth negated(Truth truth) {
  if (truth == Truth::True) return Truth::False;
  return truth == Truth::False ? Truth::True : truth;
}

Truth both(Truth left, Truth right) {
  return left == Truth::False || right == Truth::False ? Truth::False : std::max(left, right);
}

}  // namespace

FunctionChecker::Condition FunctionChecker::condition(const Node& test) {
  if (test.is(NodeKind::Logical)) return logical(test);
  if (test.is(NodeKind::Unary) && test.op() == Operator::Not) {
    Condition inner = condition(test[0]);
    return {negated(inner.truth), std::move(inner.when_false), std::move(inner.when_true)};
  }
  if (test.is(NodeKind::Compare) && test.child_count == 2 &&
      (test[1].op() == Operator::Is || test[1].op() == Operator::IsNot))
    return identity_test(test);
  if (test.is(NodeKind::Call) && test.child_count == 3) {
    if (test[0].name == "isinstance"_name) return instance_test(test);
    if (test[0].name == "hasattr"_name) return {has_attribute(test)};
  }
  const Type type = expression(test);
  if (type.may_be_none() || type.is(Form::Tuple)) {
    refuse(test, kType,
           spell(type) + " has no truth value in TorchScript" +
               (type.may_be_none() ? "; test it with `is not None`" : ""));
  }
  return {type.known() && !type.is(Form::Bool) ? Truth::AtRunTime : type.truth};
}

// `a or b` is treated as `not (not a and not b)`.
FunctionChecker::Condition FunctionChecker::logical(const Node& test) {
  const auto oriented = [&](Condition each) {
    if (test.op() == Operator::And) return each;
    return Condition{negated(each.truth), std::move(each.when_false), std::move(each.when_true)};
  };
  Condition all = oriented(condition(test[0]));
  for (const Node& operand : test.children().subspan(1)) {
    if (all.truth == Truth::False || all.truth == Truth::MayBeFolded) break;
    blocks_.push_back({all.when_true});
    const Condition next = oriented(condition(operand));
    blocks_.pop_back();
    all.truth = both(all.truth, next.truth);
    // The compiler does not combine two refinements of one name.
    for (const auto& [name, type] : next.when_true) {
      if (!all.when_true.try_emplace(name, type).second) all.when_true[name] = Type{};
    }
    std::erase_if(all.when_false,
                  [&](const auto& refined) { return !next.when_false.contains(refined.first); });
    for (auto& [name, type] : all.when_false) type = unify(type, next.when_false.at(name)).value_or(Type{});
  }
  return oriented(std::move(all));
}

FunctionChecker::Condition FunctionChecker::identity_test(const Node& test) {
  if (!test[1][0].is(NodeKind::None)) return {Truth::MayBeFolded};
  const bool asks_for_none = test[1].op() == Operator::Is;
  const Type type = expression(test[0]);
  if ((!type.known() && !type.is(Form::Module)) || type.is(Form::Any)) return {Truth::MayBeFolded};
  if (!type.is(Form::Optional)) return {truth_of(type.is(Form::None) == asks_for_none)};
  Condition result;
  if (test[0].is(NodeKind::Identifier))
    (asks_for_none ? result.when_false : result.when_true)[test[0].name.text()] = type.items[0];
  return result;
}

FunctionChecker::Condition FunctionChecker::instance_test(const Node& call) {
  const Type type = expression(call[1]);
  const Form wanted = form_of_class(run_, find_dotted(run_, surroundings_, call[2]));
  const bool is_simple = wanted <= Form::Tensor;
  if (type.needs_narrowing() && is_simple && call[1].is(NodeKind::Identifier)) {
    std::vector<Type> others = type.items;
    const bool may_hold = std::erase_if(others, [&](const Type& member) { return member.is(wanted); }) > 0;
    if (!may_hold && type.is(Form::Union)) return {Truth::MayBeFolded};
    const std::string_view name = call[1].name.text();
    return {Truth::AtRunTime,
            {{name, Type::of(wanted)}},
            {{name, type.is(Form::Any) ? type : Type::union_of(others)}}};
  }
  const bool is_decided = type.known() && wanted != Form::Unknown && !type.is(Form::Optional) &&
                          !type.is(Form::Number) && !type.is(Form::Await) && !type.needs_narrowing();
  return {is_decided ? truth_of(type.is(wanted)) : Truth::MayBeFolded};
}

Truth FunctionChecker::has_attribute(const Node& call) {
  const Type owner = expression(call[1]);
  if (!owner.is(Form::Module) || !call[2].is(NodeKind::String)) return Truth::MayBeFolded;
  const Member found = find_member(owner, call[2].name);
  if (found.type.known() || found.type.is(Form::Module)) return Truth::True;
  return found.absence.empty() ? Truth::MayBeFolded : Truth::False;
}

Type FunctionChecker::conditional(const Node& node) {
  const Condition test = condition(node[0]);
  if (test.truth == Truth::MayBeFolded) return {};
  if (test.truth == Truth::True) return refined_expression(node[1], test.when_true);
  if (test.truth == Truth::False) return refined_expression(node[2], test.when_false);
  const Type first = refined_expression(node[1], test.when_true);
  const Type second = refined_expression(node[2], test.when_false);
  const std::optional<Type> either = unify(first, second);
  // A declared type reaches the displays within, and may be Any.
  if (has_hint_ && (!either || has_display(first) || has_display(second))) return {};
  if (either) return stored(*either);
  return refuse(node, kType,
                "this is " + spell(first) + " or " + spell(second) + ", but TorchScript needs one type");
}

}  // namespace tensorls::torchscript
