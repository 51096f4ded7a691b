#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "analysis/queries/file_report.h"
#include "server/cli/places.h"

// The pieces that the JSON of several commands shares.
namespace tensorls::server {

std::string serialize(const nlohmann::ordered_json& json);
nlohmann::ordered_json to_json(const Place& place);
nlohmann::ordered_json to_json(const AxisSize& size);
nlohmann::ordered_json to_json(const TensorSummary& tensor);

}  // namespace tensorls::server
