#include "runtime/answer.h"

#include <nlohmann/json.hpp>

namespace tensorls::runtime {

using Json = nlohmann::json;

Json bare_answer(std::string_view status, const std::string& message) {
  Json answer{{"status", status},    {"message", message},      {"stdout", ""}, {"stderr", ""},
              {"output_omitted", 0}, {"sizes", Json::object()}, {"warm", false}};
  for (const char* key : {"values", "ran", "invented", "notes", "imported"}) answer[key] = Json::array();
  for (const char* key : {"error", "first_nan", "device", "elapsed", "peak_gpu_bytes"}) answer[key] = nullptr;
  return answer;
}

void count_lines_in_cells(Json& answer, const std::function<CellLine(std::uint32_t line)>& locate) {
  const auto recount = [&](Json& holder) {
    if (!holder.contains("line") || holder["line"].is_null()) return;
    const CellLine place = locate(holder["line"]);
    holder["cell"] = place.cell;
    holder["line"] = place.line;
  };
  recount(answer["error"]);
  recount(answer["first_nan"]);
  for (Json& value : answer["values"]) recount(value);
  Json ranges = Json::array();
  for (const Json& range : answer["ran"]) {
    for (std::uint32_t line = range.at("line"); line <= range.at("end_line"); ++line) {
      const CellLine place = locate(line);
      if (line == range.at("line") || ranges.back()["cell"] != place.cell) {
        ranges.push_back({{"cell", place.cell}, {"line", place.line}});
      }
      ranges.back()["end_line"] = place.line;
    }
  }
  answer["ran"] = std::move(ranges);
}

}  // namespace tensorls::runtime
