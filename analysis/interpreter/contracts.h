#pragma once

#include "analysis/interpreter/run.h"

// Annotations that state shapes, such as jaxtyping's `Float[Tensor, "batch width"]`. The catalog describes
// them as objects with a `__check_shape__(value, axes, subject)` method, which gives the value as the
// annotation refines it. `axes` is a dict of the names bound so far in one call.
namespace tensorls {

// By its syntax alone: some annotation is a subscript that ends with a string.
bool declares_contract(const Node& definition);
// The `X` of `Optional[X]` or `X | None`, or null.
const Node* optional_of(const Node& annotation);
// An annotation of a function or class, evaluated where that was defined. It never raises.
Value evaluate_annotation(Run& run, const Place& annotation, const Object* globals, const Object* closure);
// Checks and refines the arguments in a new scope. Returns whether a result is to be checked too.
bool check_arguments(Run& run, const Object* function, const Object* scope);
Value check_result(Run& run, const Value& result);

}  // namespace tensorls
