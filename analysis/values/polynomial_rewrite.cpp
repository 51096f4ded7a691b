#include <algorithm>
#include <tuple>

#include "analysis/values/terms.h"

namespace tensorls::polynomial {
namespace {

template <typename Test>
bool any_term(const Polynomial& size, const Test& test) {
  return std::ranges::any_of(size.terms, [&](const Term& term) {
    return test(term) || std::ranges::any_of(term.factors, [&](const Factor& factor) {
             return factor.symbol == nullptr &&
                    (any_term(*factor.numerator, test) || any_term(*factor.denominator, test));
           });
  });
}

bool is_multiple(const Term& term, const Term& divisor) {
  return includes(term.factors, divisor.factors) && term.coefficient % divisor.coefficient == 0;
}

// The term with the greatest key is rewritten: a bare symbol if there is one, since that leaves no trace of
// it.
auto preference(const Term& term) {
  std::size_t quotients = 0;
  std::uint8_t weakest_name = UINT8_MAX;
  std::uint32_t latest = 0;
  for (const Factor& factor : term.factors) {
    if (factor.symbol == nullptr) {
      ++quotients;
      continue;
    }
    weakest_name = std::min(weakest_name, factor.symbol->name_strength);
    latest = std::max(latest, factor.symbol->order);
  }
  const bool unit = term.coefficient == 1 || term.coefficient == -1;
  const bool bare = unit && quotients == 0 && term.factors.size() == 1;
  return std::tuple(bare, quotients, term.factors.size(), unit, weakest_name == 0, latest);
}

const Polynomial* apply_to_factor(Arena& arena, const Factor& factor, const Rewrite& rewrite) {
  if (factor.symbol != nullptr) return of(arena, factor);
  const Polynomial* numerator = apply(arena, factor.numerator, rewrite);
  const Polynomial* denominator = apply(arena, factor.denominator, rewrite);
  if (numerator == factor.numerator && denominator == factor.denominator) return of(arena, factor);
  return floor_divide(arena, numerator, denominator);
}

const Polynomial* apply_to_term(Arena& arena, Term term, const Rewrite& rewrite) {
  const Polynomial* product = constant(arena, 1);
  while (const auto rest = divide_term(arena, term, rewrite.from)) {
    term = *rest;
    product = multiply(arena, product, rewrite.to);
  }
  for (const Factor& factor : term.factors) {
    product = multiply(arena, product, apply_to_factor(arena, factor, rewrite));
  }
  return scale(arena, product, term.coefficient);
}

}  // namespace

std::optional<Rewrite> solve(Arena& arena, const Polynomial* zero) {
  if (zero == nullptr) return {};
  zero = divide_coefficients(arena, zero, coefficient_gcd(zero->terms));
  const Term* best = nullptr;
  for (const Term& term : variable_terms(*zero)) {
    // What replaces a term must not hold it again.
    const bool recurs = any_term(
        *zero, [&](const Term& other) { return &other != &term && includes(other.factors, term.factors); });
    if (!recurs && (best == nullptr || preference(term) > preference(*best))) best = &term;
  }
  if (best == nullptr) return {};
  const std::int64_t sign = best->coefficient < 0 ? -1 : 1;
  const Polynomial* to = scale(arena, subtract(arena, sum_of(arena, {*best}), zero), sign);
  if (to == nullptr) return {};
  return Rewrite{{best->coefficient * sign, best->factors}, to};
}

const Polynomial* apply(Arena& arena, const Polynomial* size, const Rewrite& rewrite) {
  if (size == nullptr ||
      !any_term(*size, [&](const Term& term) { return is_multiple(term, rewrite.from); })) {
    return size;
  }
  const Polynomial* total = constant(arena, 0);
  for (const Term& term : size->terms) total = add(arena, total, apply_to_term(arena, term, rewrite));
  return total;
}

}  // namespace tensorls::polynomial
