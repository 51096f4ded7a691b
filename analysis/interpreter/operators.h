#pragma once

#include "analysis/interpreter/operations.h"

namespace tensorls {

// `left op= right`: the value that the target is bound to afterwards.
Value in_place(Run& run, Operator op, const Value& left, const Value& right);

}  // namespace tensorls
