#pragma once

#include "analysis/queries/file_report.h"
#include "analysis/values/world.h"

namespace tensorls {

AxisSize summarize_size(World& world, const Value& axis);
// What is known of a tensor, or of all the alternatives of a Choice of tensors, under the current
// assumptions.
TensorSummary summarize_tensor(World& world, const Value& tensor);
TensorSummary summarize_without_text(World& world, const Value& tensor);
bool has_rank(const TensorSummary& tensor);

}  // namespace tensorls
