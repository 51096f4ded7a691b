#include "analysis/builtins/containers.h"
#include "analysis/builtins/numbers.h"
#include "analysis/builtins/sequences.h"
#include "analysis/builtins/strings.h"

// The built-in functions over iterables. Those that give an iterator compute all its items at once.
namespace tensorls::builtins {
namespace {

Value length_method(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value value = unboxed(world, arguments[0]);
  if (value.is(Kind::Str) || value.is_opaque()) return text_length(world, value);
  if (value.is(Kind::Range)) return range_length(world, value);
  const Value items =
      has_layout(value, Layout::Dict) ? dict_part(world, value, DictPart::Keys) : sequence_of(world, value);
  return items.present() ? resolve(world, length_of(world, items)) : type_error(run);
}

Value builtin_len(Run& run, const Arguments& arguments) {
  if (!has_own_class(arguments[0])) return length_method(run, arguments);
  const Value length = call_special(run, arguments[0], "__len__"_name);
  if (!length.present()) return type_error(run);
  return length.is(Kind::Unknown) ? size_with_id(world_of(run), operation_id("len", {length})) : length;
}

Value iter_method(Run& run, const Arguments& arguments) {
  return make_iterator(run, primitive_items(run, arguments[0]));
}

Value builtin_iter(Run& run, const Arguments& arguments) {
  const Value& iterable = arguments[0];
  if (arguments.size() > 1 || iterable.is(Kind::Unknown)) return derived(world_of(run), iterable);
  if (has_layout(iterable, Layout::Generator)) return iterable;
  const Value iterator = has_own_class(iterable) ? call_special(run, iterable, "__iter__"_name) : Value{};
  return iterator.present() ? iterator : make_iterator(run, iterate(run, iterable));
}

Value builtin_reversed(Run& run, const Arguments& arguments) {
  const Value own =
      has_own_class(arguments[0]) ? call_special(run, arguments[0], "__reversed__"_name) : Value{};
  if (own.present()) return own;
  const Value items = iterate(run, arguments[0]);
  return alive(run) ? make_iterator(run, reversed(world_of(run), items)) : items;
}

Value builtin_enumerate(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value start = arguments.get(1, "start"_name);
  Value index = start.present() ? as_index(run, start) : Value::number(0);
  const Value items = iterate(run, arguments[0]);
  if (!alive(run) || !index.present()) return type_error(run);
  std::vector<Value> pairs;
  for (const Value& item : items.items()) {
    if (item.is(Kind::Gap)) {
      const Value some_index = add(world, index, fresh_size(world));
      pairs.push_back(gap(world, tuple(world, {some_index, item.gap->element}), item.gap->length));
    } else {
      pairs.push_back(tuple(world, {index, item}));
    }
    index = add(world, index, item.is(Kind::Gap) ? item.gap->length : Value::number(1));
  }
  return make_iterator(run, tuple(world, pairs));
}

// One argument of zip(). An iterator that is passed several times feeds as many columns.
struct Source {
  Value iterable;
  Value items;
  std::size_t taken = 0;

  bool is_spent() const { return items.sequence->exact() && taken == items.sequence->size; }
  Values rest() const { return items.items().subspan(taken); }
};

Value remaining_rows(World& world, const std::vector<Source>& sources,
                     const std::vector<std::size_t>& columns) {
  std::vector<Value> row;
  Value length;
  for (const std::size_t column : columns) {
    const Values rest = sources[column].rest();
    if (rest.empty()) return {};
    row.push_back(any_item(world, rest));
    const Value count = length_of(world, tuple(world, rest));
    length = length.present() ? minimum(world, length, count) : count;
  }
  return gap(world, tuple(world, row), sources.size() == columns.size() ? length : Value{});
}

std::vector<Value> zipped_rows(World& world, std::vector<Source>& sources,
                               const std::vector<std::size_t>& columns) {
  std::vector<Value> rows;
  std::vector<Value> row;
  while (!columns.empty()) {
    row.clear();
    for (const std::size_t column : columns) {
      Source& source = sources[column];
      if (source.is_spent()) return rows;
      if (source.rest().front().is(Kind::Gap)) break;
      row.push_back(source.items.items()[source.taken++]);
    }
    if (row.size() < columns.size()) {
      for (std::size_t i = 0; i < row.size(); ++i) --sources[columns[i]].taken;
      if (const Value rest = remaining_rows(world, sources, columns); rest.present()) rows.push_back(rest);
      break;
    }
    rows.push_back(tuple(world, row));
  }
  return rows;
}

Value builtin_zip(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  std::vector<Source> sources;
  std::vector<std::size_t> columns;
  for (const Value& iterable : arguments.positional) {
    const auto shared = std::ranges::find_if(sources, [&](const Source& source) {
      return has_layout(iterable, Layout::Generator) && identical(source.iterable, iterable);
    });
    columns.push_back(shared - sources.begin());
    if (shared == sources.end()) sources.push_back({iterable, iterate(run, iterable)});
    if (!alive(run)) return iterable;
  }
  const Value rows = tuple(world, zipped_rows(world, sources, columns));
  for (const Source& source : sources) {
    if (!has_layout(source.iterable, Layout::Generator) || source.rest().empty()) continue;
    const Value rest = rows.sequence->exact() ? tuple(world, source.rest())
                                              : tuple(world, {gap(world, any_item(world, source.rest()))});
    world.heap.set_content(source.iterable.object, rest);
  }
  spend(run, rows.sequence->size / 4);
  return make_iterator(run, rows);
}

// Applies `step` as often as a gap has items. Two rounds are enough for a join to forget what varies.
Value folded_over_gap(Run& run, Value total, FunctionRef<Value(const Value&)> step) {
  World& world = world_of(run);
  for (int round = 0; round < 2 && alive(run); ++round) {
    const Value before = total;
    total =
        collapse(world, branch(run, undecided(world), [&] { return step(before); }, [&] { return before; }));
  }
  return total;
}

// The total of a gap's items, if they are ints that need no loop. Otherwise Absent.
Value total_of_gap(World& world, Operator op, const Value& item) {
  const Value& element = item.gap->element;
  if (op == Operator::Multiply)
    return element.is_int() || element.is(Kind::Unknown) ? product(world, Values(&item, 1)) : Value{};
  return element.is(Kind::Int) ? multiply(world, element, item.gap->length) : Value{};
}

template <Operator Op>
Value accumulate(Run& run, const Arguments& arguments) {
  const Value start = arguments.get(1, "start"_name);
  const Value items = items_in_any_order(run, arguments[0]);
  if (!alive(run) || !spend(run, items.sequence->size / 4)) return items;
  Value total = start.present() ? start : Value::number(Op == Operator::Add ? 0 : 1);
  for (const Value& item : items.items()) {
    const Value operand = item.is(Kind::Gap) ? total_of_gap(world_of(run), Op, item) : item;
    const auto step = [&](const Value& before) { return binary(run, Op, before, item.gap->element); };
    total = operand.present() ? binary(run, Op, total, operand) : folded_over_gap(run, total, step);
  }
  return total.weakened(items.provenance());
}

template <bool Wanted>
Value has_item_of_truth(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value items = items_in_any_order(run, arguments[0]);
  if (!alive(run)) return items;
  Value found = Value::boolean(false);
  for (const Value& item : items.items()) {
    Value test = truth(run, item.is(Kind::Gap) ? item.gap->element : item);
    if (!alive(run)) return test;
    if (!Wanted) test = negation(test);
    if (item.is(Kind::Gap) && !test.is_false()) {
      test = test.is_true() ? compare_sizes(world, Operator::Greater, item.gap->length, Value::number(0))
                            : undecided(world);
    }
    found = either(world, found, test).weakened(std::max(found.provenance(), test.provenance()));
    if (found.is_true()) break;
  }
  return Wanted ? found : negation(found);
}

struct Keyed {
  Value key;
  Value item;
};

std::vector<Keyed> with_keys(Run& run, const Value& items, const Arguments& arguments) {
  const Value key = arguments.keyword("key"_name);
  std::vector<Keyed> keyed;
  for (const Value& item : items.items()) {
    const Value& element = item.is(Kind::Gap) ? item.gap->element : item;
    keyed.push_back({is_given(key) ? call(run, key, {element}) : element, element});
  }
  return keyed;
}

template <bool Greatest>
Keyed better_of(Run& run, const Keyed& best, const Keyed& next, bool has_key) {
  World& world = world_of(run);
  if (!has_key && (best.item.is(Kind::Unknown) || next.item.is(Kind::Unknown))) {
    const Value either_one =
        opaque_result(world, Kind::Unknown, Greatest ? "max" : "min", {best.item, next.item});
    return {either_one, either_one};
  }
  const Value test =
      truth(run, binary(run, Greatest ? Operator::Greater : Operator::Less, next.key, best.key));
  if (!test.is(Kind::Test)) {
    const Keyed& winner = test.is_true() ? next : best;
    return {winner.key, winner.item.weakened(test.provenance())};
  }
  if (has_key) return {select(world, test, next.key, best.key), select(world, test, next.item, best.item)};
  const Value item = best.item.is_int() && next.item.is_int()
                         ? (Greatest ? maximum : minimum)(world, best.item, next.item)
                         : select(world, test, next.item, best.item);
  return {item, item};
}

template <bool Greatest>
Value extreme(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const bool is_spread = arguments.size() > 1 || arguments[0].is(Kind::Gap);
  const Value items = is_spread ? tuple(world, arguments.positional) : items_in_any_order(run, arguments[0]);
  const Value fallback = arguments.keyword("default"_name);
  if (!alive(run)) return items;
  if (items.sequence->size == 0) return fallback.present() ? fallback : value_error(run);
  const std::vector<Keyed> keyed = with_keys(run, items, arguments);
  if (!items.sequence->exact()) {
    const Value item = item_of_gap(world, any_item(world, items.items()), world.fresh_id());
    return fallback.present() ? join(world, item, fallback) : item;
  }
  Keyed best = keyed.front();
  for (std::size_t i = 1; i < keyed.size() && alive(run); ++i) {
    best = better_of<Greatest>(run, best, keyed[i], is_given(arguments.keyword("key"_name)));
  }
  return best.item;
}

// A stable sort by binary insertion. Absent as soon as a comparison is undecided.
Value sorted_items(Run& run, const std::vector<Keyed>& keyed, Operator comes_before) {
  std::vector<const Keyed*> order;
  for (const Keyed& next : keyed) {
    std::size_t low = 0;
    std::size_t high = order.size();
    while (low < high) {
      const std::size_t middle = (low + high) / 2;
      const Value test = truth(run, binary(run, comes_before, next.key, order[middle]->key));
      if (!spend(run, 1) || !test.is(Kind::Bool)) return {};
      if (test.is_true()) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(low), &next);
  }
  std::vector<Value> items(order.size());
  std::ranges::transform(order, items.begin(), &Keyed::item);
  return tuple(world_of(run), items);
}

Value builtin_sorted(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value items = items_in_any_order(run, arguments[0]);
  const Value reverse = arguments.keyword("reverse"_name);
  const Value descends = reverse.present() ? truth(run, reverse) : Value::boolean(false);
  if (!alive(run)) return items;
  const std::vector<Keyed> keyed = with_keys(run, items, arguments);
  const Value sorted = items.sequence->exact() && descends.is(Kind::Bool)
                           ? sorted_items(run, keyed, descends.is_true() ? Operator::Greater : Operator::Less)
                           : Value{};
  return container(world, Layout::List, sorted.present() ? sorted : shuffled(world, items));
}

// fold_items(function, iterable, start): functools.reduce, which a gap does not stop.
Value fold_items(Run& run, const Arguments& arguments) {
  const Value items = iterate(run, arguments[1]);
  if (!alive(run)) return items;
  Value total = arguments.size() > 2 ? arguments[2] : Value{};
  for (const Value& item : items.items()) {
    const Value& element = item.is(Kind::Gap) ? item.gap->element : item;
    const auto step = [&](const Value& before) { return call(run, arguments[0], {before, element}); };
    if (item.is(Kind::Gap)) {
      total = folded_over_gap(run, total.present() ? total : element, step);
    } else {
      total = total.present() ? step(total) : element;
    }
  }
  return total.present() ? total : type_error(run);
}

constexpr Native kNatives[] = {
    {"builtin_len", pure<builtin_len>, 1},
    {"builtin_iter", builtin_iter, 1},
    {"builtin_reversed", builtin_reversed, 1},
    {"builtin_enumerate", builtin_enumerate, 1},
    {"builtin_zip", builtin_zip, 0},
    {"builtin_sum", accumulate<Operator::Add>, 1},
    {"builtin_prod", accumulate<Operator::Multiply>, 1},
    {"builtin_any", pure<has_item_of_truth<true>>, 1},
    {"builtin_all", pure<has_item_of_truth<false>>, 1},
    {"builtin_min", extreme<false>, 1, Native::kTakesGap},
    {"builtin_max", extreme<true>, 1, Native::kTakesGap},
    {"builtin_sorted", builtin_sorted, 1},
    {"fold_items", fold_items, 2},
    {"primitive_len", pure<length_method>, 1},
    {"primitive_iter", iter_method, 1},
};

}  // namespace

NativeTable iteration_natives() { return kNatives; }

}  // namespace tensorls::builtins
