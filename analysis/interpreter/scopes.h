#pragma once

#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/run.h"

namespace tensorls {

// What find_global() would give, if that is at hand. Otherwise null. Valid until the next lookup or write.
[[gnu::always_inline]] inline const Value* global_at_hand(const Heap& heap, const Object* globals,
                                                          Name name) {
  static constexpr Value kAbsent;
  if (const Value* written = heap.cell(globals, name)) return written->present() ? written : nullptr;
  const Module& module = *globals->module;
  if (!module.is_main) return recent_globals.find(module, name, Lookup::Global);
  return heap.cell(globals, "*"_name) == nullptr ? &kAbsent : nullptr;
}

// Likewise for load_name().
[[gnu::always_inline]] inline const Value* name_at_hand(const Run& run, Name name) {
  const Heap& heap = run.world.heap;
  const Frame& frame = *run.frame;
  const Value* cell = nullptr;
  for (const Object* scope = frame.scope; scope != nullptr && scope != frame.globals;
       scope = scope->scope_parent) {
    if ((cell = heap.cell(scope, name)) != nullptr) break;
  }
  if (cell == nullptr) {
    cell = global_at_hand(heap, frame.globals, name);
    if (cell != nullptr && !cell->present())
      cell = recent_globals.find(run.session.builtins, name, Lookup::Global);
  }
  if (cell == nullptr || cell->is(Kind::Object)) return cell;
  const bool is_final = cell->present() && !cell->is(Kind::Redirect) && !cell->is(Kind::Choice) &&
                        !may_depend_on(run.world.assumptions, *cell);
  return is_final ? cell : nullptr;
}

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
