#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Small values that suit a parameter's name, and agree with each other: every width is a multiple of every
// count of heads, and an image of whole patches.
namespace tensorls::previews {

inline constexpr std::int64_t kUsualWidth = 32;
inline constexpr std::int64_t kUsualSide = 32;
inline constexpr std::int64_t kUsualLength = 8;
inline constexpr std::int64_t kUsualBatch = 2;

std::optional<std::int64_t> usual_size(std::string_view name);
std::string_view usual_expression(std::string_view name);  // Of what is no size. Empty if there is none.
bool names_list_of_sizes(std::string_view name);

// How a setting of a full-sized model is made smaller.
bool counts_layers(std::string_view name);
bool is_model_width(std::string_view name);
bool grows_with_width(std::string_view name);

}  // namespace tensorls::previews
