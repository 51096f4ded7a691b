#pragma once

#include "analysis/previews/scope.h"
#include "analysis/previews/selection.h"

namespace tensorls::previews {

// Cuts one script down to what a preview needs.
class ScriptSlicer {
 public:
  ScriptSlicer(ModuleLoader& loader, const Module& module, const Statements& statements,
               const Sightings& sightings)
      : project_{loader, sightings}, module_(module), statements_(statements) {}

  // `selected` is empty if the selection lies in another file. `callers` are the calls that lead there,
  // innermost first; those in other files are passed over.
  std::string through(const Block& selected, const std::vector<Place>& callers);
  // For a caller that analysis did not see: every statement that uses the selection's definition. Empty if
  // there is none.
  std::string through_any_use(const Block& selected);
  // For an invented caller that uses these globals.
  std::string for_globals(const Block& selected, const Names& globals);
  bool needs_main_block() const;  // Of the last result: only that binds a global which it needs.

 private:
  Scope& fresh_scope(const Statement* function, const Names& variables = {});
  bool cut(const Block& targets, bool arrives, bool is_once);
  bool is_called_once(const Statement* function) const;
  bool may_be_traced(const Statement& function) const;

  Project project_;
  const Module& module_;
  const Statements& statements_;
  StatementSet left_out_;
  std::unique_ptr<Program> program_;
};

}  // namespace tensorls::previews
