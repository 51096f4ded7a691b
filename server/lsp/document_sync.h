#pragma once

#include "server/lsp/json_rpc.h"
#include "server/lsp/session.h"

namespace tensorls::server {

// Applies a `textDocument/did*` or `notebookDocument/did*` notification, whole or not at all.
// Returns false for any other method.
bool synchronize(Session& session, const std::string& method, const Json& params, ColumnUnit unit);

}  // namespace tensorls::server
