#include <nlohmann/json.hpp>

#include "server/cli/json_values.h"
#include "server/cli/summary_output.h"

namespace tensorls::server {
namespace {

using Json = nlohmann::ordered_json;

Json tensors_json(const queries::LayerSummary& layer, const std::vector<TensorSummary>& tensors) {
  Json list = layer.is_called ? Json::array() : Json();
  for (const TensorSummary& tensor : tensors) list.push_back(to_json(tensor));
  return list;
}

void add_layer(Json& json, const queries::LayerSummary& layer) {
  json["name"] = layer.name;
  json["type"] = layer.type;
  json["inputs"] = tensors_json(layer, layer.inputs);
  json["outputs"] = tensors_json(layer, layer.outputs);
  json["parameters"] = layer.parameters.is_exact ? to_json(layer.parameters.known) : Json();
  json["parameters_at_least"] = to_json(layer.parameters.known);
  json["shared"] = layer.is_shared;
  Json inner = Json::array();
  for (const queries::LayerSummary& each : layer.layers) add_layer(inner.emplace_back(), each);
  json["layers"] = std::move(inner);
}

}  // namespace

std::string summary_json(const std::vector<queries::ModelSummary>& models, const Places& places) {
  Json list = Json::array();
  for (const queries::ModelSummary& model : models) {
    Json& json = list.emplace_back(to_json(places.of(model.location)));
    json["invented_arguments"] = model.has_invented_arguments;
    json["invented_inputs"] = model.has_invented_inputs;
    add_layer(json, model.root);
  }
  return serialize({{"models", std::move(list)}});
}

}  // namespace tensorls::server
