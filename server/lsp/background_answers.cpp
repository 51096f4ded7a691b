#include "server/lsp/background_answers.h"

#include <nlohmann/json.hpp>

#include "server/lsp/uri.h"
#include "server/system/paths.h"

namespace tensorls::server {

std::shared_ptr<const SyntaxTree> RequestSnapshot::file() const {
  return report ? report->file : parse(path, source->text());
}

lsp::Location RequestSnapshot::locate(const Location& location) const {
  const std::string& where = location.file->path();
  for (const Cell& cell : where == path ? std::span(document.cells) : std::span<const Cell>()) {
    if (cell.holds(location.range.begin)) return {cell.uri, cell.range(location.range, client.unit)};
  }
  const auto open = open_uris.find(where);
  const SourceText& text = location.file->source();
  return {open != open_uris.end() ? open->second : uri_of_path(where),
          {text.position(location.range.begin, client.unit), text.position(location.range.end, client.unit)}};
}

std::string RequestSnapshot::label(const Location& location) const {
  const lsp::Location place = locate(location);
  const std::string line = std::to_string(place.range.start.line + 1);
  const Cell* cell = document.find_cell(place.uri);
  if (cell == nullptr || !document.is_notebook)
    return std::string(file_name(location.file->path())) + ":" + line;
  return "cell " + std::to_string(cell - document.cells.data() + 1) + ", line " + line;
}

void BackgroundAnswers::start(const OpenDocument& open, Ticket ticket,
                              std::function<Finish(const RequestSnapshot&)> work) {
  stop_unwanted();
  RequestSnapshot snapshot{open.path,
                           open.document,
                           open.project,
                           open.source,
                           open.is_current ? open.report : nullptr,
                           {},
                           context_.client,
                           running_[ticket].get_token()};
  for (const auto& [uri, other] : context_.session.documents()) snapshot.open_uris[other->path] = uri;
  const auto finish = std::make_shared<Finish>();
  context_.session.in_background(
      [finish, snapshot = std::move(snapshot), work = std::move(work)] {
        if (!snapshot.cancel.stop_requested()) *finish = work(snapshot);
      },
      [this, finish, ticket] {
        running_.erase(ticket);
        if (!*finish)
          return context_.rpc.fail(ticket, ErrorCode::InternalError, "the request failed; see the log");
        context_.rpc.attempt(ticket, [&] { context_.rpc.reply(ticket, (*finish)()); });
      });
}

void BackgroundAnswers::stop_unwanted() {
  for (auto& [ticket, source] : running_) {
    if (!context_.rpc.is_pending(ticket)) source.request_stop();
  }
}

}  // namespace tensorls::server
