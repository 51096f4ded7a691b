#pragma once

#include <string_view>
#include <vector>

#include "analysis/builtins/primitives.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

// What the built-in types have in common.
namespace tensorls::builtins {

inline constexpr std::size_t kMaxStringBytes = 4096;

// The identity of the result of an operation, so that the same expression gives the same value.
std::uint64_t operation_id(std::string_view operation, Values operands);
std::uint64_t operation_id(std::string_view operation, std::initializer_list<Value> operands);
// Keeps the explanation of `source`, if that is opaque.
Opaque* opaque_with_id(World& world, std::uint64_t id, const Value& source = {});
Value opaque_result(World& world, Kind kind, std::string_view operation,
                    std::initializer_list<Value> operands);
Value int_with_id(World& world, std::uint64_t id);
Value size_with_id(World& world, std::uint64_t id);  // >= 0.

Value text_value(World& world, std::string_view text);  // AnyStr when it is too long.
Value make_iterator(Run& run, const Value& items);
// `plain`, a tuple, number or string, as an instance of the class `type`.
Value as_instance_of(Run& run, const Value& type, const Value& plain);

inline bool is_text(const Value& value) { return value.is(Kind::Str) || value.is(Kind::AnyStr); }
inline bool is_bool(const Value& value) { return value.is(Kind::Bool) || value.is(Kind::Test); }
inline bool is_integral(const Value& value) { return value.is_int() || is_bool(value); }
inline bool is_float(const Value& value) { return value.is(Kind::Float) || value.is(Kind::AnyFloat); }
inline bool is_number(const Value& value) {
  return is_integral(value) || is_float(value) || value.is(Kind::AnyComplex);
}
inline bool is_given(const Value& argument) { return argument.present() && !argument.is(Kind::None); }
inline bool is_comparison(Operator op) { return op >= Operator::Equal && op <= Operator::GreaterEqual; }
inline bool has_own_class(const Value& value) {
  return (value.is(Kind::Object) && value.object->type != nullptr) ||
         (value.is(Kind::Tuple) && value.tuple_class() != nullptr);
}

inline Value type_error(Run& run) { return raise_builtin(run, "TypeError"_name); }
inline Value value_error(Run& run) { return raise_builtin(run, "ValueError"_name); }
inline Value index_error(Run& run) { return raise_builtin(run, "IndexError"_name); }
inline Value key_error(Run& run) { return raise_builtin(run, "KeyError"_name); }

// Bounds recursion into containers, which may hold themselves.
class Nesting {
 public:
  Nesting() { ++depth(); }
  ~Nesting() { --depth(); }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;

  bool too_deep() const { return depth() > kMaxDepth; }

 private:
  static constexpr int kMaxDepth = 12;
  static int& depth();
};

using NativeFunction = Value (*)(Run&, const Arguments&);

// A native whose result depends on all its arguments, and so has the weakest provenance among them.
template <NativeFunction Function>
Value pure(Run& run, const Arguments& arguments) {
  Value result = Function(run, arguments);
  for (const Value& argument : arguments.positional) result = result.weakened(argument.provenance());
  return result;
}

// A method that needs `self` to have a layout. The other arguments may be choices.
template <Layout Required, Value (*Function)(Run&, const Value& self, const Arguments&)>
Value method_of(Run& run, const Arguments& arguments) {
  return for_each_alternative(run, arguments[0], [&](const Value& self) {
    return has_layout(self, Required) ? Function(run, self, arguments) : derived(world_of(run), self);
  });
}

NativeTable number_natives();
NativeTable string_natives();
NativeTable format_natives();
NativeTable sequence_natives();
NativeTable list_natives();
NativeTable set_natives();
NativeTable dict_natives();
NativeTable iteration_natives();
NativeTable regex_natives();
NativeTable copy_natives();
NativeTable data_natives();

}  // namespace tensorls::builtins
