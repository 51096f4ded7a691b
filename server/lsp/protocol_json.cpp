#include "server/lsp/protocol_json.h"

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>

namespace tensorls::server::lsp {
namespace {

constexpr std::array kEncodings = {"utf-8", "utf-16", "utf-32"};  // In the order of ColumnUnit.
constexpr int kIncrementalSync = 2, kTypeHint = 1;
constexpr double kLargestLimit = 1e9;  // So that it fits an integer in any unit.

std::uint32_t read_count(const Json& json) {
  if (!json.is_number_unsigned())
    throw RpcError(ErrorCode::InvalidParams, "a position needs whole numbers from 0");
  return std::min<std::uint64_t>(json.get<std::uint64_t>(), std::numeric_limits<std::int32_t>::max());
}

// The index of the first name in the client's list that is among the choices.
template <std::size_t Size>
std::optional<std::size_t> first_choice(const Json& names, const std::array<const char*, Size>& choices) {
  for (const Json& name : names) {
    const auto found = std::ranges::find_if(choices, [&](const char* choice) { return name == choice; });
    if (found != choices.end()) return found - choices.begin();
  }
  return std::nullopt;
}

template <std::size_t Size>
std::size_t read_choice(const Json& name, const std::string& setting,
                        const std::array<const char*, Size>& choices) {
  if (const std::optional<std::size_t> index = first_choice(name, choices)) return *index;
  std::string message = "the setting `" + setting + "` must be one of:";
  for (const char* choice : choices) message.append(" ").append(choice);
  throw RpcError(ErrorCode::InvalidParams, message);
}

void read_limit(const Json& previews, const std::string& key, std::optional<double>& limit) {
  if (!previews.contains(key)) return;
  const Json& given = previews.at(key);
  if (!given.is_null() && !(given.is_number() && given > 0 && given <= kLargestLimit)) {
    throw RpcError(ErrorCode::InvalidParams,
                   "the setting `previews." + key + "` must be null, or a number above 0 and up to 1e9");
  }
  limit = given.is_null() ? std::nullopt : std::optional(given.get<double>());
}

void read_preview_settings(const Json& json, PreviewSettings& settings) {
  if (const Json& device = member(json, {"device"}); !device.is_null()) device.get_to(settings.device);
  if (json.contains("launcher")) {
    settings.launcher = json.at("launcher").is_null() ? "" : json.at("launcher").get<std::string>();
  }
  read_limit(json, "timeout", settings.timeout_seconds);
  read_limit(json, "memoryLimit", settings.memory_mebibytes);
  read_limit(json, "outputLimit", settings.output_kibibytes);
}

}  // namespace

const Json& member(const Json& json, std::initializer_list<const char*> keys) {
  static const Json absent;
  const Json* value = &json;
  for (const char* key : keys) {
    const auto found = value->find(key);
    if (found == value->end()) return absent;
    value = &*found;
  }
  return *value;
}

const Json& list_member(const Json& json, std::initializer_list<const char*> keys) {
  const Json& list = member(json, keys);
  if (list.is_array() || list.is_null()) return list;
  throw RpcError(ErrorCode::InvalidParams, std::string("`") + *std::rbegin(keys) + "` must be an array");
}

std::string read_uri(const Json& holder) { return holder.at("uri").get<std::string>(); }

std::optional<std::int64_t> read_version(const Json& holder) {
  const Json& version = member(holder, {"version"});
  return version.is_null() ? std::nullopt : std::optional(version.get<std::int64_t>());
}

Position read_position(const Json& json) {
  return {read_count(json.at("line")), read_count(json.at("character"))};
}

Range read_range(const Json& json) {
  return {read_position(json.at("start")), read_position(json.at("end"))};
}

std::vector<TextChange> read_changes(const Json& json) {
  std::vector<TextChange> changes;
  for (const Json& change : json.get_ref<const Json::array_t&>()) {
    changes.push_back({.text = change.at("text").get<std::string>()});
    if (const Json& range = member(change, {"range"}); !range.is_null())
      changes.back().range = read_range(range);
  }
  return changes;
}

ClientCapabilities read_capabilities(const Json& json, const Json& initialization_options) {
  const Json& allowed = member(initialization_options, {"allowEvaluation"});
  const auto supports = [&](const char* feature, const char* key) {
    return member(json, {"workspace", feature, key}) == true;
  };
  const auto is_markdown = [](const Json& formats) {
    return first_choice(formats, std::array{"markdown", "plaintext"}) == 0;
  };
  const Json& signatures = member(json, {"textDocument", "signatureHelp", "signatureInformation"});
  ClientCapabilities client{
      .markdown_hovers = is_markdown(member(json, {"textDocument", "hover", "contentFormat"})),
      .markdown_completions =
          is_markdown(member(json, {"textDocument", "completion", "completionItem", "documentationFormat"})),
      .markdown_signatures = is_markdown(member(signatures, {"documentationFormat"})),
      .takes_label_offsets = member(signatures, {"parameterInformation", "labelOffsetSupport"}) == true,
      .resolves_edits =
          first_choice(member(json, {"textDocument", "codeAction", "resolveSupport", "properties"}),
                       std::array{"edit"}) == 0,
      .pulls_diagnostics = member(json, {"textDocument", "diagnostic"}).is_object(),
      .refreshes_diagnostics = supports("diagnostics", "refreshSupport"),
      .refreshes_inlay_hints = supports("inlayHint", "refreshSupport"),
      .refreshes_code_lenses = supports("codeLens", "refreshSupport"),
      .watches_files = supports("didChangeWatchedFiles", "dynamicRegistration"),
      .shows_progress = member(json, {"window", "workDoneProgress"}) == true,
      .shows_previews = member(initialization_options, {"showsPreviews"}) == true,
      .allows_evaluation = allowed.is_null() || allowed == true};
  if (const auto unit = first_choice(member(json, {"general", "positionEncodings"}), kEncodings)) {
    client.unit = static_cast<ColumnUnit>(*unit);
  }
  return client;
}

Settings read_settings(const Json& json, Settings settings) {
  if (json.contains("python")) {
    const Json& python = json.at("python");
    settings.python =
        python.is_null() || python == "" ? std::nullopt : std::optional(python.get<std::string>());
  }
  if (const Json& catalogs = member(json, {"catalogs"}); !catalogs.is_null())
    catalogs.get_to(settings.catalogs);
  if (const Json& hover = member(json, {"hover"}); !hover.is_null()) {
    settings.hover_tensors_only = read_choice(hover, "hover", std::array{"all", "tensors"}) == 1;
  }
  if (const Json& hints = member(json, {"inlayHints"}); !hints.is_null()) {
    settings.inlay_hints =
        static_cast<HintChoice>(read_choice(hints, "inlayHints", std::array{"new", "all", "off"}));
  }
  if (const Json& lenses = member(json, {"previews", "codeLens"}); !lenses.is_null()) {
    settings.code_lenses = static_cast<LensChoice>(
        read_choice(lenses, "previews.codeLens", std::array{"models", "functions", "off"}));
  }
  read_preview_settings(member(json, {"previews"}), settings.previews);
  return settings;
}

Json position_json(Position position) { return {{"line", position.line}, {"character", position.column}}; }

Json range_json(const Range& range) {
  return {{"start", position_json(range.start)}, {"end", position_json(range.end)}};
}

void to_json(Json& json, const Diagnostic& diagnostic) {
  json = {{"range", range_json(diagnostic.range)},
          {"severity", static_cast<int>(diagnostic.severity) + 1},
          {"code", diagnostic.code},
          {"source", "tensorls"},
          {"message", diagnostic.message}};
  for (const auto& [location, message] : diagnostic.related) {
    json["relatedInformation"].push_back(
        {{"location", {{"uri", location.uri}, {"range", range_json(location.range)}}}, {"message", message}});
  }
}

void to_json(Json& json, const Hover& hover) {
  json = {{"range", range_json(hover.range)},
          {"contents", {{"kind", hover.markdown ? "markdown" : "plaintext"}, {"value", hover.text}}}};
}

void to_json(Json& json, const InlayHint& hint) {
  json = {{"position", position_json(hint.position)}, {"label", hint.label}, {"kind", kTypeHint}};
}

void to_json(Json& json, const QuickFix& fix) {
  json = {{"title", fix.title}, {"kind", "quickfix"}, {"isPreferred", fix.preferred}};
  json["diagnostics"].push_back(fix.diagnostic);
  json["edit"]["changes"][fix.place.uri].push_back(
      {{"range", range_json(fix.place.range)}, {"newText", fix.replacement}});
}

Json initialize_result(const ClientCapabilities& client) {
  Json capabilities = {{"positionEncoding", kEncodings[static_cast<std::size_t>(client.unit)]},
                       {"textDocumentSync", {{"openClose", true}, {"change", kIncrementalSync}}},
                       {"hoverProvider", true},
                       {"inlayHintProvider", true}};
  capabilities["codeActionProvider"]["codeActionKinds"].push_back("quickfix");
  capabilities["notebookDocumentSync"]["notebookSelector"][0]["cells"][0]["language"] = "python";
  capabilities["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
  if (client.pulls_diagnostics) {
    capabilities["diagnosticProvider"] = {
        {"identifier", "tensorls"}, {"interFileDependencies", true}, {"workspaceDiagnostics", false}};
  }
  return {{"capabilities", capabilities},
          {"serverInfo", {{"name", "tensorls"}, {"version", TENSORLS_VERSION}}}};
}

Json file_watcher_registration() {
  Json registration = {{"id", "tensorls-files"}, {"method", "workspace/didChangeWatchedFiles"}};
  for (const char* pattern : {"**/*.{py,pyi,pth}", "**/{pyproject.toml,tensorls.toml,pyvenv.cfg}"}) {
    registration["registerOptions"]["watchers"].push_back({{"globPattern", pattern}});
  }
  return {{"registrations", Json::array({registration})}};
}

}  // namespace tensorls::server::lsp
