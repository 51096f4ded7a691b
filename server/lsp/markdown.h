#pragma once

#include <string>
#include <string_view>

// Markdown that shows a text as it is, whatever the text holds.
namespace tensorls::server {

std::string markdown_code_block(std::string_view code);
// One paragraph. Names between single backticks are set as code.
std::string markdown_text(std::string_view text);

}  // namespace tensorls::server
