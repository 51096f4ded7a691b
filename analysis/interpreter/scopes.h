#pragma once

#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/run.h"

namespace tensorls {

// What find_global() would give, if that is at hand. Otherwise null. Valid until the next lookup or write.
[[gnu::always_inline]] inline const Value* global_at_hand(const Run& run, const Object* globals, Name name) {
  static constexpr Value kAbsent{};
  const Heap& heap = run.world.heap;
  const Module& module = *globals->module;
  note_global_read(run.session, module, name);
  if (const Value* written = heap.cell(globals, name)) return written->present() ? written : nullptr;
  if (!module.is_main) return recent_globals.find(module, name, Lookup::Global);
  return heap.cell(globals, "*"_name) == nullptr ? &kAbsent : nullptr;
}

// Whether a variable that holds this has just this value.
[[gnu::always_inline]] inline bool is_final(const Run& run, const Value& held) {
  if (!held.is_any(Kind::Absent, Kind::Redirect, Kind::Choice, Kind::Test, Kind::Symbolic)) return true;
  return held.is_any(Kind::Test, Kind::Symbolic) && !may_depend_on(run.world.assumptions, held);
}

// As global_at_hand(), for load_name().
[[gnu::always_inline]] inline const Value* name_at_hand(const Run& run, Name name) {
  const Heap& heap = run.world.heap;
  const Frame& frame = *run.frame;
  const Value* cell = nullptr;
  for (const Object* scope = frame.scope; scope != nullptr && scope != frame.globals;
       scope = scope->scope_parent) {
    cell = heap.cell(scope, name);
    if (cell != nullptr) break;
  }
  if (cell == nullptr) {
    cell = global_at_hand(run, frame.globals, name);
    if (cell != nullptr && !cell->present())
      cell = recent_globals.find(run.session.builtins, name, Lookup::Global);
  }
  return cell != nullptr && is_final(run, *cell) ? cell : nullptr;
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
