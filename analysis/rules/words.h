#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace tensorls::rules {

// The pieces between separators, empty ones included.
inline std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

inline std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words = split_at(text, ' ');
  std::erase(words, std::string_view());
  return words;
}

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}
// Bytes outside ASCII count, so that names in any script do.
inline bool is_name_part(char letter) {
  return is_digit(letter) || is_letter(letter) || letter == '_' || static_cast<unsigned char>(letter) > 127;
}

}  // namespace tensorls::rules
