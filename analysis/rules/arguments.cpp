#include "analysis/rules/arguments.h"

#include <algorithm>
#include <array>

#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

// Tuples can be added and repeated too, but not subtracted, divided or added to a number.
bool suits_sequences(const Polynomial& expression) {
  return std::ranges::all_of(expression.terms, [](const Term& term) {
    return term.coefficient > 0 && !term.factors.empty() &&
           std::ranges::all_of(term.factors, [](const Factor& factor) { return factor.symbol != nullptr; });
  });
}

// Whether a lone Unknown is better taken for one int than for a sequence of them.
bool seems_one_int(const World& world, const Value& value) {
  if (const Polynomial* number = value.opaque->numerator)
    return world.inputs_invented || !suits_sequences(*number);
  if (!world.inputs_invented || !value.has_origin()) return false;
  const std::string_view label = value.origin()->label.text();
  const bool plural = label.ends_with("sizes") || label.ends_with("dims") || label.ends_with("axes");
  return !label.empty() && !plural && label != "size" && label.find("shape") == std::string_view::npos;
}

Value items_of_tensor(World& world, const Value& value, const TensorType& type) {
  Shape shape = shape_of(world, value);
  if (shape.has_rank(0)) return {};
  const Value contents = resolve(world, type[TensorField::Contents]);
  if (contents.is(Kind::Tuple) && shape.has_rank(1)) return contents;
  const bool short_vector = shape.has_rank(1) && shape[0].is(Kind::Int) && shape[0].integer <= kHighestRank;
  return (short_vector ? fresh_shape(world, shape[0].integer) : unknown_shape(world)).value(world);
}

bool may_have_index(const Context& context, const Value& value) {
  if (!has_layout(value, Layout::Instance)) return false;
  return !context.world.heap.get(value.object, "__dtype__"_name).present();
}

bool check_axis(const Context& context, const Shape& shape, const Value& axis, AxisOptions options) {
  const std::int64_t rank = std::max<std::int64_t>(shape.count() + options.extra, options.scalar ? 1 : 0);
  if (axis.integer >= -rank && axis.integer < rank) return true;
  const std::string range = rank == 0 ? "it has no axes" : context.say("use ", -rank, " to ", rank - 1);
  context.fail(kInvalidAxis, {axis, shape.rank_evidence()}, "axis ", axis.integer, " is out of range for ",
               shape, "; ", range);
  return false;
}

// False if the axes might name one axis from both ends.
bool expose_axes(World& world, Shape& shape, const Shape& axes, std::int64_t extra) {
  std::int64_t front = 0;
  std::int64_t back = 0;
  std::int64_t from_front = 0;
  for (const Value& axis : axes) {
    if (axis.integer > kHighestRank || axis.integer < -kHighestRank) return false;
    from_front += axis.integer >= 0 ? 1 : 0;
    front = std::max(front, axis.integer + 1);
    back = std::max(back, -axis.integer);
  }
  if (extra > 0) {
    front -= from_front;
    back -= axes.count() - from_front;
  }
  const bool written = front <= shape.gap_position() && back < shape.count() - shape.gap_position();
  if (!written && from_front != 0 && from_front != axes.count()) return false;
  expose(world, shape, front, back);
  return true;
}

Value as_shape(const Context& context, const Arguments& arguments) {
  const Value minimum = or_else(arguments.get(1, "minimum"_name), number(0));
  const Shape shape = read_ints(context, arguments[0], "a size", is_set(arguments.get(2, "open"_name)));
  for (const Value& size : shape) {
    if (minimum.is(Kind::Int) && size.is(Kind::Int) && size.integer < minimum.integer) {
      return context.fail(kInvalidArgument, {size}, "a size cannot be ", size, ", as it is in ", shape);
    }
  }
  return shape.value(context.world);
}

std::string_view name_from(const Value& name, std::string_view fallback) {
  return name.is(Kind::Str) ? name.text() : fallback;
}

Value as_int(const Context& context, const Arguments& arguments) {
  return read_int(context, arguments[0], name_from(arguments.get(1, "name"_name), "a size"));
}

Value ints(const Context& context, const Arguments& arguments) {
  const std::string_view name = name_from(arguments.get(2, "name"_name), "the argument");
  const bool counted = arguments[1].is(Kind::Int) && arguments[1].integer <= kHighestRank;
  if (!counted) return unknown_shape(context.world).value(context.world);
  return read_ints_for(context, arguments[0], arguments[1].integer, name).value(context.world);
}

Value normal_axis(const Shape& shape, const Value& axis, std::int64_t extra) {
  if (!shape.exact() || !axis.is(Kind::Int) || axis.integer >= 0) return axis;
  return number(std::max<std::int64_t>(axis.integer + shape.count() + extra, 0)).weakened(axis.provenance());
}

Value axis(const Context& context, const Arguments& arguments) {
  const Shape shape = shape_of(context.world, arguments[0]);
  const Value wanted = read_int(context, arguments[1], "an axis");
  const Value extra = arguments.get(2, "extra"_name);
  const AxisOptions options{extra.is(Kind::Int) ? extra.integer : 0, is_set(arguments.get(3, "scalar"_name))};
  if (shape.exact() && wanted.is(Kind::Int)) check_axis(context, shape, wanted, options);
  return normal_axis(shape, wanted, options.extra);
}

Value axes(const Context& context, const Arguments& arguments) {
  Shape shape = shape_of(context.world, arguments[0]);
  Shape result;
  if (arguments[1].is(Kind::None)) {
    if (!shape.exact()) return unknown_shape(context.world).value(context.world);
    for (std::int64_t each = 0; each < shape.count(); ++each) result.push(number(each));
    return result.value(context.world);
  }
  const Shape wanted = read_ints(context, arguments[1], "an axis");
  locate_all(context, shape, wanted, {.scalar = is_set(arguments.get(2, "scalar"_name))});
  for (const Value& each : wanted) result.push(normal_axis(shape, each, 0));
  return result.value(context.world);
}

Value require_rank_rule(const Context& context, const Arguments& arguments) {
  Shape shape = shape_of(context.world, arguments[0]);
  const Value lowest = arguments[1];
  const Value highest = or_else(arguments.get(2, "highest"_name), lowest);
  if (lowest.is(Kind::Int) && lowest.integer <= kHighestRank) {
    require_rank(context, shape, lowest.integer, highest.is(Kind::Int) ? highest.integer : kAnyRank,
                 name_from(arguments.get(3, "name"_name), "the input"));
  }
  return shape.value(context.world);
}

Value same_size(const Context& context, const Arguments& arguments) {
  const std::array sizes{read_int(context, arguments[0], "a size"),
                         read_int(context, arguments[1], "a size")};
  const auto message = [&] {
    const Values values = arguments.size() > 3 ? arguments.positional.subspan(3) : Values(sizes);
    const Value pattern = arguments.get(2, "message"_name);
    return fill_message(context, name_from(pattern, "the sizes {} and {} must be equal"), values);
  };
  require(context.run, demand_equal(context.world, sizes[0], sizes[1]), kShapeMismatch, message, sizes);
  return better_size(context.world, sizes[0], sizes[1]);
}

Value same_shape(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  return unify_shapes(context, shape_of(world, arguments[0]), shape_of(world, arguments[1])).value(world);
}

constexpr std::array kRules{
    Native{"as_shape", rule<as_shape>, 1},   Native{"as_int", rule<as_int>, 1},
    Native{"ints", rule<ints>, 2},           Native{"axis", rule<axis>, 2},
    Native{"axes", rule<axes>, 2},           Native{"require_rank", rule<require_rank_rule>, 2},
    Native{"same_size", rule<same_size>, 2}, Native{"same_shape", rule<same_shape>, 2},
};

}  // namespace

Value read_int(const Context& context, const Value& value, std::string_view name) {
  if (value.is(Kind::Int)) return value;
  World& world = context.world;
  const Value known = unboxed(world, resolve(world, value));
  const Value size = as_size(world, known);
  if (size.present()) return resolve(world, size);
  const TensorType* type = tensor_of(world, known);
  // An object may have `__index__`, and a union is a fault only if every alternative is.
  const bool may_be_int = type != nullptr ? kind_of((*type)[TensorField::DType]) != DtypeKind::Float
                                          : known.is(Kind::Choice) || may_have_index(context, known);
  if (!may_be_int) {
    const bool is_float = known.is(Kind::Float) || known.is(Kind::AnyFloat);
    context.fail(kInvalidArgument, {known}, name, " must be an int, but it is ", is_float ? "the float " : "",
                 known, is_float ? "; `/` gives a float, `//` an int" : "");
  }
  return fresh_int(world);
}

Value items_of(const Context& context, const Value& value) {
  World& world = context.world;
  if (value.is(Kind::Tuple)) return value;
  if (value.is(Kind::Range)) return iterate(context.run, value);
  if (const TensorType* type = tensor_of(world, value)) return items_of_tensor(world, value, *type);
  if (has_layout(value, Layout::Instance)) {
    const bool iterable = class_member(context.run, value.object->type, "__iter__"_name).present();
    return iterable ? iterate(context.run, value) : Value{};
  }
  return sequence_of(world, value);
}

Shape read_ints(const Context& context, const Value& value, std::string_view name, bool open) {
  World& world = context.world;
  Value known = resolve(world, value);
  if (known.is(Kind::Choice)) known = collapse(world, known);
  if (known.is(Kind::Choice)) return unknown_shape(world);
  if (known.is(Kind::Unknown) && !seems_one_int(world, known)) return unknown_shape(world, known);
  const Value items = items_of(context, known);
  if (!items.is(Kind::Tuple)) return {read_int(context, known, name)};
  if (items.items().size() == 1 && items.sequence->exact()) {
    const Value& only = items.items()[0];
    const bool wraps = known.is(Kind::Tuple) && known.tuple_class() == nullptr && !only.is(Kind::None);
    if (wraps) return read_ints(context, only, name, open);
  }
  Shape sizes;
  sizes.provenance = items.provenance();
  for (const Value& item : items.items()) {
    if (item.is(Kind::Gap)) {
      sizes.push(item.gap->element.is(Kind::Unknown) ? item : unknown_shape(world)[0]);
    } else {
      sizes.push(open && item.is(Kind::None) ? fresh_size(world) : read_int(context, item, name));
    }
  }
  return sizes;
}

Shape read_ints_for(const Context& context, const Value& value, std::int64_t count, std::string_view name) {
  World& world = context.world;
  // An Unknown may be a pair of different ints, unless the inputs are ours to choose.
  const bool one_int = value.is(Kind::Unknown) && world.inputs_invented;
  Shape sizes = one_int ? Shape{as_size(world, value)} : read_ints(context, value, name);
  if (!sizes.exact()) return fresh_shape(world, count);
  if (sizes.count() == count) return sizes;
  if (sizes.count() != 1) {
    context.fail(kInvalidArgument, {sizes.rank_evidence()}, name, " must be one int or ", count,
                 ", but it is ", value);
    return fresh_shape(world, count);
  }
  Shape repeated;
  for (std::int64_t i = 0; i < count; ++i) repeated.push(sizes[0]);
  return repeated;
}

std::optional<std::vector<std::int64_t>> locate_all(const Context& context, Shape& shape, const Shape& axes,
                                                    AxisOptions options) {
  if (!axes.constant()) return std::nullopt;
  const bool exact = shape.exact();
  if (!exact && !expose_axes(context.world, shape, axes, options.extra)) return std::nullopt;
  const std::int64_t count = shape.count() + options.extra;
  std::vector<std::int64_t> positions;
  for (const Value& axis : axes) {
    if (exact && !check_axis(context, shape, axis, options)) return std::nullopt;
    const std::int64_t position = std::max<std::int64_t>(axis.integer + (axis.integer < 0 ? count : 0), 0);
    if (std::find(positions.begin(), positions.end(), position) != positions.end()) {
      context.fail(kInvalidAxis, {axis, shape.rank_evidence()}, "axis ", position, " is named twice in ",
                   axes);
      return std::nullopt;
    }
    positions.push_back(position);
  }
  if (count == 0) positions.clear();
  return positions;
}

std::optional<std::int64_t> locate(const Context& context, Shape& shape, const Value& axis,
                                   AxisOptions options) {
  const auto positions = locate_all(context, shape, {read_int(context, axis, "an axis")}, options);
  if (!positions || positions->empty()) return std::nullopt;
  return positions->front();
}

NativeTable argument_rules() { return kRules; }

}  // namespace tensorls::rules
