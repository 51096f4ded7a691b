#pragma once

#include <string_view>
#include <vector>

#include "grammar/source_text.h"

namespace tensorls::grammar {

// A logical line, which spans several physical ones inside brackets and strings.
struct Line {
  ByteRange range;  // From its first token to its last.
  std::uint32_t indent = 0;
  bool is_magic = false;  // `%magic`, `!command`, `name?`, or an assignment from one.
};

// All that is learnt about a file before any of it is parsed.
struct Outline {
  std::string_view text;
  bool is_notebook = false;
  std::vector<Line> lines;
  std::vector<ByteRange> comments;
};

// A line whose bracket is never closed ends where the next statement seems to start.
Outline scan_outline(std::string_view text, bool is_notebook);

}  // namespace tensorls::grammar
