#pragma once

#include <optional>
#include <vector>

#include "analysis/rules/shape.h"

// Reading the ints, sizes and axes that a caller passes.
namespace tensorls::rules {

// An int; a new symbol after a failure.
Value read_int(const Context& context, const Value& value, std::string_view name);
// The Tuple of the items of a sequence, range or vector of integers. Absent for anything else.
Value items_of(const Context& context, const Value& value);
// The ints in an int, a sequence or a tuple of one sequence. With `open`, None is a new symbol.
Shape read_ints(const Context& context, const Value& value, std::string_view name, bool open = false);
// `count` ints from one or from as many.
Shape read_ints_for(const Context& context, const Value& value, std::int64_t count, std::string_view name);

struct AxisOptions {
  std::int64_t extra = 0;  // The axes are those of a result with this many more.
  bool scalar = false;     // Rank 0 takes 0 and -1, which then have no position.
};

// The positions of the axes in the shape, which is written out as far as needed. Nothing if they are not
// known or a failure was reported.
std::optional<std::vector<std::int64_t>> locate_all(const Context& context, Shape& shape, const Shape& axes,
                                                    AxisOptions options = {});
std::optional<std::int64_t> locate(const Context& context, Shape& shape, const Value& axis,
                                   AxisOptions options = {});

}  // namespace tensorls::rules
