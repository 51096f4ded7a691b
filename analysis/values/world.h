#pragma once

#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

#include "analysis/values/arena.h"
#include "analysis/values/heap.h"
#include "analysis/values/polynomial.h"
#include "analysis/values/value.h"

namespace tensorls {

// A question that the analysis cannot answer. Equal ids are the same question.
struct Predicate {
  enum class Form : std::uint8_t { Atom, IsZero, IsNonNegative, Conditional };

  std::uint64_t id;
  Form form = Form::Atom;
  const Polynomial* polynomial = nullptr;  // IsZero and IsNonNegative.
  const Choice* conditional = nullptr;     // A choice between two bools.
};

// What is known on the current path, newest first.
struct Assumption {
  const Assumption* previous;
  std::uint32_t depth;
  bool truth;
  const Predicate* predicate;
  const Rewrite* rewrite;
  const Assumption* newest_rewrite;  // This one, or the last before it that has a rewrite.
  FactorFilter rewritten_factors;    // Those that a size needs for the rewrite to apply.
  FactorFilter rewritable;  // A size that has none of these is left alone by all the rewrites from here back.
  std::bitset<512> asked;   // A filter of the predicates from here back, so that most need no search.
};

// The state of one run that values depend on. It knows nothing of syntax or of calls.
class World {
 public:
  // `seed` makes this run's identities differ from those of every run whose values it can see.
  World(Arena& arena, std::uint64_t seed, const World* base);

  Arena& arena;
  Heap heap;
  const Assumption* assumptions = nullptr;
  Place place;  // The innermost expression outside the catalog that is being evaluated.
  // Inputs were made up, so nothing is reported, and symbols may be taken for ordinary sizes: above 1, and
  // equal where they meet.
  bool inputs_invented = false;
  // Nothing is known of the inputs. Then nearly every test forks, and most alternatives differ only in sizes
  // that say nothing about each other, so those are joined.
  bool inputs_open = false;
  std::size_t text_bytes = 0;  // Of the strings that this run made. Names are never freed.

  std::uint64_t fresh_id() { return mix(seed_, ++counter_ - seeded_at_); }
  std::uint32_t next_order() { return ++counter_; }
  // The identities that follow depend on `seed`, and not on how many came before.
  void reseed(std::uint64_t seed);

 private:
  std::uint64_t seed_;
  std::uint32_t counter_;
  std::uint32_t seeded_at_ = 0;
};

// Unknowns.
Value unknown(World& world, Reason reason = Reason::Unsupported, Name subject = {});
Value any(World& world, Kind kind);  // AnyFloat, AnyComplex, AnyStr or AnyBytes.
// An Unknown that keeps the explanation of `source`, if that is opaque. With a `key` it is the same value
// each time.
Value derived(World& world, const Value& source, std::uint64_t key = 0);
Value derived_attribute(World& world, const Value& source, Name name);  // Of an Unknown.

// Sequences. Short gaps of a constant length are written out; of several gaps one is made.
inline constexpr std::size_t kMaxSequenceLength = 4096;  // Past this, the rest is a gap.
Value tuple(World& world, Values items);
Value tuple(World& world, std::initializer_list<Value> items);
Value appended(World& world, const Value& items, const Value& item);  // Amortised constant time.
void append_to(World& world, const Object* list, const Value& item);
Value gap(World& world, const Value& element, const Value& length = {});  // Absent: a fresh length.
Value length_of(World& world, const Value& items);
Value any_item(World& world, Values items);  // The join of them all; Absent if there are none.
Value container(World& world, Layout layout, const Value& items);  // A plain list, set or dict.
// The Tuple of a tuple's, list's or set's items, subclasses included. Otherwise Absent.
Value sequence_of(const World& world, const Value& value);
Value unboxed(const World& world, const Value& value);

// Tensors.
Value make_tensor(World& world, const Object* type, const TensorType& fields);
// Null unless every alternative is a tensor.
const TensorType* tensor_of(World& world, const Value& value);

// Predicates. A "bool" is a Bool or a Test.
Value undecided(World& world, std::uint64_t id = 0);  // The same id asks the same question; 0 a new one.
inline Value negation(const Value& test) {
  Value negated = test;
  if (test.is(Kind::Bool)) {
    negated.integer = test.is_true() ? 0 : 1;
  } else {
    negated.set_negated(!test.negated());
  }
  return negated;
}
Value both(World& world, const Value& left, const Value& right);
Value either(World& world, const Value& left, const Value& right);
Value conditional_test(World& world, const Value& test, const Value& when_true, const Value& when_false);
Value decide_slowly(World& world, const Value& test);
// A Bool if the assumptions settle it.
inline Value decide(World& world, const Value& test) {
  return test.is(Kind::Test) && world.assumptions != nullptr ? decide_slowly(world, test) : test;
}
void assume(World& world, const Value& test);
inline bool may_depend_on(const Assumption* facts, const Value& value) {
  if (!value.is_any(Kind::Choice, Kind::Test, Kind::Symbolic)) return false;
  return facts != nullptr &&
         (!value.is(Kind::Symbolic) || value.polynomial->factors.meets(facts->rewritable));
}
Value resolve_slowly(World& world, const Value& value);
// The value as the assumptions leave it: choices taken, tests decided, sizes rewritten. Shallow.
inline Value resolve(World& world, const Value& value) {
  return may_depend_on(world.assumptions, value) ? resolve_slowly(world, value) : value;
}

}  // namespace tensorls
