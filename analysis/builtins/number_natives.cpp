#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "analysis/builtins/numbers.h"
#include "analysis/builtins/strings.h"

// Conversions between numbers, rounding, and the functions of `math`.
namespace tensorls::builtins {
namespace {

enum class Rounding : std::uint8_t { Truncate, Floor, Ceiling, Nearest };

constexpr double kInt64Limit = 9.2e18;

Value round_real(Run& run, Rounding rounding, double real) {
  if (std::isnan(real)) return value_error(run);
  if (std::isinf(real)) return raise_builtin(run, "OverflowError"_name);
  if (std::abs(real) > kInt64Limit) return fresh_int(world_of(run));
  if (rounding == Rounding::Floor) real = std::floor(real);
  if (rounding == Rounding::Ceiling) real = std::ceil(real);
  if (rounding == Rounding::Nearest) real = std::nearbyint(real);
  Value whole = Value::number(static_cast<std::int64_t>(real));
  whole.set_origin(world_of(run).arena.make<Origin>(Name(), world_of(run).place));
  return whole;
}

// True of `H - 3`: such a number is taken to be positive, as sizes in working code make it.
bool grows_with_its_symbols(const Polynomial& sum) {
  const auto grows = [](const Factor& factor) {
    return factor.symbol != nullptr ||
           (grows_with_its_symbols(*factor.numerator) && grows_with_its_symbols(*factor.denominator));
  };
  if (const std::optional<std::int64_t> constant = polynomial::as_constant(sum)) return *constant >= 0;
  return std::ranges::all_of(sum.terms, [&](const Term& term) {
    return term.factors.empty() || (term.coefficient > 0 && std::ranges::all_of(term.factors, grows));
  });
}

bool grows_with_its_symbols(World& world, const Value& size) {
  const Polynomial* sum = polynomial_of(world, size);
  return sum != nullptr && grows_with_its_symbols(*sum);
}

Value round_ratio(World& world, Rounding rounding, const Ratio& ratio) {
  if (ratio.denominator == 1) return ratio.numerator;
  const Value denominator = Value::number(ratio.denominator);
  if (rounding == Rounding::Ceiling) {
    return floor_divide(world, add(world, ratio.numerator, Value::number(ratio.denominator - 1)),
                        denominator);
  }
  const bool floors = rounding == Rounding::Floor ||
                      (rounding == Rounding::Truncate && grows_with_its_symbols(world, ratio.numerator));
  return floors ? floor_divide(world, ratio.numerator, denominator) : Value{};
}

Value round_number(Run& run, Rounding rounding, const Value& number) {
  World& world = world_of(run);
  if (number.is(Kind::Float)) return round_real(run, rounding, number.real);
  const std::optional<Ratio> ratio = ratio_of(world, number);
  if (number.is_opaque() && number.opaque->denominator == kFloorOnly) {
    const Value floor = resolve(world, size_from(world, number.opaque->numerator));
    if (rounding == Rounding::Floor ||
        (rounding == Rounding::Truncate && grows_with_its_symbols(world, floor)))
      return floor;
  }
  if (const Value whole = ratio ? round_ratio(world, rounding, *ratio) : Value{}; whole.present())
    return whole;
  return int_with_id(world, mix(operation_id("round", {number}), static_cast<std::uint64_t>(rounding)));
}

bool is_real_or_unknown(const Value& value) {
  return is_integral(value) || is_float(value) || value.is(Kind::Unknown);
}

// The text of a number as std::from_chars reads it.
std::string bare_digits(std::string_view text) {
  std::string digits(stripped(text));
  std::erase(digits, '_');
  if (digits.starts_with('+')) digits.erase(0, 1);
  return digits;
}

Value parse_int(Run& run, const Value& text, const Value& base) {
  World& world = world_of(run);
  const std::int64_t radix = base.present() ? constant_size(world, base).value_or(0) : 10;
  if (!text.is(Kind::Str) || !is_ascii(text.text()) || radix < 2 || radix > 36) {
    return int_with_id(world, operation_id("int", {text, base}));
  }
  const std::string digits = bare_digits(text.text());
  const char* end = digits.data() + digits.size();
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, number, static_cast<int>(radix));
  if (stop == end && error == std::errc()) return Value::number(number);
  const bool may_be_valid = radix != 10 || (stop == end && error == std::errc::result_out_of_range);
  return may_be_valid ? fresh_int(world) : value_error(run);
}

Value parse_float(Run& run, const Value& text) {
  World& world = world_of(run);
  if (!text.is(Kind::Str) || !is_ascii(text.text()))
    return opaque_result(world, Kind::AnyFloat, "float", {text});
  const std::string digits = bare_digits(text.text());
  const char* end = digits.data() + digits.size();
  double real = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, real);
  if (stop != end || error == std::errc::invalid_argument) return value_error(run);
  return error == std::errc() ? Value::floating(real) : any(world, Kind::AnyFloat);
}

// What an object's conversion method gives, passed through `convert`. A tensor needs no such method.
Value converted(Run& run, const Value& object, Name method, Value (*convert)(Run&, const Value&)) {
  Value number = call_special(run, object, method);
  if (!number.present()) number = call_special(run, object, "__index__"_name);
  if (!number.present() && has_layout(object, Layout::Tensor))
    number = unknown(world_of(run), Reason::RunTimeData);
  if (!number.present()) return type_error(run);
  return for_each_alternative(run, number, [&](const Value& one) {
    return convert(run, is_real_or_unknown(one) ? one : unknown(world_of(run)));
  });
}

Value to_int(Run& run, const Value& argument) {
  const Value value = unboxed(world_of(run), argument);
  if (is_real_or_unknown(value)) return round_number(run, Rounding::Truncate, value);
  if (is_text(value) || value.is(Kind::AnyBytes)) return parse_int(run, value, {});
  return converted(run, value, "__int__"_name, to_int);
}

Value to_float(Run& run, const Value& argument) {
  World& world = world_of(run);
  const Value value = unboxed(world, argument);
  if (const std::optional<double> real = constant_real(value)) return Value::floating(*real);
  if (value.is(Kind::AnyFloat)) return value;
  if (is_text(value)) return parse_float(run, value);
  if (!is_real_or_unknown(value)) return converted(run, value, "__float__"_name, to_float);
  Opaque* result = opaque_with_id(world, operation_id("float", {value}), value);
  // An Unknown that is made a float is no size, unless it was computed as one.
  const bool is_size = !value.is(Kind::Unknown) || value.opaque->numerator != nullptr;
  if (const std::optional<Ratio> ratio = is_size ? ratio_of(world, value) : std::nullopt) {
    result->numerator = polynomial_of(world, ratio->numerator);
    result->denominator = ratio->denominator;
  }
  return Value::of(Kind::AnyFloat, result);
}

bool may_be_no_number(const Value& value) { return value.is(Kind::AnyStr) || value.is(Kind::Unknown); }

Value int_new(Run& run, const Arguments& arguments) {
  const Value source = arguments.size() > 1 ? arguments[1] : Value::number(0);
  if (may_be_no_number(source)) may_raise(run);
  const Value base = arguments.get(2, "base"_name);
  const Value number = base.present() ? parse_int(run, source, base) : to_int(run, source);
  return as_instance_of(run, arguments[0], number.weakened(source.provenance()));
}

Value float_new(Run& run, const Arguments& arguments) {
  const Value source = arguments.size() > 1 ? arguments[1] : Value::number(0);
  if (may_be_no_number(source)) may_raise(run);
  return as_instance_of(run, arguments[0], to_float(run, source).weakened(source.provenance()));
}

Value bool_new(Run& run, const Arguments& arguments) {
  return arguments.size() > 1 ? truth(run, arguments[1]) : Value::boolean(false);
}

template <Rounding Direction>
Value rounded(Run& run, const Arguments& arguments) {
  const Value value = unboxed(world_of(run), arguments[0]);
  if (is_real_or_unknown(value)) return round_number(run, Direction, value);
  return for_each_alternative(run, to_float(run, value),
                              [&](const Value& real) { return round_number(run, Direction, real); });
}

Value round_to_digits(World& world, const Value& number, const Value& digits) {
  const bool is_fraction = digits.is(Kind::Int) && digits.integer >= 0 && digits.integer < 30;
  if (is_integral(number)) {
    return is_fraction ? as_size(world, number) : int_with_id(world, operation_id("round", {number, digits}));
  }
  if (!number.is(Kind::Float) || !is_fraction)
    return opaque_result(world, Kind::AnyFloat, "round", {number, digits});
  const std::string text = real_text(number.real, 'f', static_cast<int>(digits.integer));
  double real = number.real;
  std::from_chars(text.data(), text.data() + text.size(), real);
  return Value::floating(real);
}

Value builtin_round(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value number = unboxed(world, arguments[0]);
  const Value digits = arguments.get(1, "ndigits"_name);
  if (has_layout(number, Layout::Boxed)) return unknown(world);  // Its number was never set.
  if (number.is(Kind::Unknown)) return opaque_result(world, Kind::Unknown, "round", {number, digits});
  if (is_real_or_unknown(number)) {
    return is_given(digits) ? round_to_digits(world, number, digits)
                            : round_number(run, Rounding::Nearest, number);
  }
  const Value result = is_given(digits) ? call_special(run, number, "__round__"_name, {digits})
                                        : call_special(run, number, "__round__"_name);
  if (!result.present()) call_special(run, number, "__lacks__"_name, {Value::string("round"_name)});
  return result.present() ? result : unknown(world);
}

Value builtin_abs(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value number = unboxed(world, arguments[0]);
  if (has_layout(number, Layout::Boxed)) return unknown(world);  // Its number was never set.
  if (number.is(Kind::Float)) return Value::floating(std::abs(number.real));
  if (number.is_opaque()) {
    return opaque_result(world, number.is(Kind::Unknown) ? Kind::Unknown : Kind::AnyFloat, "abs", {number});
  }
  if (!is_integral(number)) {
    const Value result = call_special(run, number, "__abs__"_name);
    return result.present() ? result : unknown(world);
  }
  const Value size = as_size(world, number);
  const Value is_negative = compare_sizes(world, Operator::Less, size, Value::number(0));
  if (is_negative.is(Kind::Test)) return size_with_id(world, operation_id("abs", {size}));
  return is_negative.is_true() ? subtract(world, Value::number(0), size) : size;
}

struct RealFunction {
  std::string_view name;
  double (*apply)(double);
};

constexpr RealFunction kRealFunctions[] = {
    {"sqrt", std::sqrt}, {"exp", std::exp},     {"expm1", std::expm1}, {"log", std::log},
    {"log2", std::log2}, {"log10", std::log10}, {"log1p", std::log1p}, {"sin", std::sin},
    {"cos", std::cos},   {"tan", std::tan},     {"asin", std::asin},   {"acos", std::acos},
    {"atan", std::atan}, {"sinh", std::sinh},   {"cosh", std::cosh},   {"tanh", std::tanh},
    {"erf", std::erf},   {"erfc", std::erfc},
};

// real_function(name, x), where x is a float. Of a function that is not listed the result is not known.
Value real_function(Run& run, const Arguments& arguments) {
  const Value& operand = arguments[1];
  const auto* function = std::ranges::find(kRealFunctions, arguments[0].text(), &RealFunction::name);
  if (function == std::end(kRealFunctions) || !operand.is(Kind::Float)) {
    return opaque_result(world_of(run), Kind::AnyFloat, "math", {arguments[0], operand});
  }
  const double result = function->apply(operand.real);
  if (std::isfinite(result) || !std::isfinite(operand.real)) return Value::floating(result);
  const bool overflows = std::isinf(result) && !function->name.starts_with("log");
  return overflows ? raise_builtin(run, "OverflowError"_name) : value_error(run);
}

Value builtin_hash(Run& run, const Arguments& arguments) {
  return int_with_id(world_of(run), operation_id("hash", {arguments[0]}));
}

Value builtin_id(Run& run, const Arguments& arguments) {
  return size_with_id(world_of(run), operation_id("id", {arguments[0]}));
}

// positive_size(name): a size above zero, which keeps that name whatever it is assigned to.
Value positive_size(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  Value size = fresh_size(world, arguments[0].name(), NameStrength::Declared);
  size.set_origin(world.arena.make<Origin>(arguments[0].name(), world.place));
  assume(world, compare_sizes(world, Operator::Greater, size, Value::number(0)));
  return size;
}

constexpr Native kNatives[] = {
    {"positive_size", positive_size, 1},
    {"int_new", int_new, 1},
    {"float_new", float_new, 1},
    {"bool_new", bool_new, 1},
    {"builtin_round", pure<builtin_round>, 1},
    {"builtin_abs", pure<builtin_abs>, 1},
    {"builtin_hash", builtin_hash, 1},
    {"builtin_id", builtin_id, 1},
    {"math_floor", pure<rounded<Rounding::Floor>>, 1},
    {"math_ceil", pure<rounded<Rounding::Ceiling>>, 1},
    {"math_trunc", pure<rounded<Rounding::Truncate>>, 1},
    {"real_function", pure<real_function>, 2},
};

}  // namespace

NativeTable number_natives() { return kNatives; }

}  // namespace tensorls::builtins
