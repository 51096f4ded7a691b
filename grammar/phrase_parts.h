#pragma once

#include <optional>
#include <string_view>

#include "grammar/phrase_parser.h"

namespace tensorls::grammar {

// Long lists of arguments, parameters and items make a phrase unlike any other, but each item is a common
// one. So the phrase is parsed with one item in each list, each item alone, and the trees are put together.
// Gives nothing when there is no such list, or when a part has an error.
std::optional<ParseTree> parse_in_parts(std::string_view spelling, PhraseParser& parser);

}  // namespace tensorls::grammar
