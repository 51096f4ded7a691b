#pragma once

#include <optional>

#include "grammar/source_text.h"

namespace tensorls::server {

// Where a range of one text lies in the next, or nothing if it was deleted. It compares the texts, since an
// editor may report a small change, such as a formatter's, as a whole new text.
std::optional<ByteRange> follow_edit(const SourceText& before, const SourceText& after, ByteRange range);

}  // namespace tensorls::server
