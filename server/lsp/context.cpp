#include "server/lsp/context.h"

#include <nlohmann/json.hpp>

namespace tensorls::server {

void Context::ask(const Query& query, Ticket ticket) {
  const auto fall_back = [this, ticket](const Query& asked) {
    rpc.reply(ticket, asked.fallback ? asked.fallback() : Json());
  };
  OpenDocument* open = session.owner_of(query.uri);
  if (open == nullptr || !open->document.find_cell(query.uri)->is_python) return fall_back(query);
  const auto wake = [this, open, query, ticket](WaitOutcome outcome) {
    if (!rpc.is_pending(ticket)) return;
    rpc.attempt(ticket, [&] {
      if (outcome == WaitOutcome::Analyzed) return query.answer(*open, *open->document.find_cell(query.uri));
      if (query.has_positions) throw RpcError(ErrorCode::ContentModified, "the text changed");
      ask(query, ticket);
    });
  };
  const auto accepts_early_report = [open, uri = query.uri, is_ready = query.is_ready] {
    return is_ready && is_ready(*open->report, *open->document.find_cell(uri));
  };
  session.when_analyzed(*open, {wake, accepts_early_report});
}

}  // namespace tensorls::server
