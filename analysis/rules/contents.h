#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/rules/framework.h"

// The elements of small tensors, from which code computes sizes. They are ints, constant or symbolic, or
// constant floats, in row-major order.
namespace tensorls::rules {

using Contents = std::vector<Value>;

inline constexpr std::size_t kMaxContents = 64;

std::optional<Contents> contents_of(World& world, const Operand& tensor);
// The Contents field for them; None unless they fill the shape.
Value pack_contents(World& world, const Shape& shape, Values contents);
// The Contents field of a tensor of this dtype that is given a number or a sequence of them.
Value convert_contents(World& world, const Value& numbers, const Value& dtype);

// The Contents field of a result. `op` is a name that docs/catalog.md lists.
Value map_contents(World& world, std::string_view op, Operands operands, const Shape& shape,
                   const Value& dtype);
// `position` is the axis to reduce, or nothing for all.
Value reduce_contents(World& world, std::string_view op, const Operand& input,
                      std::optional<std::int64_t> position, const Shape& shape, const Value& dtype);
// The elements whose index on one axis is among `count` from `first`, `step` apart. The shape is constant.
Contents take_contents(const Contents& contents, const Shape& shape, std::int64_t position,
                       std::int64_t first, std::int64_t count, std::int64_t step = 1);

}  // namespace tensorls::rules
