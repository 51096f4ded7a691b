#include <algorithm>
#include <array>

#include "analysis/rules/arguments.h"
#include "analysis/rules/broadcast.h"
#include "analysis/rules/contents.h"
#include "analysis/rules/strides.h"
#include "analysis/rules/tables.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

using Field = TensorField;

// Removes the sizes that both have, so that what is left keeps its label and is simple to compare.
void cancel(Shape& left, Shape& right) {
  for (std::int64_t i = left.count() - 1; i >= 0; --i) {
    if (is_number(left[i], 0)) continue;
    for (std::int64_t j = right.count() - 1; j >= 0; --j) {
      if (left[i].is(Kind::Gap) ? same_gap(left[i], right[j]) : identical(left[i], right[j])) {
        left.erase(i);
        right.erase(j);
        break;
      }
    }
  }
}

Value elements_in(World& world, const Shape& shape) {
  return shape.has_rank(1) ? shape[0] : product(world, shape.items());
}

std::optional<std::int64_t> inferred_position(const Context& context, const Shape& sizes) {
  std::optional<std::int64_t> found;
  for (std::int64_t position = 0; position < sizes.count(); ++position) {
    const Value& size = sizes[position];
    if (!size.is(Kind::Int) || size.integer >= 0) continue;
    if (size.integer < -1)
      context.fail(kInvalidArgument, {size}, "a size cannot be ", size, ", as it is in ", sizes);
    if (found) context.fail(kInvalidArgument, {size}, "only one size can be -1 in ", sizes);
    found = position;
  }
  return found;
}

// The sizes with -1 worked out, given that they hold as many elements as `from`.
Shape fit_sizes(const Context& context, const Shape& from, const Shape& sizes) {
  World& world = context.world;
  const auto inferred = inferred_position(context, sizes);
  Shape have = from;
  Shape want = sizes;
  if (inferred) want.erase(*inferred);
  const bool empty =
      std::any_of(from.begin(), from.end(), [](const Value& size) { return is_number(size, 0); });
  if (!empty) cancel(have, want);
  const Value total = elements_in(world, have);
  const Value known = elements_in(world, want);
  const auto check = [&](const Value& test, std::string_view relation) {
    if (test.is_true() || (!test.is_false() && !(have.exact() && want.exact()))) return;
    const auto message = [&] {
      Shape fixed = sizes;
      if (inferred) fixed.erase(*inferred);
      return context.say("the shape ", from, " cannot become ", sizes, ": it has ", elements_in(world, from),
                         " elements, which is not ", relation, elements_in(world, fixed));
    };
    std::vector<Value> evidence(have.begin(), have.end());
    evidence.insert(evidence.end(), want.begin(), want.end());
    require(context.run, test, kShapeMismatch, message, evidence);
  };
  Shape result = sizes;
  if (!inferred) {
    check(demand_equal(world, total, known), "");
  } else if (is_number(known, 0)) {
    context.fail(kShapeMismatch, {known}, "the size -1 in ", sizes,
                 " could be anything, since another size is 0");
  } else {
    if (!is_number(known, 1))
      check(demand_equal(world, modulo(world, total, known), number(0)), "a multiple of ");
    result[*inferred] = is_number(known, 1) ? total : divide_exactly(world, total, known);
  }
  return result.constant() ? result : shape_of(world, result.value(world));
}

Value reshaped(const Framework& framework, const Operand& input, const Shape& shape, bool must_view = false) {
  const Context& context = framework.context();
  World& world = context.world;
  Value layout = input[Field::Contiguous];
  if (!layout.is_true() && context.alive()) {
    const auto strides = shape.constant() ? strides_of(input) : std::nullopt;
    const auto viewed = strides ? restride(input.shape, *strides, shape) : std::nullopt;
    layout = strides && !viewed ? Value::boolean(true) : layout_from(world, shape, viewed);
    if (strides && !viewed && must_view) {
      return context.fail("non-contiguous-view", {input.shape.value(world)}, "the tensor ", input.shape,
                          " was transposed, sliced or expanded, so its memory cannot be viewed as ", shape,
                          "; use .reshape(), or call .contiguous() first");
    }
  }
  TensorType fields = framework.viewed(input, shape, layout);
  if (const auto contents = contents_of(world, input))
    fields[Field::Contents] = pack_contents(world, shape, *contents);
  return framework.make(fields);
}

Value reshape(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Shape shape = fit_sizes(context, input.shape, read_ints(context, arguments[2], "a size"));
  return reshaped(framework, input, shape, is_set(arguments.get(3, "view"_name)));
}

// Writes out a gap so that both ends of the run have a position. The end may be the gap itself.
std::optional<std::pair<std::int64_t, std::int64_t>> locate_run(const Context& context, Shape& shape,
                                                                const Value& start, const Value& end) {
  if (!start.is(Kind::Int) || !end.is(Kind::Int)) return std::nullopt;
  if (!shape.exact() && start.integer >= 0 && end.integer < 0) {
    if (start.integer > kHighestRank || end.integer < -kHighestRank) return std::nullopt;
    expose(context.world, shape, start.integer, -end.integer - 1);
    return std::pair{start.integer, shape.count() + end.integer};
  }
  if (!shape.exact() && start.integer < 0 && end.integer >= 0) return std::nullopt;
  if (!locate(context, shape, start) || !locate(context, shape, end)) return std::nullopt;
  const auto position = [&](const Value& axis) {
    return axis.integer + (axis.integer < 0 ? shape.count() : 0);
  };
  return std::pair{position(start), position(end)};
}

Value flatten(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  Shape shape = input.shape.has_rank(0) ? Shape{number(1)} : input.shape;
  const Value start = read_int(context, or_else(arguments.get(2, "start"_name), number(0)), "an axis");
  const Value end = read_int(context, or_else(arguments.get(3, "end"_name), number(-1)), "an axis");
  const auto run = locate_run(context, shape, start, end);
  if (!run) return reshaped(framework, input, unknown_shape(world));
  const auto [first, last] = *run;
  if (first > last)
    return context.fail(kInvalidAxis, {start, end}, "the start axis ", start, " comes after the end axis ",
                        end, " in ", shape);
  Shape result = shape.part(0, first);
  result.push(elements_in(world, shape.part(first, last + 1)));
  result.append(shape.part(last + 1, shape.count()));
  return reshaped(framework, input, result);
}

Value unflatten(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  Shape shape = input.shape;
  const auto position = locate(context, shape, arguments[2]);
  const Shape sizes = read_ints(context, arguments[3], "a size");
  if (sizes.has_rank(0)) return context.fail(kInvalidArgument, {}, "the sizes must not be empty");
  if (!position || (!sizes.exact() && !shape.exact()))
    return reshaped(framework, input, unknown_shape(context.world));
  Shape result = shape.part(0, *position);
  result.append(fit_sizes(context, {shape[*position]}, sizes));
  result.append(shape.part(*position + 1, shape.count()));
  return reshaped(framework, input, result);
}

// Drops those of the positions whose size is 1. A size that may be 1 leaves the rank open.
Shape squeezed(const Context& context, const Shape& shape, const std::vector<std::int64_t>& positions,
               bool strict, bool named) {
  World& world = context.world;
  Shape result = shape.part(0, 0);
  for (std::int64_t position = 0; position < shape.count(); ++position) {
    const Value& size = shape[position];
    if (std::find(positions.begin(), positions.end(), position) == positions.end()) {
      result.push(size);
    } else if (size.is(Kind::Gap)) {
      result.append(unknown_shape(world, size.gap->element));
    } else if (strict) {
      unify(context, size, number(1), "axis ", position, " of ", shape,
            " cannot be squeezed: its size is not 1");
    } else if (!is_number(size, 1)) {
      // An invented input is ordinary, unless the code squeezes that very axis.
      const bool stays =
          certainly(world, size, Operator::NotEqual, number(1)) || (world.inputs_invented && !named);
      result.push(stays ? size : unknown_shape(world)[0]);
    }
  }
  return shape_of(world, result.value(world));
}

Value squeeze(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Value axes = arguments.get(2, "axes"_name);
  Shape shape = input.shape;
  std::optional<std::vector<std::int64_t>> positions;
  if (given(axes)) {
    positions = locate_all(context, shape, read_ints(context, axes, "an axis"),
                           {.scalar = framework.has("scalar_axis"_name)});
  } else {
    positions.emplace();
    for (std::int64_t position = 0; position < shape.count(); ++position) positions->push_back(position);
  }
  if (!positions) return reshaped(framework, input, unknown_shape(context.world));
  const bool strict = given(axes) && is_set(arguments.get(3, "strict"_name));
  return reshaped(framework, input, squeezed(context, shape, *positions, strict, given(axes)));
}

Value unsqueeze(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Shape axes = read_ints(context, arguments[2], "an axis");
  Shape shape = input.shape;
  auto positions = locate_all(context, shape, axes, {.extra = axes.count()});
  if (!positions) {
    return reshaped(
        framework, input,
        axes.exact() ? blurred(context.world, shape, axes.count()) : unknown_shape(context.world));
  }
  std::sort(positions->begin(), positions->end());
  for (const std::int64_t position : *positions) shape.insert(position, number(1));
  return reshaped(framework, input, shape);
}

std::optional<Strides> expanded_strides(const Operand& input, const Shape& shape) {
  const auto strides = strides_of(input);
  if (!strides || !shape.constant()) return std::nullopt;
  Strides result(shape.count(), 0);
  for (std::int64_t axis = -1; axis >= -input.shape.count(); --axis) {
    if (input.shape[axis].integer == shape[axis].integer)
      result[shape.count() + axis] = (*strides)[input.shape.count() + axis];
  }
  return result;
}

Value expand(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  Shape shape = read_ints(context, arguments[2], "a size");
  bool aligned = true;
  for (std::int64_t axis = -1; axis >= -shape.count(); --axis) {
    const bool exists = -axis <= input.shape.count();
    aligned = aligned && !shape[axis].is(Kind::Gap) && !(exists && input.shape[axis].is(Kind::Gap));
    if (!shape[axis].is(Kind::Int) || shape[axis].integer >= 0) continue;
    if (shape[axis].integer < -1 || (aligned && !exists)) {
      return context.fail(kInvalidArgument, {shape[axis]}, "the size ", shape[axis], " in ", shape,
                          " keeps no axis of ", input.shape);
    }
    shape[axis] = aligned ? input.shape[axis] : fresh_size(world);
  }
  require_stretches_to(context, input.shape, shape);
  if (!context.alive()) return Value::none();
  if (!shape.constant()) shape = shape_of(world, shape.value(world));
  TensorType fields =
      framework.viewed(input, shape, layout_from(world, shape, expanded_strides(input, shape)));
  forget_note(fields);
  return framework.make(fields);
}

Value tile(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  const Shape repeats = read_ints(context, arguments[2], "a count of repeats");
  Shape shape = repeats.exact() ? input.shape : unknown_shape(world);
  if (repeats.exact()) {
    expose(world, shape, 0, repeats.count());
    while (shape.count() < repeats.count()) shape.insert(0, number(1));
    for (std::int64_t axis = -1; axis >= -repeats.count(); --axis) {
      if (repeats[axis].is(Kind::Int) && repeats[axis].integer < 0) {
        return context.fail(kInvalidArgument, {repeats[axis]},
                            "a count of repeats cannot be negative: ", repeats);
      }
      shape[axis] = multiply(world, shape[axis], repeats[axis]);
    }
  }
  TensorType fields = framework.computed(shape, input.dtype(), {&input, 1});
  fields[Field::Contiguous] = layout_following(world, {&input, 1});
  fields[Field::Note] = framework.viewed(input, shape, {})[Field::Note];
  forget_note(fields);
  return framework.make(fields);
}

constexpr std::array kRules{
    Native{"reshape", rule<reshape>, 3},     Native{"flatten", rule<flatten>, 2},
    Native{"unflatten", rule<unflatten>, 4}, Native{"squeeze", rule<squeeze>, 2},
    Native{"unsqueeze", rule<unsqueeze>, 3}, Native{"expand", rule<expand>, 3},
    Native{"tile", rule<tile>, 3},
};

}  // namespace

NativeTable reshape_rules() { return kRules; }

}  // namespace tensorls::rules
