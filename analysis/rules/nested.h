#pragma once

#include "analysis/rules/framework.h"

namespace tensorls::rules {

// The tensor that a number, a tensor of any framework, or nested sequences of them make.
Operand read_nested(const Framework& framework, const Value& data);

}  // namespace tensorls::rules
