#pragma once

#include <unordered_set>

#include "analysis/queries/call_log.h"
#include "analysis/queries/layer_summary.h"

// The tree of a layer on the abstract heap. `tensorls/layers/summaries.py` says how each framework keeps it.
namespace tensorls::queries {

bool is_layer_class(const Object* type);
bool is_layer(const Value& value);
// Without a log it has no shapes. `inner` is given every layer below this one.
LayerSummary summarize_layer(Run& run, const Object* layer, const CallLog* log,
                             std::unordered_set<const Object*>* inner = nullptr);
// What to call with the inputs of a layer that has not run yet.
Value starter_of(Run& run, const Value& layer);

}  // namespace tensorls::queries
