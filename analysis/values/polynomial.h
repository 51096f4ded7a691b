#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "analysis/values/arena.h"
#include "grammar/name.h"

namespace tensorls {

struct Symbol {
  std::uint64_t id;     // Its identity.
  std::uint32_t order;  // Earlier symbols print first, and later ones are rewritten in terms of them.
  std::uint32_t owner;  // The run that may name it.
  bool non_negative;
  // A better name replaces a weaker one, even after the symbol has been used.
  mutable std::uint8_t name_strength = 0;
  mutable Name name{};
  std::uint32_t source_order = 0;  // Of the Unknown that it stands for, if that has one.
  mutable bool varies = false;     // From item to item of a list; see varying.h.

  std::uint32_t known_since() const { return source_order != 0 ? source_order : order; }
};

struct Polynomial;

// A symbol, or numerator // denominator.
struct Factor {
  const Symbol* symbol = nullptr;
  const Polynomial* numerator = nullptr;
  const Polynomial* denominator = nullptr;
  std::uint64_t hash = 0;
};

struct Term {
  std::int64_t coefficient;
  std::span<const Factor> factors;  // In order; a power repeats its factor. None for the constant.
};

// A set of factors that may seem to hold more than it does.
struct FactorFilter {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  void add(const Factor& factor) {
    ((factor.hash & 64U) != 0 ? high : low) |= std::uint64_t{1} << (factor.hash % 64);
  }
  void add(const FactorFilter& other) {
    low |= other.low;
    high |= other.high;
  }
  bool meets(const FactorFilter& other) const { return ((low & other.low) | (high & other.high)) != 0; }
  bool lies_in(const FactorFilter& other) const { return ((low & ~other.low) | (high & ~other.high)) == 0; }
};

// An integer polynomial with floor division, in normal form: equal hashes mean equal polynomials.
struct Polynomial {
  std::span<const Term> terms;  // None for zero.
  std::uint64_t hash;
  FactorFilter factors;  // At every depth.
  std::size_t weight;    // Terms and factors at every depth. Bounding it bounds every walk of a polynomial.
};

// A fact that was learned: `from`, a single term, equals `to`.
struct Rewrite {
  Term from;
  const Polynomial* to;
};

// Each operation gives null when an operand is null, a coefficient overflows, the divisor is zero, or the
// result is too large to be of use.
namespace polynomial {

const Polynomial* constant(Arena& arena, std::int64_t number);
const Polynomial* of(Arena& arena, const Symbol* symbol);
const Polynomial* add(Arena& arena, const Polynomial* left, const Polynomial* right);
const Polynomial* subtract(Arena& arena, const Polynomial* left, const Polynomial* right);
const Polynomial* multiply(Arena& arena, const Polynomial* left, const Polynomial* right);
const Polynomial* floor_divide(Arena& arena, const Polynomial* left, const Polynomial* right);
const Polynomial* modulo(Arena& arena, const Polynomial* left, const Polynomial* right);
// The quotient, given that the division leaves no remainder, as in a reshape that succeeded.
const Polynomial* divide_exactly(Arena& arena, const Polynomial* left, const Polynomial* right);

inline std::optional<std::int64_t> as_constant(const Polynomial& size) {
  if (size.terms.empty()) return 0;
  return size.terms.front().factors.empty() ? std::optional(size.terms.front().coefficient) : std::nullopt;
}
const Symbol* as_symbol(const Polynomial& size);

// What holds for every value of the symbols.
struct Bounds {
  std::optional<std::int64_t> lowest;
  std::optional<std::int64_t> highest;
};
Bounds bounds(const Polynomial& size);
bool never_zero(const Polynomial& size);  // By its bounds, or as `2*n + 1` is.

// What `zero == 0` teaches: `T -> 5`, `d2 -> d1`, `h*(d // h) -> d`.
std::optional<Rewrite> solve(Arena& arena, const Polynomial* zero);
// `size` itself, without allocating, when the rewrite does not apply.
const Polynomial* apply(Arena& arena, const Polynomial* size, const Rewrite& rewrite);

// As a person would write it: `3*n_embd`, `(H - 1) // 2 + 1`, `d % h`. Nothing if a symbol has no name.
std::optional<std::string> print(const Polynomial& size);

}  // namespace polynomial
}  // namespace tensorls
