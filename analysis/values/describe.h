#pragma once

#include <string>

#include "analysis/values/world.h"

// Values as people read them. Every result is plain text of bounded length, even for cyclic values.
namespace tensorls {

// `int = 768`, `int = 3*n_embd`, `tuple[int, Tensor[B, 3] float32 cpu]`, `int | None`, `Linear`, `Unknown`.
std::string describe_type(World& world, const Value& value);
// For messages: `768`, `(2, 3)`, `'mean'`; a tensor is `Tensor[2, 3]`; anything else is its type.
std::string describe_briefly(World& world, const Value& value);
std::string describe_size(World& world, const Value& size);    // `n_embd=768`, `3*d`, `?`, `...`
std::string describe_shape(World& world, const Value& shape);  // `[B, T, n_embd=768]`

}  // namespace tensorls
