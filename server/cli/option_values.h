#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "server/cli/options.h"

// The forms that options' values take. Each function throws UserError, which says what was expected.
namespace tensorls::server {

std::int32_t parse_at_least(std::int32_t least, std::string_view text);
double parse_seconds(std::string_view text);
NumberRange parse_range(std::string_view text);                                    // `4` or `4-7`
std::vector<std::int64_t> parse_indices(std::string_view text);                    // `0,-1`
std::pair<std::string_view, std::string_view> parse_named(std::string_view text);  // `NAME=VALUE`

}  // namespace tensorls::server
