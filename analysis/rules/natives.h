#pragma once

#include <vector>

#include "analysis/interpreter/native.h"

namespace tensorls {

// The shape rules, which docs/catalog.md describes.
std::vector<NativeTable> rule_natives();

}  // namespace tensorls
