#include "analysis/rules/slices.h"

#include <algorithm>

namespace tensorls::rules {
namespace {

std::int64_t clamp_bound(std::int64_t size, std::int64_t bound, std::int64_t step) {
  const std::int64_t lowest = step < 0 ? -1 : 0;
  return std::clamp(bound < 0 ? bound + size : bound, lowest, std::max(size + lowest, lowest));
}

std::int64_t constant_length(std::int64_t size, const Value& start, const Value& stop, std::int64_t step) {
  const std::int64_t first = slice_start(size, start, step);
  const std::int64_t end = stop.is(Kind::Int) ? clamp_bound(size, stop.integer, step) : step < 0 ? -1 : size;
  const std::int64_t span = step < 0 ? first - end : end - first;
  return span <= 0 ? 0 : 1 + std::abs((span - 1) / step);
}

// Whether a bound counts from the end. With invented inputs, `-n` does and `n` does not.
std::optional<bool> counts_from_end(World& world, const Value& bound) {
  if (certainly(world, bound, Operator::GreaterEqual, number(0))) return false;
  if (certainly(world, bound, Operator::Less, number(0))) return true;
  if (!world.inputs_invented || !bound.is(Kind::Symbolic)) return std::nullopt;
  const auto terms = bound.polynomial->terms;
  return std::all_of(terms.begin(), terms.end(),
                     [](const Term& term) { return term.coefficient < 0 || term.factors.empty(); });
}

// `low` when it is at most `high`, which it is taken to be if `ordinary`.
Value at_most(World& world, const Value& low, const Value& high, bool ordinary) {
  if (certainly(world, low, Operator::GreaterEqual, high)) return high;
  return ordinary || certainly(world, low, Operator::LessEqual, high) ? low : minimum(world, low, high);
}

// The offset of a bound from the start of the axis, or Absent.
Value offset_of(World& world, const Value& size, const Value& bound, bool ordinary) {
  const auto from_end = counts_from_end(world, bound);
  if (!from_end) return {};
  if (!*from_end) return at_most(world, bound, size, ordinary);
  return subtract(world, size, at_most(world, subtract(world, number(0), bound), size, ordinary));
}

// No code drops the first or last item of an axis that it expects to be empty.
bool drops_one_at_most(const Value& bound) {
  return bound.is(Kind::None) || (bound.is(Kind::Int) && bound.integer >= -1 && bound.integer <= 1);
}

}  // namespace

std::int64_t slice_start(std::int64_t size, const Value& start, std::int64_t step) {
  return start.is(Kind::Int) ? clamp_bound(size, start.integer, step) : step < 0 ? size - 1 : 0;
}

Value slice_length(World& world, const Value& size, const Value& start, const Value& stop,
                   const Value& step) {
  const bool whole = start.is(Kind::None) && stop.is(Kind::None);
  if (whole && (is_number(step, 1) || is_number(step, -1))) return size;
  if (size.is(Kind::Int) && step.is(Kind::Int) && !start.is(Kind::Symbolic) && !stop.is(Kind::Symbolic)) {
    const std::int64_t length = constant_length(size.integer, start, stop, step.integer);
    const Provenance provenance =
        std::max({size.provenance(), start.provenance(), stop.provenance(), step.provenance()});
    if (length == size.integer) return size.weakened(provenance);
    if (is_number(stop, length)) return stop.weakened(provenance);
    Value result = number(length).weakened(provenance);
    result.set_origin(world.arena.make<Origin>(Name(), world.place));
    return result;
  }
  const bool backwards = step.is(Kind::Int) && step.integer < 0;
  if (backwards && !whole) return fresh_size(world);
  const bool ordinary = world.inputs_invented || (drops_one_at_most(start) && drops_one_at_most(stop) &&
                                                  (!is_number(start, -1) || stop.is(Kind::None)));
  const Value first = start.is(Kind::None) ? number(0) : offset_of(world, size, start, ordinary);
  const Value end = stop.is(Kind::None) ? size : offset_of(world, size, stop, ordinary);
  if (!first.present() || !end.present()) return fresh_size(world);
  Value span = subtract(world, end, first);
  if (certainly(world, span, Operator::Less, number(0))) return number(0);
  if (!ordinary && !start.is(Kind::None) && !stop.is(Kind::None)) span = maximum(world, span, number(0));
  const Value stride = backwards ? subtract(world, number(0), step) : step;
  return floor_divide(world, add(world, span, subtract(world, stride, number(1))), stride);
}

}  // namespace tensorls::rules
