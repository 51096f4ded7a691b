#pragma once

#include <string>

#include "analysis/queries/doc_blocks.h"

namespace tensorls::server {

// A library's words stay text: as Markdown they make no link, image or HTML.
std::string documentation_text(const queries::Documentation& blocks, bool markdown);

}  // namespace tensorls::server
