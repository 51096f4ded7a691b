#include "server/lsp/documentation_text.h"

#include "server/lsp/markdown.h"

namespace tensorls::server {
namespace {

using Form = queries::DocBlock::Form;

constexpr std::size_t kLongestDocumentation = 6000;

std::string block_text(const queries::DocBlock& block, bool markdown) {
  if (block.form == Form::Code) return markdown ? markdown_code_block(block.text) : block.text;
  const std::string text = markdown ? markdown_text(block.text) : block.text;
  if (block.form == Form::Heading) return markdown ? "**" + text + "**" : text + ":";
  return block.form == Form::Item ? "- " + text : text;
}

}  // namespace

std::string documentation_text(const queries::Documentation& blocks, bool markdown) {
  std::string text;
  bool is_in_list = false;
  for (const queries::DocBlock& block : blocks) {
    if (text.size() > kLongestDocumentation) return text + "\n\n…";
    if (!text.empty()) text += is_in_list && block.form == Form::Item ? "\n" : "\n\n";
    text += block_text(block, markdown);
    is_in_list = block.form == Form::Item;
  }
  return text;
}

}  // namespace tensorls::server
