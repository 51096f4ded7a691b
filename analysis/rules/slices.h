#pragma once

#include "analysis/rules/shape.h"

namespace tensorls::rules {

// How many of `size` items a slice takes. The bounds are ints or None, and the step an int other than 0.
Value slice_length(World& world, const Value& size, const Value& start, const Value& stop, const Value& step);
// The index of its first item, given that all are constant.
std::int64_t slice_start(std::int64_t size, const Value& start, std::int64_t step);

}  // namespace tensorls::rules
