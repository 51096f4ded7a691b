#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/interpreter/operations.h"
#include "analysis/values/sizes.h"

namespace tensorls::rules {

class Shape;

inline constexpr std::string_view kShapeMismatch = "shape-mismatch";
inline constexpr std::string_view kRankMismatch = "rank-mismatch";
inline constexpr std::string_view kInvalidAxis = "invalid-axis";
inline constexpr std::string_view kInvalidArgument = "invalid-argument";
inline constexpr std::string_view kDtypeMismatch = "dtype-mismatch";
inline constexpr std::string_view kOutOfRange = "index-out-of-range";

// One call of a rule. After a failure a rule only has to return safely: its result means nothing.
struct Context {
  using Evidence = std::initializer_list<Value>;

  Run& run;
  World& world;

  bool alive() const { return tensorls::alive(run); }

  // Joins words, numbers, values and shapes into a message.
  template <typename... Parts>
  std::string say(const Parts&... parts) const {
    std::string message;
    (append(message, parts), ...);
    return message;
  }

  template <typename... Parts>
  Value fail(std::string_view code, Evidence evidence, const Parts&... parts) const {
    tensorls::fail(run, code, say(parts...), {evidence.begin(), evidence.size()});
    return Value::none();
  }

  template <typename... Parts>
  bool require(const Value& test, std::string_view code, Evidence evidence, const Parts&... parts) const {
    if (test.is_true()) return true;
    return tensorls::require(run, test, code, [&] { return say(parts...); },
                             {evidence.begin(), evidence.size()});
  }

 private:
  static void append(std::string& message, std::string_view words) { message += words; }
  static void append(std::string& message, std::int64_t number) { message += std::to_string(number); }
  void append(std::string& message, const Value& value) const;
  void append(std::string& message, const Shape& shape) const;
};

// Makes a native of a rule.
template <Value (*Rule)(const Context&, const Arguments&)>
Value rule(Run& run, const Arguments& arguments) {
  return Rule(Context{run, world_of(run)}, arguments);
}

inline Value number(std::int64_t value) { return Value::number(value); }
inline bool is_number(const Value& size, std::int64_t value) {
  return size.is(Kind::Int) && size.integer == value;
}
inline bool given(const Value& value) { return value.present() && !value.is(Kind::None); }
inline Value or_else(const Value& value, const Value& fallback) { return value.present() ? value : fallback; }
inline bool is_word(const Value& value, Name word) { return value.is(Kind::Str) && value.name() == word; }
inline bool is_python_number(const Value& value) {
  return value.is_int() || value.is(Kind::Float) || value.is(Kind::AnyFloat) || value.is(Kind::Bool) ||
         value.is(Kind::Test) || value.is(Kind::AnyComplex);
}

// An optional argument that is read as a bool. Nothing if it is undecided.
inline std::optional<bool> flag(const Value& value) {
  if (!given(value)) return false;
  if (value.is(Kind::Bool) || value.is(Kind::Int)) return value.integer != 0;
  return std::nullopt;
}
inline bool is_set(const Value& value) { return flag(value).value_or(false); }

// Fills each `{}` of a message from the catalog.
std::string fill_message(const Context& context, std::string_view pattern, Values values);

}  // namespace tensorls::rules
