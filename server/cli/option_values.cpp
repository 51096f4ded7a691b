#include "server/cli/option_values.h"

#include <charconv>
#include <limits>

#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

constexpr std::int32_t kMostSeconds = 1'000'000;

template <typename Number>
std::optional<Number> parse_number(std::string_view spaced) {
  const std::string_view text = trim_spaces(spaced);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return number;
}

}  // namespace

std::int32_t parse_at_least(std::int32_t least, std::string_view text) {
  const auto number = parse_number<std::int32_t>(text);
  if (number && *number >= least) return *number;
  throw UserError("expected a whole number from " + std::to_string(least) + " to " +
                  std::to_string(std::numeric_limits<std::int32_t>::max()));
}

double parse_seconds(std::string_view text) {
  const auto seconds = parse_number<double>(text);
  if (seconds && *seconds > 0 && *seconds <= kMostSeconds) return *seconds;
  throw UserError("expected a number of seconds above 0, and at most " + std::to_string(kMostSeconds));
}

NumberRange parse_range(std::string_view text) {
  const std::size_t dash = text.find('-');
  const auto first = parse_number<std::uint32_t>(text.substr(0, dash));
  const auto last =
      dash == std::string_view::npos ? first : parse_number<std::uint32_t>(text.substr(dash + 1));
  if (first && last && *first > 0 && *last > 0) return {*first, *last};
  throw UserError("expected a number or a range such as 4-7, counted from 1");
}

std::vector<std::int64_t> parse_indices(std::string_view text) {
  std::vector<std::int64_t> indices;
  for (const std::string_view piece : split_at(text, ",")) {
    const auto index = parse_number<std::int64_t>(piece);
    if (!index) throw UserError("expected whole numbers, separated by commas");
    indices.push_back(*index);
  }
  return indices;
}

std::pair<std::string_view, std::string_view> parse_named(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view name = trim_spaces(text.substr(0, equals));
  const std::string_view value = equals == std::string_view::npos ? "" : trim_spaces(text.substr(equals + 1));
  if (name.empty() || value.empty()) throw UserError("expected a name, `=` and a value");
  return {name, value};
}

}  // namespace tensorls::server
