// Every comparison of sizes becomes `p == 0` or `p >= 0`, where p has coprime coefficients and a positive
// leading one.
#include "analysis/values/comparison.h"
#include "analysis/values/sizes.h"
#include "analysis/values/terms.h"
#include "analysis/values/varying.h"

namespace tensorls {
namespace {

using Form = Predicate::Form;
using polynomial::Bounds;

// An invented size stands for an ordinary one, which neither broadcasts nor is empty.
constexpr std::int64_t kLeastInventedSize = 2;

std::optional<bool> settle(Form form, const Bounds& range) {
  if (range.highest.value_or(0) < 0) return false;
  if (form == Form::IsNonNegative) return range.lowest.value_or(-1) >= 0 ? std::optional(true) : std::nullopt;
  if (range.lowest.value_or(0) > 0) return false;
  return range.lowest == 0 && range.highest == 0 ? std::optional(true) : std::nullopt;
}

// Narrows by the assumptions that compare the same expression with another constant: n > 4 gives n > 0.
Bounds narrowed(const World& world, const Polynomial& size, Bounds range) {
  const std::uint64_t expression = polynomial::variable_hash(size);
  constexpr int kNewestFacts = 64;
  int left = kNewestFacts;
  for (const Assumption* known = world.assumptions; known != nullptr && left-- > 0; known = known->previous) {
    const Predicate* predicate = known->predicate;
    if (predicate == nullptr || predicate->form != Form::IsNonNegative) continue;
    if (polynomial::variable_hash(*predicate->polynomial) != expression) continue;
    std::int64_t edge = 0;
    if (__builtin_sub_overflow(polynomial::constant_term(size),
                               polynomial::constant_term(*predicate->polynomial), &edge) ||
        edge == INT64_MIN) {
      continue;
    }
    if (known->truth) {
      range.lowest = std::max(range.lowest.value_or(edge), edge);
    } else {
      range.highest = std::min(range.highest.value_or(edge - 1), edge - 1);
    }
  }
  return range;
}

Value ask(World& world, Form form, const Polynomial* size, const Bounds& range) {
  if (const auto truth = settle(form, narrowed(world, *size, range))) return Value::boolean(*truth);
  const Predicate* predicate =
      world.arena.make<Predicate>(mix(static_cast<std::uint64_t>(form), size->hash), form, size);
  const Value test = decide(world, Value::of(predicate));
  if (test.is(Kind::Bool) || !world.inputs_invented) return test;
  const auto likely = settle(form, polynomial::bounds_above(*size, kLeastInventedSize));
  return likely ? Value::boolean(*likely).weakened(Provenance::Invented) : test;
}

// Invented sizes are not zero, so `B*T*C == B*T*768` asks about C alone.
const Polynomial* without_invented_factors(World& world, const Polynomial* size) {
  if (!world.inputs_invented || size->terms.size() < 2) return size;
  ShortList<Factor> common;
  for (const Factor& factor : polynomial::common_factors(*size)) {
    if (factor.symbol != nullptr && factor.symbol->non_negative) common.push_back(factor);
  }
  return polynomial::without_factors(world.arena, size, common);
}

Value is_zero(World& world, const Polynomial* size) {
  if (size == nullptr) return undecided(world);
  if (const auto number = polynomial::as_constant(*size)) return Value::boolean(*number == 0);
  const std::int64_t step = polynomial::coefficient_gcd(polynomial::variable_terms(*size));
  if (polynomial::constant_term(*size) % step != 0) return Value::boolean(false);
  size = polynomial::divide_coefficients(world.arena, without_invented_factors(world, size), step);
  if (size->terms.front().coefficient < 0) size = polynomial::scale(world.arena, size, -1);
  return ask(world, Form::IsZero, size, polynomial::bounds(*size));
}

Value is_non_negative(World& world, const Polynomial* size) {
  if (size == nullptr) return undecided(world);
  if (const auto number = polynomial::as_constant(*size)) return Value::boolean(*number >= 0);
  Arena& arena = world.arena;
  if (size->terms.front().coefficient < 0) {
    return negation(is_non_negative(world, polynomial::shift(arena, polynomial::scale(arena, size, -1), -1)));
  }
  size = polynomial::divide_coefficients(arena, size,
                                         polynomial::coefficient_gcd(polynomial::variable_terms(*size)));
  const Bounds range = polynomial::bounds(*size);
  // At the end of its range an inequality is an equation: for a length, `n > 0` is `n != 0`.
  if (range.lowest == -1) return negation(is_zero(world, polynomial::shift(arena, size, 1)));
  if (range.highest == 0) return is_zero(world, size);
  return ask(world, Form::IsNonNegative, size, range);
}

Value compare_polynomials(World& world, Operator op, const Polynomial* left, const Polynomial* right) {
  const bool reversed = op == Operator::LessEqual || op == Operator::Greater;
  const Polynomial* difference =
      polynomial::subtract(world.arena, reversed ? right : left, reversed ? left : right);
  const bool equation = op == Operator::Equal || op == Operator::NotEqual;
  const Value test = equation ? is_zero(world, difference) : is_non_negative(world, difference);
  return op == Operator::NotEqual || op == Operator::Less || op == Operator::Greater ? negation(test) : test;
}

}  // namespace

Value compare_sizes(World& world, Operator op, const Value& left, const Value& right) {
  const Value first = left.is(Kind::Int) ? left : renewed_size(world, as_size(world, left));
  const Value second = right.is(Kind::Int) ? right : renewed_size(world, as_size(world, right));
  Value test;
  if (first.is(Kind::Int) && second.is(Kind::Int)) {
    test = Value::boolean(holds(op, first.integer, second.integer));
  } else if (first.is(Kind::Symbolic) && second.is(Kind::Symbolic) &&
             first.polynomial->hash == second.polynomial->hash) {
    test = Value::boolean(holds(op, 0, 0));
  } else {
    const Polynomial* minuend = polynomial_of(world, first);
    test = compare_polynomials(world, op, minuend, polynomial_of(world, second));
  }
  return test.weakened(std::max(first.provenance(), second.provenance()));
}

}  // namespace tensorls
