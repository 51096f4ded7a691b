#include "analysis/rules/shape.h"

#include <algorithm>

#include "analysis/builtins/support.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

enum Salt : std::uint8_t { kRank = 1, kAxes, kFirst, kAfterFirst, kLast, kBeforeLast, kSwallowed };

std::uint64_t gap_key(const Value& gap) {
  return mix(identity_hash(gap.gap->length), identity_hash(gap.gap->element));
}

Value keyed_gap(World& world, const Value& cause, std::uint64_t key) {
  const Value element = cause.is(Kind::Unknown) ? cause : unknown(world, Reason::RunTimeData);
  return gap(world, element, builtins::size_with_id(world, key));
}

// Takes one axis off an end of the gap. The same gap always gives the same axis and the same rest.
void peel(World& world, Shape& shape, bool from_front) {
  const std::int64_t position = shape.gap_position();
  const Value old = shape[position];
  const std::uint64_t key = gap_key(old);
  shape[position] = keyed_gap(world, old.gap->element, mix(key, from_front ? kAfterFirst : kBeforeLast));
  shape.insert(from_front ? position : position + 1,
               resolve(world, builtins::size_with_id(world, mix(key, from_front ? kFirst : kLast))));
}

// Makes a neighbour of the gap part of it.
void swallow(World& world, Shape& shape, bool following) {
  const std::int64_t position = shape.gap_position();
  const std::int64_t neighbour = following ? position + 1 : position - 1;
  const Value old = shape[position];
  const std::uint64_t key =
      mix(mix(gap_key(old), identity_hash(shape[neighbour])), following ? kSwallowed : 0);
  shape[position] = keyed_gap(world, old.gap->element, key);
  shape.erase(neighbour);
}

void write_out(World& world, Shape& shape, std::int64_t length) {
  for (std::int64_t i = 0; i < length; ++i) peel(world, shape, true);
  shape.erase(shape.gap_position());
}

Value read_size(World& world, const Value& item) {
  if (item.is_any(Kind::Int, Kind::Gap, Kind::Symbolic) && !may_depend_on(world.assumptions, item))
    return item;
  const Value size = as_size(world, resolve(world, item));
  return size.present() ? resolve(world, size) : fresh_size(world);
}

Shape read_shape(World& world, const Value& sizes, Provenance provenance) {
  Shape shape;
  shape.provenance = std::max(provenance, sizes.provenance());
  for (const Value& item : sizes.items()) shape.push(read_size(world, item).weakened(provenance));
  if (sizes.sequence->exact()) return shape;
  const Value length = resolve(world, shape[sizes.sequence->gap_index].gap->length);
  if (length.is(Kind::Int) && length.integer <= kHighestRank) write_out(world, shape, length.integer);
  return shape;
}

std::string ranks_in_words(std::int64_t lowest, std::int64_t highest) {
  const std::string low = std::to_string(lowest);
  const char* const axes = (highest == kAnyRank ? lowest : highest) == 1 ? " axis" : " axes";
  if (highest == lowest) return low + axes;
  if (highest == kAnyRank) return "at least " + low + axes;
  if (lowest == 0) return "at most " + std::to_string(highest) + axes;
  return low + (highest == lowest + 1 ? " or " : " to ") + std::to_string(highest) + axes;
}

bool is_labelled(const Value& size) { return size.has_origin() && !size.origin()->label.empty(); }

}  // namespace

std::int64_t Shape::gap_position() const {
  for (std::int64_t position = 0; position < count(); ++position) {
    if (items_[position].is(Kind::Gap)) return position;
  }
  return -1;
}

bool Shape::constant() const {
  return std::all_of(begin(), end(), [](const Value& size) { return size.is(Kind::Int); });
}

Shape Shape::part(std::int64_t from, std::int64_t to) const {
  Shape result;
  result.provenance = provenance;
  result.items_.append({begin() + from, begin() + to});
  return result;
}

Shape unknown_shape(World& world, const Value& cause) {
  return {gap(world, cause.is(Kind::Unknown) ? cause : unknown(world, Reason::RunTimeData))};
}

Shape shape_of(World& world, const Value& value) {
  if (value.is(Kind::Tuple)) return read_shape(world, value, Provenance::Certain);
  if (const TensorType* type = tensor_of(world, value)) {
    if (!type->shape().is(Kind::Tuple)) return unknown_shape(world, type->shape());
    return read_shape(world, type->shape(), value.provenance());
  }
  if (is_python_number(value)) return {};
  if (value.is(Kind::Unknown)) {
    const Value axes =
        gap(world, derived(world, value, kAxes), builtins::size_with_id(world, mix(value.opaque->id, kRank)));
    return read_shape(world, tuple(world, {axes}), Provenance::Certain);
  }
  const Value items = sequence_of(world, value.is(Kind::Choice) ? collapse(world, value) : value);
  return items.present() ? read_shape(world, items, value.provenance()) : unknown_shape(world);
}

Shape fresh_shape(World& world, std::int64_t rank) {
  Shape shape;
  for (std::int64_t i = 0; i < rank; ++i) shape.push(fresh_size(world));
  return shape;
}

Shape blurred(World& world, const Shape& shape, std::int64_t change) {
  return shape.exact() ? fresh_shape(world, shape.count() + change) : unknown_shape(world);
}

Value rank_of(World& world, const Shape& shape) {
  if (shape.exact()) return shape.rank_evidence();
  return add(world, as_size(world, shape[shape.gap_position()].gap->length), shape.rank_evidence());
}

bool same_gap(const Value& left, const Value& right) {
  return left.is(Kind::Gap) && right.is(Kind::Gap) && gap_key(left) == gap_key(right);
}

void expose(World& world, Shape& shape, std::int64_t front, std::int64_t back) {
  if (shape.exact()) return;
  const auto head = [&] { return shape.gap_position(); };
  const auto tail = [&] { return shape.count() - 1 - shape.gap_position(); };
  // An axis that is wanted at one end may be one that is written at the other.
  while (head() < front && tail() > back) swallow(world, shape, true);
  while (tail() < back && head() > front) swallow(world, shape, false);
  while (head() < front) peel(world, shape, true);
  while (tail() < back) peel(world, shape, false);
}

bool require_rank(const Context& context, Shape& shape, std::int64_t lowest, std::int64_t highest,
                  std::string_view name) {
  const std::int64_t least = shape.least_rank();
  if (least > highest || (shape.exact() && least < lowest)) {
    context.fail(kRankMismatch, {shape.rank_evidence()}, name, " must have ", ranks_in_words(lowest, highest),
                 ", but it has ", shape.exact() ? "" : "at least ", least, ": ", shape);
    return false;
  }
  if (shape.exact() || (lowest != highest && least != highest)) return true;
  World& world = context.world;
  const Value fits = demand_equal(world, rank_of(world, shape), number(highest));
  if (fits.is(Kind::Test)) assume(world, fits);
  write_out(world, shape, highest - least);
  return true;
}

Value demand_equal(World& world, const Value& left, const Value& right) {
  const bool invented = std::exchange(world.inputs_invented, false);
  const Value equal = sizes_equal(world, left, right);
  world.inputs_invented = invented;
  return equal;
}

Value better_size(World& world, const Value& left, const Value& right) {
  if (left.kind() != right.kind()) return left.is(Kind::Int) ? left : right;
  if (left.is(Kind::Symbolic)) return resolve(world, left);
  return is_labelled(right) && !is_labelled(left) ? right : left;
}

Shape unify_shapes(const Context& context, Shape left, Shape right, std::int64_t except) {
  World& world = context.world;
  if (left.exact() != right.exact()) {
    const std::int64_t rank = left.exact() ? left.count() : right.count();
    if (!require_rank(context, left.exact() ? right : left, rank, rank, "each tensor")) return left;
  }
  if (left.exact() && left.count() != right.count()) {
    context.fail(kRankMismatch, {left.rank_evidence(), right.rank_evidence()}, "the shapes ", left, " and ",
                 right, " must have the same number of axes");
    return left;
  }
  Shape result = left;
  const auto meet = [&](std::int64_t axis) {
    if (left[axis].is(Kind::Gap) || right[axis].is(Kind::Gap)) return false;
    result[axis] = unify(context, left[axis], right[axis], "the shapes ", left, " and ", right,
                         " must agree on axis ", axis, ", but ", left[axis], " is not ", right[axis]);
    return true;
  };
  const std::int64_t shared = std::min(left.count(), right.count());
  for (std::int64_t axis = 0; axis < shared; ++axis) {
    if (axis != except && !meet(axis)) break;
  }
  if (left.exact()) return result;
  for (std::int64_t axis = -1; axis >= -shared && meet(axis);) --axis;
  return right.count() > left.count() ? shape_of(world, right.value(world)) : result;
}

bool certainly(World& world, const Value& left, Operator op, const Value& right) {
  if (left.is(Kind::Gap) || right.is(Kind::Gap)) return op == Operator::Equal && same_gap(left, right);
  return decide(world, compare_sizes(world, op, left, right)).is_true();
}

}  // namespace tensorls::rules
