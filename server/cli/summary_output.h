#pragma once

#include <string>
#include <vector>

#include "analysis/queries/model_summaries.h"
#include "server/cli/places.h"
#include "server/cli/terminal.h"

namespace tensorls::server {

std::string summary_text(const std::vector<queries::ModelSummary>& models, const Places& places,
                         const Painter& paint);
std::string summary_json(const std::vector<queries::ModelSummary>& models, const Places& places);

}  // namespace tensorls::server
