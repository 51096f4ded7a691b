#pragma once

#include <vector>

#include "analysis/diagnostics/diagnostic.h"
#include "analysis/interpreter/run.h"

namespace tensorls {

// The edits that mend a fault, where its rule and syntax leave no doubt.
std::vector<Fix> quick_fixes(const Fault& fault);

}  // namespace tensorls
