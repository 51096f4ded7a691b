#include "runtime/answer.h"

#include <charconv>
#include <nlohmann/json.hpp>

namespace tensorls::runtime {
namespace {

using Json = nlohmann::json;
using Locate = std::function<CellLine(std::uint32_t line)>;

// Rewrites each "line N" that follows `before`, unless it goes on to name another file.
void recount_in_text(Json& holder, const std::string& before, const Locate& locate) {
  auto& text = holder.get_ref<std::string&>();
  const std::string mark = before + "line ";
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) {
    std::uint32_t line = 0;
    const auto [end, failure] =
        std::from_chars(text.data() + at + mark.size(), text.data() + text.size(), line);
    std::string words = mark;
    if (failure == std::errc() && !std::string_view(end).starts_with(" of ")) {
      const CellLine place = locate(line);
      words = before + "cell " + std::to_string(place.cell) + ", line " + std::to_string(place.line);
      text.replace(at, end - text.data() - at, words);
    }
    at += words.size();
  }
}

}  // namespace

Json bare_answer(std::string_view status, const std::string& message) {
  Json answer{{"status", status},    {"message", message},      {"stdout", ""}, {"stderr", ""},
              {"output_omitted", 0}, {"sizes", Json::object()}, {"warm", false}};
  for (const char* key : {"values", "ran", "invented", "notes", "imported"}) answer[key] = Json::array();
  for (const char* key : {"error", "first_nan", "device", "elapsed", "peak_gpu_bytes"}) answer[key] = nullptr;
  return answer;
}

void count_lines_in_cells(Json& answer, const Locate& locate) {
  const auto recount = [&](Json& holder) {
    if (!holder.contains("line") || holder["line"].is_null()) return;
    const CellLine place = locate(holder["line"]);
    holder["cell"] = place.cell;
    holder["line"] = place.line;
  };
  recount(answer["error"]);
  if (!answer["error"].is_null()) recount_in_text(answer["error"]["traceback"], ".ipynb\", ", locate);
  for (Json& note : answer["notes"]) recount_in_text(note, " ", locate);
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
