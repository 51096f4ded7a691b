// Times the parser on the files named on standard input. Each run measures one mode, as the parser's cache
// stays warm.

#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

#include "grammar/syntax_tree.h"

namespace {

// Types a statement at the end of the middle body, and returns the number of versions parsed.
std::size_t type_into(tensorls::IncrementalParser& parser, const tensorls::SyntaxTree& tree) {
  const tensorls::Body& body = tree.body(tree.body_count() / 2);
  const std::string_view typed = "; y = self.layer(x, dim=-1)";
  for (std::size_t size = 1; size <= typed.size(); ++size) {
    parser.parse(
        std::string(tree.source().text()).insert(body.range(body.block()).end, typed.substr(0, size)));
  }
  return typed.size();
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view mode = argc == 2 ? argv[1] : "";
  if (mode != "full" && mode != "on-demand" && mode != "typing") {
    std::cerr << "usage: parse_benchmark full|on-demand|typing < paths\n";
    return 2;
  }
  std::size_t bytes = 0;
  std::size_t parses = 0;
  std::clock_t ticks = 0;
  for (std::string path; std::getline(std::cin, path);) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    const std::string text = content.str();
    tensorls::IncrementalParser parser(path);
    const auto first = mode == "typing" ? parser.parse(text) : nullptr;
    const std::clock_t start = std::clock();
    if (!first) mode == "full" ? tensorls::parse(path, text) : tensorls::parse_on_demand(path, text);
    const std::size_t count = first ? type_into(parser, *first) : 1;
    ticks += std::clock() - start;
    parses += count;
    bytes += count * text.size();
  }
  const double seconds = static_cast<double>(ticks) / CLOCKS_PER_SEC;
  std::cout << parses << " parses, " << seconds * 1e3 / static_cast<double>(parses) << " ms each, "
            << static_cast<double>(bytes) / 1e6 / seconds << " MB/s\n";
}
