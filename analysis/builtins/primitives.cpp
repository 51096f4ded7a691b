#include "analysis/builtins/primitives.h"

#include "analysis/builtins/comparisons.h"
#include "analysis/builtins/containers.h"
#include "analysis/builtins/numbers.h"
#include "analysis/builtins/sequences.h"
#include "analysis/builtins/strings.h"
#include "analysis/values/dict_items.h"

namespace tensorls {
namespace builtins {
namespace {

bool is_sequence(const Value& value) { return value.is(Kind::Tuple) || has_layout(value, Layout::List); }

bool is_primitive(const Value& value) {
  if (!value.is(Kind::Object)) return !value.is(Kind::Method) && !value.is(Kind::Native);
  return has_layout(value, Layout::List) || has_layout(value, Layout::Set) || has_layout(value, Layout::Dict);
}

// `items` as a sequence of the same sort as `model`. A shape stays one while it holds only ints.
Value sequence_like(Run& run, const Value& model, Value items) {
  World& world = world_of(run);
  if (!spend(run, items.sequence->size / 16)) return items;
  if (!model.is(Kind::Tuple)) return container(world, Layout::List, items);
  const auto may_be_int = [](const Value& item) {
    return item.is_int() || item.is(Kind::Gap) || item.is(Kind::Unknown) || item.is(Kind::Choice);
  };
  items.set_tuple_class(
      is_shape(model) && std::ranges::all_of(items.items(), may_be_int) ? model.tuple_class() : nullptr);
  return items;
}

Value sequence_binary(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  const Value& sequence = is_sequence(left) ? left : right;
  const Value& other = is_sequence(left) ? right : left;
  if (op == Operator::Multiply && (is_integral(other) || other.is(Kind::Unknown))) {
    return sequence_like(run, sequence, repeated(world, stored_items(world, sequence), as_index(run, other)));
  }
  if (op != Operator::Add ||
      (!other.is(Kind::Unknown) && (!is_sequence(other) || left.kind() != right.kind())))
    return {};
  const auto items_of = [&](const Value& operand) {
    return (operand.is(Kind::Unknown) ? unknown_items(world, operand) : stored_items(world, operand)).items();
  };
  return sequence_like(run, is_shape(right) ? right : sequence,
                       concatenated(world, items_of(left), items_of(right)));
}

Value set_binary(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  const Value items = set_operation(run, op, stored_items(world, left), stored_items(world, right));
  if (!items.present()) return items;
  const Value frozen = builtin(run, "frozenset"_name);
  if (!frozen.is(Kind::Object) || left.object->type != frozen.object)
    return container(world, Layout::Set, items);
  const Object* set = world.heap.allocate(Layout::Set, frozen.object);
  world.heap.set_content(set, items);
  return Value::of(set);
}

Value merged_dicts(Run& run, const Value& left, const Value& right) {
  World& world = world_of(run);
  const Value merged = container(world, Layout::Dict, world.heap.content(left.object));
  dict_update(run, merged, right);
  return merged;
}

// One operand is Unknown, and the other is no number.
Value binary_with_unknown(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  if (is_comparison(op)) {
    // A container may change between two comparisons.
    if (left.is(Kind::Object) || right.is(Kind::Object))
      return derived(world, left.is(Kind::Unknown) ? left : right);
    return open_comparison(world, op, left, right);
  }
  if (is_text(left) && op == Operator::Modulo) return any(world, Kind::AnyStr);
  if (op == Operator::Add && (is_text(left) || is_text(right)))
    return opaque_result(world, Kind::AnyStr, "+", {left, right});
  // What comes before a list may well be an array.
  const bool is_joined = is_sequence(left) || (right.is(Kind::Tuple) && op == Operator::Add);
  const Value sequence = is_joined ? sequence_binary(run, op, left, right) : Value{};
  return sequence.present() ? sequence : derived(world, left.is(Kind::Unknown) ? left : right);
}

Value plain_binary(Run& run, Operator op, const Value& left, const Value& right) {
  const auto is_numeric = [](const Value& value) { return is_number(value) || value.is(Kind::Unknown); };
  if (is_numeric(left) && is_numeric(right)) return number_binary(run, op, left, right);
  if (is_text(left) && op == Operator::Modulo && !right.is(Kind::Unknown))
    return percent_format(run, left, right);
  if (!is_primitive(left) || !is_primitive(right)) return {};
  if (left.is(Kind::Unknown) || right.is(Kind::Unknown)) return binary_with_unknown(run, op, left, right);
  if (is_comparison(op)) return compare_primitives(run, op, left, right);
  if (is_text(left) || is_text(right)) return text_binary(run, op, left, right);
  if (left.is(Kind::AnyBytes) || right.is(Kind::AnyBytes)) return any(world_of(run), Kind::AnyBytes);
  if (is_sequence(left) || is_sequence(right)) return sequence_binary(run, op, left, right);
  if (has_layout(left, Layout::Set) && has_layout(right, Layout::Set))
    return set_binary(run, op, left, right);
  const bool are_dicts = has_layout(left, Layout::Dict) && has_layout(right, Layout::Dict);
  return are_dicts && op == Operator::BitOr ? merged_dicts(run, left, right) : Value{};
}

Value sequence_item(Run& run, const Value& sequence, const Value& index) {
  World& world = world_of(run);
  const Value items = stored_items(world, sequence);
  if (index.is(Kind::Slice)) return sequence_like(run, sequence, slice_of(run, items, index));
  if (index.is(Kind::Test)) {
    return branch(
        run, index, [&] { return item_at(run, items, Value::number(1)); },
        [&] { return item_at(run, items, Value::number(0)); });
  }
  const Value position = as_index(run, index);
  if (!position.present()) return type_error(run);
  const Value item = item_at(run, items, position);
  return is_shape(sequence) && item.is(Kind::Unknown) ? as_size(world, item) : item;
}

Value plain_item(Run& run, const Value& object, const Value& index) {
  World& world = world_of(run);
  if (is_sequence(object)) return sequence_item(run, object, index);
  if (has_layout(object, Layout::Dict)) return dict_get_item(run, object, index);
  if (is_text(object)) return text_item(run, object, index);
  if (object.is(Kind::Range)) return range_item(run, object, index);
  if (object.is(Kind::AnyBytes))
    return index.is(Kind::Slice) ? any(world, Kind::AnyBytes) : fresh_size(world);
  return object.is(Kind::Unknown) ? opaque_result(world, Kind::Unknown, "[]", {object, index}) : Value{};
}

Value plain_contains(Run& run, const Value& container, const Value& item) {
  World& world = world_of(run);
  if (has_layout(container, Layout::Dict))
    return decide(world, presence(world, dict_lookup(world, container, item)));
  if (has_layout(container, Layout::Set)) return set_contains(run, stored_items(world, container), item);
  if (container.is(Kind::Str) || container.is_opaque())
    return text_contains(world, container, unboxed(world, item));
  if (container.is(Kind::Range)) {
    if (const Value test = range_contains(world, container, item); test.present()) return test;
  }
  const Value items = primitive_items(run, container);
  return items.present() ? is_among(run, items, item) : items;
}

Value weakest_of(const Value& result, const Value& left, const Value& right) {
  return result.weakened(std::max(left.provenance(), right.provenance()));
}

// The special methods that subclasses of the built-in types inherit.

Value or_not_implemented(const Value& result) {
  return result.present() ? result : Value::of(Kind::NotImplemented);
}

template <Operator Op, bool Reflected = false>
Value operator_method(Run& run, const Arguments& arguments) {
  return or_not_implemented(
      primitive_binary(run, Op, arguments[Reflected ? 1 : 0], arguments[Reflected ? 0 : 1]));
}

template <Operator Op>
Value in_place_method(Run& run, const Arguments& arguments) {
  return or_not_implemented(primitive_in_place(run, Op, arguments[0], arguments[1]));
}

Value contains_method(Run& run, const Arguments& arguments) {
  const Value test = primitive_contains(run, arguments[0], arguments[1]);
  return test.present() ? test : type_error(run);
}

Value get_item_method(Run& run, const Arguments& arguments) {
  const Value item = primitive_get_item(run, arguments[0], arguments[1]);
  return item.present() ? item : type_error(run);
}

// Without a value it deletes.
Value set_item_method(Run& run, const Arguments& arguments) {
  return for_each_alternative(run, arguments[0], [&](const Value& self) {
    return for_each_alternative(run, arguments[1], [&](const Value& index) {
      primitive_set_item(run, self, index, arguments.size() > 2 ? arguments[2] : Value{});
      return Value::none();
    });
  });
}

Value unboxed_method(Run& run, const Arguments& arguments) { return unboxed(world_of(run), arguments[0]); }

Value do_nothing(Run& /*run*/, const Arguments& /*arguments*/) { return Value::none(); }

Value not_implemented(Run& /*run*/, const Arguments& /*arguments*/) { return or_not_implemented({}); }

constexpr Native kNatives[] = {
    {"primitive_add", operator_method<Operator::Add>, 2},
    {"primitive_radd", operator_method<Operator::Add, true>, 2},
    {"primitive_sub", operator_method<Operator::Subtract>, 2},
    {"primitive_rsub", operator_method<Operator::Subtract, true>, 2},
    {"primitive_mul", operator_method<Operator::Multiply>, 2},
    {"primitive_truediv", operator_method<Operator::Divide>, 2},
    {"primitive_rtruediv", operator_method<Operator::Divide, true>, 2},
    {"primitive_floordiv", operator_method<Operator::FloorDivide>, 2},
    {"primitive_rfloordiv", operator_method<Operator::FloorDivide, true>, 2},
    {"primitive_mod", operator_method<Operator::Modulo>, 2},
    {"primitive_rmod", operator_method<Operator::Modulo, true>, 2},
    {"primitive_pow", operator_method<Operator::Power>, 2},
    {"primitive_rpow", operator_method<Operator::Power, true>, 2},
    {"primitive_lshift", operator_method<Operator::LeftShift>, 2},
    {"primitive_rshift", operator_method<Operator::RightShift>, 2},
    {"primitive_and", operator_method<Operator::BitAnd>, 2},
    {"primitive_or", operator_method<Operator::BitOr>, 2},
    {"primitive_ror", operator_method<Operator::BitOr, true>, 2},
    {"primitive_xor", operator_method<Operator::BitXor>, 2},
    {"primitive_eq", operator_method<Operator::Equal>, 2},
    {"primitive_ne", operator_method<Operator::NotEqual>, 2},
    {"primitive_lt", operator_method<Operator::Less>, 2},
    {"primitive_le", operator_method<Operator::LessEqual>, 2},
    {"primitive_gt", operator_method<Operator::Greater>, 2},
    {"primitive_ge", operator_method<Operator::GreaterEqual>, 2},
    {"primitive_iadd", in_place_method<Operator::Add>, 2},
    {"primitive_ior", in_place_method<Operator::BitOr>, 2},
    {"primitive_contains", contains_method, 2},
    {"primitive_getitem", get_item_method, 2},
    {"primitive_setitem", set_item_method, 3, Native::kTakesChoices},
    {"primitive_delitem", set_item_method, 2},
    {"primitive_value", unboxed_method, 1},
    {"not_implemented", not_implemented},
    {"do_nothing", do_nothing, 0, Native::kTakesChoices | Native::kTakesGap},
};

}  // namespace
}  // namespace builtins

using namespace builtins;

Value primitive_binary(Run& run, Operator op, const Value& left, const Value& right) {
  const World& world = world_of(run);
  return weakest_of(plain_binary(run, op, unboxed(world, left), unboxed(world, right)), left, right);
}

Value primitive_in_place(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  if (has_layout(left, Layout::List) && op == Operator::Add) {
    list_extend(run, left, right);
    return left;
  }
  if (has_layout(left, Layout::Dict) && op == Operator::BitOr) {
    dict_update(run, left, right);
    return left;
  }
  const bool is_mutable =
      has_layout(left, Layout::List) || (has_layout(left, Layout::Set) && !has_own_class(left));
  const Value result = primitive_binary(run, op, left, right);
  if (!is_mutable || !result.present() || !alive(run)) return result;
  const Value items = sequence_of(world, result);
  world.heap.set_content(left.object, items.present() ? items : unknown_items(world, result));
  return left;
}

Value primitive_unary(Run& run, Operator op, const Value& operand) {
  const Value number = unboxed(world_of(run), operand);
  if (!is_number(number) && !number.is(Kind::Unknown)) return {};
  return number_unary(run, op, number).weakened(operand.provenance());
}

Value primitive_contains(Run& run, const Value& container, const Value& item) {
  return weakest_of(plain_contains(run, unboxed(world_of(run), container), item), container, item);
}

Value primitive_get_item(Run& run, const Value& object, const Value& index) {
  return weakest_of(plain_item(run, unboxed(world_of(run), object), index), object, index);
}

bool primitive_set_item(Run& run, const Value& object, const Value& index, const Value& value) {
  if (has_layout(object, Layout::List)) {
    list_store(run, object, index, value);
  } else if (has_layout(object, Layout::Dict)) {
    dict_set_item(run, object, index, value);
  } else {
    return false;
  }
  return true;
}

Value primitive_items(Run& run, const Value& iterable) {
  World& world = world_of(run);
  const Value value = unboxed(world, iterable);
  if (is_sequence(value)) {
    const Value items = stored_items(world, value);
    return Value::of(Kind::Tuple, items.sequence).weakened(items.provenance());
  }
  if (has_layout(value, Layout::Dict)) return dict_part(world, value, DictPart::Keys);
  if (has_layout(value, Layout::Set)) return set_items_in_order(world, value);
  if (value.is(Kind::Unknown)) return unknown_items(world, value);
  if (value.is(Kind::AnyBytes))
    return tuple(world, {gap(world, fresh_size(world), text_length(world, value))});
  if (!is_text(value) && !value.is(Kind::Range)) return {};
  const Value items = is_text(value) ? text_characters(world, value) : range_items(world, value);
  spend(run, items.sequence->size / 8);
  return items;
}

std::vector<NativeTable> builtin_natives() {
  return {kNatives,       number_natives(), string_natives(), format_natives(),    sequence_natives(),
          list_natives(), set_natives(),    dict_natives(),   iteration_natives(), regex_natives(),
          copy_natives(), data_natives()};
}

}  // namespace tensorls
