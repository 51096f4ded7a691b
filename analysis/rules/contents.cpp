#include "analysis/rules/contents.h"

#include <algorithm>
#include <cmath>

#include "analysis/rules/dtypes.h"

namespace tensorls::rules {
namespace {

using SizeOperation = Value (*)(World&, const Value&, const Value&);

// Beyond this a float32 no longer holds every int.
constexpr double kLargestExact = 1 << 24;
// A framework's last bits may differ from ours, so a value this close to a step could round either way.
constexpr double kDoubt = 1e-4;

SizeOperation size_operation(std::string_view op) {
  if (op == "+") return add;
  if (op == "-") return subtract;
  if (op == "*") return multiply;
  if (op == "//") return floor_divide;
  if (op == "%") return modulo;
  if (op == "min") return minimum;
  return op == "max" ? maximum : nullptr;
}

bool nearly_whole(double real) {
  const double distance = std::abs(real - std::round(real));
  return distance > 0 && distance < kDoubt;
}

// Not finite where there is no answer.
double real_operation(std::string_view op, double left, double right) {
  if (op == "+") return left + right;
  if (op == "-") return left - right;
  if (op == "*") return left * right;
  if (op == "/") return left / right;
  if (op == "**") return std::pow(left, right);
  if (op == "min") return std::min(left, right);
  if (op == "max") return std::max(left, right);
  if (op == "log") return std::log(left);
  if (op == "sqrt") return std::sqrt(left);
  if (op == "round" && !nearly_whole(left + 0.5)) return std::nearbyint(left);
  if (op == "floor" && !nearly_whole(left)) return std::floor(left);
  if (op == "ceil" && !nearly_whole(left)) return std::ceil(left);
  return NAN;
}

double real_of(const Value& value) {
  return value.is(Kind::Float) ? value.real : value.is(Kind::Int) ? static_cast<double>(value.integer) : NAN;
}

// Absent if it is not known.
Value convert(const Value& value, const Value& dtype) {
  const double real = real_of(value);
  if (kind_of(dtype) == DtypeKind::Int) {
    if (value.is_int()) {
      const bool wide =
          is_word(dtype, "int64"_name) || (is_word(dtype, "int32"_name) && !(std::abs(real) > INT32_MAX));
      return wide || (real >= 0 && real <= INT8_MAX) ? value : Value{};
    }
    if (!(std::abs(real) < kLargestExact) || nearly_whole(real)) return {};
    return convert(number(static_cast<std::int64_t>(real)).weakened(value.provenance()), dtype);
  }
  const bool single = is_word(dtype, "float32"_name);
  if (!(std::abs(real) < kLargestExact) || (!single && !is_word(dtype, "float64"_name))) return {};
  return Value::floating(single ? static_cast<float>(real) : real).weakened(value.provenance());
}

Value compute(World& world, std::string_view op, const Value& left, const Value& right, const Value& dtype) {
  if (!left.present() || !right.present()) return {};
  if (kind_of(dtype) == DtypeKind::Int) {
    if (op == "**" && real_of(right) >= 0)
      return convert(Value::floating(std::pow(real_of(left), real_of(right))), dtype);
    const SizeOperation operation = size_operation(op);
    return operation != nullptr && left.is_int() && right.is_int()
               ? convert(operation(world, left, right), dtype)
               : Value{};
  }
  const Value first = convert(left, dtype);
  const Value second = convert(right, dtype);
  if (!first.present() || !second.present()) return {};
  const Value result = Value::floating(real_operation(op, first.real, second.real));
  return convert(result.weakened(left.provenance()).weakened(right.provenance()), dtype);
}

std::int64_t elements_from(const Shape& shape, std::int64_t position) {
  std::int64_t elements = 1;
  for (; position < shape.count(); ++position) elements *= shape[position].integer;
  return elements;
}

bool fills(const Shape& shape, std::size_t count) {
  std::size_t elements = 1;
  for (const Value& size : shape) {
    if (!size.is(Kind::Int) || size.integer < 0 || size.integer > std::int64_t{kMaxContents}) return false;
    elements = std::min(elements * size.integer, kMaxContents + 1);
  }
  return count <= kMaxContents && elements == count;
}

}  // namespace

std::optional<Contents> contents_of(World& world, const Operand& tensor) {
  const Value& field = tensor[TensorField::Contents];
  if (field.is(Kind::None)) return std::nullopt;
  Contents contents;
  for (const Value& item : field.is(Kind::Tuple) ? field.items() : Values(&field, 1)) {
    contents.push_back(resolve(world, item).weakened(tensor.provenance));
    if (!contents.back().is_int() && !contents.back().is(Kind::Float)) return std::nullopt;
  }
  return fills(tensor.shape, contents.size()) ? std::optional(contents) : std::nullopt;
}

Value pack_contents(World& world, const Shape& shape, Values contents) {
  const bool known =
      std::all_of(contents.begin(), contents.end(), [](const Value& item) { return item.present(); });
  if (!known || !fills(shape, contents.size())) return Value::none();
  return shape.count() == 0 ? contents[0] : tuple(world, contents);
}

Value convert_contents(World& world, const Value& numbers, const Value& dtype) {
  if (numbers.is(Kind::None)) return numbers;
  const Value items = sequence_of(world, numbers);
  if (!items.present()) return or_else(convert(numbers, dtype), Value::none());
  if (items.items().size() > kMaxContents || !items.sequence->exact()) return Value::none();
  Contents contents;
  for (const Value& item : items.items())
    contents.push_back(convert(or_else(as_size(world, item), item), dtype));
  return pack_contents(world, {number(std::ssize(contents))}, contents);
}

Value map_contents(World& world, std::string_view op, Operands operands, const Shape& shape,
                   const Value& dtype) {
  const auto has_contents = [](const Operand& each) { return !each[TensorField::Contents].is(Kind::None); };
  if (operands.empty() || operands.size() > 2 ||
      !std::all_of(operands.begin(), operands.end(), has_contents)) {
    return Value::none();
  }
  const auto left = contents_of(world, operands.front());
  const auto right = contents_of(world, operands.back());
  if (!left || !right || left->empty() || right->empty()) return Value::none();
  const std::size_t count = std::max(left->size(), right->size());
  if (left->size() != right->size() && std::min(left->size(), right->size()) != 1) return Value::none();
  Contents contents;
  for (std::size_t i = 0; i < count; ++i) {
    contents.push_back(compute(world, op, (*left)[i % left->size()], (*right)[i % right->size()], dtype));
  }
  return pack_contents(world, shape, contents);
}

Value reduce_contents(World& world, std::string_view op, const Operand& input,
                      std::optional<std::int64_t> position, const Shape& shape, const Value& dtype) {
  const auto contents = contents_of(world, input);
  if (!contents || contents->empty()) return Value::none();
  const Shape whole = position ? input.shape : Shape{number(std::ssize(*contents))};
  const std::int64_t axis = position.value_or(0);
  Contents totals = take_contents(*contents, whole, axis, 0, 1);
  for (Value& total : totals) total = convert(total, dtype);
  for (std::int64_t index = 1; index < whole[axis].integer; ++index) {
    const Contents next = take_contents(*contents, whole, axis, index, 1);
    for (std::size_t i = 0; i < totals.size(); ++i) totals[i] = compute(world, op, totals[i], next[i], dtype);
  }
  return pack_contents(world, shape, totals);
}

Contents take_contents(const Contents& contents, const Shape& shape, std::int64_t position,
                       std::int64_t first, std::int64_t count, std::int64_t step) {
  Contents taken;
  if (contents.empty()) return taken;
  const std::int64_t inner = elements_from(shape, position + 1);
  for (std::int64_t block = 0; block < std::ssize(contents); block += inner * shape[position].integer) {
    for (std::int64_t i = 0; i < count; ++i) {
      const auto row = contents.begin() + block + ((first + (i * step)) * inner);
      taken.insert(taken.end(), row, row + inner);
    }
  }
  return taken;
}

}  // namespace tensorls::rules
