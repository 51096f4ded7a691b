#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

// All that a parameter's annotation says of its argument. `anything` is the Unknown for what it does not say.
Value annotated_value(Run& run, const FunctionInfo& function, const Node& annotation, const Value& anything);

}  // namespace tensorls
