#pragma once

#include <cstdint>

#include "analysis/values/world.h"

namespace tensorls {

inline constexpr std::uint32_t kMaxAlternatives = 6;

bool identical_parts(const Value& left, const Value& right);
// The very same value: `is`, for objects. Origins and provenance do not count.
inline bool identical(const Value& left, const Value& right) {
  if (left.kind() != right.kind() || left.negated() != right.negated()) return false;
  if (left.is(Kind::Tuple) && left.tuple_class() != right.tuple_class()) return false;
  return left.integer == right.integer || identical_parts(left, right);
}
// Nothing that is known tells them apart. Distinct tensors, lists and unknowns may be equivalent.
bool equivalent(const World& world, const Value& left, const Value& right);
// Every value that `narrow` stands for, `wide` stands for too. A bare symbol stands for any size if its
// order is at least `since`.
bool subsumes(World& world, const Value& wide, const Value& narrow, std::uint32_t since = 0);
// Equal for identical values, and the same in every run.
std::uint64_t identity_hash(const Value& value);

// `when_true` if the bool `test` holds, else `when_false`. Past kMaxAlternatives it is their join.
Value select(World& world, const Value& test, const Value& when_true, const Value& when_false);
// The most specific common supertype. Values of different types stay a Choice, one alternative a type.
Value join(World& world, const Value& left, const Value& right);
Value collapse(World& world, const Value& value);  // The join of a Choice's alternatives.
// The content of a container or tensor after a merge, which is never a Choice. No `test` gives the join.
Value merge_content(World& world, Layout layout, const Value& test, const Value& when_true,
                    const Value& when_false);
// The join of two contents of a list, in which callable instances of one class become a new one that varies.
Value join_items(World& world, const Value& left, const Value& right);

bool is_non_negative(const Value& size);               // Of an int: for every value of its symbols.
ShortList<Value> alternatives_of(const Value& value);  // A value that is no Choice is the only one.

}  // namespace tensorls
