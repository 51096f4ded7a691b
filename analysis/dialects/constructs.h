#pragma once

#include "analysis/interpreter/native.h"

namespace tensorls {

// Tell the catalog how the caller's code uses a value: a compiler may refuse `if x` and accept `assert x`.
NativeTable construct_natives();

}  // namespace tensorls
