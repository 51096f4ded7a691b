#pragma once

#include <string_view>
#include <vector>

// What names customarily mean in model code. They only order guesses: a run decides.
namespace tensorls {

enum class NameHint : std::uint8_t {
  None,
  Size,
  Flag,
  Settings,
  Tensor,
  Indices,
  Labels,
  Mask,
  Vector,
  Image
};

NameHint hint_of(std::string_view parameter);
bool names_settings_class(std::string_view name);
bool speaks_of_sequences(std::string_view code);
// The ranks that a definition's input may have, likeliest first.
std::vector<int> likely_ranks(std::string_view code, bool file_speaks_of_sequences);

}  // namespace tensorls
