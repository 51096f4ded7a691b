#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/previews/plan.h"
#include "server/lsp/context.h"

namespace tensorls::server {

// What a person asked to evaluate.
struct Selection {
  std::string uri;  // Of a cell.
  std::shared_ptr<const SourceText> text;
  ByteRange range;  // In `text`, which is the cell's.
  std::map<std::string, std::int64_t> sizes;
  std::map<std::string, std::string> inputs;
  std::map<std::string, std::vector<std::int64_t>> slices;
  std::optional<std::string> device;

  lsp::Range client_range(ColumnUnit unit) const;
  bool touches(const Selection& other) const;
};

Selection select(const Cell& cell, const lsp::Range& range, ColumnUnit unit);
Selection read_selection(const Context& context, const Json& json);  // Throws RpcError.

using UnsavedTexts = std::map<std::string, std::shared_ptr<const SourceText>>;  // By path.

// A selection with all that it is evaluated against, which later edits leave alone.
struct Snapshot {
  Selection selection;
  Document document;
  std::string path;
  std::shared_ptr<const SourceText> source;
  std::shared_ptr<Project> project;
  UnsavedTexts other_files;

  std::shared_ptr<const Plan> plan;
  std::size_t syntax_error_count = 0;

  Snapshot(const Session& session, Selection selected);  // Its cell must be open.
  const Cell& cell() const { return *document.find_cell(selection.uri); }
  // For a worker thread. Grows the selection. Whatever goes wrong becomes the plan's failure.
  void make_plan(const std::stop_token& cancel);
  // Of a file that the plan does not run as its own script, as an evaluation would find it.
  std::size_t hash_of_file(const std::string& file) const;
};

}  // namespace tensorls::server
