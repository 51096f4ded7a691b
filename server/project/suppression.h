#pragma once

#include "analysis/diagnostics/diagnostic.h"

namespace tensorls::server {

// Whether `# tensorls: ignore` or `# tensorls: ignore[code, ...]` stands on the diagnostic's first or
// last line.
bool is_suppressed(const Diagnostic& diagnostic);

// The edit that adds such a comment. Nothing when neither line can take one.
std::optional<Fix> suppression_fix(const Diagnostic& diagnostic);

}  // namespace tensorls::server
