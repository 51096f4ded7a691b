#include "analysis/builtins/containers.h"
#include "analysis/builtins/sequences.h"
#include "analysis/values/dict_items.h"

namespace tensorls::builtins {
namespace {

// A value that may be Absent leaves the old one where it is.
void store(Run& run, const Value& dict, const Value& key, Value value) {
  World& world = world_of(run);
  const Value items = world.heap.content(dict.object);
  if (!spend(run, items.sequence->size / 32)) return;
  if (value.present() && may_be_absent(value)) {
    value = select(world, presence(world, value), if_present(world, value), dict_find(world, items, key));
  }
  world.heap.set_content(dict.object, dict_store(world, items, unboxed(world, key), value));
}

// Runs `found` with the value of the key, `missing`, or both.
Value with_entry(Run& run, const Value& dict, const Value& key, FunctionRef<Value(const Value&)> found,
                 FunctionRef<Value()> missing) {
  World& world = world_of(run);
  const Value value = dict_lookup(world, dict, key);
  const Provenance provenance = std::max(dict.provenance(), key.provenance());
  if (!value.present()) return missing().weakened(provenance);
  if (!may_be_absent(value)) return found(value).weakened(provenance);
  const auto when_present = [&] { return found(if_present(world, value)); };
  return branch(run, presence(world, value), when_present, missing).weakened(provenance);
}

void store_each(Run& run, const Value& dict, const Value& items,
                FunctionRef<DictEntry(const Value&)> entry_of) {
  World& world = world_of(run);
  if (!alive(run)) return;
  for (const Value& item : items.items()) {
    const DictEntry entry = entry_of(item.is(Kind::Gap) ? item.gap->element : item);
    store(run, dict, item.is(Kind::Gap) ? unknown(world, Reason::Merged) : entry.key, entry.value);
  }
}

DictEntry entry_of_pair(Run& run, const Value& pair) {
  const Value items = iterate(run, pair);
  if (!alive(run)) return {};
  if (items.sequence->exact() && items.sequence->size != 2) return {value_error(run), {}};
  return {item_at(run, items, Value::number(0)), item_at(run, items, Value::number(1))};
}

Value update(Run& run, const Value& self, const Arguments& arguments) {
  World& world = world_of(run);
  if (arguments.size() > 1) dict_update(run, self, arguments[1]);
  if (arguments.more_keywords) dict_update(run, self, unknown(world, Reason::Merged));
  for (const Slot& keyword : arguments.keywords) store(run, self, Value::string(keyword.name), keyword.value);
  return Value::none();
}

Value for_each_key(Run& run, const Value& self, const Arguments& arguments,
                   FunctionRef<Value(const Value&)> found, FunctionRef<Value()> missing) {
  return for_each_alternative(run, arguments[1],
                              [&](const Value& key) { return with_entry(run, self, key, found, missing); });
}

Value default_of(const Arguments& arguments) {
  const Value given = arguments.get(2, "default"_name);
  return given.present() ? given : Value::none();
}

Value get(Run& run, const Value& self, const Arguments& arguments) {
  return for_each_key(
      run, self, arguments, [](const Value& value) { return value; }, [&] { return default_of(arguments); });
}

Value pop(Run& run, const Value& self, const Arguments& arguments) {
  const Value fallback = arguments.get(2, "default"_name);
  const auto take = [&](const Value& value) {
    store(run, self, resolve(world_of(run), arguments[1]), {});
    return value;
  };
  return for_each_key(run, self, arguments, take,
                      [&] { return fallback.present() ? fallback : key_error(run); });
}

Value set_default(Run& run, const Value& self, const Arguments& arguments) {
  const auto insert = [&] {
    store(run, self, resolve(world_of(run), arguments[1]), default_of(arguments));
    return default_of(arguments);
  };
  return for_each_key(run, self, arguments, [](const Value& value) { return value; }, insert);
}

Value clear(Run& run, const Value& self, const Arguments& /*arguments*/) {
  World& world = world_of(run);
  world.heap.set_content(self.object, tuple(world, {}));
  return Value::none();
}

template <DictPart Part>
Value iterator(Run& run, const Value& self, const Arguments& /*arguments*/) {
  return make_iterator(run, dict_part(world_of(run), self, Part));
}

constexpr Native kNatives[] = {
    {"dict_update", method_of<Layout::Dict, update>, 1, Native::kTakesChoices},
    {"dict_get", method_of<Layout::Dict, get>, 2, Native::kTakesChoices},
    {"dict_pop", method_of<Layout::Dict, pop>, 2, Native::kTakesChoices},
    {"dict_setdefault", method_of<Layout::Dict, set_default>, 2, Native::kTakesChoices},
    {"dict_clear", method_of<Layout::Dict, clear>, 1},
    {"dict_value_iterator", method_of<Layout::Dict, iterator<DictPart::Contents>>, 1},
    {"dict_item_iterator", method_of<Layout::Dict, iterator<DictPart::Pairs>>, 1},
};

}  // namespace

NativeTable dict_natives() { return kNatives; }

Value dict_part(World& world, const Value& dict, DictPart part) {
  std::vector<Value> items;
  for (const DictEntry& entry : dict_entries(world.heap.content(dict.object))) {
    const Value stored = resolve(world, entry.value);
    if (!stored.present()) continue;
    const Value key = entry.key.present() ? entry.key : unknown(world, Reason::Merged);
    const Value value = if_present(world, stored);
    const Value item = part == DictPart::Keys       ? key
                       : part == DictPart::Contents ? value
                                                    : tuple(world, {key, value});
    const bool is_certain = entry.key.present() && !may_be_absent(stored);
    items.push_back(
        is_certain ? item : gap(world, item, size_with_id(world, operation_id("len", {entry.key, stored}))));
  }
  return tuple(world, items).weakened(dict.provenance());
}

Value dict_lookup(World& world, const Value& dict, const Value& key) {
  return resolve(world, dict_find(world, world.heap.content(dict.object), unboxed(world, key)));
}

Value dict_get_item(Run& run, const Value& dict, const Value& key) {
  const auto missing = [&] {
    const Value supplied = has_own_class(dict) ? call_special(run, dict, "__missing__"_name, {key}) : Value{};
    return supplied.present() ? supplied : key_error(run);
  };
  return with_entry(run, dict, key, [](const Value& value) { return value; }, missing);
}

void dict_set_item(Run& run, const Value& dict, const Value& key, const Value& value) {
  if (!value.present() && !dict_lookup(world_of(run), dict, key).present()) key_error(run);
  store(run, dict, key, value);
}

void dict_update(Run& run, const Value& dict, const Value& source) {
  World& world = world_of(run);
  for_each_alternative(run, source, [&](const Value& mapping) {
    if (mapping.is(Kind::Unknown)) {
      store(run, dict, derived(world, mapping), derived(world, mapping));
    } else if (has_layout(mapping, Layout::Dict)) {
      const Value items = world.heap.content(mapping.object);
      if (world.heap.content(dict.object).sequence->size == 0) {
        world.heap.set_content(dict.object, items);
        return Value::none();
      }
      // Keys that are not known go first: they are none of the others.
      std::vector<DictEntry> entries = dict_entries(items);
      std::ranges::stable_partition(entries, [](const DictEntry& entry) { return !entry.key.present(); });
      for (const DictEntry& entry : entries) {
        store(run, dict, entry.key.present() ? entry.key : unknown(world, Reason::Merged), entry.value);
      }
    } else if (has_layout(mapping, Layout::Instance) &&
               class_member(run, mapping.object->type, "keys"_name).present()) {
      store_each(run, dict, iterate(run, call_special(run, mapping, "keys"_name)),
                 [&](const Value& key) { return DictEntry{key, get_item(run, mapping, key)}; });
    } else {
      store_each(run, dict, iterate(run, mapping),
                 [&](const Value& pair) { return entry_of_pair(run, pair); });
    }
    return Value::none();
  });
}

}  // namespace tensorls::builtins
