#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tensorls::server {

std::string_view trim_spaces(std::string_view text);
// The pieces between any of the separators, without the empty ones.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separators);
inline std::vector<std::string_view> non_empty_lines(std::string_view text) { return split_at(text, "\r\n"); }
std::string counted(std::size_t count, std::string_view noun);  // "1 file", "2 files"
// Every byte but letters, digits, `-._~` and those that are kept becomes %XX.
std::string percent_encode(std::string_view text, std::string_view kept);
std::string percent_decode(std::string_view text);
// "unknown rule `shape-mismach`; did you mean `shape-mismatch`?"
std::string unknown_name_message(std::string_view kind, std::string_view name,
                                 std::span<const std::string_view> known);

}  // namespace tensorls::server
