#include "analysis/rules/strides.h"

#include <algorithm>
#include <numeric>

namespace tensorls::rules {
namespace {

constexpr std::int64_t kMostElements = std::int64_t{1} << 48;

// Constant, not empty, and small enough that no stride overflows.
bool has_strides(const Shape& shape) {
  std::int64_t elements = 1;
  for (const Value& size : shape) {
    if (!size.is(Kind::Int) || size.integer < 1 || size.integer > kMostElements / elements) return false;
    elements *= size.integer;
  }
  return true;
}

Strides row_major(const Shape& shape) {
  Strides strides(shape.count());
  std::int64_t step = 1;
  for (std::int64_t axis = shape.count() - 1; axis >= 0; --axis) {
    strides[axis] = step;
    step *= shape[axis].integer;
  }
  return strides;
}

// Axes that follow each other in memory without a break.
struct Stretch {
  std::int64_t elements;
  std::int64_t stride;
};

// From the innermost.
std::vector<Stretch> stretches(const Shape& shape, const Strides& strides) {
  std::vector<Stretch> found;
  for (std::int64_t axis = shape.count() - 1; axis >= 0; --axis) {
    const std::int64_t size = shape[axis].integer;
    if (size == 1) continue;
    if (!found.empty() && strides[axis] == found.back().elements * found.back().stride) {
      found.back().elements *= size;
    } else {
      found.push_back({size, strides[axis]});
    }
  }
  return found;
}

bool has_unit_axis(const Shape& shape) {
  return std::any_of(shape.begin(), shape.end(), [](const Value& size) { return is_number(size, 1); });
}

Value strides_value(World& world, const Strides& strides) {
  Shape items;
  for (const std::int64_t stride : strides) items.push(number(stride));
  return items.value(world);
}

}  // namespace

std::optional<Strides> strides_of(const Operand& tensor) {
  if (!has_strides(tensor.shape)) return std::nullopt;
  const Value& layout = tensor[TensorField::Contiguous];
  if (layout.is_true()) return row_major(tensor.shape);
  if (!layout.is(Kind::Tuple) || std::ssize(layout.items()) != tensor.shape.count()) return std::nullopt;
  Strides strides;
  for (const Value& stride : layout.items()) {
    if (!stride.is(Kind::Int)) return std::nullopt;
    strides.push_back(stride.integer);
  }
  return strides;
}

Value layout_from(World& world, const Shape& shape, const std::optional<Strides>& strides) {
  if (shape.has_rank(0)) return Value::boolean(true);
  if (!strides || !has_strides(shape)) return unknown_field(world);
  return *strides == row_major(shape) ? Value::boolean(true) : strides_value(world, *strides);
}

Value is_contiguous(World& world, const Operand& tensor) {
  if (tensor[TensorField::Contiguous].is_true()) return Value::boolean(true);
  const auto strides = strides_of(tensor);
  if (!strides) return unknown_field(world);
  const std::vector<Stretch> found = stretches(tensor.shape, *strides);
  return Value::boolean(found.empty() || (found.size() == 1 && found[0].stride == 1));
}

std::optional<Strides> restride(const Shape& from, const Strides& strides, const Shape& to) {
  if (!has_strides(to)) return std::nullopt;
  const std::vector<Stretch> found = stretches(from, strides);
  Strides result(to.count(), 1);
  std::size_t current = 0;
  std::int64_t used = 1;
  for (std::int64_t axis = to.count() - 1; axis >= 0 && !found.empty(); --axis) {
    const std::int64_t size = to[axis].integer;
    if (size != 1 && used == found[current].elements && current + 1 < found.size()) {
      ++current;
      used = 1;
    }
    result[axis] = used * found[current].stride;
    used *= size;
    if (used == 0 || found[current].elements % used != 0) return std::nullopt;
  }
  return result;
}

Value elementwise_layout(World& world, const Shape& shape, Operands operands) {
  const Value following = layout_following(world, operands);
  if (following.is_true() || shape.has_rank(0)) return Value::boolean(true);
  const auto first = std::find_if(operands.begin(), operands.end(),
                                  [](const Operand& each) { return !each.shape.has_rank(0); });
  if (first == operands.end() || first->shape.count() != shape.count() || !has_strides(shape))
    return following;
  const auto strides = strides_of(*first);
  if (!strides) return following;
  for (std::int64_t axis = 0; axis < shape.count(); ++axis) {
    if (first->shape[axis].integer != shape[axis].integer || (*strides)[axis] <= 0) return following;
  }
  std::vector<std::int64_t> order(shape.count());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](auto a, auto b) { return std::pair((*strides)[a], -a) < std::pair((*strides)[b], -b); });
  Strides dense(shape.count());
  std::int64_t step = 1;
  for (const std::int64_t axis : order) {
    dense[axis] = step;
    step *= shape[axis].integer;
  }
  // The stride of an axis of size 1 is not certain, and a convolution reads the memory format from it.
  return has_unit_axis(shape) ? strides_value(world, dense) : layout_from(world, shape, dense);
}

}  // namespace tensorls::rules
