#include <algorithm>
#include <array>

#include "analysis/rules/arguments.h"
#include "analysis/rules/contents.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"

namespace tensorls::rules {
namespace {

using Field = TensorField;

// The tensors of a sequence. One of them may stand for a run of any length.
struct Parts {
  std::vector<Operand> tensors;
  std::int64_t repeated = -1;
  Value repeats;
  Value count;
};

Parts read_parts(const Framework& framework, const Value& sequence) {
  const Context& context = framework.context();
  World& world = context.world;
  Value items = sequence_of(world, sequence);
  if (!items.present()) items = iterate(context.run, sequence);
  Parts parts;
  if (!items.is(Kind::Tuple)) return parts;
  parts.count = length_of(world, items);
  parts.repeated = items.sequence->gap_index;
  parts.tensors.reserve(items.items().size());
  for (const Value& item : items.items()) {
    if (item.is(Kind::Gap)) parts.repeats = as_size(world, item.gap->length);
    parts.tensors.push_back(framework.tensor(item.is(Kind::Gap) ? item.gap->element : item));
  }
  if (parts.tensors.empty()) {
    context.fail(kInvalidArgument, {container(context.world, Layout::List, items)},
                 "there must be at least one tensor to join");
  }
  // A run may be empty, and then what stands for its tensors need not agree with the others.
  if (parts.repeated >= 0 && parts.tensors.size() > 1) {
    Operand& run = parts.tensors[parts.repeated];
    const Operand& other = parts.tensors[parts.repeated == 0 ? 1 : 0];
    const bool alike = run.shape.exact() && other.shape.has_rank(run.shape.count());
    if (!alike) run.shape = unknown_shape(world);
  }
  return parts;
}

Value joined(const Framework& framework, const Parts& parts, const Shape& shape, bool in_order) {
  World& world = framework.context().world;
  const Promoted common = promote(framework, parts.tensors);
  TensorType fields = framework.computed(shape, common.dtype, parts.tensors);
  fields[Field::Contiguous] = layout_following(world, parts.tensors);
  fields[Field::Weak] = Value::boolean(common.weak);
  std::vector<Value> contents;
  for (const Operand& tensor : parts.tensors) {
    if (is_word(tensor[Field::Note], added_axis_note().name())) fields[Field::Note] = added_axis_note();
    const auto own = in_order && parts.repeated < 0 ? contents_of(world, tensor) : std::nullopt;
    in_order = own.has_value();
    if (own) contents.insert(contents.end(), own->begin(), own->end());
  }
  if (in_order)
    fields[Field::Contents] = convert_contents(world, pack_contents(world, shape, contents), common.dtype);
  return framework.make(fields);
}

// The shape of two tensors side by side, when neither rank is known.
Shape concatenate_open(const Context& context, Shape left, Shape right, const Value& axis) {
  const auto first = locate(context, left, axis);
  const auto second = locate(context, right, axis);
  if (!first || !second) return unknown_shape(context.world);
  const Value total = add(context.world, left[*first], right[*second]);
  left[*first] = right[*second] = total;
  return unify_shapes(context, left, right);
}

Shape concatenate_pair(const Context& context, Shape left, Shape right, const Value& axis) {
  if (!left.exact() && !right.exact()) return concatenate_open(context, left, right, axis);
  Shape& known = left.exact() ? left : right;
  const auto position = locate(context, known, axis);
  if (!position) return blurred(context.world, known);
  Shape& other = left.exact() ? right : left;
  if (!other.exact() && !require_rank(context, other, known.count(), known.count(), "each tensor"))
    return known;
  Shape result = unify_shapes(context, left, right, *position);
  if (context.alive()) result[*position] = add(context.world, left[*position], right[*position]);
  return result;
}

bool may_be_empty_vector(World& world, const Shape& shape) {
  if (shape.least_rank() == 0) return !shape.exact();
  const Value& size = shape[0].is(Kind::Gap) ? shape[-1] : shape[0];
  return shape.least_rank() == 1 && !certainly(world, size, Operator::NotEqual, number(0));
}

// The shapes that take part. Where empty vectors are skipped, one that may be so says nothing of its rank.
std::vector<Shape> shapes_to_join(const Framework& framework, const Parts& parts, const Value& axis) {
  const Context& context = framework.context();
  World& world = context.world;
  const bool skips = framework.has("skips_empty_vectors"_name);
  const bool has_matrix = std::any_of(parts.tensors.begin(), parts.tensors.end(),
                                      [](const Operand& tensor) { return tensor.shape.least_rank() > 1; });
  std::vector<Shape> shapes;
  for (const Operand& tensor : parts.tensors) {
    Shape shape = tensor.shape;
    if (shape.has_rank(0)) {
      context.fail(kRankMismatch, {shape.rank_evidence()},
                   "a tensor with no axes cannot be concatenated; stack them instead");
    }
    if (skips && shape.has_rank(1) && is_number(shape[0], 0)) continue;
    if (skips && has_matrix && may_be_empty_vector(world, shape)) shape = unknown_shape(world);
    if (&tensor - parts.tensors.data() == parts.repeated) {
      if (const auto position = locate(context, shape, axis)) {
        Value& size = shape[*position];
        size = size.is(Kind::Int) ? multiply(world, size, parts.repeats) : fresh_size(world);
      }
    }
    shapes.push_back(std::move(shape));
  }
  return shapes;
}

Value concatenate(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Parts parts = read_parts(framework, arguments[1]);
  const Value axis = read_int(context, or_else(arguments.get(2, "axis"_name), number(0)), "an axis");
  const std::vector<Shape> shapes = shapes_to_join(framework, parts, axis);
  if (!context.alive()) return Value::none();
  Shape shape = shapes.empty() ? Shape{number(0)} : shapes[0];
  if (shapes.size() == 1) locate(context, shape, axis);
  for (std::size_t i = 1; i < shapes.size() && context.alive(); ++i) {
    shape = concatenate_pair(context, shape, shapes[i], axis);
  }
  return joined(framework, parts, shape, is_number(axis, 0) || shape.has_rank(1));
}

Value stack(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Parts parts = read_parts(framework, arguments[1]);
  if (!context.alive() || parts.tensors.empty()) return Value::none();
  Shape shape = parts.tensors[0].shape;
  for (std::size_t i = 1; i < parts.tensors.size(); ++i)
    shape = unify_shapes(context, shape, parts.tensors[i].shape);
  const auto position =
      locate(context, shape, or_else(arguments.get(2, "axis"_name), number(0)), {.extra = 1});
  if (!position) return joined(framework, parts, blurred(context.world, shape, 1), false);
  shape.insert(*position, parts.count);
  return joined(framework, parts, shape, *position == 0);
}

constexpr std::array kRules{
    Native{"concatenate", rule<concatenate>, 2},
    Native{"stack", rule<stack>, 2},
};

}  // namespace

NativeTable joining_rules() { return kRules; }

}  // namespace tensorls::rules
