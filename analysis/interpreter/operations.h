#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "analysis/interpreter/function_ref.h"
#include "analysis/interpreter/native.h"
#include "analysis/values/world.h"

// What Python does with values, for natives to call. Each takes any value, Unknown and Choice included.
//
// Nothing throws. An operation that certainly raises ends the current path: alive() turns false, the result
// means nothing, and later operations do nothing, so a native may simply go on or return.
namespace tensorls {

World& world_of(Run& run);
bool alive(const Run& run);
// Charges work that is not bounded by the size of the code. False once the path has ended.
bool spend(Run& run, std::size_t steps);

// Control.
// Runs the arm that the bool selects, or both, merging their results and all that they wrote.
Value branch(Run& run, const Value& test, FunctionRef<Value()> when_true, FunctionRef<Value()> when_false);
Value for_each_alternative_slowly(Run& run, const Value& value, FunctionRef<Value(const Value&)> action);
template <typename Action>
Value for_each_alternative(Run& run, const Value& value, const Action& action) {
  const bool is_settled = !value.is_any(Kind::Choice, Kind::Test, Kind::Symbolic);
  return is_settled ? action(Value(value)) : for_each_alternative_slowly(run, value, action);
}
// Raises a built-in exception. It is never reported; uncaught, it costs only the current expression.
Value raise_builtin(Run& run, Name exception_class);
// Runs `attempt`, and `recover` on the paths where it raises that built-in exception.
Value catching(Run& run, Name exception_class, FunctionRef<Value()> attempt, FunctionRef<Value()> recover);

// Faults: what the real framework would refuse. `evidence` are the values that prove it. They decide whether
// it is reported, and the origins of the sizes among them become notes.
Value fail(Run& run, std::string_view rule_code, std::string message, Values evidence = {});
// Fails if the bool is false; if it is undecided, the path goes on knowing it true. Returns alive().
bool require(Run& run, const Value& test, std::string_view rule_code, FunctionRef<std::string()> message,
             Values evidence = {});
// Reports what does not stop the program.
void warn(Run& run, std::string_view rule_code, std::string message, Values evidence = {});
// Whether the call being made from outside the catalog is a whole statement.
bool result_is_discarded(const Run& run);

// Calls.
Value call(Run& run, const Value& callee, const Arguments& arguments);
Value call(Run& run, const Value& callee, std::initializer_list<Value> arguments);
// Looks the name up on the type, as Python does for `__len__`. Absent if there is no such method.
Value call_special(Run& run, const Value& self, Name name, std::initializer_list<Value> arguments = {});
// Forgets what code that cannot be seen could change in a value handed to it.
void spoil(Run& run, const Value& value);
// Says that data which cannot be seen decides whether this raises, so that enclosing handlers may run.
void may_raise(Run& run);

// Attributes.
Value get_attribute(Run& run, const Value& object, Name name);
// Absent, or a Choice with Absent, where get_attribute() would raise AttributeError.
Value find_attribute(Run& run, const Value& object, Name name);
void set_attribute(Run& run, const Value& object, Name name, const Value& value);  // Absent deletes.

// Classes.
Value builtin(Run& run, Name name);
Value import_module(Run& run, Name dotted_name);
const Object* class_of(Run& run, const Value& value);         // Null for Unknown and Choice.
Value class_member(Run& run, const Object* type, Name name);  // Through the MRO; unbound; else Absent.
Value is_instance(Run& run, const Value& value, const Value& classes);  // A bool.
Value is_subclass(Run& run, const Value& type, const Value& classes);   // A bool.

// Operators, with the special methods of classes.
Value truth(Run& run, const Value& value);  // A bool.
Value unary(Run& run, Operator op, const Value& operand);
Value binary(Run& run, Operator op, const Value& left, const Value& right);  // Comparisons too.
Value get_item(Run& run, const Value& object, const Value& index);
void set_item(Run& run, const Value& object, const Value& index, const Value& value);  // Absent deletes.
// The Tuple of all that iterating gives, with a Gap where the count is not known. Consumes an iterator.
Value iterate(Run& run, const Value& iterable);

}  // namespace tensorls
