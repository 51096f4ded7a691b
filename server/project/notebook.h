#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/source_text.h"

namespace tensorls::server {

struct NotebookCell {
  std::size_t number = 0;   // From 1, among cells of every kind.
  std::uint32_t begin = 0;  // Its offset in the joined text.
};

// A notebook's code cells as one Python source.
struct NotebookSource {
  std::string text;
  std::vector<NotebookCell> cells;
  std::optional<std::string> failure;
};

inline bool is_notebook_path(std::string_view path) { return path.ends_with(".ipynb"); }
NotebookSource read_notebook(const std::string& path);
NotebookSource parse_notebook(const std::string& bytes);

// Replaces a range of the joined text in a valid notebook's bytes. Only the JSON string that holds the range
// is written again, and nothing is when no one string does.
void replace_in_notebook(std::string& bytes, ByteRange range, std::string_view replacement);

// Appends the cell and a line break. What is not Python becomes spaces, so offsets in the cell hold.
void append_cell(std::string& joined, std::string_view cell);

}  // namespace tensorls::server
