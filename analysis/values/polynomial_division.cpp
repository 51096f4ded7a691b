// The normal form of floor division. Each identity holds for all integers that leave the divisor non-zero.
#include <algorithm>
#include <numeric>

#include "analysis/values/terms.h"

namespace tensorls::polynomial {
namespace {

constexpr int kMaxDivisionSteps = 32;

// dividend == whole * divisor + rest
struct Division {
  const Polynomial* whole;
  const Polynomial* rest;
};

bool all_negative(std::span<const Term> terms) {
  return std::ranges::all_of(terms, [](const Term& term) { return term.coefficient < 0; });
}

bool at_least(const Polynomial* size, std::int64_t least) {
  if (size == nullptr) return false;
  const auto lowest = bounds(*size).lowest;
  return lowest && *lowest >= least;
}

// Under a constant divisor, the constant of the rest lies in [0, divisor).
Division divide_by_term(Arena& arena, const Polynomial& dividend, const Term& divisor) {
  Terms whole;
  Terms rest;
  for (const Term& term : dividend.terms) {
    if (const auto quotient = divide_term(arena, term, divisor)) {
      whole.push_back(*quotient);
    } else if (term.factors.empty() && divisor.factors.empty()) {
      const std::int64_t left_over = term.coefficient % divisor.coefficient;
      whole.push_back({floor_quotient(term.coefficient, divisor.coefficient)});
      rest.push_back({left_over < 0 ? left_over + divisor.coefficient : left_over});
    } else {
      rest.push_back(term);
    }
  }
  return {sum_of(arena, std::move(whole)), sum_of(arena, std::move(rest))};
}

// Long division, kept only if it leaves no more than a constant: other remainders read worse than the whole.
Division divide_by_sum(Arena& arena, const Polynomial* dividend, const Polynomial* divisor) {
  const Polynomial* whole = constant(arena, 0);
  const Polynomial* rest = dividend;
  for (int step = 0; step < kMaxDivisionSteps && rest != nullptr; ++step) {
    if (as_constant(*rest)) return {whole, rest};
    const auto leading = divide_term(arena, rest->terms.front(), divisor->terms.front());
    if (!leading) break;
    const Polynomial* part = sum_of(arena, {*leading});
    whole = add(arena, whole, part);
    rest = subtract(arena, rest, multiply(arena, part, divisor));
  }
  return {constant(arena, 0), dividend};
}

// (g*a) // (g*b) == a // b, and (g*a + k) // (g*b) == (a + k // g) // b where b > 0.
std::optional<const Polynomial*> cancel(Arena& arena, const Polynomial* left, const Polynomial* right) {
  const std::int64_t divisor =
      std::gcd(coefficient_gcd(variable_terms(*left)), coefficient_gcd(right->terms));
  if (divisor > 1 && (constant_term(*left) % divisor == 0 || at_least(right, 0))) {
    return floor_divide(arena, divide_coefficients(arena, left, divisor),
                        divide_coefficients(arena, right, divisor));
  }
  ShortList<Factor> common;
  std::ranges::set_intersection(common_factors(*left), common_factors(*right), std::back_inserter(common), {},
                                &Factor::hash, &Factor::hash);
  if (common.empty()) return {};
  return floor_divide(arena, without_factors(arena, left, common), without_factors(arena, right, common));
}

// (a // m + k) // n == (a + k*m) // (m*n) where n > 0.
const Polynomial* flatten(Arena& arena, const Polynomial* left, const Polynomial* right) {
  const auto terms = variable_terms(*left);
  if (terms.size() != 1 || terms[0].coefficient != 1 || terms[0].factors.size() != 1) return nullptr;
  const Factor& inner = terms[0].factors[0];
  if (inner.symbol != nullptr || !at_least(right, 0)) return nullptr;
  return floor_divide(arena,
                      add(arena, inner.numerator, scale(arena, inner.denominator, constant_term(*left))),
                      multiply(arena, inner.denominator, right));
}

// No multiple of `right` is left in `left`.
const Polynomial* divide_rest(Arena& arena, const Polynomial* left, const Polynomial* right) {
  if (left == nullptr || left->terms.empty()) return left;
  if (const auto cancelled = cancel(arena, left, right)) return *cancelled;
  if (const Polynomial* flat = flatten(arena, left, right)) return flat;
  const auto divisor = as_constant(*right);
  if (divisor && !as_constant(*left) && all_negative(variable_terms(*left))) {
    // So that `-(-n // 2)` and `(n + 1) // 2` are one size.
    return scale(arena, floor_divide(arena, shift(arena, scale(arena, left, -1), *divisor - 1), right), -1);
  }
  if (at_least(left, 0) && at_least(subtract(arena, right, left), 1)) return constant(arena, 0);
  return of(arena,
            Factor{.numerator = left, .denominator = right, .hash = mix(mix(3, left->hash), right->hash)});
}

std::optional<Remainder> remainder_at(Arena& arena, const Polynomial& size, const Term& term,
                                      const Factor& quotient) {
  const Term& leading = quotient.denominator->terms.front();
  if (term.factors.size() != leading.factors.size() + 1 || !includes(term.factors, leading.factors) ||
      term.coefficient % leading.coefficient != 0) {
    return {};
  }
  const std::int64_t multiplier = -term.coefficient / leading.coefficient;
  const Polynomial* remainder =
      subtract(arena, quotient.numerator, multiply(arena, quotient.denominator, of(arena, quotient)));
  const Polynomial* rest = subtract(arena, &size, scale(arena, remainder, multiplier));
  if (rest == nullptr || variable_terms(*rest).size() + 1 >= variable_terms(size).size()) return {};
  return Remainder{rest, multiplier, quotient};
}

}  // namespace

const Polynomial* floor_divide(Arena& arena, const Polynomial* left, const Polynomial* right) {
  if (left == nullptr || right == nullptr || right->terms.empty()) return nullptr;
  if (all_negative(right->terms)) return floor_divide(arena, scale(arena, left, -1), scale(arena, right, -1));
  const Division division = right->terms.size() == 1 ? divide_by_term(arena, *left, right->terms.front())
                                                     : divide_by_sum(arena, left, right);
  return add(arena, division.whole, divide_rest(arena, division.rest, right));
}

const Polynomial* modulo(Arena& arena, const Polynomial* left, const Polynomial* right) {
  return subtract(arena, left, multiply(arena, right, floor_divide(arena, left, right)));
}

// The same form as `//`, so that the -1 of a reshape equals the size that the program computes.
const Polynomial* divide_exactly(Arena& arena, const Polynomial* left, const Polynomial* right) {
  return floor_divide(arena, left, right);
}

std::optional<Remainder> find_remainder(Arena& arena, const Polynomial& size) {
  if (variable_terms(size).size() < 2) return {};
  for (const Term& term : size.terms) {
    for (const Factor& factor : term.factors) {
      if (factor.symbol != nullptr) continue;
      if (auto remainder = remainder_at(arena, size, term, factor)) return remainder;
    }
  }
  return {};
}

}  // namespace tensorls::polynomial
