#include "server/cli/json_output.h"

#include <nlohmann/json.hpp>

#include "server/cli/json_values.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

using Json = nlohmann::ordered_json;

Json diagnostic_json(const Diagnostic& diagnostic, const Places& places) {
  Json json = to_json(places.of(diagnostic.location));
  json["severity"] = severity_name(diagnostic.severity);
  json["code"] = diagnostic.rule->code;
  json["message"] = diagnostic.message;
  Json& related = json["related"] = Json::array();
  for (const RelatedNote& note : diagnostic.related) {
    related.push_back(to_json(places.of(note.location.file ? note.location : diagnostic.location)));
    related.back()["message"] = note.message;
  }
  return json;
}

Json sarif_text(std::string_view text) { return {{"text", text}}; }

std::string_view sarif_level(Severity severity) {
  return severity > Severity::Warning ? "note" : severity_name(severity);
}

Json sarif_location(const Location& location, const Places& places) {
  const Place place = places.of(location);
  const std::string path = percent_encode(places.short_path(place.path), "/");
  Json json;
  json["physicalLocation"]["artifactLocation"]["uri"] = path.starts_with('/') ? "file://" + path : path;
  if (place.cell) {
    // A region would be read as lines of the notebook's JSON.
    json["logicalLocations"].push_back({{"name", places.label(location)}});
  } else {
    json["physicalLocation"]["region"] = {{"startLine", place.line},
                                          {"startColumn", place.column},
                                          {"endLine", place.end_line},
                                          {"endColumn", place.end_column}};
  }
  return json;
}

Json sarif_result(const Diagnostic& diagnostic, const Places& places) {
  Json json = {{"ruleId", diagnostic.rule->code},
               {"level", sarif_level(diagnostic.severity)},
               {"message", sarif_text(diagnostic.message)},
               {"locations", Json::array({sarif_location(diagnostic.location, places)})}};
  Json& related = json["relatedLocations"] = Json::array();
  for (const RelatedNote& note : diagnostic.related) {
    related.push_back(sarif_location(note.location.file ? note.location : diagnostic.location, places));
    related.back()["id"] = related.size();
    related.back()["message"] = sarif_text(note.message);
  }
  return json;
}

Json sarif_driver() {
  Json driver = {{"name", "tensorls"}, {"version", TENSORLS_VERSION}};
  for (const Rule& rule : all_rules()) {
    driver["rules"].push_back({{"id", rule.code},
                               {"shortDescription", sarif_text(rule.summary)},
                               {"fullDescription", sarif_text(rule.explanation)},
                               {"defaultConfiguration", {{"level", sarif_level(rule.severity)}}}});
  }
  return driver;
}

}  // namespace

std::string json_report(const BatchResult& result) {
  Json diagnostics = Json::array();
  for (const Diagnostic& diagnostic : result.diagnostics)
    diagnostics.push_back(diagnostic_json(diagnostic, result.places));
  return serialize({{"files", result.file_count},
                    {"diagnostics", std::move(diagnostics)},
                    {"tensors", result.tensor_count},
                    {"shaped_tensors", result.shaped_tensor_count},
                    {"internal_errors", result.internal_errors}});
}

std::string sarif_report(const BatchResult& result) {
  Json run = {{"tool", {{"driver", sarif_driver()}}}, {"columnKind", "unicodeCodePoints"}};
  Json& results = run["results"] = Json::array();
  for (const Diagnostic& diagnostic : result.diagnostics)
    results.push_back(sarif_result(diagnostic, result.places));
  return serialize({{"version", "2.1.0"}, {"runs", Json::array({std::move(run)})}});
}

std::string json_bindings(const BatchResult& result) {
  Json bindings = Json::array();
  for (const Binding& binding : result.bindings) {
    Json json = to_json(result.places.of(binding.location));
    json["name"] = binding.name;
    Json& values = json["values"] = Json::array();
    for (const TensorSummary& tensor : binding.values) values.push_back(to_json(tensor));
    bindings.push_back(std::move(json));
  }
  return serialize({{"bindings", std::move(bindings)}, {"internal_errors", result.internal_errors}});
}

}  // namespace tensorls::server
