#include "analysis/builtins/comparisons.h"
#include "analysis/builtins/containers.h"
#include "analysis/builtins/sequences.h"

namespace tensorls::builtins {
namespace {

void replace_items(Run& run, const Value& list, const Value& items) {
  if (alive(run)) world_of(run).heap.set_content(list.object, Value::of(Kind::Tuple, items.sequence));
}

Value spliced(World& world, const Value& items, std::size_t first, std::size_t last, Values inserted) {
  std::vector<Value> result(items.items().begin(),
                            items.items().begin() + static_cast<std::ptrdiff_t>(first));
  result.insert(result.end(), inserted.begin(), inserted.end());
  return concatenated(world, result, items.items().subspan(last));
}

// Any number of the items of both.
Value mixed(World& world, const Value& items, Values more, const Value& length = {}) {
  const Value element = any_item(world, concatenated(world, items.items(), more).items());
  return element.present() ? tuple(world, {gap(world, element, length)}) : items;
}

Value with_item_anywhere(World& world, const Value& items, const Value& value) {
  std::vector<Value> result(items.items().begin(), items.items().end());
  for (Value& item : result) {
    item = item.is(Kind::Gap) ? gap(world, join(world, item.gap->element, value)) : join(world, item, value);
  }
  return tuple(world, result);
}

Value with_item(Run& run, const Value& items, const Value& index, const Value& value) {
  World& world = world_of(run);
  if (is_out_of_range(items, index)) return index_error(run);
  if (const auto position = position_of(items, index)) {
    return spliced(world, items, *position, *position + 1, Values(&value, value.present() ? 1 : 0));
  }
  return value.present() ? with_item_anywhere(world, items, value) : mixed(world, items, {});
}

Value with_slice(Run& run, const Value& items, const Value& slice, const Value& value) {
  World& world = world_of(run);
  const Value inserted = value.present() ? iterate(run, value) : tuple(world, {});
  if (!alive(run) || std::ranges::none_of(slice.items(), is_given)) return inserted;
  const auto stride = items.sequence->exact() ? stride_of(run, slice, items.sequence->size) : std::nullopt;
  if (stride && stride->step == 1) {
    return spliced(world, items, (*stride)[0], (*stride)[stride->count], inserted.items());
  }
  if (!stride || !inserted.sequence->exact()) return mixed(world, items, inserted.items());
  if (value.present() && inserted.sequence->size != stride->count) return value_error(run);
  std::vector<Value> result(items.items().begin(), items.items().end());
  for (std::int64_t i = 0; i < stride->count; ++i) {
    result[(*stride)[i]] = value.present() ? inserted.items()[i] : Value{};
  }
  std::erase_if(result, [](const Value& item) { return !item.present(); });
  return tuple(world, result);
}

Value list_init(Run& run, const Value& self, const Arguments& arguments) {
  replace_items(run, self, arguments.size() > 1 ? iterate(run, arguments[1]) : tuple(world_of(run), {}));
  return Value::none();
}

Value append(Run& run, const Value& self, const Arguments& arguments) {
  append_to(world_of(run), self.object, arguments[1]);
  return Value::none();
}

Value extend(Run& run, const Value& self, const Arguments& arguments) {
  list_extend(run, self, arguments[1]);
  return Value::none();
}

Value insert(Run& run, const Value& self, const Arguments& arguments) {
  World& world = world_of(run);
  const Value items = stored_items(world, self);
  const Value index = as_index(run, arguments[1]);
  const Values inserted = arguments.positional.subspan(2, 1);
  std::optional<std::size_t> position = position_of(items, index);
  if (is_out_of_range(items, index)) position = index.integer < 0 ? 0 : items.sequence->size;
  if (index.is(Kind::Int) && index.integer == 0) position = 0;
  replace_items(
      run, self,
      position ? spliced(world, items, *position, *position, inserted) : mixed(world, items, inserted));
  return Value::none();
}

Value pop(Run& run, const Value& self, const Arguments& arguments) {
  const Value items = stored_items(world_of(run), self);
  const Value index = arguments.size() > 1 ? as_index(run, arguments[1]) : Value::number(-1);
  if (!index.present()) return type_error(run);
  const Value item = item_at(run, items, index);
  if (alive(run)) replace_items(run, self, with_item(run, items, index, {}));
  return item;
}

// sequence_index(sequence, item): the position of the first that equals it.
Value sequence_index(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value items = primitive_items(run, arguments[0]);
  if (!items.present() || arguments.size() > 2) return fresh_size(world);
  std::int64_t position = 0;
  for (const Value& item : items.items()) {
    const Value equal = item.is(Kind::Gap) ? undecided(world) : items_equal(run, item, arguments[1]);
    if (equal.is_true()) return Value::number(position);
    if (!equal.is_false()) return fresh_size(world);
    ++position;
  }
  return value_error(run);
}

Value shuffled_items(Run& run, const Arguments& arguments) {
  const Value items = iterate(run, arguments[0]);
  return alive(run) ? shuffled(world_of(run), items) : items;
}

constexpr Native kNatives[] = {
    {"list_init", method_of<Layout::List, list_init>, 1},
    {"list_append", method_of<Layout::List, append>, 2, Native::kTakesChoices},
    {"list_extend", method_of<Layout::List, extend>, 2},
    {"list_insert", method_of<Layout::List, insert>, 3, Native::kTakesChoices},
    {"list_pop", method_of<Layout::List, pop>, 1},
    {"sequence_index", pure<sequence_index>, 2},
    {"shuffled_items", shuffled_items, 1},
};

}  // namespace

NativeTable list_natives() { return kNatives; }

void list_store(Run& run, const Value& list, const Value& index, const Value& value) {
  const Value items = stored_items(world_of(run), list);
  if (!spend(run, items.sequence->size / 16)) return;
  if (index.is(Kind::Slice)) {
    replace_items(run, list, with_slice(run, items, index, value));
  } else if (const Value position = as_index(run, index); position.present()) {
    replace_items(run, list, with_item(run, items, position, value));
  } else {
    type_error(run);
  }
}

void list_extend(Run& run, const Value& list, const Value& iterable) {
  World& world = world_of(run);
  const Value more = iterate(run, iterable);
  if (!alive(run)) return;
  const Value items = world.heap.content_to_extend(list.object);
  if (spend(run, items.sequence->size / 16))
    replace_items(run, list, concatenated(world, items.items(), more.items()));
}

}  // namespace tensorls::builtins
