#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/queries/layer_summary.h"
#include "analysis/workspace/workspace.h"

namespace tensorls::queries {

struct ModelSummary {
  LayerSummary root;  // Named after its variable, or the function or class that was called to make it.
  Location location;
  bool has_invented_arguments = false;  // Nothing in the file builds it.
  bool has_invented_inputs = false;
};

// The models that the file builds, then one for each layer class that those do not hold. With a name, only
// what the variable, function or class of that name gives. For a thread that may analyse.
std::vector<ModelSummary> summarize_models(Workspace& workspace,
                                           const std::shared_ptr<const SyntaxTree>& file,
                                           std::string_view name);

}  // namespace tensorls::queries
