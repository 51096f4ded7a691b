#pragma once

#include <span>
#include <string_view>

namespace tensorls {

// The candidate that `name` is most likely a slip for, or nothing.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace tensorls
