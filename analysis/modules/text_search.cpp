#include "analysis/modules/text_search.h"

#include <cctype>
#include <cstring>
#include <string>

namespace tensorls {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool is_word_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || code >= 0x80;
}

}  // namespace

std::size_t find_text(std::string_view text, std::string_view piece, std::size_t from) {
  if (from >= text.size()) return kNowhere;
  // Several times as fast as string_view::find, which stops at every instance of the first letter.
  const void* found = memmem(text.data() + from, text.size() - from, piece.data(), piece.size());
  return found == nullptr ? kNowhere
                          : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  if (word.empty()) return kNowhere;
  for (std::size_t at = find_text(text, word, from); at != kNowhere; at = find_text(text, word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_byte(text[at - 1])) && (end == text.size() || !is_word_byte(text[end])))
      return at;
  }
  return kNowhere;
}

std::string lines_with_word(std::string_view text, std::string_view word) {
  std::string lines;
  for (std::size_t at = find_word(text, word); at != kNowhere;) {
    const std::size_t start = text.rfind('\n', at) + 1;
    const std::size_t end = text.find('\n', at);
    lines.append(text.substr(start, end - start)).push_back('\n');
    at = find_word(text, word, end);
  }
  return lines;
}

bool defines_word(std::string_view text, std::string_view name) {
  for (std::size_t at = find_word(text, name); at != kNowhere; at = find_word(text, name, at + 1)) {
    const std::size_t start = text.find_first_not_of(" \t", text.rfind('\n', at) + 1);
    const std::string_view before = text.substr(start, at - start);
    const std::string_view after = text.substr(at + name.size());
    if (before == "def " || before == "class ") return true;
    // A parameter on a line of its own ends with a comma.
    const bool is_statement = before.empty() && !after.substr(0, after.find('\n')).ends_with(',');
    if (is_statement && (after.starts_with(':') || after.starts_with(" ="))) return true;
  }
  return false;
}

std::string_view class_text(std::string_view text, std::string_view name) {
  const std::size_t start = find_word(text, "class " + std::string(name));
  if (start == kNowhere) return {};
  std::size_t end = text.find('\n', start);
  while (end != kNowhere && end + 1 < text.size() && !is_word_byte(text[end + 1]))
    end = text.find('\n', end + 1);
  return text.substr(start, end - start);
}

}  // namespace tensorls
