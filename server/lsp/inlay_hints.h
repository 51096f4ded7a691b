#pragma once

#include "server/lsp/session.h"

namespace tensorls::server {

// The shape after each name that is bound to a tensor within the range.
std::vector<lsp::InlayHint> inlay_hints(const OpenDocument& open, const Cell& cell, const lsp::Range& range,
                                        ColumnUnit unit, lsp::HintChoice choice);

}  // namespace tensorls::server
