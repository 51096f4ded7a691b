#pragma once

#include <optional>

#include "analysis/builtins/support.h"
#include "analysis/values/comparison.h"

namespace tensorls::builtins {

// An int divided by a positive constant: what is known of `n / 2` or `dim * 4.0`.
struct Ratio {
  Value numerator;
  std::int64_t denominator = 1;
};

// As the denominator of an Opaque, it says that the numerator is only the floor: `d // h` of `d / h`.
inline constexpr std::int64_t kFloorOnly = 0;

std::optional<Ratio> ratio_of(World& world, const Value& number);
std::optional<double> constant_real(const Value& number);

// Each operand is a number or Unknown.
Value number_binary(Run& run, Operator op, const Value& left, const Value& right);
Value number_unary(Run& run, Operator op, const Value& operand);
Value compare_numbers(World& world, Operator op, const Value& left, const Value& right);

// The comparison of two values that cannot be compared yet: a Test, or an Unknown if one may be a tensor.
Value open_comparison(World& world, Operator op, const Value& left, const Value& right);

}  // namespace tensorls::builtins
