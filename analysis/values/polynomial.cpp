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

// The terms are in normal form, and lie in the arena.
const Polynomial* made_of(Arena& arena, std::span<const Term> terms) {
  Polynomial size{terms, 0, {}, terms.size()};
  for (const Term& term : terms) {
    if (term.coefficient == kLowest) return nullptr;
    size.hash += term_hash(term);
    size.weight += term.factors.size();
    for (const Factor& factor : term.factors) {
      size.factors.add(factor);
      if (factor.symbol != nullptr) continue;
      size.factors.add(factor.numerator->factors);
      size.factors.add(factor.denominator->factors);
      size.weight += factor.numerator->weight + factor.denominator->weight;
    }
  }
  return size.weight > kMaxWeight ? nullptr : arena.make<Polynomial>(size);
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
  if (left->terms.empty() && sign == 1) return right;
  Term* const terms = arena.array<Term>(left->terms.size() + right->terms.size());
  Term* end = terms;
  auto first = left->terms.begin();
  for (const Term& second : right->terms) {
    while (first != left->terms.end() && term_before(*first, second)) *end++ = *first++;
    std::int64_t total = second.coefficient * sign;
    if (first != left->terms.end() && same_factors(first->factors, second.factors)) {
      if (__builtin_add_overflow(total, first->coefficient, &total)) return nullptr;
      ++first;
    }
    if (total != 0) *end++ = {total, second.factors};
  }
  return made_of(arena, {terms, std::copy(first, left->terms.end(), end)});
}

}  // namespace

const Polynomial* sum_of(Arena& arena, Terms&& terms) {
  if (terms.size() > 1) std::ranges::sort(terms, term_before);
  std::size_t count = 0;
  for (const Term& term : terms) {
    if (count == 0 || !same_factors(terms[count - 1].factors, term.factors)) {
      terms[count++] = term;
      continue;
    }
    std::int64_t& total = terms[count - 1].coefficient;
    if (__builtin_add_overflow(total, term.coefficient, &total)) return nullptr;
  }
  const Term* end = std::remove_if(terms.begin(), terms.begin() + count,
                                   [](const Term& term) { return term.coefficient == 0; });
  return made_of(arena, arena.copy<Term>({terms.begin(), static_cast<std::size_t>(end - terms.begin())}));
}

const Polynomial* constant(Arena& arena, std::int64_t number) {
  static constexpr Polynomial kZero{};
  return number == 0 ? &kZero : made_of(arena, {arena.make<Term>(number), 1});
}

const Polynomial* of(Arena& arena, const Factor& factor) {
  const Term* term = arena.make<Term>(1, Factors(arena.make<Factor>(factor), 1));
  if (factor.symbol == nullptr) return made_of(arena, {term, 1});
  FactorFilter factors;
  factors.add(factor);
  return arena.make<Polynomial>(std::span(term, 1), mix(mix(1, 1), factor.hash), factors, std::size_t{2});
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
  Terms terms(size->terms);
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

ShortList<Factor> common_factors(const Polynomial& size) {
  if (size.terms.empty()) return {};
  ShortList<Factor> common(size.terms.back().factors);
  for (const Term& term : size.terms) {
    ShortList<Factor> shared;
    std::ranges::set_intersection(common, term.factors, std::back_inserter(shared), factor_before);
    common = shared;
  }
  return common;
}

const Polynomial* without_factors(Arena& arena, const Polynomial* size, Factors common) {
  if (size == nullptr || common.empty()) return size;
  Terms terms(size->terms);
  for (Term& term : terms) term.factors = difference(arena, term.factors, common);
  return sum_of(arena, std::move(terms));
}

}  // namespace tensorls::polynomial
