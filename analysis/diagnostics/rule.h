#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tensorls {

enum class Severity : std::uint8_t { Error, Warning, Information, Hint };

// The one declaration of a kind of diagnostic. `tensorls rule` and the rule reference print it.
struct Rule {
  std::string_view code;
  Severity severity;
  std::string_view summary;
  std::string_view explanation;
  std::string_view example;  // A whole program that draws this diagnostic.
};

std::span<const Rule> all_rules();
const Rule* find_rule(std::string_view code);
std::string_view severity_name(Severity severity);

}  // namespace tensorls
