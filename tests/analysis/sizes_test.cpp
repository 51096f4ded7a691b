#include "analysis/values/sizes.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "analysis/values/describe.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

using Number = std::optional<std::int64_t>;  // Nothing after a division by zero or an overflow.

enum class Step : std::uint8_t { Add, Subtract, Multiply, Divide, Modulo };

// Python's arithmetic, written apart from the code under test.
Number compute(Step step, Number left, Number right) {
  constexpr std::int64_t kLimit = std::int64_t{1} << 30;
  if (!left || !right || std::abs(*left) > kLimit || std::abs(*right) > kLimit) return {};
  if (step == Step::Add) return *left + *right;
  if (step == Step::Subtract) return *left - *right;
  if (step == Step::Multiply) return *left * *right;
  if (*right == 0) return {};
  const std::int64_t rest = (*left % *right + *right) % *right;
  return step == Step::Modulo ? rest : (*left - rest) / *right;
}

class Sizes : public testing::Test {
 protected:
  static Value n(std::int64_t number) { return Value::number(number); }
  Value size(const char* name) { return fresh_size(world, Name(name)); }
  Value sum(const Value& left, const Value& right) { return add(world, left, right); }
  Value times(const Value& left, const Value& right) { return multiply(world, left, right); }
  Value over(const Value& left, const Value& right) { return floor_divide(world, left, right); }
  Value test(const Value& left, Operator op, const Value& right) {
    return compare_sizes(world, op, left, right);
  }
  std::string text(const Value& value) { return describe_size(world, value); }

  Arena arena;
  World world{arena, 1, nullptr};
};

// Builds random expressions twice over: symbolically, and on one assignment of the symbols.
class RandomSizes : public Sizes {
 protected:
  static constexpr int kRounds = 20000;

  struct Sample {
    Value size;
    Number number;
  };

  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(high - low + 1));
  }

  // New symbols each round, since the normal form orders terms by their ids.
  void assign() {
    world.assumptions = nullptr;
    const std::int64_t reach = between(0, 1) == 0 ? 3 : 20;
    symbols_ = {Sample{size("a"), between(0, reach)}, Sample{size("b"), between(0, reach)},
                Sample{fresh_int(world), between(-reach, reach)}};
    name_size(world, symbols_[2].size, Name("k"), NameStrength::Variable);
  }

  Sample draw(int depth) {
    if (depth == 0 || between(0, 5) == 0) {
      if (between(0, 4) < 3) return symbols_[between(0, 2)];
      const std::int64_t number = between(-3, 8);
      return {n(number), number};
    }
    constexpr std::array kOperations = {add, subtract, multiply, floor_divide, modulo};
    const std::int64_t step = between(0, 4);
    const Sample left = draw(depth - 1);
    const Sample right = draw(static_cast<int>(between(0, depth - 1)));
    return {kOperations[step](world, left.size, right.size),
            compute(static_cast<Step>(step), left.number, right.number)};
  }

  Number evaluate(const Polynomial& size) {
    Number total = 0;
    for (const Term& term : size.terms) {
      Number product = term.coefficient;
      for (const Factor& factor : term.factors) product = compute(Step::Multiply, product, evaluate(factor));
      total = compute(Step::Add, total, product);
    }
    return total;
  }

  Number evaluate(const Factor& factor) {
    if (factor.symbol == nullptr)
      return compute(Step::Divide, evaluate(*factor.numerator), evaluate(*factor.denominator));
    for (const Sample& symbol : symbols_) {
      if (polynomial::as_symbol(*symbol.size.polynomial) == factor.symbol) return symbol.number;
    }
    return {};
  }

  std::optional<bool> holds(const Value& test) {
    if (test.is(Kind::Bool)) return test.is_true();
    const Predicate& predicate = *test.predicate;
    const Number number = predicate.polynomial != nullptr ? evaluate(*predicate.polynomial) : Number();
    if (!number) return {};
    return (predicate.form == Predicate::Form::IsZero ? *number == 0 : *number >= 0) != test.negated();
  }

  // Reads printed text back with Python's precedence.
  Number read_sum(std::string_view& rest) {
    Number total = read_product(rest);
    while (true) {
      if (take(rest, " + ")) {
        total = compute(Step::Add, total, read_product(rest));
      } else if (take(rest, " - ")) {
        total = compute(Step::Subtract, total, read_product(rest));
      } else {
        return total;
      }
    }
  }

 private:
  static bool take(std::string_view& rest, std::string_view token) {
    if (!rest.starts_with(token)) return false;
    rest.remove_prefix(token.size());
    return true;
  }

  Number read_product(std::string_view& rest) {
    Number total = read_atom(rest);
    while (true) {
      const bool multiplies = take(rest, "*");
      const bool divides = !multiplies && take(rest, " // ");
      if (!multiplies && !divides && !take(rest, " % ")) return total;
      total = compute(multiplies ? Step::Multiply
                      : divides  ? Step::Divide
                                 : Step::Modulo,
                      total, read_atom(rest));
    }
  }

  Number read_atom(std::string_view& rest) {
    if (take(rest, "-")) return compute(Step::Subtract, 0, read_atom(rest));
    if (take(rest, "(")) {
      const Number inner = read_sum(rest);
      EXPECT_TRUE(take(rest, ")"));
      return inner;
    }
    for (const Sample& symbol : symbols_) {
      if (take(rest, polynomial::as_symbol(*symbol.size.polynomial)->name.text())) return symbol.number;
    }
    std::size_t length = 0;
    const std::int64_t number = std::stoll(std::string(rest), &length);
    rest.remove_prefix(length);
    return number;
  }

  std::mt19937_64 random_{7};
  std::array<Sample, 3> symbols_;
};

TEST_F(RandomSizes, ValuesBoundsAndTextAgreeWithIntegers) {
  int compared = 0;
  for (int round = 0; round < kRounds; ++round) {
    assign();
    const auto [size, number] = draw(4);
    if (!number) continue;
    const Polynomial& form = *polynomial_of(world, size);
    const Number evaluated = evaluate(form);
    if (!evaluated) continue;
    ++compared;
    const std::string printed = text(size);
    ASSERT_EQ(evaluated, number) << printed;
    const polynomial::Bounds range = polynomial::bounds(form);
    ASSERT_LE(range.lowest.value_or(*number), *number) << printed;
    ASSERT_GE(range.highest.value_or(*number), *number) << printed;
    ASSERT_FALSE(polynomial::never_zero(form) && *number == 0) << printed;
    std::string_view rest = printed;
    ASSERT_EQ(read_sum(rest).value_or(*number), *number) << printed;
    ASSERT_EQ(rest, "");
  }
  EXPECT_GT(compared, kRounds / 2);
}

TEST_F(RandomSizes, TrueAssumptionsNeverChangeAnAnswer) {
  constexpr std::array kOperators = {Operator::Equal,     Operator::NotEqual, Operator::Less,
                                     Operator::LessEqual, Operator::Greater,  Operator::GreaterEqual};
  int compared = 0;
  for (int round = 0; round < kRounds; ++round) {
    if (round % 8 == 0) assign();
    const Sample left = draw(2);
    const Sample right = draw(static_cast<int>(between(0, 2)));
    if (!left.number || !right.number) continue;
    const std::int64_t gap = *left.number - *right.number;
    const std::array truths = {gap == 0, gap != 0, gap < 0, gap <= 0, gap > 0, gap >= 0};
    const std::int64_t which = between(0, 5);
    const Value answer = test(left.size, kOperators[which], right.size);
    const std::optional<bool> truth = holds(answer);
    if (!truth) continue;
    ++compared;
    ASSERT_EQ(*truth, truths[which]) << text(left.size) << " against " << text(right.size);
    assume(world, *truth ? answer : negation(answer));
    if (between(0, 3) == 0) assume(world, sizes_equal(world, left.size, sum(right.size, n(gap))));
  }
  EXPECT_GT(compared, kRounds / 2);
}

TEST_F(Sizes, ConvolutionChainsStaySmall) {
  Value height = size("H");
  for (int layer = 0; layer < 5; ++layer) height = sum(over(sum(height, n(2 - 3)), n(2)), n(1));
  EXPECT_EQ(text(height), "(H + 31) // 32");
}

TEST_F(Sizes, CommonFactorsCancel) {
  const Value tokens = times(size("B"), size("T"));
  const Value width = size("d");
  EXPECT_EQ(text(over(times(tokens, width), times(tokens, size("h")))), "d // h");
  const Value longer = sum(size("S"), n(1));
  EXPECT_EQ(text(over(times(longer, times(width, n(3))), longer)), "3*d");
  EXPECT_EQ(text(over(times(width, n(6)), n(4))), "3*d // 2");
}

TEST_F(Sizes, BothSpellingsOfCeilingDivisionAgree) {
  const Value length = size("T");
  EXPECT_TRUE(identical(times(n(-1), over(times(n(-1), length), n(4))), over(sum(length, n(3)), n(4))));
}

TEST_F(Sizes, DivisibilityIsLearned) {
  const Value width = size("d");
  const Value heads = size("h");
  const Value rest = modulo(world, width, heads);
  EXPECT_EQ(text(rest), "d % h");
  assume(world, sizes_equal(world, rest, n(0)));
  EXPECT_EQ(text(times(heads, over(width, heads))), "d");
}

TEST_F(Sizes, BoundsDecideComparisons) {
  const Value length = size("T");
  EXPECT_TRUE(test(over(length, n(2)), Operator::LessEqual, length).is_true());
  EXPECT_TRUE(test(modulo(world, length, n(7)), Operator::Less, n(7)).is_true());
  EXPECT_TRUE(test(times(length, n(2)), Operator::Equal, n(5)).is_false());
  EXPECT_TRUE(test(length, Operator::Greater, n(0)).is(Kind::Test));
  assume(world, test(length, Operator::Greater, n(4)));
  EXPECT_TRUE(test(length, Operator::Greater, n(0)).is_true());
}

TEST_F(Sizes, SpellingsOfAComparisonShareAPredicate) {
  const Value first = size("a");
  const Value second = size("b");
  const Value less = test(first, Operator::Less, second);
  EXPECT_TRUE(identical(less, test(second, Operator::Greater, first)));
  EXPECT_TRUE(
      identical(less, negation(test(times(first, n(2)), Operator::GreaterEqual, times(second, n(2))))));
}

TEST_F(Sizes, InventedSizesAreAboveOne) {
  world.inputs_invented = true;
  const Value batch = size("B");
  EXPECT_TRUE(sizes_equal(world, batch, n(1)).is_false());
  EXPECT_EQ(sizes_equal(world, batch, n(1)).provenance(), Provenance::Invented);
  EXPECT_TRUE(sizes_equal(world, batch, n(2)).is(Kind::Test));
}

TEST_F(Sizes, OverflowGivesASymbol) {
  EXPECT_EQ(text(times(n(INT64_MAX), n(2))), "?");
  EXPECT_EQ(text(over(n(INT64_MIN), n(-1))), "?");
  EXPECT_EQ(text(times(times(size("a"), n(INT64_MAX)), n(2))), "?");
}

}  // namespace
}  // namespace tensorls
