#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

Value load_name(Run& run, Name name);
void store_name(Run& run, Name name, const Value& value);  // Absent deletes.
// Looks only at what this run has bound, and evaluates nothing.
Value find_in_scopes(Run& run, const Frame& frame, Name name);
// A global of a Module object as this run sees it, or Absent.
Value find_global(Run& run, const Object* globals, Name name);
// A name of the catalog package `tensorls`.
Value catalog_name(Run& run, Name name);

// The scope that a function or class defined here closes over, which from now on must be kept.
const Object* capture_scope(Run& run);
Object* new_scope(Run& run, const Object* parent, std::uint32_t expected_names = 0);

}  // namespace tensorls
