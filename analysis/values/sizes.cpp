#include "analysis/values/sizes.h"

#include <limits>

#include "analysis/values/join.h"
#include "analysis/values/terms.h"
#include "analysis/values/varying.h"

namespace tensorls {
namespace {

// Keeps the ids of the symbols that stand for different things apart.
enum class Source : std::uint8_t { Test = 1, Choice, Gap, Minimum, Maximum };

constexpr std::size_t kMaxExtremeNameLength = 32;

std::uint64_t id_of(Source source, std::uint64_t key) { return mix(static_cast<std::uint64_t>(source), key); }

Value symbol(World& world, std::uint64_t id, bool non_negative, Name name = {},
             NameStrength strength = NameStrength::Variable, std::uint32_t source_order = 0) {
  const auto rank = static_cast<std::uint8_t>(name.empty() ? NameStrength::None : strength);
  const Symbol* made = world.arena.make<Symbol>(id, world.next_order(), world.heap.owner(), non_negative,
                                                rank, name, source_order);
  return Value::of(polynomial::of(world.arena, made));
}

Value originating_here(World& world, Value size) {
  size.set_origin(world.place ? world.arena.make<Origin>(Name(), world.place) : nullptr);
  return size;
}

bool is_number(const Value& size, std::int64_t number) {
  return size.is(Kind::Int) && size.integer == number;
}

bool never_negative(const Value& value) { return value.is_int() && is_non_negative(value); }

Value size_of_test(World& world, const Value& test) {
  const Value bits = symbol(world, id_of(Source::Test, test.predicate->id), false);
  const Value bit = modulo(world, bits, Value::number(2));
  return test.negated() ? subtract(world, Value::number(1), bit) : bit;
}

Value size_of_unknown(World& world, const Value& value) {
  const Opaque& opaque = *value.opaque;
  Value size;
  if (opaque.numerator == nullptr) {
    size = symbol(world, opaque.id, false, value.origin() != nullptr ? value.origin()->label : Name(),
                  NameStrength::Variable, opaque.order);
  } else {
    const Polynomial* denominator = polynomial::constant(world.arena, opaque.denominator);
    size = size_from(world, polynomial::divide_exactly(world.arena, opaque.numerator, denominator));
  }
  size.set_origin(value.origin());
  return size;
}

Value size_of_choice(World& world, const Value& value) {
  const Value first = as_size(world, value.choice->when_true);
  const Value second = as_size(world, value.choice->when_false);
  if (!first.present() && !second.present()) return {};
  const Provenance provenance = std::max(first.provenance(), second.provenance());
  if (identical(first, second)) return first.weakened(provenance);
  const bool non_negative = never_negative(first) && never_negative(second);
  return symbol(world, id_of(Source::Choice, identity_hash(value)), non_negative).weakened(provenance);
}

Value size_of_tensor(World& world, const TensorType& tensor) {
  const Value& dtype = tensor[TensorField::DType];
  if (dtype.is(Kind::Str) && dtype.text().find("int") == std::string_view::npos && dtype.text() != "bool")
    return {};
  for (const Value& size : tensor.shape().items()) {
    if (size.is(Kind::Int) && size.integer != 1) return {};
  }
  Value contents = tensor[TensorField::Contents];
  if (contents.is(Kind::Tuple) && contents.items().size() == 1) contents = contents.items()[0];
  const Value size = as_size(world, contents);
  return size.present() ? size : fresh_int(world);
}

Value size_of_other(World& world, const Value& value) {
  switch (value.kind()) {
    case Kind::Bool:
      return Value::number(value.integer);
    case Kind::Test:
      return size_of_test(world, value);
    case Kind::Unknown:
      return size_of_unknown(world, value);
    case Kind::Choice:
      return size_of_choice(world, value);
    case Kind::Object:
      if (has_layout(value, Layout::Boxed)) return as_size(world, world.heap.content(value.object));
      if (const TensorType* tensor = tensor_of(world, value)) return size_of_tensor(world, *tensor);
      return {};
    default:
      return {};
  }
}

// Gives false when the result is no int64.
using Fold = bool (*)(std::int64_t left, std::int64_t right, std::int64_t* result);
using Combine = const Polynomial* (*)(Arena&, const Polynomial*, const Polynomial*);

bool fold_add(std::int64_t left, std::int64_t right, std::int64_t* result) {
  return !__builtin_add_overflow(left, right, result);
}

bool fold_subtract(std::int64_t left, std::int64_t right, std::int64_t* result) {
  return !__builtin_sub_overflow(left, right, result);
}

bool fold_multiply(std::int64_t left, std::int64_t right, std::int64_t* result) {
  return !__builtin_mul_overflow(left, right, result);
}

bool fold_divide(std::int64_t left, std::int64_t right, std::int64_t* result) {
  if (right == 0 || (right == -1 && left == std::numeric_limits<std::int64_t>::min())) return false;
  *result = polynomial::floor_quotient(left, right);
  return true;
}

bool fold_modulo(std::int64_t left, std::int64_t right, std::int64_t* result) {
  if (right == 0) return false;
  const std::int64_t rest = right == -1 ? 0 : left % right;
  *result = rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
  return true;
}

template <Fold fold, Combine combine>
Value calculate(World& world, const Value& left, const Value& right) {
  Value result;
  if (left.is(Kind::Int) && right.is(Kind::Int)) {
    std::int64_t number = 0;
    result = fold(left.integer, right.integer, &number) ? originating_here(world, Value::number(number))
                                                        : fresh_int(world);
  } else {
    const Polynomial* first = polynomial_of(world, left);
    const Polynomial* second = polynomial_of(world, left.is(Kind::Int) ? right : renewed_size(world, right));
    result = resolve(world, size_from(world, combine(world.arena, first, second)));
  }
  return result.weakened(std::max(left.provenance(), right.provenance()));
}

Value unchanged(World& world, const Value& size, const Value& identity) {
  const Value same = as_size(world, size);
  return (same.present() ? same : fresh_int(world)).weakened(identity.provenance());
}

// An undecided minimum or maximum is a symbol, named as the call that would give it.
Value extreme_symbol(World& world, Source source, const Value& left, const Value& right) {
  const Polynomial* first = polynomial_of(world, left);
  const Polynomial* second = polynomial_of(world, right);
  if (first == nullptr || second == nullptr) return fresh_int(world);
  const bool least = source == Source::Minimum;
  const bool non_negative =
      least ? never_negative(left) && never_negative(right) : never_negative(left) || never_negative(right);
  const auto first_text = polynomial::print(*first);
  const auto second_text = polynomial::print(*second);
  Name name;
  if (first_text && second_text && first_text->size() + second_text->size() <= kMaxExtremeNameLength) {
    name = Name((least ? "min(" : "max(") + *first_text + ", " + *second_text + ")");
  }
  const std::uint64_t id = id_of(source, mix(1, first->hash) + mix(1, second->hash));
  return resolve(world,
                 originating_here(world, symbol(world, id, non_negative, name, NameStrength::Convention)));
}

Value extreme(World& world, Source source, const Value& left, const Value& right) {
  const Operator wins = source == Source::Minimum ? Operator::LessEqual : Operator::GreaterEqual;
  const Value left_wins = compare_sizes(world, wins, left, right);
  if (left_wins.is(Kind::Bool)) return unchanged(world, left_wins.is_true() ? left : right, left_wins);
  const Value right_wins = compare_sizes(world, wins, right, left);
  if (right_wins.is(Kind::Bool)) return unchanged(world, right_wins.is_true() ? right : left, right_wins);
  return extreme_symbol(world, source, left, right).weakened(std::max(left.provenance(), right.provenance()));
}

Value product_of_gap(World& world, const Gap& run) {
  const bool axes = run.element.is(Kind::Unknown);
  const std::uint64_t key =
      mix(identity_hash(resolve(world, run.length)), axes ? 0 : identity_hash(run.element));
  return symbol(world, id_of(Source::Gap, key), axes || never_negative(run.element));
}

}  // namespace

Value fresh_size(World& world, Name name, NameStrength strength) {
  return originating_here(world, symbol(world, world.fresh_id(), true, name, strength));
}

Value fresh_int(World& world) { return originating_here(world, symbol(world, world.fresh_id(), false)); }

void name_size(const World& world, const Value& size, Name name, NameStrength strength) {
  const Symbol* bare = size.is(Kind::Symbolic) ? polynomial::as_symbol(*size.polynomial) : nullptr;
  const auto rank = static_cast<std::uint8_t>(strength);
  if (bare == nullptr || bare->owner != world.heap.owner() || bare->name_strength >= rank || name.empty())
    return;
  bare->name = name;
  bare->name_strength = rank;
}

Value as_size_slowly(World& world, const Value& value) {
  const Value resolved = resolve(world, value);
  if (resolved.is_int()) return resolved;
  const Value size = size_of_other(world, resolved);
  return size.present() ? resolve(world, size).weakened(resolved.provenance()) : size;
}

std::optional<std::int64_t> constant_size(World& world, const Value& value) {
  const Value size = as_size(world, value);
  return size.is(Kind::Int) ? std::optional(size.integer) : std::nullopt;
}

const Polynomial* polynomial_of(World& world, const Value& size) {
  const Value resolved = as_size(world, size);
  if (resolved.is(Kind::Int)) return polynomial::constant(world.arena, resolved.integer);
  return resolved.is(Kind::Symbolic) ? resolved.polynomial : nullptr;
}

Value size_from(World& world, const Polynomial* size) {
  if (size == nullptr) return fresh_int(world);
  const auto number = polynomial::as_constant(*size);
  return originating_here(world, number ? Value::number(*number) : Value::of(size));
}

Value add(World& world, const Value& left, const Value& right) {
  if (is_number(right, 0)) return unchanged(world, left, right);
  if (is_number(left, 0)) return unchanged(world, right, left);
  return calculate<fold_add, polynomial::add>(world, left, right);
}

Value subtract(World& world, const Value& left, const Value& right) {
  if (is_number(right, 0)) return unchanged(world, left, right);
  return calculate<fold_subtract, polynomial::subtract>(world, left, right);
}

Value multiply(World& world, const Value& left, const Value& right) {
  if (is_number(right, 1)) return unchanged(world, left, right);
  if (is_number(left, 1)) return unchanged(world, right, left);
  return calculate<fold_multiply, polynomial::multiply>(world, left, right);
}

Value floor_divide(World& world, const Value& left, const Value& right) {
  if (is_number(right, 1)) return unchanged(world, left, right);
  return calculate<fold_divide, polynomial::floor_divide>(world, left, right);
}

Value modulo(World& world, const Value& left, const Value& right) {
  return calculate<fold_modulo, polynomial::modulo>(world, left, right);
}

Value divide_exactly(World& world, const Value& left, const Value& right) {
  if (is_number(right, 1)) return unchanged(world, left, right);
  return calculate<fold_divide, polynomial::divide_exactly>(world, left, right);
}

Value minimum(World& world, const Value& left, const Value& right) {
  return extreme(world, Source::Minimum, left, right);
}

Value maximum(World& world, const Value& left, const Value& right) {
  return extreme(world, Source::Maximum, left, right);
}

Value product(World& world, Values sizes) {
  Value total = Value::number(1);
  for (const Value& size : sizes) {
    total = multiply(world, total, size.is(Kind::Gap) ? product_of_gap(world, *size.gap) : size);
  }
  return total;
}

}  // namespace tensorls
