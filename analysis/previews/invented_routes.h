#pragma once

#include "analysis/entries/entry.h"
#include "analysis/previews/selection.h"

namespace tensorls::previews {

// Calls on invented inputs that may arrive at a selection inside a function, likeliest first. The routes'
// scripts are left to the caller.
std::vector<Route> invented_routes(const Entry& top_level, const Statements& statements,
                                   const Selection& selection, const PlanRequest& request);

}  // namespace tensorls::previews
