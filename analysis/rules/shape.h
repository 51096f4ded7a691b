#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/rules/context.h"

namespace tensorls::rules {

// A shape being worked on: ints, and at most one gap. A *position* counts its items, the gap as one.
class Shape {
 public:
  Shape() = default;
  Shape(std::initializer_list<Value> sizes) : items_(sizes) {}

  std::int64_t count() const { return static_cast<std::int64_t>(items_.size()); }
  std::int64_t gap_position() const;  // -1 if there is none.
  bool exact() const { return gap_position() < 0; }
  std::int64_t least_rank() const { return exact() ? count() : count() - 1; }
  bool has_rank(std::int64_t rank) const { return count() == rank && exact(); }
  bool constant() const;

  // A negative position counts from the end.
  Value& operator[](std::int64_t position) { return items_[position < 0 ? position + count() : position]; }
  const Value& operator[](std::int64_t position) const {
    return items_[position < 0 ? position + count() : position];
  }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  Values items() const { return items_; }

  void push(const Value& size) { items_.push_back(size); }
  void append(const Shape& other) { items_.append(other.items_); }
  void insert(std::int64_t position, const Value& size) { items_.insert(position, size); }
  void erase(std::int64_t position) { items_.erase(position, position + 1); }
  Shape part(std::int64_t from, std::int64_t to) const;

  Value value(World& world) const { return tuple(world, items_).weakened(provenance); }
  Value rank_evidence() const { return number(least_rank()).weakened(provenance); }

  Provenance provenance = Provenance::Certain;  // Of the rank.

 private:
  ShortList<Value, 6> items_;
};

// Of a tensor, a sequence of sizes or a number. Anything else has a gap, the same one for the same Unknown.
Shape shape_of(World& world, const Value& value);
Shape unknown_shape(World& world, const Value& cause = {});
Shape fresh_shape(World& world, std::int64_t rank);
// New sizes, and a rank that differs by `change`.
Shape blurred(World& world, const Shape& shape, std::int64_t change = 0);
Value rank_of(World& world, const Shape& shape);
bool same_gap(const Value& left, const Value& right);

// Writes out the first `front` and last `back` axes, which the caller knows to exist and to be distinct.
void expose(World& world, Shape& shape, std::int64_t front, std::int64_t back);

inline constexpr std::int64_t kHighestRank = 64;  // No framework goes further.
inline constexpr std::int64_t kAnyRank = 1 << 20;
// Writes the gap out when only one rank is left. False after a failure.
bool require_rank(const Context& context, Shape& shape, std::int64_t lowest, std::int64_t highest,
                  std::string_view name = "the input");

// Whether two sizes that must be equal are. Here even an invented size may turn out to be 0 or 1.
Value demand_equal(World& world, const Value& left, const Value& right);
// Of two equal sizes, the one that tells more.
Value better_size(World& world, const Value& left, const Value& right);
// Requires two sizes to be equal, and gives the better.
template <typename... Parts>
Value unify(const Context& context, const Value& left, const Value& right, const Parts&... message) {
  if (!left.is(Kind::Int) || !is_number(right, left.integer)) {
    context.require(demand_equal(context.world, left, right), kShapeMismatch, {left, right}, message...);
  }
  return better_size(context.world, left, right);
}
// Requires two shapes to be equal, apart from the position `except` if both are exact.
Shape unify_shapes(const Context& context, Shape left, Shape right, std::int64_t except = -1);

bool certainly(World& world, const Value& left, Operator op, const Value& right);
inline bool certainly_equal(World& world, const Value& left, const Value& right) {
  return certainly(world, left, Operator::Equal, right);
}

}  // namespace tensorls::rules
