#include "analysis/interpreter/iteration.h"

#include "analysis/builtins/primitives.h"
#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/control.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

constexpr std::int64_t kMaxSteppedItems = 64;

Value unknown_items(Run& run, const Value& source) {
  return tuple(run.world, {gap(run.world, derived(run.world, source))});
}

void run_generator(Run& run, const Object* generator, const FunctionRef<void(const Value&)>* on_yield) {
  Heap& heap = run.world.heap;
  const Object* function = heap.get(generator, "gi_code"_name).object;
  const Object* scope = heap.get(generator, "gi_frame"_name).object;
  heap.set_content(generator, tuple(run.world, {}));
  const std::size_t base = run.exits.size();
  run_body(run, function, scope, [&](Frame& frame) {
    frame.generator = generator;
    frame.on_yield = on_yield;
    frame.scope_escapes = true;
  });
  // One that never ends still gives items.
  if (!run.abandoned && run.exits.size() == base) run.alive = true;
}

Value generator_items(Run& run, const Value& generator) {
  if (is_unstarted_generator(run, generator)) {
    if (may_enter(run, run.world.heap.get(generator.object, "gi_code"_name).object)) {
      run_generator(run, generator.object, nullptr);
    } else {
      run.world.heap.set_content(generator.object,
                                 unknown_items(run, unknown(run.world, Reason::TooComplex)));
    }
  }
  return run.world.heap.content(generator.object);
}

// Calls `step` until it gives Absent, or the end can no longer be told.
Value stepped_items(Run& run, FunctionRef<Value(std::int64_t)> step) {
  World& world = run.world;
  std::vector<Value> items;
  for (std::int64_t index = 0; run.alive; ++index) {
    const Value item = resolve(world, step(index));
    if (!item.present() || !run.alive) break;
    if (may_be_absent(item) || index == kMaxSteppedItems) {
      // Later items may differ from these in ways that have not been seen.
      items.push_back(gap(world, unknown(world, Reason::TooComplex)));
      break;
    }
    items.push_back(item);
  }
  return tuple(world, items);
}

Value items_by_index(Run& run, const Value& object) {
  World& world = run.world;
  const Value length = call_special(run, object, "__len__"_name);
  if (!length.present() || (length.is(Kind::Int) && length.integer <= kMaxSteppedItems)) {
    return stepped_items(run, [&](std::int64_t index) {
      if (length.present() && index == length.integer) return Value{};
      return catching(
          run, "IndexError"_name, [&] { return get_item(run, object, Value::number(index)); },
          [] { return Value{}; });
    });
  }
  const Value element = get_item(run, object, fresh_size(world));
  return tuple(world, {gap(world, element, length)});
}

bool has_method(Run& run, const Value& value, Name name) {
  const Object* type = class_of(run, value);
  return type != nullptr && class_member(run, type, name).present();
}

Value items_of(Run& run, const Value& iterable, bool is_iterator) {
  World& world = run.world;
  if (iterable.is(Kind::Tuple)) return iterable;
  if (iterable.is(Kind::Unknown)) return unknown_items(run, iterable);
  if (has_layout(iterable, Layout::Generator)) {
    const Value items = generator_items(run, iterable);
    if (run.alive)
      world.heap.set_content(iterable.object, items.sequence->exact() ? tuple(world, {}) : items);
    return items;
  }
  if (!iterable.is(Kind::Object) || iterable.object->type == nullptr) {
    if (const Value items = primitive_items(run, iterable); items.present()) return items;
  }
  if (is_iterator && has_method(run, iterable, "__next__"_name)) {
    return stepped_items(run, [&](std::int64_t) { return next_item(run, iterable); });
  }
  if (!is_iterator && has_method(run, iterable, "__iter__"_name)) {
    const Value iterator = collapse(world, call_special(run, iterable, "__iter__"_name));
    return run.alive ? items_of(run, iterator,
                                has_method(run, iterator, "__next__"_name) || identical(iterator, iterable))
                     : Value{};
  }
  if (const Value items = primitive_items(run, iterable); items.present()) return items;
  if (has_method(run, iterable, "__getitem__"_name)) return items_by_index(run, iterable);
  if (iterable.is(Kind::Object) || iterable.is_opaque() || iterable.is(Kind::Choice))
    return unknown_items(run, iterable);
  return raise_builtin(run, "TypeError"_name);
}

}  // namespace

Value make_generator(Run& run, const Object* function, const Object* scope) {
  Heap& heap = run.world.heap;
  const Object* generator = heap.allocate(Layout::Generator, nullptr);
  heap.set(generator, "gi_code"_name, Value::of(function));
  heap.set(generator, "gi_frame"_name, Value::of(scope));
  return Value::of(generator);
}

Value iterator_over(Run& run, const Value& items) { return container(run.world, Layout::Generator, items); }

bool is_unstarted_generator(const Run& run, const Value& value) {
  return has_layout(value, Layout::Generator) && !run.world.heap.content(value.object).present();
}

void drive_generator(Run& run, const Object* generator, FunctionRef<void(const Value&)> on_yield) {
  run_generator(run, generator, &on_yield);
}

Value evaluate_yield(Run& run, const Node& yield) {
  World& world = run.world;
  const Frame& frame = *run.frame;
  const Value value = yield[0].present() ? evaluate(run, yield[0]) : Value::none();
  const Value items = yield.is(NodeKind::YieldFrom) ? iterate(run, value) : tuple(world, {value});
  for (const Value& item : items.items()) {
    if (!run.alive || frame.generator == nullptr) break;
    if (frame.on_yield != nullptr) {
      (*frame.on_yield)(item.is(Kind::Gap) ? item.gap->element : item);
    } else {
      append_to(world, frame.generator, item);
    }
  }
  return unknown(world);
}

Value iterate(Run& run, const Value& iterable) {
  World& world = run.world;
  Value items;
  if (run.alive)
    items = for_each_alternative(run, iterable, [&](const Value& one) { return items_of(run, one, false); });
  if (items.is(Kind::Choice)) {
    ShortList<Value> alternatives = alternatives_of(items);
    for (Value& alternative : alternatives) alternative.set_tuple_class(nullptr);
    items = any_item(world, alternatives);
  }
  if (!run.alive || !items.is(Kind::Tuple)) return unknown_items(run, items);
  items.set_tuple_class(nullptr);
  return items;
}

Value next_item(Run& run, const Value& iterator) {
  World& world = run.world;
  if (!has_layout(iterator, Layout::Generator)) {
    if (!has_method(run, iterator, "__next__"_name)) {
      call_special(run, iterator, "__lacks__"_name, {Value::string("next"_name)});
      return derived(world, iterator);
    }
    return catching(
        run, "StopIteration"_name, [&] { return call_special(run, iterator, "__next__"_name); },
        [] { return Value{}; });
  }
  const Value items = generator_items(run, iterator);
  if (!run.alive || items.items().empty()) return {};
  const Value first = items.items().front();
  std::vector<Value> rest(items.items().begin() + 1, items.items().end());
  Value item = first;
  if (first.is(Kind::Gap)) {
    const Value has_more = compare_sizes(world, Operator::Greater, first.gap->length, Value::number(0));
    const Value element = first.gap->element;
    item = select(world, has_more, element.is(Kind::Unknown) ? derived(world, element) : element,
                  rest.empty() ? Value{} : any_item(world, rest));
    const Value left = has_more.is_true() ? subtract(world, first.gap->length, Value::number(1)) : Value{};
    rest.insert(rest.begin(), gap(world, element, left));
  }
  world.heap.set_content(iterator.object, tuple(world, rest));
  return item;
}

Value mapping_items(Run& run, const Value& mapping) {
  World& world = run.world;
  const Value source = collapse(world, mapping);
  if (has_layout(source, Layout::Dict)) return world.heap.content(source.object);
  if (!has_method(run, source, "keys"_name)) return unknown_dict_items(world, derived(world, source));
  std::vector<DictEntry> entries;
  const Value keys = iterate(run, call_special(run, source, "keys"_name));
  for (const Value& key : keys.items()) {
    entries.push_back(key.is(Kind::Gap) ? DictEntry{{}, unknown(world)}
                                        : DictEntry{key, get_item(run, source, key)});
  }
  return dict_items(world, entries);
}

}  // namespace tensorls
