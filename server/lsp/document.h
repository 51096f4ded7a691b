#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/lsp/protocol.h"

namespace tensorls::server {

// A text that the editor addresses by its own URI: a whole file, or one cell of a notebook.
struct Cell {
  std::string uri;
  std::optional<std::int64_t> version;
  std::shared_ptr<const SourceText> text;
  bool is_python = true;
  std::uint32_t begin = 0;  // Its offset in the document's source.

  void apply(const std::vector<lsp::TextChange>& changes, ColumnUnit unit);

  // These take and give offsets in the document's source.
  bool holds(std::uint32_t offset) const;
  std::uint32_t offset(Position position, ColumnUnit unit) const;
  lsp::Range range(ByteRange range, ColumnUnit unit) const;
};

// What is analysed as one module: a file, which has one cell, or a notebook.
struct Document {
  std::string uri;
  bool is_notebook = false;
  std::vector<Cell> cells;

  // The module's source. Sets where each cell begins in it.
  std::shared_ptr<const SourceText> join();
  const Cell* find_cell(std::string_view cell_uri) const;
  Cell* find_cell(std::string_view cell_uri);
};

}  // namespace tensorls::server
