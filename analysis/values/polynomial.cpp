#include "analysis/values/polynomial.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "analysis/values/terms.h"

namespace tensorls::polynomial {
namespace {

constexpr std::size_t kMaxWeight = 128;
constexpr std::int64_t kLowest = std::numeric_limits<std::int64_t>::min();

bool factor_before(const Factor& left, const Factor& right) { return left.hash < right.hash; }

bool same_factors(Factors left, Factors right) {
  return std::ranges::equal(left, right, {}, &Factor::hash, &Factor::hash);
}

bool term_before(const Term& left, const Term& right) {
  if (left.factors.size() != right.factors.size()) return left.factors.size() > right.factors.size();
  return std::ranges::lexicographical_compare(left.factors, right.factors, factor_before);
}

std::uint64_t term_hash(const Term& term) {
  std::uint64_t hash = mix(1, static_cast<std::uint64_t>(term.coefficient));
  for (const Factor& factor : term.factors) hash = mix(hash, factor.hash);
  return hash;
}

// Terms and factors at every depth. Bounding it bounds every walk of a polynomial.
std::size_t weight(std::span<const Term> terms) {
  std::size_t total = terms.size();
  for (const Term& term : terms) {
    total += term.factors.size();
    for (const Factor& factor : term.factors) {
      if (factor.symbol == nullptr)
        total += weight(factor.numerator->terms) + weight(factor.denominator->terms);
    }
  }
  return total;
}

Factors merged(Arena& arena, Factors left, Factors right) {
  if (left.empty()) return right;
  if (right.empty()) return left;
  auto* factors = arena.array<Factor>(left.size() + right.size());
  std::ranges::merge(left, right, factors, factor_before);
  return {factors, left.size() + right.size()};
}

Factors difference(Arena& arena, Factors whole, Factors part) {
  if (part.empty()) return whole;
  if (part.size() == whole.size()) return {};
  auto* factors = arena.array<Factor>(whole.size() - part.size());
  std::ranges::set_difference(whole, part, factors, factor_before);
  return {factors, whole.size() - part.size()};
}

const Polynomial* add_multiple(Arena& arena, const Polynomial* left, const Polynomial* right, int sign) {
  if (left == nullptr || right == nullptr) return nullptr;
  if (right->terms.empty()) return left;
  Terms terms;
  terms.reserve(left->terms.size() + right->terms.size());
  terms.assign(left->terms.begin(), left->terms.end());
  for (const Term& term : right->terms) terms.push_back({term.coefficient * sign, term.factors});
  return sum_of(arena, std::move(terms));
}

}  // namespace

const Polynomial* sum_of(Arena& arena, Terms terms) {
  std::ranges::sort(terms, term_before);
  std::size_t count = 0;
  for (const Term& term : terms) {
    if (count == 0 || !same_factors(terms[count - 1].factors, term.factors)) {
      terms[count++] = term;
      continue;
    }
    std::int64_t& total = terms[count - 1].coefficient;
    if (__builtin_add_overflow(total, term.coefficient, &total)) return nullptr;
  }
  terms.resize(count);
  std::erase_if(terms, [](const Term& term) { return term.coefficient == 0; });
  if (weight(terms) > kMaxWeight) return nullptr;
  std::uint64_t hash = 0;
  for (const Term& term : terms) {
    if (term.coefficient == kLowest) return nullptr;
    hash += term_hash(term);
  }
  return arena.make<Polynomial>(arena.copy<Term>(terms), hash);
}

const Polynomial* constant(Arena& arena, std::int64_t number) {
  if (number == kLowest) return nullptr;
  if (number == 0) return arena.make<Polynomial>();
  const Term* term = arena.make<Term>(number);
  return arena.make<Polynomial>(std::span(term, 1), term_hash(*term));
}

const Polynomial* of(Arena& arena, const Factor& factor) {
  const Term* term = arena.make<Term>(1, arena.copy(Factors(&factor, 1)));
  const std::span terms(term, 1);
  return weight(terms) > kMaxWeight ? nullptr : arena.make<Polynomial>(terms, term_hash(*term));
}

const Polynomial* of(Arena& arena, const Symbol* symbol) {
  return symbol == nullptr ? nullptr : of(arena, Factor{.symbol = symbol, .hash = mix(2, symbol->id)});
}

const Polynomial* add(Arena& arena, const Polynomial* left, const Polynomial* right) {
  return add_multiple(arena, left, right, 1);
}

const Polynomial* subtract(Arena& arena, const Polynomial* left, const Polynomial* right) {
  return add_multiple(arena, left, right, -1);
}

const Polynomial* multiply(Arena& arena, const Polynomial* left, const Polynomial* right) {
  if (left == nullptr || right == nullptr) return nullptr;
  if (left->terms.size() * right->terms.size() > kMaxWeight) return nullptr;
  Terms terms;
  terms.reserve(left->terms.size() * right->terms.size());
  for (const Term& first : left->terms) {
    for (const Term& second : right->terms) {
      std::int64_t coefficient = 0;
      if (__builtin_mul_overflow(first.coefficient, second.coefficient, &coefficient)) return nullptr;
      terms.push_back({coefficient, merged(arena, first.factors, second.factors)});
    }
  }
  return sum_of(arena, std::move(terms));
}

const Polynomial* scale(Arena& arena, const Polynomial* size, std::int64_t multiplier) {
  return multiplier == 1 ? size : multiply(arena, size, constant(arena, multiplier));
}

const Polynomial* shift(Arena& arena, const Polynomial* size, std::int64_t offset) {
  return offset == 0 ? size : add(arena, size, constant(arena, offset));
}

std::optional<std::int64_t> as_constant(const Polynomial& size) {
  return variable_terms(size).empty() ? std::optional(constant_term(size)) : std::nullopt;
}

const Symbol* as_symbol(const Polynomial& size) {
  const bool bare =
      size.terms.size() == 1 && size.terms[0].coefficient == 1 && size.terms[0].factors.size() == 1;
  return bare ? size.terms[0].factors[0].symbol : nullptr;
}

std::int64_t constant_term(const Polynomial& size) {
  return !size.terms.empty() && size.terms.back().factors.empty() ? size.terms.back().coefficient : 0;
}

std::span<const Term> variable_terms(const Polynomial& size) {
  return constant_term(size) == 0 ? size.terms : size.terms.first(size.terms.size() - 1);
}

std::uint64_t variable_hash(const Polynomial& size) {
  return constant_term(size) == 0 ? size.hash : size.hash - term_hash(size.terms.back());
}

std::int64_t coefficient_gcd(std::span<const Term> terms) {
  std::int64_t divisor = 0;
  for (const Term& term : terms) divisor = std::gcd(divisor, term.coefficient);
  return divisor;
}

const Polynomial* divide_coefficients(Arena& arena, const Polynomial* size, std::int64_t divisor) {
  if (size == nullptr || divisor <= 1) return size;
  Terms terms(size->terms.begin(), size->terms.end());
  for (Term& term : terms) term.coefficient = floor_quotient(term.coefficient, divisor);
  return sum_of(arena, std::move(terms));
}

bool includes(Factors whole, Factors part) { return std::ranges::includes(whole, part, factor_before); }

std::optional<Term> divide_term(Arena& arena, const Term& dividend, const Term& divisor) {
  if (dividend.coefficient % divisor.coefficient != 0 || !includes(dividend.factors, divisor.factors))
    return {};
  return Term{dividend.coefficient / divisor.coefficient,
              difference(arena, dividend.factors, divisor.factors)};
}

std::vector<Factor> common_factors(const Polynomial& size) {
  if (size.terms.empty()) return {};
  std::vector<Factor> common(size.terms.back().factors.begin(), size.terms.back().factors.end());
  for (const Term& term : size.terms) {
    std::vector<Factor> shared;
    std::ranges::set_intersection(common, term.factors, std::back_inserter(shared), factor_before);
    common = std::move(shared);
  }
  return common;
}

const Polynomial* without_factors(Arena& arena, const Polynomial* size, Factors common) {
  if (size == nullptr || common.empty()) return size;
  Terms terms(size->terms.begin(), size->terms.end());
  for (Term& term : terms) term.factors = difference(arena, term.factors, common);
  return sum_of(arena, std::move(terms));
}

}  // namespace tensorls::polynomial
