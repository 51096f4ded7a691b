#pragma once

#include <string>
#include <string_view>

#include "grammar/string_scanner.h"
#include "grammar/syntax.h"

namespace tensorls::grammar {

// Sets the kind and value of `node`. Throws a SyntaxFailure.
void read_number(std::string_view text, ByteRange range, Node& node);

// The value of adjacent string literals.
class StringValue {
 public:
  // Decodes a part of the literal's content. Throws a SyntaxFailure.
  void append(std::string_view text, ByteRange part, const StringLiteral& literal);

  bool empty() const { return value_.empty() && is_known_; }
  void store_in(Node& node) const;

 private:
  std::uint32_t append_escape(std::string_view text, std::uint32_t backslash, bool bytes);
  void append_character(std::uint32_t code, bool bytes);

  std::string value_;
  bool is_known_ = true;  // Not after `\N{name}`, which needs Unicode's names, or a lone surrogate.
};

}  // namespace tensorls::grammar
