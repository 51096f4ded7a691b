#pragma once

#include "analysis/rules/framework.h"

namespace tensorls::rules {

// The string that a tensor, a device object or a string stands for.
Value device_of(World& world, const Value& value);
// Requires the operands to be on one device, CPU scalars apart, and gives it.
Value common_device(const Framework& framework, Operands operands);

}  // namespace tensorls::rules
