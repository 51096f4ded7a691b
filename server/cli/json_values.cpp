#include "server/cli/json_values.h"

#include <nlohmann/json.hpp>

namespace tensorls::server {
namespace {

using Json = nlohmann::ordered_json;

Json text_json(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

}  // namespace

// File names need not be UTF-8.
std::string serialize(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json to_json(const Place& place) {
  Json json = {{"file", place.path},
               {"line", place.line},
               {"column", place.column},
               {"end_line", place.end_line},
               {"end_column", place.end_column}};
  if (place.cell) json["cell"] = *place.cell;
  return json;
}

Json to_json(const AxisSize& size) {
  if (const auto* number = std::get_if<std::int64_t>(&size)) return *number;
  if (const auto* expression = std::get_if<std::string>(&size)) return *expression;
  return nullptr;
}

Json to_json(const TensorSummary& tensor) {
  Json shape;
  if (tensor.shape) {
    shape = Json::array();
    for (const AxisSize& size : *tensor.shape) shape.push_back(to_json(size));
  }
  return {{"shape", shape}, {"dtype", text_json(tensor.dtype)}, {"device", text_json(tensor.device)}};
}

}  // namespace tensorls::server
