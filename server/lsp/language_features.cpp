#include "server/lsp/language_features.h"

#include <nlohmann/json.hpp>

#include "analysis/queries/annotation_edits.h"
#include "analysis/queries/navigation.h"
#include "server/lsp/hover.h"
#include "server/lsp/inlay_hints.h"
#include "server/lsp/protocol_json.h"
#include "server/lsp/typing_aids.h"

namespace tensorls::server {
namespace {

constexpr const char* kAnnotateKind = "refactor.rewrite.annotateShapes";

std::string uri_in(const Json& params) { return lsp::read_uri(params.at("textDocument")); }

std::vector<Location> origins_at(queries::Inquiry& inquiry, std::uint32_t offset) {
  std::vector<Location> locations;
  for (const queries::SizeOrigin& origin :
       queries::size_origins(inquiry, queries::Cursor::near(inquiry.file, offset)))
    locations.push_back(origin.location);
  return locations;
}

Json annotation_changes(const RequestSnapshot& snapshot, std::uint32_t offset) {
  queries::Inquiry inquiry(snapshot.project->workspace(), snapshot.file(), snapshot.cancel);
  const std::optional<queries::Cursor> function = queries::function_to_annotate(*snapshot.report, offset);
  Json changes;
  if (!function) return changes;
  for (const queries::TextEdit& edit : queries::annotation_edits(inquiry, *function)) {
    const lsp::Location place = snapshot.locate({inquiry.file, edit.range});
    changes[place.uri].push_back({{"range", lsp::range_json(place.range)}, {"newText", edit.text}});
  }
  return changes;
}

class LanguageFeatures : public Feature {
 public:
  explicit LanguageFeatures(Context& context) : context_(context) {}

  void add_capabilities(Json& capabilities) const override {
    capabilities["completionProvider"] = {{"triggerCharacters", Json::array({"."})},
                                          {"resolveProvider", true}};
    capabilities["signatureHelpProvider"]["triggerCharacters"] = Json::array({"(", ","});
    capabilities["definitionProvider"] = true;
    capabilities["typeDefinitionProvider"] = true;
    capabilities["codeActionProvider"]["codeActionKinds"].push_back(kAnnotateKind);
    capabilities["codeActionProvider"]["resolveProvider"] = true;
  }

  bool on_request(const std::string& method, const Json& params, Ticket ticket) override {
    background_.stop_unwanted();
    if (method == "textDocument/hover") {
      answer_hover(context_, background_, params, ticket);
    } else if (method == "textDocument/inlayHint") {
      hint(params, ticket);
    } else if (method == "textDocument/completion") {
      typing_.complete(params, ticket);
    } else if (method == "completionItem/resolve") {
      typing_.resolve_completion(params, ticket);
    } else if (method == "textDocument/signatureHelp") {
      typing_.help_with_signature(params, ticket);
    } else if (method == "textDocument/definition") {
      navigate(params, ticket, queries::definitions_at);
    } else if (method == "textDocument/typeDefinition") {
      navigate(params, ticket, origins_at);
    } else if (method == "codeAction/resolve") {
      resolve_action(params, ticket);
    } else {
      return false;
    }
    return true;
  }

  void on_notification(const std::string& /*method*/, const Json& /*params*/) override {
    background_.stop_unwanted();
  }

  // The edit takes several runs, and editors ask for actions whenever the cursor moves.
  void add_code_actions(const OpenDocument& open, const Cell& cell, const lsp::Range& range,
                        Json& actions) override {
    const std::uint32_t offset = cell.offset(range.start, context_.client.unit);
    if (!context_.client.resolves_edits || !queries::function_to_annotate(*open.report, offset)) return;
    const Json data = {{"uri", cell.uri},
                       {"position", lsp::position_json(range.start)},
                       {"version", cell.version.value_or(0)}};
    actions.push_back({{"title", "Write the inferred shapes as jaxtyping annotations"},
                       {"kind", kAnnotateKind},
                       {"data", data}});
  }

 private:
  void hint(const Json& params, Ticket ticket) {
    const lsp::Range range = lsp::read_range(params.at("range"));
    const auto answer = [this, range, ticket](const OpenDocument& open, const Cell& cell) {
      context_.rpc.reply(ticket,
                         inlay_hints(open, cell, range, context_.client.unit, context_.settings.inlay_hints));
    };
    context_.ask({.uri = uri_in(params), .answer = answer}, ticket);
  }

  void navigate(const Json& params, Ticket ticket,
                std::vector<Location> (*find)(queries::Inquiry&, std::uint32_t)) {
    const Position position = lsp::read_position(params.at("position"));
    const auto answer = [this, position, ticket, find](const OpenDocument& open, const Cell& cell) {
      background_.start(
          open, ticket,
          [find, offset = cell.offset(position, context_.client.unit)](const RequestSnapshot& snapshot) {
            queries::Inquiry inquiry(snapshot.project->workspace(), snapshot.file(), snapshot.cancel);
            Json places = Json::array();
            for (const Location& location : find(inquiry, offset)) {
              const lsp::Location place = snapshot.locate(location);
              places.push_back({{"uri", place.uri}, {"range", lsp::range_json(place.range)}});
            }
            return [places] { return places; };
          });
    };
    context_.ask({.uri = uri_in(params),
                  .answer = answer,
                  .is_ready = [](const FileReport&, const Cell&) { return true; }},
                 ticket);
  }

  void resolve_action(const Json& action, Ticket ticket) {
    if (lsp::member(action, {"kind"}) != kAnnotateKind) return context_.rpc.reply(ticket, action);
    const Json& data = action.at("data");
    const std::string uri = lsp::read_uri(data);
    const Position position = lsp::read_position(data.at("position"));
    const auto answer = [=, this, version = lsp::read_version(data)](const OpenDocument& open,
                                                                     const Cell& cell) {
      if (cell.version.value_or(0) != version) throw RpcError(ErrorCode::ContentModified, "the text changed");
      background_.start(
          open, ticket,
          [=, this, offset = cell.offset(position, context_.client.unit)](const RequestSnapshot& snapshot) {
            return [=, this, source = snapshot.source, changes = annotation_changes(snapshot, offset)] {
              const OpenDocument* now = context_.session.owner_of(uri);
              if (now == nullptr || now->source != source)
                throw RpcError(ErrorCode::ContentModified, "the text changed");
              if (changes.empty())
                throw RpcError(ErrorCode::RequestFailed,
                               "no shape is known to hold for every call of this function");
              Json resolved = action;
              resolved["edit"]["changes"] = changes;
              return resolved;
            };
          });
    };
    context_.ask({.uri = uri, .answer = answer, .fallback = [action] { return action; }}, ticket);
  }

  Context& context_;
  BackgroundAnswers background_{context_};
  TypingAids typing_{context_, background_};
};

}  // namespace

std::unique_ptr<Feature> make_language_features(Context& context) {
  return std::make_unique<LanguageFeatures>(context);
}

}  // namespace tensorls::server
