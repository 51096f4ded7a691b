#include "grammar/source_text.h"

#include <algorithm>

#include "grammar/characters.h"

namespace tensorls {
namespace {

// The columns that a byte adds. In UTF-16 and UTF-32 a character's first byte counts for all of it.
std::uint32_t width(char c, ColumnUnit unit) {
  const auto byte = static_cast<unsigned char>(c);
  if (unit == ColumnUnit::Utf8 || byte < 0x80) return 1;
  if (byte < 0xC0) return 0;
  return unit == ColumnUnit::Utf16 && byte >= 0xF0 ? 2 : 1;
}

}  // namespace

SourceText::SourceText(std::string text) : text_(std::move(text)), line_starts_{0} {
  const std::string_view view = text_;
  const bool has_returns = view.find('\r') != std::string_view::npos;
  for (std::uint32_t start = 0;;) {
    const std::size_t end = has_returns ? grammar::kLineBreaks.find(view, start) : view.find('\n', start);
    if (end >= view.size()) break;
    start = grammar::step_over(view, static_cast<std::uint32_t>(end));
    line_starts_.push_back(start);
  }
}

std::string_view SourceText::slice(ByteRange range) const {
  if (range.begin >= range.end || range.begin >= text_.size()) return {};
  return std::string_view(text_).substr(range.begin, range.end - range.begin);
}

std::uint32_t SourceText::line_count() const { return static_cast<std::uint32_t>(line_starts_.size()); }

ByteRange SourceText::line_range(std::uint32_t line) const {
  const auto size = static_cast<std::uint32_t>(text_.size());
  if (line >= line_count()) return {size, size};
  ByteRange range{line_starts_[line], line + 1 < line_count() ? line_starts_[line + 1] : size};
  while (range.end > range.begin && grammar::kLineBreaks.contains(text_[range.end - 1])) --range.end;
  return range;
}

Position SourceText::position(std::uint32_t offset, ColumnUnit unit) const {
  offset = std::min(offset, static_cast<std::uint32_t>(text_.size()));
  const auto start = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) - 1;
  Position position{static_cast<std::uint32_t>(start - line_starts_.begin()), 0};
  for (const char c : slice({*start, offset})) position.column += width(c, unit);
  return position;
}

std::uint32_t SourceText::offset(Position position, ColumnUnit unit) const {
  const ByteRange line = line_range(position.line);
  std::uint32_t offset = line.begin;
  for (std::uint32_t column = 0; offset < line.end; ++offset) {
    column += width(text_[offset], unit);
    if (column > position.column) break;
  }
  // A column inside a character means its start.
  while (offset > line.begin && offset < line.end && width(text_[offset], ColumnUnit::Utf32) == 0) --offset;
  return offset;
}

}  // namespace tensorls
