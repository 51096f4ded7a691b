#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Searching text is far cheaper than parsing it, and often shows that a file need not be parsed.
namespace tensorls {

std::size_t find_text(std::string_view text, std::string_view piece, std::size_t from = 0);
// The offset of `word` as a whole identifier, or npos.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0);
inline bool has_word(std::string_view text, std::string_view word) {
  return find_word(text, word) != std::string_view::npos;
}
std::string lines_with_word(std::string_view text, std::string_view word);
// Whether a line starts, after any indentation, with `def name`, `class name`, `name:` or `name =`.
bool defines_word(std::string_view text, std::string_view name);
// The text of the top-level class, or nothing.
std::string_view class_text(std::string_view text, std::string_view name);

}  // namespace tensorls
