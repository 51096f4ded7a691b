#include "analysis/rules/broadcast.h"

#include <algorithm>
#include <array>

#include "analysis/builtins/support.h"
#include "analysis/rules/tables.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

bool never_one(World& world, const Value& size) {
  return size.is(Kind::Int) ? size.integer != 1 : certainly(world, size, Operator::NotEqual, number(1));
}

// What lies before the axes that could be paired, once `open` has reached its gap. The other's sizes meet
// axes that are not known and may be missing.
Shape broadcast_with_gap(World& world, const Shape& open, const Shape& other) {
  Shape result = unknown_shape(world, open[-1].gap->element);
  const std::int64_t from = other.gap_position() + 1;
  for (std::int64_t position = from; position < other.count(); ++position) {
    const Value& size = other[position];
    const bool decides = never_one(world, size) || (world.inputs_invented && size.is(Kind::Symbolic));
    result.push(decides ? size : fresh_size(world));
  }
  return result;
}

Value broadcast_rule(const Context& context, const Arguments& arguments) {
  Shape result;
  for (const Value& value : arguments.positional) {
    if (!value.is(Kind::None)) result = broadcast(context, result, shape_of(context.world, value));
  }
  return result.value(context.world);
}

Value broadcast_to(const Context& context, const Arguments& arguments) {
  const Shape target = shape_of(context.world, arguments[1]);
  if (given(arguments[0])) require_stretches_to(context, shape_of(context.world, arguments[0]), target);
  return target.value(context.world);
}

constexpr std::array kRules{
    Native{"broadcast", rule<broadcast_rule>},
    Native{"broadcast_to", rule<broadcast_to>, 2},
};

}  // namespace

Value broadcast_sizes(World& world, const Value& left, const Value& right) {
  if (is_number(right, 1)) return left;
  if (is_number(left, 1)) return right;
  if (left.is(Kind::Int) && right.is(Kind::Int)) {
    return left.integer == right.integer ? better_size(world, left, right) : Value{};
  }
  const Value equal = decide(world, sizes_equal(world, left, right));
  if (equal.is_true()) return better_size(world, left, right);
  if (world.inputs_invented && !equal.is_false()) {
    assume(world, equal);
    return better_size(world, left, right);
  }
  const bool left_decides = never_one(world, left);
  const bool right_decides = never_one(world, right);
  if (left_decides && right_decides) return equal.is_false() ? Value{} : better_size(world, left, right);
  if (left_decides || right_decides) return left_decides ? left : right;
  const auto [low, high] = std::minmax({identity_hash(left), identity_hash(right)});
  return builtins::size_with_id(world, mix(low, high));
}

Shape broadcast(const Context& context, const Shape& left, const Shape& right, std::string_view what) {
  World& world = context.world;
  const bool left_is_longer = left.count() >= right.count();
  Shape result = left_is_longer ? left : right;
  result.provenance = std::max(left.provenance, right.provenance);
  for (std::int64_t axis = -1; axis >= -std::min(left.count(), right.count()); --axis) {
    if (same_gap(left[axis], right[axis])) continue;
    if (left[axis].is(Kind::Gap) || right[axis].is(Kind::Gap)) {
      const Shape left_rest = left.part(0, left.count() + axis + 1);
      const Shape right_rest = right.part(0, right.count() + axis + 1);
      Shape open = left[axis].is(Kind::Gap) ? broadcast_with_gap(world, left_rest, right_rest)
                                            : broadcast_with_gap(world, right_rest, left_rest);
      open.append(result.part(result.count() + axis + 1, result.count()));
      return open;
    }
    const Value size = broadcast_sizes(world, left[axis], right[axis]);
    if (!size.present()) {
      context.fail(kShapeMismatch, {left[axis], right[axis]}, what, " ", left, " and ", right,
                   " do not broadcast: on axis ", axis, ", ", left[axis], " is not ", right[axis],
                   " and neither is 1");
      break;
    }
    result[axis] = size;
  }
  return result;
}

void require_stretches_to(const Context& context, const Shape& shape, const Shape& target) {
  World& world = context.world;
  if (target.exact() && shape.least_rank() > target.count()) {
    context.fail(kShapeMismatch, {shape.rank_evidence(), target.rank_evidence()}, "the shape ", shape,
                 " cannot be broadcast to ", target, ", which has fewer axes");
    return;
  }
  for (std::int64_t axis = -1; axis >= -std::min(shape.count(), target.count()); --axis) {
    if (shape[axis].is(Kind::Gap) || target[axis].is(Kind::Gap)) return;
    const bool fixed =
        never_one(world, shape[axis]) ||
        (world.inputs_invented && shape[axis].is(Kind::Symbolic) && !is_number(target[axis], 1));
    if (!fixed) continue;
    unify(context, shape[axis], target[axis], "the shape ", shape, " cannot be broadcast to ", target,
          ": on axis ", axis, ", ", shape[axis], " is neither ", target[axis], " nor 1");
  }
}

NativeTable broadcast_rules() { return kRules; }

}  // namespace tensorls::rules
