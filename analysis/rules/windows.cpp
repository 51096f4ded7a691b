#include <array>

#include "analysis/rules/arguments.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"

// Convolution and pooling.
namespace tensorls::rules {
namespace {

enum class Padding : std::uint8_t { Explicit, Same, Valid, Unknown };

// Each Shape has an int for each spatial axis.
struct Window {
  std::int64_t spatial = 0;
  Shape kernel, stride, dilation, before, after, output_padding;
  Padding padding = Padding::Explicit;
  std::optional<bool> ceil_mode = false;
  bool channels_last = false;
  bool transposed = false;
  bool unbatched = false;
};

// Where the options stand among a rule's arguments.
struct Places {
  std::size_t stride, channels_last;
};

void read_padding(const Context& context, Window& window, const Value& padding) {
  const Value items = sequence_of(context.world, padding);
  const bool pairs = items.present() && std::ssize(items.items()) == window.spatial &&
                     sequence_of(context.world, items.items()[0]).present();
  if (pairs) {
    for (const Value& item : items.items()) {
      const Shape pair = read_ints_for(context, item, 2, "the padding of an axis");
      window.before.push(pair[0]);
      window.after.push(pair[1]);
    }
    return;
  }
  const bool named = padding.is(Kind::Str) || padding.is(Kind::AnyStr);
  window.before = window.after =
      read_ints_for(context, named ? number(0) : padding, window.spatial, "padding");
  if (!named) return;
  window.padding = Padding::Unknown;
  if (is_word(padding, "same"_name) || is_word(padding, "SAME"_name)) window.padding = Padding::Same;
  if (is_word(padding, "valid"_name) || is_word(padding, "VALID"_name)) window.padding = Padding::Valid;
}

Window read_window(const Context& context, const Arguments& arguments, std::int64_t spatial, Places places) {
  const auto ints = [&](std::size_t index, Name name, std::int64_t fallback) {
    const Value value = arguments.get(index, name);
    return read_ints_for(context, given(value) ? value : number(fallback), spatial, name.text());
  };
  Window window{.spatial = spatial};
  window.stride = ints(places.stride, "stride"_name, 1);
  read_padding(context, window, or_else(arguments.get(places.stride + 1, "padding"_name), number(0)));
  window.dilation = ints(places.stride + 2, "dilation"_name, 1);
  window.channels_last = is_set(arguments.get(places.channels_last, "channels_last"_name));
  window.transposed = is_set(arguments.get(places.channels_last + 1, "transposed"_name));
  if (window.transposed) window.output_padding = ints(places.channels_last + 2, "output_padding"_name, 0);
  window.unbatched = is_set(arguments.get(places.channels_last + 3, "unbatched"_name));
  return window;
}

// The distance from the first element under the window to the last.
Value reach_of(World& world, const Window& window, std::int64_t axis) {
  return multiply(world, window.dilation[axis], subtract(world, window.kernel[axis], number(1)));
}

Value spread_size(World& world, const Window& window, std::int64_t axis, const Value& size) {
  const Value& stride = window.stride[axis];
  if (window.padding == Padding::Same) return multiply(world, size, stride);
  const Value covered = add(world, reach_of(world, window, axis), number(1));
  const Value last = window.padding == Padding::Valid ? maximum(world, covered, stride) : covered;
  const Value full = add(world, multiply(world, subtract(world, size, number(1)), stride), last);
  return add(world, subtract(world, full, add(world, window.before[axis], window.after[axis])),
             window.output_padding[axis]);
}

Value slid_size(World& world, const Window& window, std::int64_t axis, const Value& size) {
  const Value& stride = window.stride[axis];
  const Value stride_less_one = subtract(world, stride, number(1));
  if (window.padding == Padding::Same) return floor_divide(world, add(world, size, stride_less_one), stride);
  const Value reach = reach_of(world, window, axis);
  const Value growth = subtract(world, add(world, window.before[axis], window.after[axis]), reach);
  if (is_number(stride, 1)) return add(world, size, growth);
  const Value room = add(world, size, add(world, growth, stride_less_one));
  if (window.ceil_mode == false) return floor_divide(world, room, stride);
  // A window that is cut short counts, unless it would start in the padding.
  const Value rounded_up = floor_divide(world, add(world, room, stride_less_one), stride);
  if (certainly(world, subtract(world, reach, window.after[axis]), Operator::GreaterEqual, stride_less_one)) {
    return rounded_up;
  }
  const Value starts =
      floor_divide(world, add(world, add(world, size, window.before[axis]), stride_less_one), stride);
  return minimum(world, rounded_up, starts);
}

void require_positive(const Context& context, const Shape& values, std::string_view name) {
  for (const Value& value : values) {
    if (value.is(Kind::Int) && value.integer < 1) {
      context.fail(kInvalidArgument, {value}, name, " must be at least 1, but it is ", values);
    }
  }
}

void name_by_convention(World& world, const Shape& shape, const Window& window) {
  static const std::array<Name, 3> kVolume{"D"_name, "H"_name, "W"_name};
  const auto name = [&](const Value& size, Name word) {
    if (size.is(Kind::Symbolic)) name_size(world, size, word, NameStrength::Convention);
  };
  if (shape.has_rank(window.spatial + 2)) name(shape[0], "N"_name);
  name(shape[window.channels_last ? -1 : -window.spatial - 1], "C"_name);
  for (std::int64_t from_end = 1; from_end <= window.spatial && window.spatial <= 3; ++from_end) {
    name(shape[-from_end - (window.channels_last ? 1 : 0)],
         window.spatial == 1 ? "L"_name : kVolume[3 - from_end]);
  }
}

// Checks the rank and writes out the channel and spatial axes.
bool prepare(const Context& context, Shape& shape, const Window& window) {
  const bool batched = !window.unbatched || (context.world.inputs_invented && !shape.exact());
  if (!require_rank(context, shape, window.spatial + (batched ? 2 : 1), window.spatial + 2)) return false;
  expose(context.world, shape, 0, window.spatial + 1);
  if (!shape.constant()) name_by_convention(context.world, shape, window);
  require_positive(context, window.kernel, "the kernel size");
  require_positive(context, window.stride, "stride");
  require_positive(context, window.dilation, "dilation");
  return context.alive();
}

std::int64_t channel_axis(const Window& window) { return window.channels_last ? -1 : -window.spatial - 1; }

Shape slide_over(const Context& context, const Shape& shape, const Window& window) {
  World& world = context.world;
  Shape result = shape;
  for (std::int64_t axis = 0; axis < window.spatial; ++axis) {
    const std::int64_t position = axis - window.spatial - (window.channels_last ? 1 : 0);
    const Value& size = shape[position];
    Value& output = result[position];
    if (window.padding == Padding::Unknown || !window.ceil_mode) {
      output = fresh_size(world);
    } else {
      output =
          window.transposed ? spread_size(world, window, axis, size) : slid_size(world, window, axis, size);
    }
    if (output.is(Kind::Int) && output.integer < 1) {
      context.fail(kShapeMismatch, {size, window.kernel[axis], output}, "the input ", shape,
                   " is too small for a window of ", window.kernel, ": axis ", position,
                   " would shrink from ", size, " to ", output.integer);
    }
  }
  return result;
}

bool is_spatial_count(const Value& value) {
  return value.is(Kind::Int) && value.integer >= 1 && value.integer <= kHighestRank;
}

Value slide(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  Shape shape = shape_of(world, arguments[0]);
  if (!is_spatial_count(arguments[1])) return blurred(world, shape).value(world);
  Window window = read_window(context, arguments, arguments[1].integer, {.stride = 3, .channels_last = 8});
  window.kernel = read_ints_for(context, or_else(arguments.get(2, "kernel"_name), number(1)), window.spatial,
                                "the kernel size");
  window.ceil_mode = flag(arguments.get(7, "ceil_mode"_name));
  if (!prepare(context, shape, window)) return Value::none();
  Shape result = slide_over(context, shape, window);
  const Value channels = arguments.get(6, "channels"_name);
  if (given(channels)) result[channel_axis(window)] = read_int(context, channels, "the number of channels");
  return result.value(world);
}

// Checks the input's channels against the weight, and gives the output's.
Value output_channels(const Context& context, const Shape& shape, const Window& window, const Shape& weight,
                      const Value& groups, bool kernel_first) {
  World& world = context.world;
  const Value& whole = weight[kernel_first ? -1 : 0];
  const Value grouped = multiply(world, weight[kernel_first ? -2 : 1], groups);
  require_positive(context, {groups}, "groups");
  if (whole.is(Kind::Int) && groups.is(Kind::Int) && groups.integer > 0 &&
      whole.integer % groups.integer != 0) {
    context.fail(kShapeMismatch, {whole, groups}, "the weight ", weight, " does not divide into ", groups,
                 " groups");
  }
  const Value& expected = window.transposed ? whole : grouped;
  const Value& channels = shape[channel_axis(window)];
  const bool misplaced =
      !window.channels_last && expected.is(Kind::Int) && is_number(shape[-1], expected.integer);
  unify(context, channels, expected, "expected ", expected, " input channels, but axis ",
        shape.exact() ? shape.count() + channel_axis(window) : channel_axis(window), " of ", shape, " has ",
        channels, misplaced ? "; the channels seem to be last, and must come before the spatial axes" : "");
  return window.transposed ? grouped : whole;
}

Value convolve(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Framework framework(context, arguments[0]);
  std::vector<Operand> operands;
  operands.reserve(3);
  for (const Value& value : arguments.positional.subspan(1, 3)) {
    if (operands.size() < 2 || given(value)) operands.push_back(framework.tensor(value));
  }
  Shape shape = operands[0].shape;
  if (!is_spatial_count(arguments[4])) {
    return framework.make(
        framework.computed(blurred(world, shape), product_dtype(framework, operands), operands));
  }
  Window window = read_window(context, arguments, arguments[4].integer, {.stride = 5, .channels_last = 9});
  Shape weight = operands[1].shape;
  if (!require_rank(context, weight, window.spatial + 2, window.spatial + 2, "the weight"))
    return Value::none();
  const bool kernel_first = is_set(arguments.get(13, "kernel_first"_name));
  window.kernel = kernel_first ? weight.part(0, window.spatial) : weight.part(2, weight.count());
  if (!prepare(context, shape, window)) return Value::none();
  const Value groups = read_int(context, or_else(arguments.get(8, "groups"_name), number(1)), "groups");
  const Value channels = output_channels(context, shape, window, weight, groups, kernel_first);
  shape = slide_over(context, shape, window);
  shape[channel_axis(window)] = channels;
  if (operands.size() == 3) {
    Shape bias = operands[2].shape;
    if (!require_rank(context, bias, 1, 1, "the bias")) return Value::none();
    unify(context, bias[0], channels, "the bias ", bias, " must have one value for each of the ", channels,
          " output channels");
  }
  TensorType fields = framework.computed(shape, product_dtype(framework, operands), operands);
  fields[TensorField::Contiguous] = layout_following(world, operands);
  return framework.make(fields);
}

constexpr std::array kRules{
    Native{"slide", rule<slide>, 2},
    Native{"convolve", rule<convolve>, 5},
};

}  // namespace

NativeTable window_rules() { return kRules; }

}  // namespace tensorls::rules
