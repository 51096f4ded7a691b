#pragma once

#include <span>
#include <vector>

#include "analysis/interpreter/function_ref.h"
#include "analysis/queries/file_report.h"

namespace tensorls {

// Hints at the shape comments that fit none of the tensors which their assignment binds.
// `tensors_at` gives those for the range of a name, and must owe nothing to an invented input.
std::vector<Diagnostic> stale_shape_comments(
    const std::shared_ptr<const SyntaxTree>& file,
    FunctionRef<std::span<const TensorSummary>(const Body&, ByteRange)> tensors_at);

}  // namespace tensorls
