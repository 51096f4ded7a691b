#pragma once

#include <string>
#include <string_view>

#include "grammar/token.h"

namespace tensorls::grammar {

// Throws the likeliest reason why `tokens` cannot be parsed. Parsing went wrong near the index `suspect`.
[[noreturn]] void explain_error(std::string_view text, Tokens tokens, std::size_t suspect);

// A token as a message shows it.
std::string describe(std::string_view text, const Token& token);

}  // namespace tensorls::grammar
