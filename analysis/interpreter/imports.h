#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

enum class Lookup : std::uint8_t {
  Global,     // What the module binds, or takes with a star import.
  Exported,   // Likewise, if `from module import *` gives it.
  Unpatched,  // A Global, whatever the catalog says of it.
  Submodule,
};

// Also puts it in `cached`, unless an import cycle cut the lookup short.
Value imported_global_slowly(Session& session, const Module& module, Name name, Lookup lookup,
                             Session::CachedGlobal& cached);

// The frozen value of a name of an imported module, or Absent. Only the statements that it needs are run.
inline Value imported_global(Session& session, const Module& module, Name name, Lookup lookup) {
  const auto kind = static_cast<std::uint8_t>(lookup);
  const std::size_t bucket = (reinterpret_cast<std::uintptr_t>(&module) >> 4U) * 31 + name.id() + kind;
  Session::CachedGlobal& cached = session.globals[bucket % session.globals.size()];
  if (cached.module == &module && cached.name == name && cached.lookup == kind) return cached.value;
  return imported_global_slowly(session, module, name, lookup, cached);
}

// `__name__`, `__file__` and the like, or Absent.
Value module_constant(Run& run, const Module& module, Name name);
// `module.name`; Absent if there is certainly none.
Value module_attribute(Run& run, const Object* module, Name name);
// One name of an Import or ImportFrom statement.
void execute_import(Run& run, const Node& statement, const Node& alias);

}  // namespace tensorls
