#pragma once

#include "server/lsp/preview_selection.h"

namespace tensorls::server {

// The evaluator's answer, with the keys that docs/protocol.md adds.
Json preview_for_client(Json answer, const Snapshot& snapshot, ColumnUnit unit);

// These two are for a client that does not show previews itself, and do nothing for one that does.
void announce_preview(Context& context, const Json& preview);
void announce_failure(Context& context, const RpcError& error);

}  // namespace tensorls::server
