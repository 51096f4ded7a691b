#pragma once

#include <string>
#include <vector>

#include "analysis/diagnostics/diagnostic.h"

namespace tensorls::server {

// Applies fixes, which are in order and do not overlap, to the saved Python file or notebook that `file` was
// parsed from. All other bytes stay as they are. Throws UserError with the reason, and then changes nothing.
void save_with_fixes(const SyntaxTree& file, const std::vector<Fix>& fixes);

}  // namespace tensorls::server
