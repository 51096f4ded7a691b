#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

// False when the call would go too deep, or recur without end.
bool may_enter(const Run& run, const Object* function);
// Runs a function's body in a scope that holds its arguments. `prepare` may adjust the new frame.
Value run_body(Run& run, const Object* function, const Object* scope, FunctionRef<void(Frame&)> prepare);
// In the version of the file that holds the definition. A run uses read_body() instead.
const Body& body_of(const FunctionInfo& function);
const Node& block_of(const FunctionInfo& function);  // Of a lambda, its expression.

void note_parameters(Arena& arena, FunctionInfo& function);  // Once it has its defaults.
// A new scope with the parameters bound, or null after raising what Python would.
const Object* bind_arguments(Run& run, const Object* function, const Arguments& arguments);
Value call_with_self(Run& run, const Value& callee, const Value& self, const Arguments& arguments);
Value call_unknown(Run& run, const Value& callee, const Arguments& arguments);
Value bind_method(Run& run, const Value& function, const Value& self);
// Evaluates what is written between the brackets of a call or a class statement.
Value with_arguments(Run& run, std::span<const Node> written, FunctionRef<Value(const Arguments&)> use);
// An unknown decorator is taken to change nothing.
Value decorate(Run& run, const Node& decorators, FunctionRef<Value()> define);

}  // namespace tensorls
