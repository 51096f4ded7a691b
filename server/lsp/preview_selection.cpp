#include "server/lsp/preview_selection.h"

#include <nlohmann/json.hpp>

#include "server/lsp/protocol_json.h"
#include "server/system/disk.h"
#include "server/system/log.h"

namespace tensorls::server {
namespace {

void require(bool condition, const std::string& message) {
  if (!condition) throw RpcError(ErrorCode::InvalidParams, message);
}

std::int64_t read_whole_number(const Json& json) {
  require(json.is_number_integer(), "sizes and slices are whole numbers");
  return json.get<std::int64_t>();
}

// Lua and Lisp clients cannot tell an empty object from an empty array.
template <class Read>
auto read_map(const Json& holder, const char* key, const Read& read) {
  const Json& json = lsp::member(holder, {key});
  require(json.is_object() || json.empty(), std::string("`") + key + "` must be an object");
  std::map<std::string, decltype(read(json))> values;
  for (const auto& item : json.items()) values[item.key()] = read(item.value());
  return values;
}

std::vector<std::int64_t> read_indices(const Json& json) {
  std::vector<std::int64_t> indices;
  for (const Json& index : json.get_ref<const Json::array_t&>()) indices.push_back(read_whole_number(index));
  return indices;
}

}  // namespace

lsp::Range Selection::client_range(ColumnUnit unit) const {
  return {text->position(range.begin, unit), text->position(range.end, unit)};
}

bool Selection::touches(const Selection& other) const {
  if (uri != other.uri) return false;
  const auto line = [&](std::uint32_t offset) { return text->position(offset, ColumnUnit::Utf8).line; };
  const auto last_line = [&](ByteRange bytes) { return line(bytes.end - (bytes.begin < bytes.end ? 1 : 0)); };
  return line(range.begin) <= last_line(other.range) && line(other.range.begin) <= last_line(range);
}

Selection select(const Cell& cell, const lsp::Range& range, ColumnUnit unit) {
  const std::uint32_t start = cell.text->offset(range.start, unit), end = cell.text->offset(range.end, unit);
  return {.uri = cell.uri, .text = cell.text, .range = {std::min(start, end), std::max(start, end)}};
}

Selection read_selection(const Context& context, const Json& json) {
  require(json.contains("uri") && json.contains("range"), "the command needs a `uri` and a `range`");
  const std::string uri = lsp::read_uri(json);
  const OpenDocument* open = context.session.owner_of(uri);
  require(open != nullptr, "the document is not open");
  const Cell& cell = *open->document.find_cell(uri);
  require(cell.is_python, "the cell is not Python");
  Selection selection = select(cell, lsp::read_range(json.at("range")), context.client.unit);
  selection.sizes = read_map(json, "sizes", read_whole_number);
  selection.inputs = read_map(json, "inputs", [](const Json& input) { return input.get<std::string>(); });
  selection.slices = read_map(json, "slices", read_indices);
  if (const Json& device = lsp::member(json, {"device"}); !device.is_null()) {
    selection.device = device.get<std::string>();
  }
  return selection;
}

Snapshot::Snapshot(const Session& session, Selection selected) : selection(std::move(selected)) {
  const OpenDocument& open = *session.owner_of(selection.uri);
  document = open.document;
  path = open.path;
  source = open.source;
  project = open.project;
  for (const auto& [uri, other] : session.documents()) {
    if (other->importable && other->path != path) other_files[other->path] = other->source;
  }
}

void Snapshot::make_plan(const std::stop_token& cancel) {
  const std::uint32_t begin = cell().begin;
  const PlanRequest request{.selection = {begin + selection.range.begin, begin + selection.range.end},
                            .sizes = selection.sizes,
                            .inputs = selection.inputs};
  try {
    const std::shared_ptr<const SyntaxTree> tree = parse(path, source->text());
    syntax_error_count = tree->errors().size();
    plan =
        std::make_shared<Plan>(tensorls::make_plan(*project->workspace().project(), *tree, request, cancel));
  } catch (const std::exception& error) {
    const std::string message = std::string("internal error while planning: ") + error.what();
    log_error(message);
    plan = std::make_shared<Plan>(Plan{.failure = message});
  }
  if (!plan->failure.empty()) return;
  const auto in_cell = [&](std::uint32_t offset) {
    return std::min<std::uint32_t>(std::max(offset, begin) - begin, selection.text->text().size());
  };
  selection.range = {in_cell(plan->selection.begin), in_cell(plan->selection.end)};
}

std::size_t Snapshot::hash_of_file(const std::string& file) const {
  const auto unsaved = other_files.find(file);
  return std::hash<std::string>{}(unsaved != other_files.end() ? unsaved->second->text()
                                                               : read_text(file).text);
}

}  // namespace tensorls::server
