#include <algorithm>
#include <array>

#include "analysis/rules/arguments.h"
#include "analysis/rules/contents.h"
#include "analysis/rules/slices.h"
#include "analysis/rules/strides.h"
#include "analysis/rules/tables.h"

// The sizes of the pieces are held in a Shape, whose gap stands for a run of pieces of its element's size.
namespace tensorls::rules {
namespace {

constexpr std::int64_t kMostPieces = 1024;

// An Unknown size is one that may differ from piece to piece.
Shape repeated(World& world, const Value& size, const Value& count) {
  if (!count.is(Kind::Int) || count.integer > kMostPieces) {
    return {Value::of(world.arena.make<Gap>(size, count))};
  }
  Shape sizes;
  for (std::int64_t i = 0; i < count.integer; ++i) sizes.push(size.is_int() ? size : fresh_size(world));
  return sizes;
}

bool divides(World& world, const Value& divisor, const Value& total) {
  const Value even = decide(world, demand_equal(world, modulo(world, total, divisor), number(0)));
  if (!world.inputs_invented || !even.is(Kind::Test)) return even.is_true();
  assume(world, even);
  return true;
}

Shape of_sizes(const Context& context, const Shape& shape, const Value& total, const Value& amount) {
  World& world = context.world;
  Shape sizes = read_ints(context, amount, "the size of a piece");
  if (!sizes.exact()) return repeated(world, unknown_field(world), fresh_size(world));
  Value sum = number(0);
  std::int64_t inferred = -1;
  for (std::int64_t i = 0; i < sizes.count(); ++i) {
    if (is_number(sizes[i], -1) && inferred < 0) {
      inferred = i;
    } else {
      sum = add(world, sum, sizes[i]);
    }
  }
  if (inferred >= 0) {
    sizes[inferred] = subtract(world, total, sum);
  } else {
    unify(context, sum, total, "the pieces ", sizes, " add up to ", sum, ", but that axis of ", shape,
          " has ", total);
  }
  for (const Value& size : sizes) {
    if (size.is(Kind::Int) && size.integer < 0) {
      context.fail(kShapeMismatch, {size}, "the pieces ", amount, " do not fit in ", total);
    }
  }
  return sizes;
}

Shape of_size(World& world, const Value& total, const Value& size) {
  if (is_number(total, 0)) return {total};
  if (divides(world, size, total)) return repeated(world, size, divide_exactly(world, total, size));
  if (!total.is(Kind::Int) || !size.is(Kind::Int))
    return repeated(world, unknown_field(world), fresh_size(world));
  Shape sizes = repeated(world, size, floor_divide(world, total, size));
  sizes.push(modulo(world, total, size));
  return sizes;
}

Shape of_chunks(World& world, const Value& total, const Value& count) {
  if (divides(world, count, total)) return repeated(world, divide_exactly(world, total, count), count);
  if (!count.is(Kind::Int)) return repeated(world, unknown_field(world), fresh_size(world));
  if (!total.is(Kind::Int)) return repeated(world, unknown_field(world), count);
  return of_size(world, total, add(world, floor_divide(world, total, count), number(1)));
}

Shape of_sections(World& world, const Value& total, const Value& count) {
  if (divides(world, count, total)) return repeated(world, divide_exactly(world, total, count), count);
  if (!total.is(Kind::Int) || !count.is(Kind::Int) || count.integer > kMostPieces) {
    return repeated(world, unknown_field(world), count);
  }
  const Value size = floor_divide(world, total, count);
  const Value longer = modulo(world, total, count);
  Shape sizes = repeated(world, add(world, size, number(1)), longer);
  sizes.append(repeated(world, size, subtract(world, count, longer)));
  return sizes;
}

Shape at_indices(const Context& context, const Value& total, const Value& amount) {
  World& world = context.world;
  Shape cuts = read_ints(context, amount, "an index");
  if (!cuts.exact()) return repeated(world, unknown_field(world), fresh_size(world));
  cuts.push(Value::none());
  Shape sizes;
  Value start = Value::none();
  for (const Value& stop : cuts) {
    sizes.push(slice_length(world, total, start, stop, number(1)));
    start = stop;
  }
  return sizes;
}

Shape piece_sizes(const Context& context, const Shape& shape, const Value& total, Name how,
                  const Value& amount) {
  World& world = context.world;
  if (how == "sizes"_name) return of_sizes(context, shape, total, amount);
  if (how == "indices"_name) return at_indices(context, total, amount);
  const Value each =
      read_int(context, amount, how == "size"_name ? "the size of a piece" : "the number of pieces");
  if (how == "size"_name && is_number(each, 0) && is_number(total, 0)) return {total};
  if (each.is(Kind::Int) && each.integer <= 0) {
    context.fail(kInvalidArgument, {each}, "the size and number of the pieces must be positive, not ", each);
    return {};
  }
  if (how == "size"_name) return of_size(world, total, each);
  if (how == "chunks"_name) return of_chunks(world, total, each);
  if (how == "sections"_name) return of_sections(world, total, each);
  context.require(demand_equal(world, modulo(world, total, each), number(0)), kShapeMismatch, {total, each},
                  "the size ", total, " in ", shape, " does not split into ", each, " equal pieces");
  return repeated(world, divide_exactly(world, total, each), each);
}

Value unknown_pieces(const Framework& framework, const Operand& input, const Shape& shape) {
  World& world = framework.context().world;
  return tuple(world, {gap(world, framework.make(framework.viewed(input, shape, unknown_field(world))))});
}

// Cuts the axis at `position` into pieces, which lose it if `drops`.
Value cut(const Framework& framework, const Operand& input, const Shape& shape, std::int64_t position,
          const Shape& sizes, bool drops) {
  World& world = framework.context().world;
  auto strides = strides_of(input);
  if (strides && drops) strides->erase(strides->begin() + position);
  const auto contents = sizes.constant() ? contents_of(world, input) : std::nullopt;
  std::int64_t offset = 0;
  std::vector<Value> pieces;
  for (const Value& item : sizes) {
    const Value& size = item.is(Kind::Gap) ? item.gap->element : item;
    Shape own = shape;
    own[position] = size.is_int() ? size : fresh_size(world);
    if (drops) own.erase(position);
    TensorType fields = framework.viewed(input, own, layout_from(world, own, strides));
    if (contents && offset + size.integer <= shape[position].integer) {
      fields[TensorField::Contents] =
          pack_contents(world, own, take_contents(*contents, shape, position, offset, size.integer));
      offset += size.integer;
    }
    const Value piece = framework.make(fields);
    pieces.push_back(item.is(Kind::Gap) ? gap(world, piece, item.gap->length) : piece);
  }
  spend(framework.context().run, pieces.size());
  return tuple(world, pieces);
}

Operand without_contents(World& world, Operand tensor) {
  auto* type = world.arena.make<TensorType>(*tensor.type);
  (*type)[TensorField::Contents] = Value::none();
  tensor.type = type;
  return tensor;
}

Value split(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  Operand input = framework.tensor(arguments[1]);
  Shape shape = input.shape;
  const auto position = locate(context, shape, arguments[2]);
  if (!position) return tuple(context.world, {gap(context.world, unknown_field(context.world))});
  const Shape sizes = piece_sizes(context, shape, shape[*position], arguments[3].name(), arguments[4]);
  if (!context.alive()) return Value::none();
  // Indices may go back, and then the pieces overlap.
  if (is_word(arguments[3], "indices"_name)) input = without_contents(context.world, input);
  return cut(framework, input, shape, *position, sizes, false);
}

Value unstack(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  const Operand input = framework.tensor(arguments[1]);
  Shape shape = input.shape;
  const auto position = locate(context, shape, or_else(arguments.get(2, "axis"_name), number(0)));
  if (!position) return unknown_pieces(framework, input, blurred(context.world, shape, -1));
  return cut(framework, input, shape, *position, repeated(context.world, number(1), shape[*position]), true);
}

constexpr std::array kRules{
    Native{"split", rule<split>, 5},
    Native{"unstack", rule<unstack>, 2},
};

}  // namespace

NativeTable split_rules() { return kRules; }

}  // namespace tensorls::rules
