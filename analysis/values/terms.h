#pragma once

#include <optional>

#include "analysis/values/polynomial.h"
#include "analysis/values/short_list.h"

// What the files that implement polynomial.h and sizes.h share. Terms are kept in graded lexicographic order
// of their factors' hashes, highest first, so the constant is last. No coefficient is the lowest int64.
namespace tensorls::polynomial {

using Factors = std::span<const Factor>;
using Terms = ShortList<Term>;

constexpr std::int64_t floor_quotient(std::int64_t left, std::int64_t right) {
  return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}

// The sum of terms in any order.
const Polynomial* sum_of(Arena& arena, Terms&& terms);
const Polynomial* of(Arena& arena, const Factor& factor);
const Polynomial* scale(Arena& arena, const Polynomial* size, std::int64_t multiplier);
const Polynomial* shift(Arena& arena, const Polynomial* size, std::int64_t offset);

std::int64_t constant_term(const Polynomial& size);
std::span<const Term> variable_terms(const Polynomial& size);
std::uint64_t variable_hash(const Polynomial& size);  // Equal when they differ by a constant.
std::int64_t coefficient_gcd(std::span<const Term> terms);
// `size // divisor`, for a positive divisor of every coefficient but the constant.
const Polynomial* divide_coefficients(Arena& arena, const Polynomial* size, std::int64_t divisor);

bool includes(Factors whole, Factors part);
std::optional<Term> divide_term(Arena& arena, const Term& dividend, const Term& divisor);  // If exact.
ShortList<Factor> common_factors(const Polynomial& size);
const Polynomial* without_factors(Arena& arena, const Polynomial* size, Factors common);

// size == rest + multiplier * (quotient.numerator % quotient.denominator), where `rest` is the shorter.
struct Remainder {
  const Polynomial* rest;
  std::int64_t multiplier;
  Factor quotient;
};
std::optional<Remainder> find_remainder(Arena& arena, const Polynomial& size);

// As bounds(), with every non-negative symbol taken to be at least `least`.
Bounds bounds_above(const Polynomial& size, std::int64_t least);

}  // namespace tensorls::polynomial
