#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

enum class Lookup : std::uint8_t {
  Global,     // What the module binds, or takes with a star import.
  Exported,   // Likewise, if `from module import *` gives it.
  Unpatched,  // A Global, whatever the catalog says of it.
  Submodule,
};

Value imported_global_slowly(Session& session, const Module& module, Name name, Lookup lookup);

// The frozen value of a name of an imported module, or Absent. Only the statements that it needs are run.
inline Value imported_global(Session& session, const Module& module, Name name, Lookup lookup) {
  if (lookup != Lookup::Global) return imported_global_slowly(session, module, name, lookup);
  const std::size_t bucket =
      ((reinterpret_cast<std::uintptr_t>(&module) >> 4U) * 31 + name.id()) % session.globals.size();
  Session::CachedGlobal& cached = session.globals[bucket];
  if (cached.module == &module && cached.name == name) return cached.value;
  const std::uint32_t cut_lookups = session.cut_lookups;
  const Value value = imported_global_slowly(session, module, name, lookup);
  if (cut_lookups == session.cut_lookups) cached = {&module, name, value};
  return value;
}

// `__name__`, `__file__` and the like, or Absent.
Value module_constant(Run& run, const Module& module, Name name);
// `module.name`; Absent if there is certainly none.
Value module_attribute(Run& run, const Object* module, Name name);
// One name of an Import or ImportFrom statement.
void execute_import(Run& run, const Node& statement, const Node& alias);

}  // namespace tensorls
