#include <array>

#include "analysis/values/join.h"
#include "analysis/values/sizes.h"
#include "analysis/values/world.h"

namespace tensorls {
namespace {

constexpr int kDeepestCondition = 4;
// Older facts are forgotten, which loses only precision, so that a long run does not turn quadratic.
constexpr std::uint32_t kRememberedFacts = 160;
constexpr std::uint32_t kFactsPerFilter = 32;
constexpr int kRememberedRewrites = 48;

// Each use of a value asks the same few questions again, mostly under the same assumptions.
template <typename Result>
class Answers {
 public:
  template <typename Find>
  Result recall(const World& world, const void* subject, const Assumption* facts, const Find& find) {
    Answer& known = answers_[reinterpret_cast<std::uintptr_t>(subject) / 16 % answers_.size()];
    if (known.subject != subject || known.facts != facts || known.run != world.heap.owner())
      known = {subject, facts, world.heap.owner(), find()};
    return known.result;
  }

 private:
  struct Answer {
    const void* subject;
    const Assumption* facts;
    std::uint32_t run;  // Another may use the same addresses.
    Result result;
  };
  std::array<Answer, 128> answers_{};
};

const Assumption* newest_rewrite(const Assumption* facts) {
  return facts != nullptr ? facts->newest_rewrite : nullptr;
}

const Polynomial* apply_rewrites(World& world, const Polynomial* size, const Assumption* newest) {
  // A rewrite can expose an older one, so a few passes are made.
  for (int pass = 0; pass < 4; ++pass) {
    const Polynomial* before = size;
    int left = kRememberedRewrites;
    for (const Assumption* fact = newest; fact != nullptr && left-- > 0;
         fact = newest_rewrite(fact->previous)) {
      if (!fact->rewritten_factors.lies_in(size->factors)) continue;
      if (const Polynomial* result = polynomial::apply(world.arena, size, *fact->rewrite)) size = result;
    }
    if (size == before) break;
  }
  return size;
}

const Polynomial* rewritten(World& world, const Polynomial* size, const Assumption* facts) {
  if (facts == nullptr || !size->factors.meets(facts->rewritable)) return size;
  const Assumption* newest = facts->newest_rewrite;
  thread_local Answers<const Polynomial*> sizes;
  return sizes.recall(world, size, newest, [&] { return apply_rewrites(world, size, newest); });
}

std::optional<bool> truth_of(World& world, const Value& test, int depth);

std::optional<bool> size_truth(World& world, const Predicate& predicate) {
  const Polynomial* size = rewritten(world, predicate.polynomial, world.assumptions);
  if (size == predicate.polynomial) return std::nullopt;
  const std::optional<std::int64_t> number = polynomial::as_constant(*size);
  if (!number) return std::nullopt;
  return predicate.form == Predicate::Form::IsZero ? *number == 0 : *number >= 0;
}

std::optional<bool> predicate_truth(World& world, const Predicate& predicate, int depth);

bool may_be_among(const Assumption* facts, const Predicate& predicate) {
  return facts != nullptr && facts->asked[predicate.id % facts->asked.size()];
}

std::optional<bool> search_truth(World& world, const Predicate& predicate, int depth) {
  for (const Assumption* fact = world.assumptions; may_be_among(fact, predicate); fact = fact->previous) {
    if (fact->predicate->id == predicate.id) return fact->truth;
    if (fact->depth + kRememberedFacts < world.assumptions->depth) break;
  }
  if (predicate.polynomial != nullptr) return size_truth(world, predicate);
  if (predicate.conditional == nullptr || depth > kDeepestCondition) return std::nullopt;
  const Choice& choice = *predicate.conditional;
  if (const std::optional<bool> taken = predicate_truth(world, *choice.predicate, depth + 1)) {
    return truth_of(world, *taken ? choice.when_true : choice.when_false, depth + 1);
  }
  const std::optional<bool> first = truth_of(world, choice.when_true, depth + 1);
  return first && first == truth_of(world, choice.when_false, depth + 1) ? first : std::nullopt;
}

std::optional<bool> predicate_truth(World& world, const Predicate& predicate, int depth) {
  if (predicate.form == Predicate::Form::Atom && !may_be_among(world.assumptions, predicate))
    return std::nullopt;
  if (depth > 0) return search_truth(world, predicate, depth);
  thread_local Answers<std::optional<bool>> truths;
  return truths.recall(world, &predicate, world.assumptions,
                       [&] { return search_truth(world, predicate, 0); });
}

std::optional<bool> truth_of(World& world, const Value& test, int depth) {
  if (test.is(Kind::Bool)) return test.is_true();
  if (!test.is(Kind::Test) || world.assumptions == nullptr) return std::nullopt;
  const std::optional<bool> truth = predicate_truth(world, *test.predicate, depth);
  return truth ? std::optional(*truth != test.negated()) : std::nullopt;
}

// Or the filter of a long path would fill up.
void forget_old_questions(Assumption& newest) {
  if (newest.depth <= kRememberedFacts) return;
  newest.asked.reset();
  for (const Assumption* fact = &newest; fact != nullptr; fact = fact->previous) {
    newest.asked.set(fact->predicate->id % newest.asked.size());
    if (fact->depth + kRememberedFacts < newest.depth) break;
  }
}

// If `a and b` holds then both do, and if `a or b` fails then both do.
void assume_parts(World& world, const Choice& choice, bool truth) {
  const auto as_known = [&](const Value& arm) { return truth ? arm : negation(arm); };
  const Value test = Value::of(choice.predicate);
  if (decide(world, as_known(choice.when_false)).is_false()) {
    assume(world, test);
  } else if (decide(world, as_known(choice.when_true)).is_false()) {
    assume(world, negation(test));
  }
  if (const std::optional<bool> taken = truth_of(world, test, 0)) {
    assume(world, as_known(*taken ? choice.when_true : choice.when_false));
  }
}

}  // namespace

Value undecided(World& world, std::uint64_t id) {
  return Value::of(world.arena.make<Predicate>(id != 0 ? id : world.fresh_id()));
}

Value both(World& world, const Value& left, const Value& right) {
  return conditional_test(world, left, right, Value::boolean(false));
}

Value either(World& world, const Value& left, const Value& right) {
  return conditional_test(world, left, Value::boolean(true), right);
}

Value conditional_test(World& world, const Value& test, const Value& when_true, const Value& when_false) {
  if (test.is(Kind::Bool)) return (test.is_true() ? when_true : when_false).weakened(test.provenance());
  if (!test.is(Kind::Test)) return undecided(world);
  if (test.negated()) return conditional_test(world, negation(test), when_false, when_true);
  const auto under = [&](const Value& arm, bool truth) {
    const bool same_question = arm.is(Kind::Test) && arm.predicate->id == test.predicate->id;
    return same_question ? Value::boolean(truth != arm.negated()) : arm;
  };
  const Value first = under(when_true, true);
  const Value second = under(when_false, false);
  if (identical(first, second)) return first.weakened(second.provenance());
  if (first.is(Kind::Bool) && second.is(Kind::Bool)) return first.is_true() ? test : negation(test);
  const std::uint64_t id = mix(mix(test.predicate->id, identity_hash(first)), identity_hash(second));
  const Choice* choice = world.arena.make<Choice>(test.predicate, first, second, 2U);
  return Value::of(world.arena.make<Predicate>(id, Predicate::Form::Conditional, nullptr, choice));
}

Value decide_slowly(World& world, const Value& test) {
  const std::optional<bool> truth = truth_of(world, test, 0);
  return truth ? Value::boolean(*truth).weakened(test.provenance()) : test;
}

void assume(World& world, const Value& test) {
  if (!test.is(Kind::Test) || truth_of(world, test, 0)) return;
  const Predicate& predicate = *test.predicate;
  const bool truth = !test.negated();
  const Rewrite* rewrite = nullptr;
  if (truth && predicate.form == Predicate::Form::IsZero) {
    const Polynomial* zero = rewritten(world, predicate.polynomial, world.assumptions);
    if (const std::optional<Rewrite> solved = polynomial::solve(world.arena, zero)) {
      rewrite = world.arena.make<Rewrite>(*solved);
    }
  }
  static constexpr Assumption kNothing{};
  const Assumption& before = world.assumptions != nullptr ? *world.assumptions : kNothing;
  auto* fact =
      world.arena.make<Assumption>(world.assumptions, before.depth + 1, truth, &predicate, rewrite,
                                   before.newest_rewrite, FactorFilter{}, before.rewritable, before.asked);
  if (rewrite != nullptr) {
    fact->newest_rewrite = fact;
    for (const Factor& factor : rewrite->from.factors) fact->rewritten_factors.add(factor);
    fact->rewritable.add(rewrite->from.factors.front());
  }
  if (fact->depth % kFactsPerFilter == 0) forget_old_questions(*fact);
  fact->asked.set(predicate.id % fact->asked.size());
  world.assumptions = fact;
  if (predicate.conditional != nullptr) assume_parts(world, *predicate.conditional, truth);
}

Value resolve_slowly(World& world, const Value& value) {
  if (value.is(Kind::Test)) return decide(world, value);
  if (value.is(Kind::Symbolic)) {
    const Polynomial* size = rewritten(world, value.polynomial, world.assumptions);
    if (size == value.polynomial) return value;
    const std::optional<std::int64_t> number = polynomial::as_constant(*size);
    Value result = (number ? Value::number(*number) : Value::of(size)).weakened(value.provenance());
    const Symbol* symbol = polynomial::as_symbol(*value.polynomial);
    const bool keeps_name = number && symbol != nullptr && !symbol->name.empty() && value.origin() == nullptr;
    result.set_origin(keeps_name ? world.arena.make<Origin>(symbol->name, Place{}) : value.origin());
    return result;
  }
  const Choice& choice = *value.choice;
  if (const std::optional<bool> taken = predicate_truth(world, *choice.predicate, 0)) {
    return resolve(world, *taken ? choice.when_true : choice.when_false).weakened(value.provenance());
  }
  if (choice.alternatives == 2) return value;
  const Value first = resolve(world, choice.when_true);
  const Value second = resolve(world, choice.when_false);
  if (identical(first, choice.when_true) && identical(second, choice.when_false)) return value;
  return select(world, Value::of(choice.predicate), first, second).weakened(value.provenance());
}

}  // namespace tensorls
