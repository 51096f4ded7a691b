#include "analysis/builtins/sequences.h"

namespace tensorls::builtins {
namespace {

const Gap& gap_of(const Value& items) { return *items.sequence->items[items.sequence->gap_index].gap; }

Value count_value(std::size_t count) { return Value::number(static_cast<std::int64_t>(count)); }

bool certainly(World& world, Operator op, const Value& left, std::int64_t right) {
  return compare_sizes(world, op, left, Value::number(right)).is_true();
}

// Gaps of equal length are taken for the same axes, so a part of a gap has a length of its own.
Value part_of_gap(World& world, const Gap& whole, std::uint64_t part) {
  return gap(world, whole.element, size_with_id(world, mix(identity_hash(whole.length), part)));
}

// The item that lies `depth` past the known items at one end; `beyond` are the known items at the other.
Value item_within_gap(World& world, const Gap& run_of_items, std::int64_t depth, Values beyond,
                      std::uint64_t id) {
  const Value item = item_of_gap(world, run_of_items.element, id);
  if (item.is(Kind::Unknown) || beyond.empty() ||
      certainly(world, Operator::Greater, run_of_items.length, depth)) {
    return item;
  }
  return join(world, item, any_item(world, beyond));
}

// Where a bound of a slice cuts the stored items.
struct Cut {
  std::size_t position;
  bool is_exact;  // Otherwise it may fall inside the gap, and `position` keeps all that it could keep.
};

std::optional<Cut> cut_at(Run& run, const Value& items, const Value& bound, bool is_start) {
  const std::size_t size = items.sequence->size;
  if (!is_given(bound)) return Cut{is_start ? 0 : size, true};
  const Value index = as_index(run, bound);
  if (!index.is(Kind::Int)) return std::nullopt;
  const std::size_t head = before_gap(items).size();
  const std::size_t tail = after_gap(items).size();
  const std::size_t distance =
      index.integer < 0 ? 0 - static_cast<std::size_t>(index.integer) : index.integer;
  if (index.integer >= 0 && distance <= head) return Cut{distance, true};
  if (index.integer < 0 && distance <= tail) return Cut{size - distance, true};
  const std::size_t known = index.integer >= 0 ? head : tail;
  const bool stays_in_gap = (index.integer >= 0 ? tail : head) == 0 ||
                            certainly(world_of(run), Operator::GreaterEqual, gap_of(items).length,
                                      static_cast<std::int64_t>(distance - known));
  if (!stays_in_gap) return std::nullopt;
  return Cut{is_start ? head : head + 1, false};
}

// All that is known of a slice is that its items are some of `candidates`.
Value vague_slice(World& world, Values candidates, std::uint64_t id) {
  if (candidates.empty()) return tuple(world, {});
  return tuple(world, {gap(world, any_item(world, candidates), size_with_id(world, id))});
}

Value slice_with_gap(Run& run, const Value& items, const Value& slice) {
  World& world = world_of(run);
  const Values bounds = slice.items();
  const Value step = is_given(bounds[2]) ? as_index(run, bounds[2]) : Value::number(1);
  const std::uint64_t part = operation_id("slice", bounds);
  const std::uint64_t id = mix(identity_hash(items), part);
  if (step.is(Kind::Int) && step.integer == -1 && !is_given(bounds[0]) && !is_given(bounds[1])) {
    return reversed(world, items);
  }
  if (!step.is(Kind::Int) || step.integer != 1) return vague_slice(world, items.items(), id);
  const std::optional<Cut> start = cut_at(run, items, bounds[0], true);
  const std::optional<Cut> stop = cut_at(run, items, bounds[1], false);
  const std::size_t first = start ? start->position : 0;
  const std::size_t last = stop ? stop->position : items.sequence->size;
  const Values kept = items.items().subspan(first, std::max(first, last) - first);
  const auto gap_index = static_cast<std::size_t>(items.sequence->gap_index);
  std::vector<Value> result;
  if (start && stop) {
    result.assign(kept.begin(), kept.end());
    if ((!start->is_exact || !stop->is_exact) && first <= gap_index && gap_index < last) {
      result[gap_index - first] = part_of_gap(world, gap_of(items), part);
    }
    return tuple(world, result);
  }
  // A cut that runs past the gap counts from the far end, so the known items at that end are still kept.
  const bool keeps_head =
      start && start->is_exact && first <= gap_index && bounds[1].is(Kind::Int) && bounds[1].integer >= 0;
  const bool keeps_tail =
      stop && stop->is_exact && last > gap_index && bounds[0].is(Kind::Int) && bounds[0].integer < 0;
  const std::size_t head = keeps_head ? gap_index - first : 0;
  const std::size_t tail = keeps_tail ? last - gap_index - 1 : 0;
  const Value middle = vague_slice(world, kept.subspan(head, kept.size() - head - tail), id);
  return concatenated(world, concatenated(world, kept.first(head), middle.items()).items(), kept.last(tail));
}

Value make_triple(World& world, Kind kind, const Value& start, const Value& stop, const Value& step) {
  return Value::of(kind, tuple(world, {start, stop, step}).sequence);
}

Value range_new(Run& run, const Arguments& arguments) {
  Value bounds[] = {Value::number(0), Value::number(0), Value::number(1)};
  if (arguments.size() > 4) return type_error(run);
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    if (!arguments[i].is_int() && !arguments[i].is(Kind::Unknown))
      call_special(run, arguments[i], "__check_index__"_name);
    const Value bound = as_index(run, arguments[i]);
    if (!bound.present()) return type_error(run);
    bounds[arguments.size() == 2 ? 1 : i - 1] = bound;
  }
  if (bounds[2].is(Kind::Int) && bounds[2].integer == 0) return value_error(run);
  return make_triple(world_of(run), Kind::Range, bounds[0], bounds[1], bounds[2]);
}

Value slice_new(Run& run, const Arguments& arguments) {
  const Value none = Value::none();
  if (arguments.size() == 2) return make_triple(world_of(run), Kind::Slice, none, arguments[1], none);
  return make_triple(world_of(run), Kind::Slice, arguments[1], arguments[2],
                     arguments.size() > 3 ? arguments[3] : none);
}

Value tuple_new(Run& run, const Arguments& arguments) {
  const Value items = arguments.size() > 1 ? iterate(run, arguments[1]) : tuple(world_of(run), {});
  if (!alive(run)) return items;
  return as_instance_of(run, arguments[0],
                        Value::of(Kind::Tuple, items.sequence).weakened(items.provenance()));
}

constexpr Native kNatives[] = {
    {"range_new", pure<range_new>, 2},
    {"slice_new", slice_new, 2},
    {"tuple_new", tuple_new, 1},
};

}  // namespace

NativeTable sequence_natives() { return kNatives; }

bool is_shape(const Value& value) {
  return value.is(Kind::Tuple) && value.tuple_class() != nullptr &&
         value.tuple_class()->class_info->instance_layout == Layout::Shape;
}

Value settled(World& world, const Value& items) {
  if (items.sequence->exact()) return items;
  const Value length = resolve(world, gap_of(items).length);
  if (!length.is(Kind::Int) || length.integer < 0 || length.integer > std::int64_t{kMaxSequenceLength})
    return items;
  std::vector<Value> written(before_gap(items).begin(), before_gap(items).end());
  for (std::int64_t i = 0; i < length.integer; ++i) {
    const Value item = item_of_gap(world, gap_of(items).element, mix(identity_hash(gap_of(items).length), i));
    written.push_back(is_shape(items) ? as_size(world, item) : item);
  }
  Value result = concatenated(world, written, after_gap(items)).weakened(items.provenance());
  result.set_tuple_class(items.tuple_class());
  return result;
}

Value unknown_items(World& world, const Value& source) {
  const Value element = opaque_result(world, Kind::Unknown, "item", {source});
  return tuple(world, {gap(world, element, size_with_id(world, operation_id("len", {source})))});
}

Value stored_items(World& world, const Value& value) {
  const Value items = sequence_of(world, value);
  return items.present() ? settled(world, items).weakened(value.provenance()) : items;
}

Values before_gap(const Value& items) {
  return items.sequence->exact() ? items.items() : items.items().first(items.sequence->gap_index);
}

Values after_gap(const Value& items) {
  return items.sequence->exact() ? Values() : items.items().subspan(items.sequence->gap_index + 1);
}

Value item_of_gap(World& world, const Value& element, std::uint64_t id) {
  id = mix(id, identity_hash(element));
  if (element.is_opaque()) {
    return Value::of(element.kind(), opaque_with_id(world, id, element)).weakened(element.provenance());
  }
  if (element.is(Kind::Test)) return undecided(world, id).weakened(element.provenance());
  // A join makes a nameless symbol; a named one was repeated, as in `[dim] * depth`.
  const Symbol* symbol = element.is(Kind::Symbolic) ? polynomial::as_symbol(*element.polynomial) : nullptr;
  if (symbol == nullptr || !symbol->name.empty()) return element;
  return (symbol->non_negative ? size_with_id(world, id) : int_with_id(world, id))
      .weakened(element.provenance());
}

Value shuffled(World& world, const Value& items) {
  if (items.sequence->size <= 1) return items;
  const Value element = any_item(world, items.items());
  if (!items.sequence->exact()) return tuple(world, {gap(world, element)});
  std::vector<Value> result(items.sequence->size);
  for (Value& item : result) item = item_of_gap(world, element, world.fresh_id());
  return tuple(world, result);
}

Value as_index(Run& run, const Value& value) {
  World& world = world_of(run);
  if (value.is(Kind::Int)) return value;
  if (!has_layout(value, Layout::Instance)) return resolve(world, as_size(world, unboxed(world, value)));
  const Value index = call_special(run, value, "__index__"_name);
  return index.present() ? as_size(world, index) : index;
}

std::optional<std::size_t> position_of(const Value& items, const Value& index) {
  if (!index.is(Kind::Int)) return std::nullopt;
  const auto head = static_cast<std::int64_t>(before_gap(items).size());
  const auto tail = items.sequence->exact() ? head : static_cast<std::int64_t>(after_gap(items).size());
  if (index.integer >= head || index.integer < -tail) return std::nullopt;
  return index.integer >= 0 ? index.integer : items.sequence->size + index.integer;
}

bool is_out_of_range(const Value& items, const Value& index) {
  return index.is(Kind::Int) && items.sequence->exact() && !position_of(items, index);
}

Value item_at(Run& run, const Value& items, const Value& index) {
  World& world = world_of(run);
  if (const auto position = position_of(items, index)) return resolve(world, items.items()[*position]);
  if (is_out_of_range(items, index) || items.sequence->size == 0) return index_error(run);
  if (!index.is(Kind::Int)) {
    const Value element = any_item(world, items.items());
    const bool is_uniform = items.sequence->exact() && identical(element, items.items()[0]);
    return is_uniform ? element : item_of_gap(world, element, identity_hash(index));
  }
  const Values head = before_gap(items);
  const Values tail = after_gap(items);
  const bool forwards = index.integer >= 0;
  const std::int64_t depth = forwards ? index.integer - static_cast<std::int64_t>(head.size())
                                      : -1 - index.integer - static_cast<std::int64_t>(tail.size());
  const std::size_t reach = static_cast<std::size_t>(depth) + 1;
  const Values beyond =
      forwards ? tail.first(std::min(reach, tail.size())) : head.last(std::min(reach, head.size()));
  const std::uint64_t id = mix(identity_hash(gap_of(items).length), forwards ? depth : -1 - depth);
  return item_within_gap(world, gap_of(items), depth, beyond, id);
}

std::optional<Stride> stride_of(Run& run, const Value& slice, std::size_t size) {
  std::optional<std::int64_t> bounds[3];
  for (std::size_t i = 0; i < 3; ++i) {
    const Value given = resolve(world_of(run), slice.items()[i]);
    if (!is_given(given)) continue;
    const Value bound = as_index(run, given);
    if (!bound.is(Kind::Int) || bound.integer == INT64_MIN) return std::nullopt;
    bounds[i] = bound.integer;
  }
  const std::int64_t step = bounds[2].value_or(1);
  if (step == 0) return std::nullopt;
  const auto length = static_cast<std::int64_t>(size);
  const std::int64_t lowest = step > 0 ? 0 : -1;
  const std::int64_t highest = length + lowest;
  const auto clamped = [&](std::optional<std::int64_t> bound, std::int64_t otherwise) {
    return bound ? std::clamp(*bound < 0 ? *bound + length : *bound, lowest, highest) : otherwise;
  };
  const std::int64_t start = clamped(bounds[0], step > 0 ? lowest : highest);
  const std::int64_t stop = clamped(bounds[1], step > 0 ? highest : lowest);
  const std::int64_t span = step > 0 ? stop - start : start - stop;
  return Stride{start, step, span > 0 ? (span - 1) / std::abs(step) + 1 : 0};
}

Value slice_of(Run& run, const Value& items, const Value& slice) {
  World& world = world_of(run);
  Value result;
  if (!items.sequence->exact()) {
    result = slice_with_gap(run, items, slice);
  } else if (const std::optional<Stride> stride = stride_of(run, slice, items.sequence->size)) {
    std::vector<Value> picked;
    picked.reserve(stride->count);
    for (std::int64_t i = 0; i < stride->count; ++i) picked.push_back(items.items()[(*stride)[i]]);
    result = tuple(world, picked);
  } else {
    result =
        vague_slice(world, items.items(), mix(identity_hash(items), operation_id("slice", slice.items())));
  }
  for (const Value& bound : slice.items()) result = result.weakened(bound.provenance());
  return result.weakened(items.provenance());
}

Value concatenated(World& world, Values first, Values second) {
  ShortList<Value> items(first);
  items.append(second);
  return tuple(world, items);
}

Value repeated(World& world, const Value& items, const Value& count) {
  const std::size_t size = items.sequence->size;
  if (size == 0 || certainly(world, Operator::LessEqual, count, 0)) return tuple(world, {});
  if (count.is(Kind::Int) && static_cast<std::size_t>(count.integer) <= kMaxSequenceLength / size) {
    ShortList<Value> copies;
    for (std::int64_t i = 0; i < count.integer; ++i) copies.append(items.items());
    return tuple(world, copies);
  }
  const Value length = multiply(world, length_of(world, items), maximum(world, count, Value::number(0)));
  return tuple(world, {gap(world, any_item(world, items.items()), length)});
}

Value reversed(World& world, const Value& items) {
  std::vector<Value> result(items.items().rbegin(), items.items().rend());
  for (Value& item : result) {
    if (item.is(Kind::Gap) && item.gap->element.is(Kind::Unknown)) {
      item = part_of_gap(world, *item.gap, operation_id("reversed", {}));
    }
  }
  return tuple(world, result).weakened(items.provenance());
}

Value range_length(World& world, const Value& range) {
  const Values bounds = range.items();
  const Value step = resolve(world, bounds[2]);
  const bool descends = certainly(world, Operator::Less, step, 0);
  if (!descends && !certainly(world, Operator::GreaterEqual, step, 0)) {
    return size_with_id(world, operation_id("len", bounds));
  }
  const Value span = subtract(world, bounds[descends ? 0 : 1], bounds[descends ? 1 : 0]);
  const Value stride = descends ? subtract(world, Value::number(0), step) : step;
  const Value count =
      floor_divide(world, add(world, span, subtract(world, stride, Value::number(1))), stride);
  return maximum(world, resolve(world, count), Value::number(0)).weakened(range.provenance());
}

Value range_items(World& world, const Value& range) {
  const Value& start = range.items()[0];
  const Value& step = range.items()[2];
  const Value length = range_length(world, range);
  if (!length.is(Kind::Int) || length.integer > std::int64_t{kMaxSequenceLength}) {
    const bool non_negative = certainly(world, Operator::GreaterEqual, start, 0) &&
                              certainly(world, Operator::GreaterEqual, step, 0);
    return tuple(world, {gap(world, non_negative ? fresh_size(world) : fresh_int(world), length)});
  }
  std::vector<Value> items(length.integer);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == 0) {
      items[i] = start;
    } else if (start.is(Kind::Int) && step.is(Kind::Int)) {
      items[i] = Value::number(items[i - 1].integer + step.integer)
                     .weakened(std::max(start.provenance(), step.provenance()));
    } else {
      items[i] = add(world, start, multiply(world, step, count_value(i)));
    }
  }
  return tuple(world, items).weakened(length.provenance());
}

Value range_item(Run& run, const Value& range, const Value& index) {
  World& world = world_of(run);
  const Value length = range_length(world, range);
  const auto at = [&](const Value& position) {
    return add(world, range.items()[0], multiply(world, position, range.items()[2]));
  };
  if (index.is(Kind::Slice)) {
    const auto stride = length.is(Kind::Int) ? stride_of(run, index, length.integer) : std::nullopt;
    if (!stride) return make_triple(world, Kind::Range, fresh_int(world), fresh_int(world), fresh_int(world));
    const Value start = at(Value::number(stride->start));
    const Value step = multiply(world, Value::number(stride->step), range.items()[2]);
    return make_triple(world, Kind::Range, start,
                       add(world, start, multiply(world, step, Value::number(stride->count))), step);
  }
  const Value offset = as_index(run, index);
  if (!offset.is(Kind::Int)) return fresh_int(world);
  const Value position = offset.integer < 0 ? add(world, offset, length) : offset;
  const bool is_outside = certainly(world, Operator::Less, position, 0) ||
                          compare_sizes(world, Operator::GreaterEqual, position, length).is_true();
  return is_outside ? index_error(run) : at(position);
}

Value range_contains(World& world, const Value& range, const Value& item) {
  const Value& step = range.items()[2];
  if (!item.is_int() || !step.is(Kind::Int)) return {};
  const Value offset = subtract(world, item, range.items()[0]);
  const Value position = floor_divide(world, offset, step);
  const Value is_inside =
      both(world, compare_sizes(world, Operator::GreaterEqual, position, Value::number(0)),
           compare_sizes(world, Operator::Less, position, range_length(world, range)));
  return both(world, is_inside, sizes_equal(world, modulo(world, offset, step), Value::number(0)));
}

}  // namespace tensorls::builtins
