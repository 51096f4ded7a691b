#include "server/lsp/preview_answer.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "runtime/answer.h"
#include "server/cli/eval_text.h"
#include "server/lsp/protocol_json.h"
#include "server/system/paths.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

using lsp::member;

constexpr std::uint32_t kMaxSummaryCharacters = 240;
constexpr int kSignificantDigits = 4;
enum class MessageType : std::uint8_t { Warning = 2, Information = 3, Log = 4 };

// Lines count from 1 in the whole source, as an answer's do.
class Lines {
 public:
  Lines(const Snapshot& snapshot, ColumnUnit unit) : snapshot_(snapshot), unit_(unit) {}

  runtime::CellLine in_cell(std::uint32_t line) const {
    const std::uint32_t offset = bytes_of(line).begin;
    const Cell& cell = cell_at(offset);
    return {.cell = static_cast<std::size_t>(&cell - snapshot_.document.cells.data()) + 1,
            .line = cell.range({offset, offset}, unit_).start.line + 1};
  }

  // From the holder's `line` to its `end_line`, as far as they lie in one cell.
  Json location(const Json& holder) const {
    const Json& first = member(holder, {"line"});
    if (!first.is_number_integer()) return nullptr;
    const std::uint32_t last = holder.value("end_line", first.get<std::uint32_t>());
    const ByteRange bytes{bytes_of(first.get<std::uint32_t>()).begin, bytes_of(last).end};
    return location_in(cell_at(bytes.begin), bytes);
  }

  // The same, with one location for each cell.
  void add_locations(const Json& holder, Json& locations) const {
    const ByteRange bytes{bytes_of(holder.at("line")).begin, bytes_of(holder.at("end_line")).end};
    for (const Cell& cell : snapshot_.document.cells) {
      if (cell.holds(std::clamp(cell.begin, bytes.begin, std::max(bytes.begin, bytes.end)))) {
        locations.push_back(location_in(cell, bytes));
      }
    }
  }

 private:
  Json location_in(const Cell& cell, ByteRange bytes) const {
    return {{"uri", cell.uri}, {"range", lsp::range_json(cell.range(bytes, unit_))}};
  }

  ByteRange bytes_of(std::uint32_t line) const {
    return snapshot_.source->line_range(std::clamp(line, 1U, snapshot_.source->line_count()) - 1);
  }

  const Cell& cell_at(std::uint32_t offset) const {
    const auto& cells = snapshot_.document.cells;
    const auto cell = std::ranges::find_if(cells, [&](const Cell& other) { return other.holds(offset); });
    return cell == cells.end() ? snapshot_.cell() : *cell;
  }

  const Snapshot& snapshot_;
  ColumnUnit unit_;
};

Json locations_of(const Json& answer, const Lines& lines) {
  Json locations = {{"ran", Json::array()},
                    {"values", Json::array()},
                    {"error", lines.location(answer.at("error"))},
                    {"nan", lines.location(answer.at("first_nan"))}};
  for (const Json& run : answer.at("ran")) lines.add_locations(run, locations["ran"]);
  for (const Json& value : answer.at("values")) locations["values"].push_back(lines.location(value));
  return locations;
}

std::string value_summary(const Json& value) {
  std::ostringstream text;
  text.precision(kSignificantDigits);
  text << value.at("name").get<std::string>() << ": " << value.at("text").get<std::string>();
  const Json &least = member(value, {"min"}), &most = member(value, {"max"});
  if (least.is_number() && most.is_number()) {
    text << ", " << least.get<double>();
    if (least != most) text << " to " << most.get<double>();
  }
  for (const auto& [key, label] : {std::pair("nan", " NaN"), std::pair("inf", " Inf")}) {
    if (const Json& count = member(value, {key}); count.is_number() && count > 0)
      text << ", " << count << label;
  }
  return text.str();
}

std::string one_line(const std::string& text) {
  const SourceText lines(text);
  const std::uint32_t end = lines.offset({0, kMaxSummaryCharacters}, ColumnUnit::Utf32);
  return printable(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string summary_of(const Json& answer) {
  if (const Json& message = answer.at("message"); message.is_string()) return one_line(message);
  std::string summary;
  for (const Json& value : answer.at("values"))
    summary += (summary.empty() ? "" : "; ") + value_summary(value);
  if (summary.empty()) summary = trim_spaces(answer.at("stdout").get_ref<const std::string&>());
  if (summary.empty() && !answer.at("notes").empty()) summary = answer.at("notes").back();
  return summary.empty() ? "no values" : one_line(summary);
}

void send_message(Context& context, const char* method, MessageType type, const std::string& text) {
  if (!context.client.shows_previews) context.rpc.notify(method, {{"type", type}, {"message", text}});
}

}  // namespace

Json preview_for_client(Json answer, const Snapshot& snapshot, ColumnUnit unit) {
  const Lines lines(snapshot, unit);
  Json locations = locations_of(answer, lines);
  if (snapshot.document.is_notebook) {
    runtime::count_lines_in_cells(answer, [&](std::uint32_t line) { return lines.in_cell(line); });
  }
  const std::optional<std::int64_t> version = snapshot.cell().version;
  const std::string file = percent_decode(file_name(snapshot.document.uri));
  answer.update({{"uri", snapshot.selection.uri},
                 {"range", lsp::range_json(snapshot.selection.client_range(unit))},
                 {"version", version ? Json(*version) : Json()},
                 {"summary", summary_of(answer)},
                 {"report", answer_text(answer, file, Painter(ColorChoice::Never))},
                 {"locations", std::move(locations)}});
  return answer;
}

void announce_preview(Context& context, const Json& preview) {
  const MessageType type = preview.at("status") == "ok" ? MessageType::Information : MessageType::Warning;
  send_message(context, "window/logMessage", MessageType::Log, preview.at("report"));
  send_message(context, "window/showMessage", type, "tensorls: " + preview.at("summary").get<std::string>());
}

void announce_failure(Context& context, const RpcError& error) {
  if (error.code == ErrorCode::RequestCancelled) return;
  send_message(context, "window/showMessage", MessageType::Warning, std::string("tensorls: ") + error.what());
}

}  // namespace tensorls::server
