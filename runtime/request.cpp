#include "runtime/request.h"

#include <utility>

namespace tensorls::runtime {

bool is_device_name(std::string_view name) {
  if (!name.starts_with("cuda:")) return name == "auto" || name == "cpu" || name == "cuda" || name == "mps";
  const std::string_view index = name.substr(name.find(':') + 1);
  return !index.empty() && index.find_first_not_of("0123456789") == std::string_view::npos &&
         (index == "0" || index.front() != '0');
}

std::optional<std::vector<std::string>> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char character = command[at];
    if (quote == 0 && (character == ' ' || character == '\t' || character == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = at + 1 < command.size() ? command[at + 1] : '\0';
    if (character == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += command[++at];
    } else if (quote == 0 && (character == '"' || character == '\'')) {
      quote = character;
    } else if (character == quote) {
      quote = 0;
    } else {
      words.back() += character;
    }
  }
  if (quote != 0) return std::nullopt;
  return words;
}

}  // namespace tensorls::runtime
