#pragma once

#include <algorithm>

#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {

inline bool holds_values(const Value& value) {
  return value.is_any(Kind::Tuple, Kind::Slice, Kind::Gap, Kind::Choice, Kind::Method);
}

// Immutable values are compared and hashed through all that they hold, and `t = (t, t)` doubles that. So what
// is put inside one passes through here, and is Unknown once the allowance is spent.
class NestingAllowance {
 public:
  Value admit(World& world, const Value& value) {
    return !holds_values(value) || fits(value, 0) ? value : forgotten(world, value);
  }

 private:
  static constexpr int kDeepest = 64;

  bool fits(const Value& value, int depth) {
    const auto inside = [&](const Value& part) {
      return --left_ >= 0 && depth < kDeepest && (!holds_values(part) || fits(part, depth + 1));
    };
    switch (value.kind()) {
      case Kind::Tuple:
      case Kind::Slice:
        return std::ranges::all_of(value.items(), inside);
      case Kind::Gap:
        return inside(value.gap->element);
      case Kind::Choice:
        return inside(value.choice->when_true) && inside(value.choice->when_false);
      case Kind::Method:
        return inside(value.method->function) && inside(value.method->self);
      default:
        return true;
    }
  }

  static Value forgotten(World& world, const Value& value) {
    const Value rest = unknown(world, Reason::TooComplex);
    if (value.is(Kind::Gap)) return gap(world, rest, value.gap->length);
    return may_be_absent(value) ? select(world, presence(world, value), rest, Value{}) : rest;
  }

  int left_ = 32768;
};

}  // namespace tensorls
