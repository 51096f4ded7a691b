#include "server/lsp/diagnostic_delivery.h"

#include <nlohmann/json.hpp>
#include <set>

#include "server/lsp/diagnostics.h"
#include "server/lsp/protocol_json.h"

namespace tensorls::server {
namespace {

constexpr const char* kPublish = "textDocument/publishDiagnostics";

std::string result_id_of(const Json& items) { return std::to_string(std::hash<Json>{}(items)); }

}  // namespace

void DiagnosticDelivery::update() {
  forget_closed_cells();
  bool needs_pull = false;
  for (const auto& [uri, open] : session_.documents()) {
    if (!open->is_current) continue;
    const DocumentDiagnostics diagnostics(session_, *open, client_.unit);
    for (const Cell& cell : open->document.cells) {
      Json items = diagnostics.in_cell(cell);
      const Delivered fresh{result_id_of(items), cell.text};
      const auto known = delivered_.find(cell.uri);
      const bool same_text = known != delivered_.end() && known->second.text.lock() == cell.text;
      if (same_text && known->second.result_id == fresh.result_id) continue;
      if (client_.pulls_diagnostics) {
        if (!same_text) continue;  // The editor pulls by itself after an edit.
        needs_pull = true;
      } else {
        Json params = {{"uri", cell.uri}, {"diagnostics", std::move(items)}};
        if (cell.version) params["version"] = *cell.version;
        rpc_.notify(kPublish, std::move(params));
      }
      delivered_[cell.uri] = fresh;
    }
  }
  if (needs_pull && client_.refreshes_diagnostics) rpc_.request("workspace/diagnostic/refresh", nullptr);
}

Json DiagnosticDelivery::pull(const OpenDocument& open, const Cell& cell,
                              const std::string& previous_result_id) {
  Json items = DocumentDiagnostics(session_, open, client_.unit).in_cell(cell);
  const std::string result_id = result_id_of(items);
  if (client_.pulls_diagnostics) delivered_[cell.uri] = {result_id, cell.text};
  if (previous_result_id == result_id) return {{"kind", "unchanged"}, {"resultId", result_id}};
  return {{"kind", "full"}, {"resultId", result_id}, {"items", std::move(items)}};
}

void DiagnosticDelivery::forget_closed_cells() {
  std::set<std::string_view> open_cells;
  for (const auto& [uri, open] : session_.documents()) {
    for (const Cell& cell : open->document.cells) open_cells.insert(cell.uri);
  }
  std::erase_if(delivered_, [&](const auto& entry) {
    if (open_cells.contains(entry.first)) return false;
    if (!client_.pulls_diagnostics)
      rpc_.notify(kPublish, {{"uri", entry.first}, {"diagnostics", Json::array()}});
    return true;
  });
}

}  // namespace tensorls::server
