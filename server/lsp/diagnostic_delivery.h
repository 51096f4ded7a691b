#pragma once

#include <map>
#include <string>

#include "server/lsp/json_rpc.h"
#include "server/lsp/session.h"

namespace tensorls::server {

// Keeps the editor's diagnostics up to date, by pushing or by asking it to pull; never both.
class DiagnosticDelivery {
 public:
  DiagnosticDelivery(JsonRpc& rpc, const Session& session, const lsp::ClientCapabilities& client)
      : rpc_(rpc), session_(session), client_(client) {}

  // Call when an analysis has finished, or a document or cell has come or gone.
  void update();
  Json pull(const OpenDocument& open, const Cell& cell, const std::string& previous_result_id);

 private:
  struct Delivered {
    std::string result_id;
    std::weak_ptr<const SourceText> text;
  };

  void forget_closed_cells();

  JsonRpc& rpc_;
  const Session& session_;
  const lsp::ClientCapabilities& client_;
  std::map<std::string, Delivered> delivered_;  // By cell URI.
};

}  // namespace tensorls::server
