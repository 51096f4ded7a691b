#pragma once

#include "analysis/interpreter/operations.h"

// What the built-in types do themselves. The interpreter calls these first for operands that have no class of
// their own, and the catalog's `list`, `dict` and so on hand them to subclasses as special methods. No
// operand is a Choice, though items may be. Absent means that the operation is not one of these types'.
namespace tensorls {

// Numbers, bools, None, strings, tuples, ranges, lists, sets, dicts; and Unknown with any of them or itself.
// `op` may be a comparison, but not `is` or `in`.
Value primitive_binary(Run& run, Operator op, const Value& left, const Value& right);
Value primitive_in_place(Run& run, Operator op, const Value& left, const Value& right);  // `list += ...`
Value primitive_unary(Run& run, Operator op, const Value& operand);                      // Not `not`.
Value primitive_contains(Run& run, const Value& container, const Value& item);           // A bool.
Value primitive_get_item(Run& run, const Value& object, const Value& index);
// An Absent value deletes. Returns whether the object is a list or dict.
bool primitive_set_item(Run& run, const Value& object, const Value& index, const Value& value);
// The Tuple of a tuple's, list's, set's, range's or string's items, or of a dict's keys.
Value primitive_items(Run& run, const Value& iterable);
// One field of an f-string: a Str or AnyStr. `conversion` is 'r', 's', 'a' or 0; `spec` may be Absent.
Value format_value(Run& run, const Value& value, char conversion, const Value& spec);

// The bool that an Unknown is if it came of comparing numbers, as `dim % heads == 0` may. Otherwise Absent.
Value truth_if_numbers(const Value& comparison);

std::vector<NativeTable> builtin_natives();

}  // namespace tensorls
