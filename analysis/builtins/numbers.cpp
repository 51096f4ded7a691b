#include "analysis/builtins/numbers.h"

#include <cmath>

namespace tensorls::builtins {
namespace {

constexpr std::int64_t kMaxDenominator = std::int64_t{1} << 20;
constexpr double kMaxExactNumerator = 1e12;
constexpr std::int64_t kMaxSymbolicExponent = 6;
constexpr std::int64_t kMaxShift = 62;

Value zero_division(Run& run) { return raise_builtin(run, "ZeroDivisionError"_name); }

std::uint64_t result_id(Operator op, const Value& left, const Value& right) {
  return mix(operation_id("binary", {left, right}), static_cast<std::uint64_t>(op));
}

std::optional<Ratio> exact_ratio(double real) {
  for (std::int64_t denominator = 1; denominator <= 1024; denominator *= 2) {
    const double scaled = real * static_cast<double>(denominator);
    if (!(std::abs(scaled) < kMaxExactNumerator)) break;
    if (scaled == std::floor(scaled))
      return Ratio{Value::number(static_cast<std::int64_t>(scaled)), denominator};
  }
  return std::nullopt;
}

Value scaled(World& world, const Value& size, std::int64_t factor) {
  return multiply(world, size, Value::number(factor));
}

Value power_by_squaring(World& world, Value base, std::int64_t exponent) {
  Value result = Value::number(1);
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(world, result, base);
    if (exponent > 1) base = multiply(world, base, base);
  }
  return result;
}

std::optional<Ratio> combine(World& world, Operator op, const Ratio& left, const Ratio& right) {
  const std::int64_t common = left.denominator * right.denominator;
  if (common > kMaxDenominator) return std::nullopt;
  if (op == Operator::Multiply) return Ratio{multiply(world, left.numerator, right.numerator), common};
  const Value first = scaled(world, left.numerator, right.denominator);
  const Value second = scaled(world, right.numerator, left.denominator);
  const bool is_small = second.is(Kind::Int) && second.integer > 0 && second.integer <= kMaxDenominator;
  switch (op) {
    case Operator::Add:
      return Ratio{add(world, first, second), common};
    case Operator::Subtract:
      return Ratio{subtract(world, first, second), common};
    case Operator::FloorDivide:
      return Ratio{floor_divide(world, first, second)};
    case Operator::Modulo:
      return Ratio{modulo(world, first, second), common};
    case Operator::Divide:
      return is_small ? Ratio{first, second.integer} : Ratio{floor_divide(world, first, second), kFloorOnly};
    case Operator::Power:
      if (common != 1 || !is_small || second.integer > kMaxSymbolicExponent) return std::nullopt;
      return Ratio{power_by_squaring(world, first, second.integer)};
    default:
      return std::nullopt;
  }
}

// An Unknown or AnyFloat that keeps what is known of it as a ratio.
Value inexact_binary(World& world, Kind kind, Operator op, const Value& left, const Value& right) {
  const Value& source = left.is(Kind::Unknown) || !right.is_opaque() ? left : right;
  Opaque* result = opaque_with_id(world, result_id(op, left, right), source);
  const std::optional<Ratio> first = ratio_of(world, left);
  const std::optional<Ratio> second = first ? ratio_of(world, right) : std::nullopt;
  if (const auto ratio = first && second ? combine(world, op, *first, *second) : std::nullopt) {
    result->numerator = polynomial_of(world, ratio->numerator);
    result->denominator = ratio->denominator;
  }
  return Value::of(kind, result);
}

double floored_remainder(double left, double right) {
  const double remainder = std::fmod(left, right);
  if (remainder == 0) return std::copysign(0.0, right);
  return (remainder < 0) == (right < 0) ? remainder : remainder + right;
}

Value real_power(Run& run, double base, double exponent) {
  if (base == 0 && exponent < 0) return zero_division(run);
  if (base < 0 && std::isfinite(exponent) && exponent != std::floor(exponent)) {
    return any(world_of(run), Kind::AnyComplex);
  }
  const double power = std::pow(base, exponent);
  const bool overflows = std::isinf(power) && std::isfinite(base) && std::isfinite(exponent);
  return overflows ? raise_builtin(run, "OverflowError"_name) : Value::floating(power);
}

Value real_binary(Run& run, Operator op, double left, double right) {
  switch (op) {
    case Operator::Add:
      return Value::floating(left + right);
    case Operator::Subtract:
      return Value::floating(left - right);
    case Operator::Multiply:
      return Value::floating(left * right);
    case Operator::Divide:
      return Value::floating(left / right);
    case Operator::FloorDivide:
      return Value::floating(std::round((left - floored_remainder(left, right)) / right));
    case Operator::Modulo:
      return Value::floating(floored_remainder(left, right));
    default:
      return real_power(run, left, right);
  }
}

Value float_binary(Run& run, Operator op, const Value& left, const Value& right) {
  if (op == Operator::MatrixMultiply || op > Operator::Power) return {};
  const std::optional<double> first = constant_real(left);
  const std::optional<double> second = constant_real(right);
  if (first && second) return real_binary(run, op, *first, *second);
  return inexact_binary(world_of(run), Kind::AnyFloat, op, left, right);
}

Value int_power(Run& run, const Value& base, const Value& exponent) {
  World& world = world_of(run);
  const Value zero = Value::number(0);
  const Value is_whole = compare_sizes(world, Operator::GreaterEqual, exponent, zero);
  if (is_whole.is_false()) return float_binary(run, Operator::Power, base, exponent);
  if (!is_whole.is_true()) return opaque_result(world, Kind::Unknown, "power", {base, exponent});
  if (exponent.is(Kind::Int) && (base.is(Kind::Int) || exponent.integer <= kMaxSymbolicExponent)) {
    return power_by_squaring(world, base, exponent.integer);
  }
  const std::uint64_t id = result_id(Operator::Power, base, exponent);
  const bool non_negative = compare_sizes(world, Operator::GreaterEqual, base, zero).is_true();
  return non_negative ? size_with_id(world, id) : int_with_id(world, id);
}

Value shift(Run& run, Operator op, const Value& number, const Value& count) {
  World& world = world_of(run);
  if (count.is(Kind::Int) && count.integer < 0) return value_error(run);
  if (!count.is(Kind::Int) || count.integer > kMaxShift)
    return int_with_id(world, result_id(op, number, count));
  const Value factor = Value::number(std::int64_t{1} << count.integer);
  return op == Operator::LeftShift ? multiply(world, number, factor) : floor_divide(world, number, factor);
}

Value bitwise(World& world, Operator op, const Value& left, const Value& right) {
  if (!left.is(Kind::Int) || !right.is(Kind::Int)) return int_with_id(world, result_id(op, left, right));
  if (op == Operator::BitAnd) return Value::number(left.integer & right.integer);
  return Value::number(op == Operator::BitOr ? left.integer | right.integer : left.integer ^ right.integer);
}

Value int_binary(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  switch (op) {
    case Operator::Add:
      return add(world, left, right);
    case Operator::Subtract:
      return subtract(world, left, right);
    case Operator::Multiply:
      return multiply(world, left, right);
    case Operator::FloorDivide:
      return floor_divide(world, left, right);
    case Operator::Modulo:
      return modulo(world, left, right);
    case Operator::Divide:
      return float_binary(run, op, left, right);
    case Operator::Power:
      return int_power(run, left, right);
    case Operator::LeftShift:
    case Operator::RightShift:
      return shift(run, op, left, right);
    case Operator::BitAnd:
    case Operator::BitOr:
    case Operator::BitXor:
      return bitwise(world, op, left, right);
    default:
      return {};
  }
}

// Absent unless the operator keeps bools bools.
Value bool_binary(World& world, Operator op, const Value& left, const Value& right) {
  switch (op) {
    case Operator::BitAnd:
      return both(world, left, right);
    case Operator::BitOr:
      return either(world, left, right);
    case Operator::BitXor:
    case Operator::NotEqual:
      return conditional_test(world, left, negation(right), right);
    case Operator::Equal:
      return conditional_test(world, left, right, negation(right));
    default:
      return {};
  }
}

Value for_each_truth(Run& run, const Value& test, FunctionRef<Value(const Value&)> action) {
  return branch(
      run, test, [&] { return action(Value::number(1)); }, [&] { return action(Value::number(0)); });
}

bool divides(Operator op) {
  return op == Operator::Divide || op == Operator::FloorDivide || op == Operator::Modulo;
}

Value compare_ratios(World& world, Operator op, const Value& left, const Value& right) {
  const std::optional<Ratio> first = ratio_of(world, left);
  const std::optional<Ratio> second = ratio_of(world, right);
  if (!first || !second) return {};
  return compare_sizes(world, op, scaled(world, first->numerator, second->denominator),
                       scaled(world, second->numerator, first->denominator));
}

// The Opaque of a comparison that is a tensor if an operand is one, and else a bool that teaches something.
struct OpaqueComparison : Opaque {
  static constexpr std::int64_t kMark = -1;  // As its denominator.
  Value test;
};

Value with_truth(World& world, Value comparison, const Value& test) {
  auto* extended =
      world.arena.make<OpaqueComparison>(*comparison.opaque, comparison.negated() ? negation(test) : test);
  extended->denominator = OpaqueComparison::kMark;
  comparison.opaque = extended;
  return comparison;
}

bool is_computed_unknown(const Value& value) {
  return value.is(Kind::Unknown) && value.opaque->numerator != nullptr;
}

}  // namespace

std::optional<double> constant_real(const Value& number) {
  if (number.is(Kind::Float)) return number.real;
  if (number.is(Kind::Int) || number.is(Kind::Bool)) return static_cast<double>(number.integer);
  return std::nullopt;
}

std::optional<Ratio> ratio_of(World& world, const Value& number) {
  if (number.is(Kind::Float)) return exact_ratio(number.real);
  if (number.is_opaque() && number.opaque->denominator == kFloorOnly) return std::nullopt;
  if (number.is_opaque() && number.opaque->numerator != nullptr) {
    return Ratio{resolve(world, size_from(world, number.opaque->numerator)), number.opaque->denominator};
  }
  if (is_integral(number) || (number.is(Kind::Unknown) && !number.negated()))
    return Ratio{as_size(world, number)};
  return std::nullopt;
}

Value open_comparison(World& world, Operator op, const Value& left, const Value& right) {
  const bool swapped = op == Operator::Greater || op == Operator::LessEqual;
  const bool negated = op == Operator::NotEqual || op == Operator::LessEqual || op == Operator::GreaterEqual;
  const std::uint64_t id = op == Operator::Equal || op == Operator::NotEqual
                               ? operation_id("==", {left}) + operation_id("==", {right})
                               : operation_id("<", {swapped ? right : left, swapped ? left : right});
  if (!left.is(Kind::Unknown) && !right.is(Kind::Unknown)) {
    const Value test = undecided(world, id);
    return decide(world, negated ? negation(test) : test);
  }
  Value result = Value::of(Kind::Unknown, opaque_with_id(world, id, left.is(Kind::Unknown) ? left : right));
  result.set_negated(negated);
  return result;
}

Value compare_numbers(World& world, Operator op, const Value& left, const Value& right) {
  if (left.is(Kind::Int) && right.is(Kind::Int))
    return Value::boolean(holds(op, left.integer, right.integer));
  const std::optional<double> first = constant_real(left);
  const std::optional<double> second = constant_real(right);
  if (first && second) return Value::boolean(holds(op, *first, *second));
  if (left.is(Kind::Unknown) || right.is(Kind::Unknown)) {
    const bool teaches = (op == Operator::Equal || op == Operator::NotEqual) &&
                         (is_computed_unknown(left) || is_computed_unknown(right));
    // An Unknown may be a float, so a verdict reached by taking it for an int is not used.
    const Value test = teaches ? compare_ratios(world, op, left, right) : Value{};
    const Value result = open_comparison(world, op, left, right);
    return test.is(Kind::Test) ? with_truth(world, result, test) : result;
  }
  const Value test = compare_ratios(world, op, left, right);
  return test.present() ? test : open_comparison(world, op, left, right);
}

Value number_binary(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  if (is_bool(left) && is_bool(right)) {
    if (const Value test = bool_binary(world, op, left, right); test.present()) return test;
  }
  if (left.is(Kind::Test) && !right.is(Kind::Unknown)) {
    return for_each_truth(run, left, [&](const Value& bit) { return number_binary(run, op, bit, right); });
  }
  if (right.is(Kind::Test) && !left.is(Kind::Unknown)) {
    return for_each_truth(run, right, [&](const Value& bit) { return number_binary(run, op, left, bit); });
  }
  if (is_comparison(op)) return compare_numbers(world, op, left, right);
  if (left.is(Kind::Unknown) || right.is(Kind::Unknown)) {
    return inexact_binary(world, Kind::Unknown, op, left, right);
  }
  if (divides(op) && constant_real(right) == 0.0) return zero_division(run);
  if (left.is(Kind::AnyComplex) || right.is(Kind::AnyComplex)) return any(world, Kind::AnyComplex);
  if (is_float(left) || is_float(right)) return float_binary(run, op, left, right);
  return int_binary(run, op, as_size(world, left), as_size(world, right));
}

Value number_unary(Run& run, Operator op, const Value& operand) {
  World& world = world_of(run);
  if (op == Operator::Plus) return is_bool(operand) ? as_size(world, operand) : operand;
  if (op == Operator::Negate) {
    if (operand.is(Kind::Float)) return Value::floating(-operand.real);
    return number_binary(run, Operator::Subtract, Value::number(0), operand);
  }
  if (operand.is(Kind::Unknown)) return opaque_result(world, Kind::Unknown, "~", {operand});
  return is_integral(operand) ? number_binary(run, Operator::Subtract, Value::number(-1), operand) : Value{};
}

}  // namespace tensorls::builtins

namespace tensorls {

Value truth_if_numbers(const Value& comparison) {
  if (comparison.opaque->denominator != builtins::OpaqueComparison::kMark) return {};
  const Value& test = static_cast<const builtins::OpaqueComparison*>(comparison.opaque)->test;
  return comparison.negated() ? negation(test) : test;
}

}  // namespace tensorls
