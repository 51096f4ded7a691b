#include "server/lsp/hover.h"

#include "server/lsp/markdown.h"

namespace tensorls::server {
namespace {

std::string hover_text(const ExpressionFact& fact, bool markdown) {
  const auto code = [&](const std::string& text) { return markdown ? markdown_code_block(text) : text; };
  std::string text = code(fact.type);
  if (!fact.instances.empty()) {
    std::string instances;
    for (const std::string& instance : fact.instances)
      instances += (instances.empty() ? "" : "\n") + instance;
    text += "\n\nIn each call:\n" + code(instances);
  }
  for (const std::string& note : fact.notes) text += "\n\n" + (markdown ? markdown_text(note) : note);
  return text;
}

}  // namespace

std::optional<lsp::Hover> hover_at(const OpenDocument& open, const Cell& cell, Position position,
                                   const lsp::ClientCapabilities& client, const lsp::Settings& settings) {
  const ExpressionFact* fact = open.report->expression_at(cell.offset(position, client.unit));
  if (fact == nullptr || (settings.hover_tensors_only && !fact->concerns_tensors)) return std::nullopt;
  return lsp::Hover{cell.range(fact->range, client.unit), hover_text(*fact, client.markdown_hovers),
                    client.markdown_hovers};
}

}  // namespace tensorls::server
