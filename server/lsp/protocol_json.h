#pragma once

#include "server/lsp/json_rpc.h"
#include "server/lsp/protocol.h"

// Readers throw what JsonRpc answers as invalid parameters.
namespace tensorls::server::lsp {

// The value at a path of keys, or null when the client left any of them out.
const Json& member(const Json& json, std::initializer_list<const char*> keys);
const Json& list_member(const Json& json, std::initializer_list<const char*> keys);  // An array, or null.
std::string read_uri(const Json& holder);
std::optional<std::int64_t> read_version(const Json& holder);
Position read_position(const Json& json);
Range read_range(const Json& json);
std::vector<TextChange> read_changes(const Json& json);
ClientCapabilities read_capabilities(const Json& json, const Json& initialization_options);
Settings read_settings(const Json& json, Settings settings);  // Keeps those that are not given.

Json position_json(Position position);
Json range_json(const Range& range);
void to_json(Json& json, const Diagnostic& diagnostic);
void to_json(Json& json, const Hover& hover);
void to_json(Json& json, const InlayHint& hint);
void to_json(Json& json, const QuickFix& fix);
Json initialize_result(const ClientCapabilities& client);
Json file_watcher_registration();

}  // namespace tensorls::server::lsp
