#include "server/lsp/markdown.h"

#include <algorithm>
#include <cctype>

#include "server/text.h"

namespace tensorls::server {
namespace {

bool needs_escape(std::string_view text, std::size_t index) {
  constexpr std::string_view kAlwaysSpecial = "\\`*_[]<>#|~&$@";
  const char character = text[index];
  if (kAlwaysSpecial.find(character) != std::string_view::npos) return true;
  if (text.substr(index).starts_with("://") || (character == '.' && text.substr(0, index).ends_with("www"))) {
    return true;  // It would become a link.
  }
  const bool could_start_list = text.find_first_not_of("0123456789") == index;
  return could_start_list && std::ispunct(static_cast<unsigned char>(character)) != 0;
}

}  // namespace

std::string markdown_code_block(std::string_view code) {
  std::size_t longest_run = 2, run = 0;
  for (const char character : code) {
    run = character == '`' ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
  }
  const std::string fence(longest_run + 1, '`');
  return fence + "python\n" + std::string(code) + "\n" + fence;
}

std::string markdown_text(std::string_view text) {
  text = trim_spaces(text);
  const bool has_spans = std::ranges::count(text, '`') % 2 == 0 && text.find("``") == std::string_view::npos;
  std::string markdown;
  bool in_span = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (has_spans && text[i] == '`') {
      in_span = !in_span;
    } else if (!in_span && needs_escape(text, i)) {
      markdown += '\\';
    }
    markdown += text[i] == '\n' || text[i] == '\r' ? ' ' : text[i];
  }
  return markdown;
}

}  // namespace tensorls::server
