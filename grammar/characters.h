#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace tensorls::grammar {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view members, bool with_non_ascii = false) {
    for (const char member : members) members_[static_cast<unsigned char>(member)] = true;
    for (std::size_t byte = 0x80; byte < members_.size(); ++byte) members_[byte] = with_non_ascii;
  }

  constexpr bool contains(char c) const { return members_[static_cast<unsigned char>(c)]; }

  // The first offset from `offset` on that holds a member, or the end of the text.
  constexpr std::uint32_t find(std::string_view text, std::uint32_t offset) const {
    if (offset >= text.size()) return offset;
    const auto is_member = [this](char c) { return contains(c); };
    return static_cast<std::uint32_t>(std::find_if(text.begin() + offset, text.end(), is_member) -
                                      text.begin());
  }

  constexpr std::uint32_t skip(std::string_view text, std::uint32_t offset) const {
    std::size_t next = offset;
    while (next < text.size() && contains(text[next])) ++next;
    return static_cast<std::uint32_t>(next);
  }

 private:
  std::array<bool, 256> members_{};
};

inline constexpr std::string_view kNameAlphabet =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
inline constexpr CharacterSet kAsciiNameCharacters(kNameAlphabet);
inline constexpr CharacterSet kNameCharacters(kNameAlphabet, true);
inline constexpr CharacterSet kLineBreaks("\r\n");
inline constexpr CharacterSet kBlanks(" \t\f");
inline constexpr CharacterSet kWhitespace(" \t\f\r\n");

constexpr char char_at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text[offset] : '\0';
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// The offset after the character at `offset`, where `\r\n` counts as one.
constexpr std::uint32_t step_over(std::string_view text, std::uint32_t offset) {
  if (offset >= text.size()) return static_cast<std::uint32_t>(text.size());
  return offset + (text[offset] == '\r' && char_at(text, offset + 1) == '\n' ? 2 : 1);
}

// Skips blanks, line breaks, continuations and comments.
constexpr std::uint32_t skip_trivia(std::string_view text, std::uint32_t offset) {
  for (;;) {
    offset = kWhitespace.skip(text, offset);
    const char c = char_at(text, offset);
    if (c == '#') {
      offset = kLineBreaks.find(text, offset);
    } else if (c == '\\' && kLineBreaks.contains(char_at(text, offset + 1))) {
      ++offset;
    } else {
      return offset;
    }
  }
}

}  // namespace tensorls::grammar
