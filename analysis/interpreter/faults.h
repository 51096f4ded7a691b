#pragma once

#include "analysis/interpreter/run.h"

// Exceptions, and which of them become diagnostics.
namespace tensorls {

void raise(Run& run, const Value& exception, bool implicit, Fault* fault = nullptr);
// A `raise` or failed `assert` that `test` led to. It is a fault if the test compared known sizes.
void raise_after_test(Run& run, const Value& exception, const Node& test, const Value& message);

// What a framework's own `assert` function does, with the same care.
void assert_for_caller(Run& run, const Value& test, const Value& message);

// Decides the fate of what was raised since `base`: an exception that a handler may catch goes on, and any
// other is forgotten. If that leaves no path, the fault is reported and the run goes on with Unknown.
Value settle(Run& run, std::size_t base, const Assumption* assumptions, const Value& result);

// Evaluates one operation of code outside the catalog.
template <typename Operation>
[[gnu::always_inline]] inline Value guarded(Run& run, const Operation& operation) {
  const std::size_t base = run.exits.size();
  const Assumption* assumptions = run.world.assumptions;
  Value result = operation();
  if (run.exits.size() != base && !run.frame->in_catalog()) result = settle(run, base, assumptions, result);
  return result;
}

// The innermost frame outside the catalog, or null.
const Frame* calling_frame(const Run& run);
// The objects of a layout that the names in an expression hold now.
void collect_objects(Run& run, const Frame& frame, const Node& expression, Layout layout,
                     std::vector<const Object*>& objects);
std::string_view source_of(const Place& place);

}  // namespace tensorls
