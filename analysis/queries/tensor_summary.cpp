#include "analysis/queries/tensor_summary.h"

#include <algorithm>

#include "analysis/values/describe.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

std::optional<std::vector<AxisSize>> summarize_shape(World& world, const Value& shape) {
  if (!shape.is(Kind::Tuple) || (shape.items().size() == 1 && !shape.sequence->exact())) return {};
  std::vector<AxisSize> sizes;
  sizes.reserve(shape.items().size());
  for (const Value& axis : shape.items()) sizes.push_back(summarize_size(world, axis));
  return sizes;
}

std::optional<std::string> text_of(World& world, const Value& field) {
  const Value resolved = resolve(world, field);
  return resolved.is(Kind::Str) ? std::optional(resolved.name().str()) : std::nullopt;
}

}  // namespace

AxisSize summarize_size(World& world, const Value& axis) {
  if (axis.is(Kind::Gap)) return "...";
  const Value size = as_size(world, axis);
  if (size.is(Kind::Int)) return size.integer;
  if (size.is(Kind::Symbolic)) {
    if (auto text = polynomial::print(*size.polynomial)) return std::move(*text);
  }
  return {};
}

bool has_rank(const TensorSummary& tensor) {
  return tensor.shape && std::ranges::find(*tensor.shape, AxisSize("...")) == tensor.shape->end();
}

TensorSummary summarize_tensor(World& world, const Value& tensor) {
  TensorSummary summary = summarize_without_text(world, tensor);
  summary.text = describe_type(world, tensor);
  return summary;
}

TensorSummary summarize_without_text(World& world, const Value& tensor) {
  TensorSummary summary;
  if (const TensorType* type = tensor_of(world, resolve(world, tensor))) {
    summary.shape = summarize_shape(world, type->shape());
    summary.dtype = text_of(world, (*type)[TensorField::DType]);
    summary.device = text_of(world, (*type)[TensorField::Device]);
  }
  return summary;
}

}  // namespace tensorls
