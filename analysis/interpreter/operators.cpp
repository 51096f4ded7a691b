#include "analysis/interpreter/operators.h"

#include <array>

#include "analysis/builtins/primitives.h"
#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/members.h"
#include "analysis/interpreter/spoiling.h"
#include "analysis/values/describe.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

struct SpecialNames {
  Name plain;
  Name reflected;
  Name in_place;
};

const SpecialNames& names_of(Operator op) {
  static const auto table = [] {
    constexpr std::array<std::string_view, 13> kArithmetic = {"add",      "sub", "mul", "matmul", "truediv",
                                                              "floordiv", "mod", "pow", "lshift", "rshift",
                                                              "and",      "or",  "xor"};
    constexpr std::array<std::string_view, 6> kComparisons = {"eq", "ne", "lt", "le", "gt", "ge"};
    constexpr std::array<std::string_view, 6> kMirrored = {"eq", "ne", "gt", "ge", "lt", "le"};
    const auto special = [](std::string_view prefix, std::string_view stem) {
      return Name("__" + std::string(prefix) + std::string(stem) + "__");
    };
    std::vector<SpecialNames> names;
    names.reserve(kArithmetic.size() + kComparisons.size());
    for (const std::string_view stem : kArithmetic)
      names.push_back({special("", stem), special("r", stem), special("i", stem)});
    for (std::size_t index = 0; index < kComparisons.size(); ++index)
      names.push_back({special("", kComparisons[index]), special("", kMirrored[index]), {}});
    return names;
  }();
  return table[static_cast<std::size_t>(op)];
}

bool has_own_class(const Value& value) {
  if (value.is(Kind::Tuple)) return value.tuple_class() != nullptr;
  if (!value.is(Kind::Object)) return false;
  const Layout layout = value.object->layout;
  return value.object->type != nullptr ||
         (layout != Layout::List && layout != Layout::Dict && layout != Layout::Set);
}

// Whether a special method that was not found may exist all the same.
bool may_have_more(Run& run, const Value& value) {
  const Object* type = class_of(run, value);
  return type == nullptr || type->class_info->has_unknown_base ||
         (has_own_class(value) && type->class_info->partly_catalogued);
}

bool is_one_value(const Value& value) {
  return !value.is_opaque() && !value.is(Kind::Choice) && !value.is(Kind::Test) && !value.is(Kind::Symbolic);
}

Value is_same(Run& run, const Value& left, const Value& right) {
  World& world = run.world;
  if (left.is(Kind::Choice)) {
    const Choice& choice = *left.choice;
    return conditional_test(world, Value::of(choice.predicate), is_same(run, choice.when_true, right),
                            is_same(run, choice.when_false, right));
  }
  if (right.is(Kind::Choice)) return is_same(run, right, left);
  if (identical(left, right)) return Value::boolean(true);
  if (left.is(Kind::Test) && right.is(Kind::Bool)) return right.is_true() ? left : negation(left);
  if (right.is(Kind::Test) && left.is(Kind::Bool)) return is_same(run, right, left);
  const bool is_number_and_none =
      (left.is(Kind::Unknown) && left.opaque->numerator != nullptr && right.is(Kind::None));
  const bool is_vague = left.is(Kind::Unknown) || right.is(Kind::Unknown) ||
                        ((left.is_opaque() || left.is(Kind::Symbolic) || left.is(Kind::Test) ||
                          right.is_opaque() || right.is(Kind::Symbolic)) &&
                         class_of(run, left) == class_of(run, right));
  if (!is_vague || is_number_and_none) return Value::boolean(false);
  return undecided(world,
                   mix(identity_hash(left) + identity_hash(right), static_cast<std::uint64_t>(Operator::Is)));
}

Value contains(Run& run, const Value& container, const Value& item) {
  if (!has_own_class(container) && !container.is(Kind::Unknown)) {
    if (const Value found = primitive_contains(run, container, item); found.present()) return found;
  }
  if (const Value found = call_special(run, container, "__contains__"_name, {item}); found.present())
    return truth(run, found);
  if (!container.is(Kind::Object) && !container.is(Kind::Tuple)) {
    return decide(run.world, undecided(run.world, mix(identity_hash(container), identity_hash(item))));
  }
  const Value found = primitive_contains(run, iterate(run, container), item);
  return found.present() ? found : undecided(run.world);
}

// `result`, or `otherwise` where a special method was missing or declined.
Value unless_declined(Run& run, const Value& result, FunctionRef<Value()> otherwise) {
  if (!run.alive) return {};
  const auto declines = [](const Value& one) { return !one.present() || one.is(Kind::NotImplemented); };
  if (!result.is(Kind::Choice) || std::ranges::none_of(alternatives_of(result), declines))
    return declines(result) ? otherwise() : result;
  return for_each_alternative(run, result,
                              [&](const Value& one) { return declines(one) ? otherwise() : one; });
}

// Whether `derived` is of a subclass of the class of `base` that has its own version of the method.
bool overrides(Run& run, const Value& derived, const Value& base, Name method) {
  if (!derived.is(Kind::Object) || !base.is(Kind::Object)) return false;
  const Object* subclass = derived.object->type;
  const Object* type = base.object->type;
  return subclass != type && subclass != nullptr && type != nullptr && derives_from(subclass, type) &&
         !identical(class_member(run, subclass, method), class_member(run, type, method));
}

Value special_binary(Run& run, Operator op, const Value& left, const Value& right) {
  const SpecialNames& names = names_of(op);
  // An unknown left operand has the first word, but with a tensor on the right it gives one.
  if (left.is(Kind::Unknown) && !has_layout(right, Layout::Tensor)) {
    const Value result = primitive_binary(run, op, left, unboxed(run.world, right));
    return result.present()
               ? result
               : derived(run.world, left, mix(identity_hash(right), static_cast<std::uint64_t>(op)));
  }
  const bool reflects_first = overrides(run, right, left, names.reflected);
  const auto attempt = [&](bool reflected) {
    return reflected ? call_special(run, right, names.reflected, {left})
                     : call_special(run, left, names.plain, {right});
  };
  return unless_declined(run, attempt(reflects_first), [&] {
    return unless_declined(run, attempt(!reflects_first), [&] {
      if (may_have_more(run, right))
        return derived(run.world, right, mix(identity_hash(left), static_cast<std::uint64_t>(op)));
      if (may_have_more(run, left) && class_of(run, left) == class_of(run, right)) return unknown(run.world);
      if (op == Operator::Equal || op == Operator::NotEqual)
        return binary(run, op == Operator::Equal ? Operator::Is : Operator::IsNot, left, right);
      return may_have_more(run, left) ? unknown(run.world) : raise_builtin(run, "TypeError"_name);
    });
  });
}

template <typename Operation>
Value for_each_pair(Run& run, const Value& left, const Value& right, const Operation& operation) {
  if (!run.alive) return {};
  if (!left.is(Kind::Choice) && !right.is(Kind::Choice)) return operation(left, right);
  return for_each_alternative(run, left, [&](const Value& first) {
    return for_each_alternative(run, right, [&](const Value& second) { return operation(first, second); });
  });
}

Value truth_of_object(Run& run, const Value& value) {
  World& world = run.world;
  if (has_own_class(value) && (!value.is(Kind::Object) || value.object->type != nullptr)) {
    if (const Value result = call_special(run, value, "__bool__"_name); result.present())
      return truth(run, result);
  }
  if (has_layout(value, Layout::Boxed)) return truth(run, world.heap.content(value.object));
  const bool has_length = !value.is(Kind::Object) || value.object->type != nullptr || !has_own_class(value);
  const Value length = has_length ? call_special(run, value, "__len__"_name) : Value{};
  if (length.present()) return truth(run, length);
  const Object* type = class_of(run, value);
  return type != nullptr && type->class_info->has_unknown_base ? undecided(world, identity_hash(value))
                                                               : Value::boolean(true);
}

Value truth_of(Run& run, const Value& value) {
  World& world = run.world;
  switch (value.kind()) {
    case Kind::Bool:
    case Kind::Test:
      return value;
    case Kind::Absent:
    case Kind::None:
      return Value::boolean(false);
    case Kind::Int:
      return Value::boolean(value.integer != 0);
    case Kind::Float:
      return Value::boolean(value.real != 0);
    case Kind::Str:
      return Value::boolean(!value.name().empty());
    case Kind::Symbolic:
      return compare_sizes(world, Operator::NotEqual, value, Value::number(0));
    case Kind::Choice:
      return for_each_alternative(run, value, [&](const Value& one) { return truth(run, one); });
    case Kind::Tuple:
      return truth(run, length_of(world, value));
    case Kind::Range:
    case Kind::Object:
      return truth_of_object(run, value);
    default:
      break;
  }
  if (!value.is_opaque()) return Value::boolean(true);
  if (const Value test = truth_if_numbers(value); test.present()) return test;
  if (value.opaque->numerator != nullptr && value.opaque->denominator == 1)
    return truth(run, as_size(world, value));
  const Value test = undecided(world, mix(value.opaque->id, static_cast<std::uint64_t>(Operator::Not)));
  return value.negated() ? negation(test) : test;
}

// As in `rnn(x)[:, -1]`.
bool is_mistaken_for_tensor(Run& run, const Value& owner, const Value& key) {
  return key.is(Kind::Tuple) && (owner.is(Kind::Tuple) || has_layout(owner, Layout::List)) &&
         !has_own_class(owner) && run.frame->is_users() && !run.world.inputs_invented &&
         std::ranges::any_of(key.items(), [](const Value& item) { return item.is(Kind::Slice); });
}

// Explains the TypeError or IndexError of a bad index into a tuple or a list.
void check_sequence_index(Run& run, const Value& owner, const Value& key) {
  if (!run.frame->is_users() || (!owner.is(Kind::Tuple) && !has_layout(owner, Layout::List))) return;
  const bool is_shape = owner.is(Kind::Tuple) && owner.tuple_class() != nullptr &&
                        owner.tuple_class()->class_info->instance_layout == Layout::Shape;
  if (has_own_class(owner) && !is_shape) return;
  for (const Value& index : key.is(Kind::Slice) ? key.items() : Values(&key, 1)) {
    if (index.is(Kind::Float) || index.is(Kind::AnyFloat) || has_layout(index, Layout::Tensor))
      call_special(run, index, "__check_index__"_name);
  }
  if (!is_shape || !key.is(Kind::Int) || !owner.sequence->exact() || run.world.inputs_invented) return;
  const auto rank = static_cast<std::int64_t>(owner.sequence->size);
  if (key.integer >= -rank && key.integer < rank) return;
  fail(run, "invalid-axis",
       "the shape " + describe_briefly(run.world, owner) + " has no axis " + std::to_string(key.integer),
       std::array{owner, key});
}

}  // namespace

Value truth(Run& run, const Value& value) {
  if (!run.alive) return Value::boolean(false);
  if (value.is(Kind::Bool)) return value;
  const Value test = truth_of(run, value);
  if (!test.is(Kind::Bool) && !test.is(Kind::Test)) return undecided(run.world);
  return resolve(run.world, test).weakened(value.provenance());
}

Value unary(Run& run, Operator op, const Value& operand) {
  if (!run.alive) return {};
  if (op == Operator::Not) return negation(truth(run, operand));
  return for_each_alternative(run, operand, [&](const Value& one) {
    Value result = has_own_class(one) ? Value{} : primitive_unary(run, op, one);
    const Name name = op == Operator::Negate ? "__neg__"_name
                      : op == Operator::Plus ? "__pos__"_name
                                             : "__invert__"_name;
    if (!result.present()) result = call_special(run, one, name);
    if (result.present()) return result;
    return may_have_more(run, one) ? derived(run.world, one) : raise_builtin(run, "TypeError"_name);
  });
}

Value binary(Run& run, Operator op, const Value& left, const Value& right) {
  if (op == Operator::Is || op == Operator::IsNot) {
    if (is_one_value(left) && is_one_value(right)) {
      Value same = Value::boolean(identical(left, right) == (op == Operator::Is));
      same.set_provenance(std::max(left.provenance(), right.provenance()));
      return same;
    }
    const Value same = resolve(run.world, is_same(run, left, right))
                           .weakened(left.provenance())
                           .weakened(right.provenance());
    return op == Operator::Is ? same : negation(same);
  }
  return for_each_pair(run, left, right, [&](const Value& first, const Value& second) {
    if (op == Operator::In || op == Operator::NotIn) {
      const Value found = truth(run, contains(run, second, first));
      return op == Operator::In ? found : negation(found);
    }
    const Value result =
        has_own_class(first) || has_own_class(second) ? Value{} : primitive_binary(run, op, first, second);
    return result.present() || !run.alive ? result : special_binary(run, op, first, second);
  });
}

Value in_place(Run& run, Operator op, const Value& left, const Value& right) {
  return for_each_pair(run, left, right, [&](const Value& first, const Value& second) {
    Value result;
    if (has_own_class(first)) {
      result = call_special(run, first, names_of(op).in_place, {second});
    } else if (first.is(Kind::Object)) {
      result = primitive_in_place(run, op, first, second);
    }
    return unless_declined(run, result, [&] { return binary(run, op, first, second); });
  });
}

Value get_item(Run& run, const Value& object, const Value& index) {
  return for_each_pair(run, object, index, [&](const Value& owner, const Value& key) {
    if (owner.is(Kind::Unknown)) return derived(run.world, owner, identity_hash(key));
    if (is_mistaken_for_tensor(run, owner, key))
      return fail(run, "invalid-argument",
                  "only a tensor takes an index for each axis, and this is a tuple or a list", {&owner, 1});
    // An item that is not known is a copy, so what is added to it would not reach the real one.
    const bool is_vague = key.is_opaque() || key.is(Kind::Symbolic) || has_layout(key, Layout::Tensor);
    if (is_vague && owner.is(Kind::Object) && owner.object->type == nullptr) {
      if (const Value items = run.world.heap.content(owner.object); items.is(Kind::Tuple))
        spoil_empty_containers(run, items);
    }
    check_sequence_index(run, owner, key);
    if (!run.alive) return unknown(run.world, Reason::Fault);
    Value result = has_own_class(owner) ? Value{} : primitive_get_item(run, owner, key);
    if (!result.present()) result = call_special(run, owner, "__getitem__"_name, {key});
    if (result.present() || !run.alive) return result;
    if (has_layout(owner, Layout::Class)) {
      const Value hook = class_member(run, owner.object, "__class_getitem__"_name);
      if (has_layout(hook, Layout::Function)) return call(run, hook, {owner, key});
      // `list[int]` and the like act as the class itself.
      return hook.present() ? call(run, bind_member(run, hook, {}, owner.object), {key}) : owner;
    }
    if (run.frame->is_users()) call_special(run, owner, "__lacks__"_name, {Value::string("subscript"_name)});
    return may_have_more(run, owner) ? unknown(run.world) : refuse_subscript(run, owner);
  });
}

void set_item(Run& run, const Value& object, const Value& index, const Value& value) {
  for_each_pair(run, object, index, [&](const Value& owner, const Value& key) {
    check_sequence_index(run, owner, key);
    if (!run.alive || owner.is(Kind::Unknown) ||
        (!has_own_class(owner) && primitive_set_item(run, owner, key, value)))
      return Value{};
    const Value result = value.present() ? call_special(run, owner, "__setitem__"_name, {key, value})
                                         : call_special(run, owner, "__delitem__"_name, {key});
    if (!result.present() && !may_have_more(run, owner)) raise_builtin(run, "TypeError"_name);
    return Value{};
  });
}

}  // namespace tensorls
