#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

// Forgets the items of every empty container in `value`: it is there to be filled, and a write to it may
// not be seen.
void spoil_empty_containers(Run& run, const Value& value);

}  // namespace tensorls
