#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grammar/syntax_tree.h"

namespace tensorls {

// One `# kind: text` comment of a fixture. tests/README.md describes them.
struct Expectation {
  std::uint32_t line;  // From 0.
  std::string kind;    // "shows", or a severity.
  std::string text;
};

std::vector<Expectation> read_expectations(const SyntaxTree& file);
// The target or expression that a `shows` comment on the line speaks of.
std::optional<ByteRange> shown_range(const SyntaxTree& file, std::uint32_t line);
std::uint32_t line_of(const SyntaxTree& file, std::uint32_t offset);

}  // namespace tensorls
