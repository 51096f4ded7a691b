// Interval arithmetic, sharpened by what ties a quotient to its numerator.
#include <algorithm>
#include <limits>

#include "analysis/values/terms.h"

namespace tensorls::polynomial {
namespace {

// Ends are finite within +-2^62; an end beyond that is moved outwards, to infinity if need be.
constexpr std::int64_t kFar = std::int64_t{1} << 62;
constexpr std::int64_t kInfinity = std::numeric_limits<std::int64_t>::max();
constexpr int kMaxRefinements = 8;

struct Interval {
  std::int64_t low = -kInfinity;
  std::int64_t high = kInfinity;
};

bool finite(std::int64_t end) { return end != kInfinity && end != -kInfinity; }

Interval widened(std::int64_t low, std::int64_t high) {
  return {low <= -kFar ? -kInfinity : std::min(low, kFar - 1),
          high >= kFar ? kInfinity : std::max(high, 1 - kFar)};
}

Interval exactly(std::int64_t number) { return widened(number, number); }

Interval operator+(Interval left, Interval right) {
  return widened(finite(left.low) && finite(right.low) ? left.low + right.low : -kInfinity,
                 finite(left.high) && finite(right.high) ? left.high + right.high : kInfinity);
}

std::int64_t saturated_product(std::int64_t left, std::int64_t right) {
  std::int64_t product = 0;
  if (!__builtin_mul_overflow(left, right, &product)) return product;
  return (left < 0) == (right < 0) ? kInfinity : -kInfinity;
}

Interval operator*(Interval left, Interval right) {
  const auto [low, high] =
      std::minmax({saturated_product(left.low, right.low), saturated_product(left.low, right.high),
                   saturated_product(left.high, right.low), saturated_product(left.high, right.high)});
  return widened(low, high);
}

Interval intersection(Interval left, Interval right) {
  return {std::max(left.low, right.low), std::min(left.high, right.high)};
}

Interval quotient(Interval dividend, Interval divisor) {
  if (divisor.low < 0) return {};
  const std::int64_t least = std::max<std::int64_t>(divisor.low, 1);
  const std::int64_t most = std::max(divisor.high, least);
  return {
      finite(dividend.low) ? floor_quotient(dividend.low, dividend.low < 0 ? least : most) : -kInfinity,
      finite(dividend.high) ? floor_quotient(dividend.high, dividend.high < 0 ? most : least) : kInfinity};
}

class Estimator {
 public:
  explicit Estimator(std::int64_t least) : least_(least) {}

  Interval estimate(const Polynomial& size) {
    Interval total = exactly(0);
    for (const Term& term : size.terms) {
      Interval product = exactly(term.coefficient);
      for (const Factor& factor : term.factors) product = product * estimate(factor);
      total = total + product;
    }
    if (variable_terms(size).size() < 2 || refinements_ >= kMaxRefinements) return total;
    return intersection(total, intersection(through_quotient(size), through_remainder(size)));
  }

 private:
  Interval estimate(const Factor& factor) {
    if (factor.symbol != nullptr) return {factor.symbol->non_negative ? least_ : -kInfinity, kInfinity};
    const Interval dividend = estimate(*factor.numerator);
    return quotient(dividend, estimate(*factor.denominator));
  }

  // c * (rest + k * (a // c)) == c * rest + k * a - k * (a % c), in which `rest` and `a` may cancel.
  Interval through_quotient(const Polynomial& size) {
    for (const Term& term : size.terms) {
      if (term.factors.size() != 1 || term.factors[0].symbol != nullptr) continue;
      const Factor& factor = term.factors[0];
      const auto divisor = as_constant(*factor.denominator);
      if (!divisor || *divisor >= kFar) continue;
      ++refinements_;
      const Polynomial* rest = subtract(scratch_, &size, sum_of(scratch_, {term}));
      const Polynomial* scaled =
          add(scratch_, scale(scratch_, rest, *divisor), scale(scratch_, factor.numerator, term.coefficient));
      if (scaled == nullptr) return {};
      const Interval range = estimate(*scaled) + exactly(-term.coefficient) * Interval{0, *divisor - 1};
      return quotient(range + Interval{*divisor - 1, 0}, exactly(*divisor));  // Rounds inwards.
    }
    return {};
  }

  Interval through_remainder(const Polynomial& size) {
    const auto remainder = find_remainder(scratch_, size);
    if (!remainder) return {};
    ++refinements_;
    const Interval divisor = estimate(*remainder->quotient.denominator);
    if (divisor.low < 0 || divisor.high < 1) return {};
    const Interval range = {0, finite(divisor.high) ? divisor.high - 1 : kInfinity};
    return estimate(*remainder->rest) + exactly(remainder->multiplier) * range;
  }

  std::int64_t least_;
  int refinements_ = 0;
  Arena scratch_;
};

}  // namespace

Bounds bounds_above(const Polynomial& size, std::int64_t least) {
  if (const auto number = as_constant(size)) return {number, number};
  const Interval range = Estimator(least).estimate(size);
  return {finite(range.low) ? std::optional(range.low) : std::nullopt,
          finite(range.high) ? std::optional(range.high) : std::nullopt};
}

Bounds bounds(const Polynomial& size) { return bounds_above(size, 0); }

bool never_zero(const Polynomial& size) {
  const std::int64_t step = coefficient_gcd(variable_terms(size));
  if (step > 1 && constant_term(size) % step != 0) return true;
  const Bounds range = bounds(size);
  return range.lowest.value_or(0) > 0 || range.highest.value_or(0) < 0;
}

}  // namespace tensorls::polynomial
