#pragma once

#include <functional>
#include <map>
#include <stop_token>

#include "server/lsp/context.h"

namespace tensorls::server {

// What a request saw of the session, for a worker to read while editing goes on.
struct RequestSnapshot {
  std::string path;
  Document document;
  std::shared_ptr<Project> project;
  std::shared_ptr<const SourceText> source;
  std::shared_ptr<const FileReport> report;      // Null unless it is of this text.
  std::map<std::string, std::string> open_uris;  // By path.
  lsp::ClientCapabilities client;
  std::stop_token cancel;

  std::shared_ptr<const SyntaxTree> file() const;
  lsp::Location locate(const Location& location) const;
  std::string label(const Location& location) const;  // `net.py:4`, or in this notebook `cell 2, line 4`
};

// Answers requests on workers, and stops the work for those that nobody waits for any more.
class BackgroundAnswers {
 public:
  explicit BackgroundAnswers(Context& context) : context_(context) {}

  // `work` gives what makes the reply, back on the I/O thread.
  using Finish = std::function<Json()>;
  void start(const OpenDocument& open, Ticket ticket, std::function<Finish(const RequestSnapshot&)> work);
  void stop_unwanted();

 private:
  Context& context_;
  std::map<Ticket, std::stop_source> running_;
};

}  // namespace tensorls::server
