#include "server/lsp/typing_aids.h"

#include <nlohmann/json.hpp>

#include "analysis/queries/call_help.h"
#include "analysis/queries/completions.h"
#include "analysis/queries/documentation.h"
#include "analysis/queries/half_typed.h"
#include "server/lsp/documentation_text.h"
#include "server/lsp/protocol_json.h"

namespace tensorls::server {
namespace {

constexpr int kMethodItem = 2, kPropertyItem = 10;

Json markup(const queries::Documentation& blocks, bool markdown) {
  const std::string text = documentation_text(blocks, markdown);
  return markdown ? Json{{"kind", "markdown"}, {"value", text}} : Json(text);
}

Json parameter_json(const SourceText& label, const queries::Signature::Parameter& parameter,
                    const queries::Documentation& documentation, const lsp::ClientCapabilities& client) {
  const auto column = [&](std::uint32_t offset) { return label.position(offset, client.unit).column; };
  Json json = {{"label", client.takes_label_offsets
                             ? Json::array({column(parameter.range.begin), column(parameter.range.end)})
                             : Json(label.slice(parameter.range))}};
  for (const queries::DocBlock& block : documentation) {
    const std::string_view subject = std::string_view(block.text).substr(0, block.text.find_first_of(" :"));
    const bool is_its =
        subject.substr(std::min(subject.size(), subject.find_first_not_of('*'))) == parameter.name;
    if (block.form != queries::DocBlock::Form::Item || !is_its) continue;
    json["documentation"] =
        markup({{queries::DocBlock::Form::Paragraph, block.text}}, client.markdown_signatures);
    break;
  }
  return json;
}

Json help_json(const queries::CallHelp& help, const lsp::ClientCapabilities& client) {
  Json signatures = Json::array();
  // The summary alone: a whole docstring would cover the code that is being typed.
  const queries::Documentation summary(help.documentation.begin(),
                                       help.documentation.begin() + (help.documentation.empty() ? 0 : 1));
  for (const queries::Signature& signature : help.signatures) {
    Json json = {{"label", signature.label},
                 {"parameters", Json::array()},
                 {"activeParameter", help.active_parameters[signatures.size()]}};
    const SourceText label(signature.label);
    for (const auto& parameter : signature.parameters)
      json["parameters"].push_back(parameter_json(label, parameter, help.documentation, client));
    if (!summary.empty()) json["documentation"] = markup(summary, client.markdown_signatures);
    signatures.push_back(std::move(json));
  }
  return {{"signatures", signatures},
          {"activeSignature", help.active_signature},
          {"activeParameter", help.active_parameters[help.active_signature]}};
}

}  // namespace

std::pair<const OpenDocument*, std::uint32_t> TypingAids::place_of(const Json& params, Ticket ticket) {
  const std::string uri = lsp::read_uri(params.at("textDocument"));
  const Position position = lsp::read_position(params.at("position"));
  const OpenDocument* open = context_.session.owner_of(uri);
  const Cell* cell = open != nullptr ? open->document.find_cell(uri) : nullptr;
  if (cell != nullptr && cell->is_python) return {open, cell->offset(position, context_.client.unit)};
  context_.rpc.reply(ticket, nullptr);
  return {};
}

void TypingAids::complete(const Json& params, Ticket ticket) {
  const auto [open, offset] = place_of(params, ticket);
  if (open == nullptr) return;
  if (!queries::name_after_dot(open->source->text(), offset))
    return context_.rpc.reply(ticket, Json::array());
  const std::string uri = lsp::read_uri(params.at("textDocument"));
  background_.start(*open, ticket, [this, uri, offset = offset](const RequestSnapshot& snapshot) {
    Project& project = *snapshot.project;
    return [this, uri,
            found = queries::complete_members(project.workspace(), snapshot.file(), offset,
                                              project.dialect_of(snapshot.path), snapshot.cancel)] {
      Json items = Json::array();
      if (!found.members.empty()) listed_ = {listed_.number + 1, uri, found.classes};
      for (const queries::Completion& member : found.members) {
        items.push_back({{"label", member.name},
                         {"kind", member.is_method ? kMethodItem : kPropertyItem},
                         {"data", listed_.number}});
        if (!member.note.empty()) items.back()["detail"] = member.note;
      }
      return items;
    };
  });
}

void TypingAids::resolve_completion(const Json& item, Ticket ticket) {
  const std::string name = item.at("label").get<std::string>();
  const OpenDocument* open = context_.session.owner_of(listed_.uri);
  if (open == nullptr || lsp::member(item, {"data"}) != listed_.number)
    return context_.rpc.reply(ticket, item);
  background_.start(*open, ticket, [item, name, classes = listed_.classes](const RequestSnapshot& snapshot) {
    queries::Sources sources(snapshot.project->workspace().project(), snapshot.file());
    const queries::Cursors member = sources.member(classes, Name(name));
    Json resolved = item;
    const std::vector<queries::Signature> signatures = queries::signatures_of(sources, member, name, true);
    if (!signatures.empty() && !item.contains("detail")) resolved["detail"] = signatures.front().label;
    if (const queries::Documentation blocks = queries::documentation_of(sources, member); !blocks.empty())
      resolved["documentation"] = markup(blocks, snapshot.client.markdown_completions);
    return [resolved] { return resolved; };
  });
}

void TypingAids::help_with_signature(const Json& params, Ticket ticket) {
  const auto [open, offset] = place_of(params, ticket);
  if (open == nullptr) return;
  background_.start(*open, ticket, [offset = offset](const RequestSnapshot& snapshot) {
    const auto help =
        queries::help_with_call(snapshot.project->workspace(), snapshot.file(), offset, snapshot.cancel);
    return [json = help ? help_json(*help, snapshot.client) : Json()] { return json; };
  });
}

}  // namespace tensorls::server
