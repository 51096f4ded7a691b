#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/lsp/connection.h"
#include "server/lsp/json_rpc.h"
#include "server/lsp/session.h"

namespace tensorls::server {

// A request about one cell, answered from an analysis of its newest text.
struct Query {
  std::string uri;
  // Replies, at once or later, on the I/O thread. The references last only for the call.
  std::function<void(const OpenDocument&, const Cell&)> answer;
  // For a document that is not open. Without it, the result is null.
  std::function<Json()> fallback;
  bool has_positions = true;  // Then an edit fails it. Otherwise it waits for the new text's analysis.
  // Whether a report that is not yet complete will do. Without it, none does.
  std::function<bool(const FileReport&, const Cell&)> is_ready;
};

// What the parts of the server share. It belongs to the I/O thread.
struct Context {
  Connection& connection;
  JsonRpc& rpc;
  Session& session;
  const lsp::ClientCapabilities& client;
  const lsp::Settings& settings;
  // What a preview saw of a value that analysis left unknown, as a note for its hover. Otherwise empty.
  std::function<std::string(const OpenDocument&, const ExpressionFact&)> observation;

  void ask(const Query& query, Ticket ticket);
};

// A group of requests. The server offers each event to every feature.
class Feature {
 public:
  virtual ~Feature() = default;

  virtual void add_capabilities(Json& /*capabilities*/) const {}
  // Whether the request is this feature's.
  virtual bool on_request(const std::string& /*method*/, const Json& /*params*/, Ticket /*ticket*/) {
    return false;
  }
  // After the server has handled it, so documents and settings are up to date.
  virtual void on_notification(const std::string& /*method*/, const Json& /*params*/) {}
  // Of every kind: the server keeps those that were asked for.
  virtual void add_code_actions(const OpenDocument& /*open*/, const Cell& /*cell*/,
                                const lsp::Range& /*range*/, Json& /*actions*/) {}
  virtual void on_analyzed() {}
  virtual void on_exit() {}  // No destructor runs.
};

}  // namespace tensorls::server
