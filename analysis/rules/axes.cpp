#include <algorithm>
#include <array>
#include <numeric>

#include "analysis/rules/arguments.h"
#include "analysis/rules/contents.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/strides.h"
#include "analysis/rules/tables.h"

// Rules that reorder, add, resize or drop whole axes.
namespace tensorls::rules {
namespace {

using Positions = std::vector<std::int64_t>;

bool contains(const Positions& positions, std::int64_t position) {
  return std::find(positions.begin(), positions.end(), position) != positions.end();
}

Positions all_positions(const Shape& shape) {
  Positions positions(shape.count());
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

// `shape` is the input's, written out as far as the order needs.
Value reordered(const Framework& framework, const Operand& input, const Shape& shape,
                const std::optional<Positions>& order) {
  World& world = framework.context().world;
  if (!order) return framework.make(framework.viewed(input, blurred(world, shape), unknown_field(world)));
  Shape result = shape;
  const auto before = strides_of(input);
  auto after = before;
  for (std::int64_t position = 0; position < shape.count(); ++position) {
    result[position] = shape[(*order)[position]];
    if (before && after) (*after)[position] = (*before)[(*order)[position]];
  }
  return framework.make(framework.viewed(input, result, layout_from(world, result, after)));
}

Value permute(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Value order = arguments.get(2, "order"_name);
  Shape shape = input.shape;
  if (!given(order)) {
    Positions reversed = all_positions(shape);
    std::reverse(reversed.begin(), reversed.end());
    return reordered(framework, input, shape, shape.exact() ? std::optional(reversed) : std::nullopt);
  }
  const Shape axes = read_ints(context, order, "an axis");
  if (!axes.exact()) return reordered(framework, input, shape, std::nullopt);
  if (shape.exact() && shape.count() != axes.count()) {
    return context.fail(kRankMismatch, {shape.rank_evidence(), axes.rank_evidence()}, "the order ", axes,
                        " names ", axes.count(), " axes, but ", shape, " has ", shape.count());
  }
  if (!require_rank(context, shape, axes.count(), axes.count())) return Value::none();
  return reordered(framework, input, shape, locate_all(context, shape, axes));
}

Value swap_axes(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  Shape shape = input.shape;
  const Shape axes{read_int(context, arguments[2], "an axis"), read_int(context, arguments[3], "an axis")};
  const bool one_axis =
      axes.constant() &&
      (axes[0].integer == axes[1].integer ||
       (shape.exact() && (axes[0].integer < 0) != (axes[1].integer < 0) &&
        std::min(axes[0].integer, axes[1].integer) + std::max<std::int64_t>(shape.count(), 1) ==
            std::max(axes[0].integer, axes[1].integer)));
  const auto positions = locate_all(context, shape, one_axis ? axes.part(0, 1) : axes,
                                    {.scalar = framework.has("scalar_axis"_name)});
  if (!positions) return reordered(framework, input, shape, std::nullopt);
  Positions order = all_positions(shape);
  if (positions->size() == 2) std::swap(order[(*positions)[0]], order[(*positions)[1]]);
  return reordered(framework, input, shape, order);
}

Value move_axes(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  Shape shape = input.shape;
  const Shape sources = read_ints(context, arguments[2], "an axis");
  const Shape targets = read_ints(context, arguments[3], "an axis");
  if (sources.exact() && targets.exact() && sources.count() != targets.count()) {
    return context.fail(kInvalidAxis, {}, "the sources ", sources, " and destinations ", targets,
                        " differ in number");
  }
  if (!shape.exact()) return reordered(framework, input, shape, std::nullopt);
  const AxisOptions options{.scalar = framework.has("scalar_axis"_name)};
  const auto from = locate_all(context, shape, sources, options);
  const auto to = locate_all(context, shape, targets, options);
  if (!from || !to) return reordered(framework, input, shape, std::nullopt);
  Positions order(shape.count(), -1);
  for (std::size_t i = 0; i < from->size(); ++i) order[(*to)[i]] = (*from)[i];
  std::int64_t next = 0;
  for (std::int64_t& position : order) {
    while (position < 0 && contains(*from, next)) ++next;
    if (position < 0) position = next++;
  }
  return reordered(framework, input, shape, order);
}

struct Reduction {
  Value axes;
  Value keepdims;
  bool scalar = false;
  bool nonempty = false;
};

Shape reduced(const Context& context, Shape shape, const Reduction& reduction) {
  World& world = context.world;
  const auto keeps = flag(reduction.keepdims);
  const Shape axes = given(reduction.axes) ? read_ints(context, reduction.axes, "an axis") : Shape{};
  const auto positions = given(reduction.axes)
                             ? locate_all(context, shape, axes, {.scalar = reduction.scalar})
                             : all_positions(shape);
  if (!keeps) return unknown_shape(world);
  if (!positions) {
    if (*keeps) return blurred(world, shape);
    return axes.exact() ? blurred(world, shape, -axes.count()) : unknown_shape(world);
  }
  Shape result = shape.part(0, 0);
  for (std::int64_t position = 0; position < shape.count(); ++position) {
    if (!contains(*positions, position)) {
      result.push(shape[position]);
      continue;
    }
    if (reduction.nonempty && is_number(shape[position], 0)) {
      context.fail(kShapeMismatch, {shape[position]}, "axis ", position, " of ", shape,
                   " is empty, so there is nothing to choose from");
    }
    if (*keeps) result.push(shape[position].is(Kind::Gap) ? unknown_shape(world)[0] : number(1));
  }
  return result;
}

Value reduced_rule(const Context& context, const Arguments& arguments) {
  const Reduction reduction{arguments.get(1, "axes"_name), arguments.get(2, "keepdims"_name), true};
  return reduced(context, shape_of(context.world, arguments[0]), reduction).value(context.world);
}

Value reduce(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Reduction reduction{arguments.get(2, "axes"_name), arguments.get(3, "keepdims"_name),
                            framework.has("scalar_axis"_name), is_set(arguments.get(5, "nonempty"_name))};
  const Value dtype = arguments.get(4, "dtype"_name);
  const Shape shape = reduced(context, input.shape, reduction);
  TensorType fields =
      framework.computed(shape, given(dtype) ? dtype_of(world, dtype) : input.dtype(), {&input, 1});
  if (input[TensorField::Contiguous].is_true()) fields[TensorField::Contiguous] = Value::boolean(true);
  if (is_set(reduction.keepdims)) fields[TensorField::Note] = added_axis_note();
  const Value op = arguments.keyword("op"_name);
  if (op.is(Kind::Str) && input.shape.constant() &&
      (!given(reduction.axes) || reduction.axes.is(Kind::Int)) && context.alive()) {
    Shape source = input.shape;
    const auto position =
        given(reduction.axes) ? locate(context, source, reduction.axes, {.scalar = true}) : std::nullopt;
    fields[TensorField::Contents] =
        reduce_contents(world, op.text(), input, position, shape, fields[TensorField::DType]);
  }
  return framework.make(fields);
}

Value with_size(const Context& context, const Arguments& arguments) {
  Shape shape = shape_of(context.world, arguments[0]);
  const auto position = locate(context, shape, arguments[1]);
  if (!position) return blurred(context.world, shape).value(context.world);
  shape[*position] = read_int(context, arguments[2], "a size");
  return shape.value(context.world);
}

Value with_axis(const Context& context, const Arguments& arguments) {
  Shape shape = shape_of(context.world, arguments[0]);
  const auto position = locate(context, shape, arguments[1], {.extra = 1});
  if (!position) return blurred(context.world, shape, 1).value(context.world);
  shape.insert(*position, read_int(context, arguments[2], "a size"));
  return shape.value(context.world);
}

Value without_axis(const Context& context, const Arguments& arguments) {
  Shape shape = shape_of(context.world, arguments[0]);
  const auto position = locate(context, shape, arguments[1]);
  if (!position) return blurred(context.world, shape, -1).value(context.world);
  shape.erase(*position);
  return shape.value(context.world);
}

Value padded(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  Shape shape = shape_of(world, arguments[0]);
  const Value pairs = sequence_of(world, arguments[1]);
  if (!pairs.present() || !pairs.sequence->exact()) return blurred(world, shape).value(world);
  const std::int64_t count = std::ssize(pairs.items());
  if (!require_rank(context, shape, count, kAnyRank, "an input with this much padding")) return Value::none();
  expose(world, shape, 0, count);
  const Shape before = shape;
  for (std::int64_t i = 0; i < count; ++i) {
    const Shape pair = read_ints_for(context, pairs.items()[i], 2, "the padding of an axis");
    Value& size = shape[i - count];
    size = add(world, size, add(world, pair[0], pair[1]));
    if (size.is(Kind::Int) && size.integer < 0) {
      return context.fail(kShapeMismatch, {before[i - count], pair[0], pair[1]}, "the padding ", pair,
                          " takes more than there is from axis ", i - count, " of ", before);
    }
  }
  return shape.value(world);
}

constexpr std::array kRules{
    Native{"permute", rule<permute>, 2},     Native{"swap_axes", rule<swap_axes>, 4},
    Native{"move_axes", rule<move_axes>, 4}, Native{"reduced", rule<reduced_rule>, 1},
    Native{"reduce", rule<reduce>, 2},       Native{"with_size", rule<with_size>, 3},
    Native{"with_axis", rule<with_axis>, 3}, Native{"without_axis", rule<without_axis>, 2},
    Native{"padded", rule<padded>, 2},
};

}  // namespace

NativeTable axis_rules() { return kRules; }

}  // namespace tensorls::rules
