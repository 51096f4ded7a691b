#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grammar/source_text.h"

namespace tensorls::grammar {

struct StringLiteral {
  ByteRange range;  // With prefix and quotes. An unterminated literal ends with its line.
  ByteRange content;
  char quote = '"';
  bool triple = false;
  bool raw = false;
  bool bytes = false;
  bool formatted = false;  // An f-string or a t-string.
  bool templated = false;
  bool terminated = false;
};

// Text, or a replacement field, in an f-string.
struct FormatPiece {
  ByteRange range;
  std::optional<ByteRange> expression;  // Only in a field.
  std::optional<ByteRange> echo;        // The `x = ` that `{x = }` prints.
  char conversion = 0;
  std::optional<ByteRange> spec_range;  // From the colon.
  std::vector<FormatPiece> spec;
};

// The literal whose opening quote is at `quote_offset`.
StringLiteral scan_string(std::string_view text, std::uint32_t quote_offset);

// The offset of the opening quote, if a literal or its prefix starts at `offset`.
std::optional<std::uint32_t> find_opening_quote(std::string_view text, std::uint32_t offset);

// Nothing when the braces are malformed.
std::optional<std::vector<FormatPiece>> split_format(std::string_view text, const StringLiteral& literal);

}  // namespace tensorls::grammar
