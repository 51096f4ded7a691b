#pragma once

#include <optional>

#include "analysis/builtins/support.h"

// Operations on a Tuple of items, which may hold a Gap. Results are plain tuples.
namespace tensorls::builtins {

// With its gap written out, if the assumptions have settled the length.
Value settled(World& world, const Value& items);
Value unknown_items(World& world, const Value& source);
// The items of a tuple, list or set, settled. Otherwise Absent.
Value stored_items(World& world, const Value& value);

Values before_gap(const Value& items);  // All of them, if there is none.
Values after_gap(const Value& items);
// One of the items for which a gap's element stands. Items with different ids are not taken to be equal.
Value item_of_gap(World& world, const Value& element, std::uint64_t id);
// As many items, of which the order is forgotten.
Value shuffled(World& world, const Value& items);

// An index or count as an int, through `__index__` if need be. Absent if it is none.
Value as_index(Run& run, const Value& value);
// The position among the stored items that a constant index certainly means.
std::optional<std::size_t> position_of(const Value& items, const Value& index);
bool is_out_of_range(const Value& items, const Value& index);

Value item_at(Run& run, const Value& items, const Value& index);
Value slice_of(Run& run, const Value& items, const Value& slice);
Value concatenated(World& world, Values first, Values second);
Value repeated(World& world, const Value& items, const Value& count);
Value reversed(World& world, const Value& items);

// The positions that a slice of constants picks from `size` items.
struct Stride {
  std::int64_t start;
  std::int64_t step;
  std::int64_t count;

  std::size_t operator[](std::int64_t index) const { return static_cast<std::size_t>(start + index * step); }
};
std::optional<Stride> stride_of(Run& run, const Value& slice, std::size_t size);

Value range_length(World& world, const Value& range);
Value range_items(World& world, const Value& range);
Value range_item(Run& run, const Value& range, const Value& index);
Value range_contains(World& world, const Value& range, const Value& item);  // Absent unless it is an int.

bool is_shape(const Value& value);

}  // namespace tensorls::builtins
