#pragma once

#include "analysis/builtins/support.h"

namespace tensorls::builtins {

// A bool: whether containers take the two for the same item.
Value items_equal(Run& run, const Value& left, const Value& right);
// A bool: whether `item` is among the Tuple `items`.
Value is_among(Run& run, const Value& items, const Value& item);
// As primitive_binary() gives it, for operands that are not both numbers.
Value compare_primitives(Run& run, Operator op, const Value& left, const Value& right);

}  // namespace tensorls::builtins
