#pragma once

#include <optional>
#include <vector>

#include "analysis/rules/framework.h"

// A tensor's Contiguous field is True for the plain row-major layout, a Tuple of strides for another known
// layout of a constant shape, and otherwise Unknown.
namespace tensorls::rules {

using Strides = std::vector<std::int64_t>;

std::optional<Strides> strides_of(const Operand& tensor);
Value layout_from(World& world, const Shape& shape, const std::optional<Strides>& strides);
// A bool, or Unknown.
Value is_contiguous(World& world, const Operand& tensor);
// The strides under which the same memory has the new shape, if there are any. Both shapes are constant.
std::optional<Strides> restride(const Shape& from, const Strides& strides, const Shape& to);
// An elementwise result is dense, with its axes in the order that its first operand's have in memory.
Value elementwise_layout(World& world, const Shape& shape, Operands operands);

}  // namespace tensorls::rules
