#pragma once

#include "analysis/diagnostics/diagnostic.h"

namespace tensorls::server {

// Whether the diagnostic's first fix is no guess, and changes nothing but a run that would have crashed.
bool has_safe_fix(const Diagnostic& diagnostic);

}  // namespace tensorls::server
