#include "analysis/values/join.h"

#include <gtest/gtest.h>

#include <random>

#include "analysis/values/describe.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

class Lattice : public testing::Test {
 protected:
  static constexpr int kRounds = 3000;

  Value draw(int depth = 2) {
    switch (below(depth > 0 ? 12 : 8)) {
      case 0:
        return Value::none();
      case 1:
        return below(3) == 0 ? undecided(world) : Value::boolean(below(2) == 0);
      case 2:
        return Value::number(below(4) - 1);
      case 3:
        return draw_size();
      case 4:
        return below(3) == 0 ? any(world, Kind::AnyFloat) : Value::floating(below(2));
      case 5:
        return below(3) == 0 ? any(world, Kind::AnyStr) : Value::string(below(2) == 0 ? "a"_name : "b"_name);
      case 6:
        return below(4) == 0 ? unknown(world) : draw_tensor();
      case 7:
        return draw_tensor();
      case 8:
        return container(world, Layout::List, draw_tuple(depth - 1));
      case 9: {
        const Value first = draw(depth - 1);
        return select(world, undecided(world), first, draw(depth - 1));
      }
      default:
        return draw_tuple(depth - 1);
    }
  }

  testing::AssertionResult covers(const Value& wide, const Value& narrow) {
    if (subsumes(world, wide, narrow)) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << describe_type(world, wide) << " does not cover " << describe_type(world, narrow);
  }

  Arena arena;
  World world{arena, 1, nullptr};

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  Value draw_size() { return below(3) == 0 ? fresh_size(world) : Value::number(below(3)); }

  Value draw_tuple(int depth) {
    std::vector<Value> items(below(3));
    for (Value& item : items) item = draw(depth);
    if (below(5) == 0) items.push_back(gap(world, draw(0)));
    return tuple(world, items);
  }

  Value draw_tensor() {
    std::vector<Value> sizes(below(4));
    for (Value& size : sizes) size = draw_size();
    if (below(5) == 0) sizes.insert(sizes.begin(), gap(world, unknown(world)));
    TensorType type;
    type.fields.fill(Value::none());
    type[TensorField::Shape] = tuple(world, sizes);
    type[TensorField::DType] = Value::string(below(3) == 0 ? "int64"_name : "float32"_name);
    type[TensorField::RequiresGrad] = Value::boolean(below(2) == 0);
    return make_tensor(world, nullptr, type);
  }

  std::mt19937 random_{11};
};

TEST_F(Lattice, JoinIsIdempotent) {
  for (int round = 0; round < kRounds; ++round) {
    const Value value = draw();
    ASSERT_TRUE(covers(value, value));
    ASSERT_TRUE(identical(join(world, value, value), value));
  }
}

TEST_F(Lattice, JoinCoversItsOperandsInAnyOrder) {
  for (int round = 0; round < kRounds; ++round) {
    const std::array values = {draw(), draw(), draw()};
    const Value from_left = join(world, join(world, values[0], values[1]), values[2]);
    const Value from_right = join(world, values[2], join(world, values[1], values[0]));
    for (const Value& value : values) {
      ASSERT_TRUE(covers(from_left, value));
      ASSERT_TRUE(covers(from_right, value));
    }
  }
}

TEST_F(Lattice, JoinIsCommutative) {
  for (int round = 0; round < kRounds; ++round) {
    const std::array values = {draw(), draw()};
    ASSERT_TRUE(covers(join(world, values[0], values[1]), join(world, values[1], values[0])));
  }
}

TEST_F(Lattice, SubsumptionIsTransitive) {
  int chains = 0;
  for (int round = 0; round < kRounds; ++round) {
    const std::array values = {draw(0), draw(0), draw(1), draw(1)};
    const Value wide = join(world, values[2], values[3]);
    const Value middle = join(world, values[0], values[2]);
    if (!subsumes(world, wide, middle) || !subsumes(world, middle, values[1])) continue;
    ++chains;
    ASSERT_TRUE(covers(wide, values[1]));
  }
  EXPECT_GT(chains, 20);
}

TEST_F(Lattice, SelectCoversTheArmThatItsTestPicks) {
  for (int round = 0; round < kRounds; ++round) {
    const std::array arms = {draw(), draw()};
    const Value test = undecided(world);
    const Value chosen = select(world, test, arms[0], arms[1]);
    for (const bool truth : {true, false}) {
      assume(world, truth ? test : negation(test));
      ASSERT_TRUE(covers(resolve(world, chosen), arms[truth ? 0 : 1]));
      world.assumptions = nullptr;
    }
  }
}

TEST_F(Lattice, RepeatedJoinsReachAFixedPoint) {
  constexpr int kMaxPasses = 4;
  for (int round = 0; round < kRounds; ++round) {
    Value state = draw();
    const Value update = draw();
    for (int pass = 0; pass < kMaxPasses; ++pass) state = join(world, state, update);
    ASSERT_TRUE(covers(state, join(world, state, update)));
  }
}

TEST_F(Lattice, CyclicValuesAreDescribedBriefly) {
  const Value list = container(world, Layout::List, tuple(world, {}));
  world.heap.set_content(list.object, tuple(world, {list, list, list}));
  EXPECT_EQ(describe_type(world, list), "list[list[list[list[list[...]]]]]");
}

}  // namespace
}  // namespace tensorls
