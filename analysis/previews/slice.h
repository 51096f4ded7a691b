#pragma once

#include "analysis/previews/scope.h"

namespace tensorls::previews {

// What a scope is run for.
struct Goal {
  Block targets;                // They run whole.
  bool ends_at_target = false;  // The first time that a target runs is the last.
  bool must_return = false;     // Its callers go on, so it must give and change all that it did.
  Names variables;              // Wanted when it ends.
};

// Adds the scope's statements that the goal does not depend on to `left_out`.
void slice(Scope& scope, const Goal& goal, StatementSet& left_out);
// Whether each pass through the first block of `outer`, a loop or function, comes to the statement.
bool always_comes_to(const Statement& outer, const Statement& statement);

}  // namespace tensorls::previews
