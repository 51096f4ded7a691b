#pragma once

#include "analysis/interpreter/native.h"

namespace tensorls {

NativeTable torchscript_natives();

}  // namespace tensorls
