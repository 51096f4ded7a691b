#include "server/lsp/document.h"

#include <algorithm>
#include <utility>

#include "server/project/notebook.h"

namespace tensorls::server {

void Cell::apply(const std::vector<lsp::TextChange>& changes, ColumnUnit unit) {
  for (const lsp::TextChange& change : changes) {
    std::string changed = change.text;
    if (change.range) {
      const std::uint32_t start = text->offset(change.range->start, unit);
      const std::uint32_t end = std::max(start, text->offset(change.range->end, unit));
      changed = text->text();
      changed.replace(start, end - start, change.text);
    }
    text = std::make_shared<SourceText>(std::move(changed));
  }
}

bool Cell::holds(std::uint32_t offset) const {
  return is_python && begin <= offset && offset - begin <= text->text().size();
}

std::uint32_t Cell::offset(Position position, ColumnUnit unit) const {
  return begin + text->offset(position, unit);
}

lsp::Range Cell::range(ByteRange range, ColumnUnit unit) const {
  const auto position = [&](std::uint32_t offset) {
    return text->position(std::min<std::size_t>(std::max(offset, begin) - begin, text->text().size()), unit);
  };
  return {position(range.begin), position(range.end)};
}

std::shared_ptr<const SourceText> Document::join() {
  if (!is_notebook) return cells.front().text;
  std::string joined;
  for (Cell& cell : cells) {
    cell.begin = joined.size();
    if (cell.is_python) append_cell(joined, cell.text->text());
  }
  return std::make_shared<SourceText>(std::move(joined));
}

const Cell* Document::find_cell(std::string_view cell_uri) const {
  const auto cell = std::ranges::find(cells, cell_uri, &Cell::uri);
  return cell == cells.end() ? nullptr : &*cell;
}

Cell* Document::find_cell(std::string_view cell_uri) {
  return const_cast<Cell*>(std::as_const(*this).find_cell(cell_uri));
}

}  // namespace tensorls::server
