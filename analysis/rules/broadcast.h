#pragma once

#include "analysis/rules/shape.h"

namespace tensorls::rules {

// Absent if the sizes certainly do not fit.
Value broadcast_sizes(World& world, const Value& left, const Value& right);
// `what` says what the shapes are, for the message.
Shape broadcast(const Context& context, const Shape& left, const Shape& right,
                std::string_view what = "the shapes");
void require_stretches_to(const Context& context, const Shape& shape, const Shape& target);

}  // namespace tensorls::rules
