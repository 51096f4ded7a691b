#pragma once

#include "grammar/syntax.h"

namespace tensorls {

bool mentions(const Node& node, Name variable);

// Whether a pass of a For, a While or a Clause may read what the pass before it left in a variable. It knows
// nothing of closures that were made outside the loop.
bool is_carried(const Node& loop, Name variable);

}  // namespace tensorls
