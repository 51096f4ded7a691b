#pragma once

#include "analysis/queries/doc_blocks.h"
#include "analysis/queries/sources.h"

namespace tensorls::queries {

// Of one thing with these declarations, from a docstring or from the call that attaches one.
Documentation documentation_of(Sources& sources, const Cursors& declarations);

}  // namespace tensorls::queries
