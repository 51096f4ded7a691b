#include <array>

#include "analysis/rules/broadcast.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"

namespace tensorls::rules {
namespace {

Shape matmul_shape(const Context& context, Shape left, Shape right) {
  World& world = context.world;
  if (!require_rank(context, left, 1, kAnyRank, "the left operand") ||
      !require_rank(context, right, 1, kAnyRank, "the right operand")) {
    return {};
  }
  // Unless the inputs are ours to choose, an operand with a gap may be a vector.
  const auto is_matrix = [&](const Shape& shape) {
    return shape.least_rank() >= 2 || (!shape.exact() && world.inputs_invented);
  };
  if (!right.has_rank(1) && !is_matrix(right))
    return unknown_shape(world, right[right.gap_position()].gap->element);
  const bool has_rows = is_matrix(left) && right.count() > 2;
  expose(world, left, 0, has_rows ? 2 : 1);
  const std::int64_t inner = right.has_rank(1) ? -1 : -2;
  expose(world, right, 0, -inner);
  unify(context, left[-1], right[inner], "cannot multiply ", left, " by ", right, ": the left has ", left[-1],
        " columns, but the right has ", right[inner], inner == -1 ? " elements" : " rows");

  Shape result = left.part(0, left.count() - 1);
  if (right.count() > 2) {
    const Shape batch = right.part(0, right.count() - 2);
    if (has_rows) {
      result = broadcast(context, left.part(0, left.count() - 2), batch, "the batch axes");
      result.push(left[-2]);
    } else {
      result = left.exact() ? batch : unknown_shape(world);
    }
  }
  if (inner == -2) result.push(right[-1]);
  return result;
}

Value matmul(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const std::array operands{framework.tensor(arguments[1]), framework.tensor(arguments[2])};
  const Shape shape = matmul_shape(context, operands[0].shape, operands[1].shape);
  TensorType fields = framework.computed(shape, product_dtype(framework, operands), operands);
  // A matrix times a batch may be computed transposed.
  if (operands[1].shape.exact() && (operands[0].shape.least_rank() > 2 || operands[1].shape.count() <= 2)) {
    fields[TensorField::Contiguous] = Value::boolean(true);
  }
  return framework.make(fields);
}

Value linear(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  std::vector<Operand> operands;
  operands.reserve(3);
  operands.push_back(framework.tensor(arguments[1]));
  operands.push_back(framework.tensor(arguments[2]));
  const Value bias = arguments.get(3, "bias"_name);
  if (given(bias)) operands.push_back(framework.tensor(bias));

  Shape shape = operands[0].shape;
  Shape weight = operands[1].shape;
  const std::int64_t least = weight.exact() ? 1 : 2;
  if (!require_rank(context, shape, 1, kAnyRank) || !require_rank(context, weight, least, 2, "the weight")) {
    return Value::none();
  }
  expose(context.world, shape, 0, 1);
  const bool inputs_first = is_set(arguments.get(4, "inputs_first"_name));
  const Value& features = weight[inputs_first ? 0 : -1];
  unify(context, shape[-1], features, "expected ", features, " input features, but the last axis of ", shape,
        " has ", shape[-1]);
  shape[-1] = weight[inputs_first ? -1 : 0];
  if (weight.count() == 1) shape.erase(shape.count() - 1);
  if (given(bias)) require_stretches_to(context, operands[2].shape, shape);
  TensorType fields = framework.computed(shape, product_dtype(framework, operands), operands);
  fields[TensorField::Contiguous] = Value::boolean(true);
  return framework.make(fields);
}

constexpr std::array kRules{
    Native{"matmul", rule<matmul>, 3},
    Native{"linear", rule<linear>, 3},
};

}  // namespace

NativeTable product_rules() { return kRules; }

}  // namespace tensorls::rules
