#pragma once

#include <array>
#include <string_view>

namespace tensorls {

// The compilers that a file can be checked for. `tensorls/dialects.py` in the catalog describes each.
inline constexpr std::array<std::string_view, 6> kDialectNames{
    "torchscript", "torch-compile", "torch-export", "tf-function", "jax-jit", "paddle-to-static"};

}  // namespace tensorls
