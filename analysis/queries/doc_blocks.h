#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tensorls::queries {

// A piece of a docstring. The text is plain, but for backticks around code.
struct DocBlock {
  enum class Form : std::uint8_t { Paragraph, Heading, Item, Code };

  Form form;
  std::string text;
};

using Documentation = std::vector<DocBlock>;

// Reads the common ground of reStructuredText and the Google and NumPy styles.
Documentation read_docstring(std::string_view text);

}  // namespace tensorls::queries
