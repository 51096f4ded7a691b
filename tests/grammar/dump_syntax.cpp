// For each path on standard input, prints one line: the lowered tree, or `!` and what is wrong.

#include <fstream>
#include <iostream>
#include <sstream>

#include "tests/grammar/print_tree.h"

namespace tensorls {
namespace {

std::string dump(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const DecodedSource source = decode_source(bytes.str());
  if (source.failure) return "! " + *source.failure;
  const auto tree = parse(path, source.text);
  if (!tree->errors().empty()) {
    const SyntaxError& error = tree->errors().front();
    const Position position = tree->source().position(error.range.begin, ColumnUnit::Utf8);
    return "! line " + std::to_string(position.line + 1) + ": " + error.message;
  }
  std::string printed = print_tree(*tree, Detail::Ranges);
  if (printed == print_tree(*parse_on_demand(path, source.text), Detail::Ranges)) return printed;
  return "! parse_on_demand gives another tree";
}

}  // namespace
}  // namespace tensorls

int main() {
  for (std::string path; std::getline(std::cin, path);)
    std::cout << tensorls::dump(path) << '\n' << std::flush;
}
