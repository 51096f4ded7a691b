#include <algorithm>
#include <array>

#include "analysis/rules/broadcast.h"
#include "analysis/rules/contents.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/strides.h"
#include "analysis/rules/tables.h"

namespace tensorls::rules {
namespace {

using Field = TensorField;

Value real_part(const Value& dtype) {
  if (is_word(dtype, "complex32"_name)) return Value::string("float16"_name);
  return Value::string(is_word(dtype, "complex64"_name) ? "float32"_name : "float64"_name);
}

Value result_dtype(const Framework& framework, const Value& gives, const Value& common) {
  World& world = framework.context().world;
  if (is_word(gives, "same"_name)) return common;
  const DtypeKind kind = kind_of(common);
  if (is_word(gives, "floating"_name)) {
    if (kind == DtypeKind::Unknown) return derived(world, common);
    return kind <= DtypeKind::Int ? framework.ask("floating"_name, {common}) : common;
  }
  if (!is_word(gives, "real"_name)) return dtype_of(world, gives);
  if (kind != DtypeKind::Complex && kind != DtypeKind::Unknown) return common;
  return common.is(Kind::Str) ? real_part(common) : derived(world, common);
}

// With invented inputs, a constructor's parameter that meets a tensor is taken for a number such as a scale.
bool seems_a_number(const World& world, const Value& value) {
  return world.inputs_invented && value.is(Kind::Unknown) && value.opaque->numerator != nullptr;
}

// With invented inputs, what is wholly unknown is taken to fit the batch that it meets, as a mask does.
Shape common_shape(const Context& context, Operands operands) {
  const auto is_batch = [](const Operand& each) {
    return each.shape.least_rank() >= 2 && each.shape[0].is(Kind::Symbolic);
  };
  const bool fits = context.world.inputs_invented && std::any_of(operands.begin(), operands.end(), is_batch);
  Shape shape;
  for (const Operand& operand : operands) {
    if (fits && operand.shape.least_rank() == 0) continue;
    shape = shape.count() == 0 ? operand.shape : broadcast(context, shape, operand.shape);
  }
  return shape;
}

Value elementwise(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Framework framework(context, arguments[0]);
  std::vector<Operand> operands;
  operands.reserve(arguments.size() - 2);
  for (const Value& value : arguments.positional.subspan(2)) {
    if (value.is(Kind::None)) continue;
    operands.push_back(framework.tensor_or_number(seems_a_number(world, value) ? fresh_int(world) : value));
  }
  const Shape shape = common_shape(context, operands);
  const Promoted common = promote(framework, operands);
  const Value accepts = arguments.keyword("accepts"_name);
  if (accepts.is(Kind::Str)) {
    require_dtype(context, common.dtype, accepts.text(), operands.size() == 1 ? "the input" : "the operands");
  }
  TensorType fields =
      framework.computed(shape, result_dtype(framework, arguments[1], common.dtype), operands);
  fields[Field::Contiguous] = elementwise_layout(world, shape, operands);
  const DtypeKind kind = kind_of(fields[Field::DType]);
  fields[Field::Weak] = Value::boolean(common.weak && kind != DtypeKind::Bool);
  for (const Operand& operand : operands) {
    if (is_word(operand[Field::Note], added_axis_note().name())) fields[Field::Note] = added_axis_note();
  }
  const Value op = arguments.keyword("op"_name);
  if (op.is(Kind::Str) && (kind == DtypeKind::Int || framework.has("float_contents"_name))) {
    fields[Field::Contents] = map_contents(world, op.text(), operands, shape, fields[Field::DType]);
  }
  return framework.make(fields);
}

bool is_column_against_row(World& world, const Operand& column, const Operand& row) {
  return column.shape.has_rank(2) && row.shape.has_rank(1) && is_number(column.shape[1], 1) &&
         !is_number(row.shape[0], 1) && certainly_equal(world, column.shape[0], row.shape[0]) &&
         (column[Field::Note].is(Kind::None) ||
          (column[Field::Note].is(Kind::Str) && column[Field::Note].name() != added_axis_note().name()));
}

Value accidental_broadcast(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  if (!has_layout(arguments[0], Layout::Tensor) || !has_layout(arguments[1], Layout::Tensor)) {
    return Value::boolean(false);
  }
  const Operand left = read_tensor(world, arguments[0]);
  const Operand right = read_tensor(world, arguments[1]);
  return Value::boolean(is_column_against_row(world, left, right) ||
                        is_column_against_row(world, right, left));
}

constexpr std::array kRules{
    Native{"elementwise", rule<elementwise>, 3},
    Native{"accidental_broadcast", rule<accidental_broadcast>, 2},
};

}  // namespace

NativeTable elementwise_rules() { return kRules; }

}  // namespace tensorls::rules
