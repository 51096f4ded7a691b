#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnostics/diagnostic.h"
#include "server/project/notebook.h"

namespace tensorls::server {

// A location as people count: from 1, in characters, and in a notebook from the start of the cell.
struct Place {
  std::string path;
  std::optional<std::size_t> cell;
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  std::uint32_t end_line = 1;
  std::uint32_t end_column = 1;
};

class Places {
 public:
  Places();

  void add_notebook(const std::string& path, std::vector<NotebookCell> cells);
  Place of(const Location& location) const;
  std::string short_path(const std::string& path) const;  // From the current folder, when under it.
  std::string label(const Location& location) const;      // `net.py:4:12`, `net.ipynb:cell 2:4:12`

 private:
  std::string current_folder_;
  std::map<std::string, std::vector<NotebookCell>> notebooks_;
};

}  // namespace tensorls::server
