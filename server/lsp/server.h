#pragma once

#include "server/lsp/server_options.h"

namespace tensorls::server {

// Serves one editor, then ends the process without waiting for workers. Throws UserError at the start.
[[noreturn]] void run_language_server(const ServerOptions& options);

}  // namespace tensorls::server
