#pragma once

#include "analysis/interpreter/run.h"

// A generator runs to its end when its first item is wanted, and keeps the items as its content.
namespace tensorls {

Value make_generator(Run& run, const Object* function, const Object* scope);
Value iterator_over(Run& run, const Value& items);
// Runs a generator that has not started, with `on_yield` in place of each yield.
void drive_generator(Run& run, const Object* generator, FunctionRef<void(const Value&)> on_yield);
bool is_unstarted_generator(const Run& run, const Value& value);
// Absent, or a Choice with Absent, at the end.
Value next_item(Run& run, const Value& iterator);
// The content of a dict with the items of any mapping.
Value mapping_items(Run& run, const Value& mapping);

}  // namespace tensorls
