#pragma once

#include "server/lsp/session.h"

namespace tensorls::server {

// The document's report is current, here and in the other features.
std::optional<lsp::Hover> hover_at(const OpenDocument& open, const Cell& cell, Position position,
                                   const lsp::ClientCapabilities& client, const lsp::Settings& settings);

}  // namespace tensorls::server
