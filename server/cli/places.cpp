#include "server/cli/places.h"

#include <algorithm>

#include "server/system/disk.h"
#include "server/system/paths.h"

namespace tensorls::server {

Places::Places() : current_folder_(current_folder()) {}

void Places::add_notebook(const std::string& path, std::vector<NotebookCell> cells) {
  if (!cells.empty()) notebooks_[path] = std::move(cells);
}

Place Places::of(const Location& location) const {
  const SourceText& source = location.file->source();
  Place place{.path = location.file->path()};
  std::uint32_t first_line = 0;
  if (const auto notebook = notebooks_.find(place.path); notebook != notebooks_.end()) {
    const NotebookCell& cell = *std::prev(
        std::ranges::upper_bound(notebook->second, location.range.begin, {}, &NotebookCell::begin));
    place.cell = cell.number;
    first_line = source.position(cell.begin, ColumnUnit::Utf8).line;
  }
  const Position begin = source.position(location.range.begin, ColumnUnit::Utf32);
  const Position end = source.position(location.range.end, ColumnUnit::Utf32);
  place.line = begin.line - first_line + 1;
  place.column = begin.column + 1;
  place.end_line = end.line - first_line + 1;
  place.end_column = end.column + 1;
  return place;
}

std::string Places::short_path(const std::string& path) const {
  return path == current_folder_ ? "." : std::string(relative_path(path, current_folder_));
}

std::string Places::label(const Location& location) const {
  const Place place = of(location);
  return short_path(place.path) + (place.cell ? ":cell " + std::to_string(*place.cell) : "") + ":" +
         std::to_string(place.line) + ":" + std::to_string(place.column);
}

}  // namespace tensorls::server
