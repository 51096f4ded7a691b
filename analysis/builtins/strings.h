#pragma once

#include <string>

#include "analysis/builtins/support.h"

// Strings are UTF-8. `text` is a Str or AnyStr.
namespace tensorls::builtins {

bool is_ascii(std::string_view text);
std::string_view stripped(std::string_view text);
std::size_t character_count(std::string_view text);

Value text_length(World& world, const Value& text);
Value text_characters(World& world, const Value& text);  // A Tuple.
Value text_item(Run& run, const Value& text, const Value& index);
Value text_contains(World& world, const Value& text, const Value& part);
Value text_binary(Run& run, Operator op, const Value& left, const Value& right);
Value percent_format(Run& run, const Value& pattern, const Value& operand);

// As printf's `%.{precision}{style}` gives it, where style is 'e', 'f' or 'g'.
std::string real_text(double real, char style, int precision);

}  // namespace tensorls::builtins
