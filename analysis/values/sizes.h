#pragma once

#include <cstdint>
#include <optional>

#include "analysis/values/world.h"

// Arithmetic on ints, constant or symbolic. Operands are what as_size() gives. Results are simplified under
// the current assumptions, take the weakest provenance, and never overflow: at worst they are a new symbol.
namespace tensorls {

enum class NameStrength : std::uint8_t { None, Convention, Variable, Declared };

Value fresh_size(World& world, Name name = {}, NameStrength strength = NameStrength::Variable);  // >= 0.
Value fresh_int(World& world);
// Names a size that is a bare symbol of this run, unless its name is at least as strong.
void name_size(const World& world, const Value& size, Name name, NameStrength strength);

Value as_size_slowly(World& world, const Value& value);
// The value as an Int or Symbolic. Bools count. An Unknown gives its numerator, or else the symbol with its
// id, named after its label; a Choice of ints gives the same symbol each time; a tensor of one integer gives
// its contents or a new symbol. Absent for what is certainly no int: a float, None, a string, a tuple.
inline Value as_size(World& world, const Value& value) {
  return value.is_int() && !may_depend_on(world.assumptions, value) ? value : as_size_slowly(world, value);
}
std::optional<std::int64_t> constant_size(World& world, const Value& value);
const Polynomial* polynomial_of(World& world, const Value& size);
Value size_from(World& world, const Polynomial* size);  // Null gives a new symbol.

// x + 0, x * 1 and x // 1 are x itself, origin and label included. Other results originate at world.place.
Value add(World& world, const Value& left, const Value& right);
Value subtract(World& world, const Value& left, const Value& right);
Value multiply(World& world, const Value& left, const Value& right);
Value floor_divide(World& world, const Value& left, const Value& right);
Value modulo(World& world, const Value& left, const Value& right);
Value divide_exactly(World& world, const Value& left, const Value& right);
Value minimum(World& world, const Value& left, const Value& right);
Value maximum(World& world, const Value& left, const Value& right);
Value product(World& world, Values sizes);  // A gap counts as the same symbol each time.

// A bool. `op` is one of the six comparisons; `a < b`, `b > a` and `not a >= b` share one predicate.
Value compare_sizes(World& world, Operator op, const Value& left, const Value& right);
inline Value sizes_equal(World& world, const Value& left, const Value& right) {
  return compare_sizes(world, Operator::Equal, left, right);
}

}  // namespace tensorls
