#pragma once

#include "analysis/interpreter/run.h"

// Misuse of a tensor's members: calling a property, subscripting a method.
namespace tensorls {

// Each raises what Python would, as a fault when a tensor's member is what is misused.
Value refuse_call(Run& run);
Value refuse_subscript(Run& run, const Value& object);
Value refuse_write(Run& run, const Value& owner, Name property);

}  // namespace tensorls
