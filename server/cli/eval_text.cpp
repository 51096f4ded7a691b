#include "server/cli/eval_text.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/cli/eval_value_text.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMostRangesShown = 12;

std::string cell_prefix(const Json& place) {
  return place.contains("cell") ? "cell " + place.at("cell").dump() + ":" : "";
}

std::string place_text(const std::string& file, const Json& place) {
  if (place.is_null() || place.at("line").is_null()) return file;
  return file + ":" + cell_prefix(place) + place.at("line").dump();
}

// Keeps empty lines, which `non_empty_lines` would drop.
std::string indented(std::string_view text, const Painter& paint, Style style) {
  std::string lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines += "  " + paint(style, line.substr(line.rfind('\r') + 1)) + "\n";  // A progress bar's last state.
  }
  return lines;
}

std::string invented_text(const Json& answer, const Painter& paint) {
  if (answer.at("invented").empty()) return {};
  std::string sizes;
  for (const auto& [name, size] : answer.at("sizes").items()) {
    sizes += (sizes.empty() ? " with " : ", ") + name + "=" + size.dump();
  }
  std::string text = paint(Style::Yellow, "Invented") + paint(Style::Plain, sizes) + "\n";
  for (const Json& input : answer.at("invented")) {
    text += "  " + paint(Style::Bold, input.value("name", "")) + "  " +
            paint(Style::Cyan, input.value("text", "")) + "  " +
            paint(Style::Faint, "= " + input.value("source", "")) + "\n";
  }
  return text;
}

std::string output_text(const Json& answer, const char* stream, const char* title, const Painter& paint) {
  const std::string output = answer.value(stream, "");
  return output.empty() ? "" : paint(Style::Bold, title) + "\n" + indented(output, paint, Style::Plain);
}

std::string failure_text(const Json& answer, const std::string& file, const Painter& paint) {
  if (answer.at("message").is_null()) return {};
  const Json& error = answer.at("error");
  std::string text = paint(Style::Bold, place_text(file, error) + ":") + " " +
                     paint(Style::Red, answer.value("status", "") + ":") + " " +
                     paint(Style::Plain, answer.value("message", "")) + "\n";
  if (!error.is_null()) text += indented(error.value("traceback", ""), paint, Style::Faint);
  return text;
}

std::string remarks_text(const Json& answer, const std::string& file, const Painter& paint) {
  std::string text;
  if (const Json& nan = answer.at("first_nan"); !nan.is_null()) {
    const std::string holder = nan.at("name").is_null() ? "" : ", in `" + nan.value("name", "") + "`";
    text += paint(Style::Bold, place_text(file, nan) + ":") + " " +
            paint(Style::Yellow, "the first NaN is made here" + holder) + "\n";
  }
  for (const Json& note : answer.at("notes")) text += paint(Style::Plain, note.get<std::string>()) + "\n";
  return text;
}

std::string duration_text(double seconds) {
  if (seconds >= 0.9995) return number_text(seconds, 3) + " s";
  return seconds >= 0.9995e-3 ? number_text(seconds * 1e3, 3) + " ms" : number_text(seconds * 1e6, 3) + " µs";
}

std::string ran_text(const Json& ranges) {
  const bool one_line = ranges.size() == 1 && ranges[0].at("line") == ranges[0].at("end_line");
  std::string text = ranges[0].contains("cell") ? "Ran " : one_line ? "Ran line " : "Ran lines ";
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const Json& range = ranges[index];
    // The last range is nearest to the selection.
    if (index >= kMostRangesShown && index + 1 < ranges.size()) {
      if (index == kMostRangesShown) text += ", …";
      continue;
    }
    text += (index == 0 ? "" : ", ") + cell_prefix(range) + range.at("line").dump();
    if (range.at("end_line") != range.at("line")) text += "-" + range.at("end_line").dump();
  }
  return text + ".";
}

std::string summary_text(const Json& answer, const Painter& paint) {
  std::string text = answer.at("ran").empty() ? "" : ran_text(answer.at("ran")) + " ";
  if (const Json& elapsed = answer.at("elapsed"); !elapsed.is_null()) {
    text += "The selection took " + duration_text(elapsed);
    if (answer.at("device").is_string()) text += " on " + answer.value("device", "");
    text += ". ";
  }
  if (const Json& peak = answer.at("peak_gpu_bytes"); !peak.is_null()) {
    text += "Peak GPU memory: " + bytes_text(peak) + ".";
  }
  return text.empty() ? "" : paint(Style::Faint, trim_spaces(text)) + "\n";
}

}  // namespace

std::string answer_text(const Json& answer, const std::string& file, const Painter& paint) {
  std::string text;
  const auto add = [&](const std::string& paragraph) {
    if (!paragraph.empty()) text += (text.empty() ? "" : "\n") + paragraph;
  };
  add(invented_text(answer, paint));
  for (const Json& value : answer.at("values")) add(value_text(value, paint));
  if (answer.at("values").empty() && answer.at("status") == "ok") add("The selection bound no value.\n");
  add(output_text(answer, "stdout", "Output", paint));
  add(output_text(answer, "stderr", "Standard error", paint));
  add(failure_text(answer, file, paint));
  add(remarks_text(answer, file, paint) + summary_text(answer, paint));
  return text;
}

}  // namespace tensorls::server
