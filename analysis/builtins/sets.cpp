#include "analysis/builtins/comparisons.h"
#include "analysis/builtins/containers.h"
#include "analysis/builtins/sequences.h"

namespace tensorls::builtins {
namespace {

// CPython keeps ints below the size of its smallest table in ascending order.
constexpr std::int64_t kSmallestTable = 8;

// Appends the item if the bool holds, and as one that may be there if it is undecided.
void keep_if(World& world, std::vector<Value>& kept, const Value& item, const Value& test) {
  if (test.is_false()) return;
  const Value& element = item.is(Kind::Gap) ? item.gap->element : item;
  kept.push_back(test.is_true() && !item.is(Kind::Gap) ? item : gap(world, element));
}

Value membership(Run& run, const Value& items, const Value& item) {
  if (!item.is(Kind::Gap)) return set_contains(run, items, item);
  return items.sequence->size == 0 ? Value::boolean(false) : undecided(world_of(run));
}

Value filtered(Run& run, const Value& items, const Value& others, bool keeps_shared) {
  World& world = world_of(run);
  std::vector<Value> kept;
  for (const Value& item : items.items()) {
    const Value is_shared = membership(run, others, item);
    keep_if(world, kept, item, keeps_shared ? is_shared : negation(is_shared));
  }
  return tuple(world, kept);
}

Value united(Run& run, Value items, const Value& more) {
  World& world = world_of(run);
  for (const Value& item : more.items()) {
    const Value is_known = item.is(Kind::Gap) ? undecided(world) : set_contains(run, items, item);
    if (is_known.is_false()) {
      items = appended(world, items, item);
    } else if (!is_known.is_true()) {
      std::vector<Value> added;
      keep_if(world, added, item, is_known);
      items = concatenated(world, items.items(), added);
    }
  }
  return items;
}

template <Operator Op>
Value update(Run& run, const Value& self, const Arguments& arguments) {
  World& world = world_of(run);
  for (const Value& iterable : arguments.positional.subspan(1)) {
    const Value more = items_in_any_order(run, iterable);
    if (!alive(run)) break;
    const Value items = set_operation(run, Op, stored_items(world, self), more);
    if (alive(run)) world.heap.set_content(self.object, items);
  }
  return Value::none();
}

Value add_item(Run& run, const Value& self, const Arguments& arguments) {
  World& world = world_of(run);
  const Value items = united(run, stored_items(world, self), tuple(world, {arguments[1]}));
  if (alive(run)) world.heap.set_content(self.object, items);
  return Value::none();
}

constexpr Native kNatives[] = {
    {"set_add", method_of<Layout::Set, add_item>, 2},
    {"set_update", method_of<Layout::Set, update<Operator::BitOr>>, 1},
    {"set_intersection_update", method_of<Layout::Set, update<Operator::BitAnd>>, 1},
    {"set_difference_update", method_of<Layout::Set, update<Operator::Subtract>>, 1},
};

}  // namespace

NativeTable set_natives() { return kNatives; }

Value items_in_any_order(Run& run, const Value& iterable) {
  return has_layout(iterable, Layout::Set) ? stored_items(world_of(run), iterable) : iterate(run, iterable);
}

// Strings and objects come in another order in each process, so no working program depends on it. Numbers
// come in a fixed order, which is not modelled.
Value set_items_in_order(World& world, const Value& set) {
  const Value items = stored_items(world, set);
  if (std::ranges::none_of(items.items(), is_number)) return items;
  const bool are_small = std::ranges::all_of(items.items(), [](const Value& item) {
    return item.is(Kind::Int) && item.integer >= 0 && item.integer < kSmallestTable;
  });
  if (!are_small) return shuffled(world, items);
  std::vector<Value> ascending(items.items().begin(), items.items().end());
  std::ranges::sort(ascending, {}, [](const Value& item) { return item.integer; });
  return tuple(world, ascending);
}

Value set_contains(Run& run, const Value& items, const Value& item) {
  spend(run, items.sequence->size / 32);
  if (!has_layout(item, Layout::Tensor) || !items.sequence->exact()) return is_among(run, items, item);
  const auto is_item = [&](const Value& other) { return identical(other, item); };
  if (std::ranges::any_of(items.items(), is_item)) return Value::boolean(true);
  const auto is_object = [](const Value& other) { return other.is(Kind::Object); };
  return std::ranges::all_of(items.items(), is_object) ? Value::boolean(false) : undecided(world_of(run));
}

Value set_operation(Run& run, Operator op, const Value& left_items, const Value& right_items) {
  switch (op) {
    case Operator::BitOr:
      return united(run, left_items, right_items);
    case Operator::BitAnd:
      return filtered(run, left_items, right_items, true);
    case Operator::Subtract:
      return filtered(run, left_items, right_items, false);
    case Operator::BitXor: {
      const Value only_left = filtered(run, left_items, right_items, false);
      return united(run, only_left, filtered(run, right_items, left_items, false));
    }
    default:
      return {};
  }
}

}  // namespace tensorls::builtins
