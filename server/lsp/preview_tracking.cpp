#include "server/lsp/preview_tracking.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "server/text.h"

namespace tensorls::server {
namespace {

// A run of lines in one text.
struct Lines {
  const SourceText& text;
  std::uint32_t first = 0;
  std::uint32_t end = text.line_count();

  bool empty() const { return first == end; }
  std::string_view at(std::uint32_t line) const { return text.slice(text.line_range(line)); }
  std::uint32_t offset_of(std::uint32_t line) const { return text.line_range(line).begin; }
  std::string_view whole() const { return text.slice({offset_of(first), text.line_range(end - 1).end}); }
};

struct Anchor {
  std::uint32_t old_line = 0;
  std::uint32_t new_line = 0;
};

// The line nearest to `line` that each side has exactly once.
std::optional<Anchor> nearest_anchor(const Lines& before, const Lines& after, std::uint32_t line) {
  std::unordered_map<std::string_view, std::pair<std::vector<std::uint32_t>, std::vector<std::uint32_t>>>
      places;
  for (std::uint32_t i = before.first; i < before.end; ++i) places[before.at(i)].first.push_back(i);
  for (std::uint32_t i = after.first; i < after.end; ++i) places[after.at(i)].second.push_back(i);
  const auto distance = [&](std::uint32_t other) { return std::max(line, other) - std::min(line, other); };
  std::optional<Anchor> nearest;
  for (std::uint32_t i = before.first; i < before.end; ++i) {
    const auto& [old_lines, new_lines] = places[before.at(i)];
    if (old_lines.size() != 1 || new_lines.size() != 1 || trim_spaces(before.at(i)).empty()) continue;
    if (!nearest || distance(i) < distance(nearest->old_line)) nearest = Anchor{i, new_lines.front()};
  }
  return nearest;
}

// The new number of a line that is unchanged. Otherwise both sides are narrowed to the change around it.
std::optional<std::uint32_t> follow_line(Lines& before, Lines& after, std::uint32_t line) {
  while (true) {
    for (; !after.empty() && before.at(before.first) == after.at(after.first);
         ++before.first, ++after.first) {
      if (before.first == line) return after.first;
    }
    for (; !after.empty() && before.at(before.end - 1) == after.at(after.end - 1);
         --before.end, --after.end) {
      if (before.end - 1 == line) return after.end - 1;
    }
    const std::optional<Anchor> anchor = nearest_anchor(before, after, line);
    if (!anchor) return std::nullopt;
    if (anchor->old_line == line) return anchor->new_line;
    if (anchor->old_line < line) {
      before.first = anchor->old_line + 1;
      after.first = anchor->new_line + 1;
    } else {
      before.end = anchor->old_line;
      after.end = anchor->new_line;
    }
  }
}

enum class Edge : std::uint8_t { Begin, End };

// What is typed at either edge of a range joins it.
std::size_t follow_within(std::string_view before, std::string_view after, std::size_t offset, Edge edge) {
  const std::size_t prefix = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto rest = std::mismatch(before.rbegin(), before.rend() - static_cast<std::ptrdiff_t>(prefix),
                                  after.rbegin(), after.rend() - static_cast<std::ptrdiff_t>(prefix));
  const std::size_t suffix = rest.first - before.rbegin();
  if (offset < prefix || (offset == prefix && edge == Edge::Begin)) return offset;
  if (offset >= before.size() - suffix) return after.size() - (before.size() - offset);
  return edge == Edge::Begin ? prefix : after.size() - suffix;
}

std::uint32_t follow_offset(const SourceText& old_text, const SourceText& new_text, std::uint32_t offset,
                            Edge edge) {
  Lines before{old_text}, after{new_text};
  std::uint32_t line = old_text.position(offset, ColumnUnit::Utf8).line;
  if (const auto same = follow_line(before, after, line)) {
    return after.offset_of(*same) + (offset - before.offset_of(line));
  }
  if (after.empty()) {
    if (edge == Edge::End) return after.first == 0 ? 0 : new_text.line_range(after.first - 1).end;
    return after.first == new_text.line_count() ? new_text.text().size() : after.offset_of(after.first);
  }
  if (before.end - before.first == after.end - after.first) {  // As after a rename: lines go in pairs.
    after.first += line - before.first;
    before.first = line;
    before.end = line + 1;
    after.end = after.first + 1;
  }
  return after.offset_of(after.first) +
         follow_within(before.whole(), after.whole(), offset - before.offset_of(before.first), edge);
}

}  // namespace

std::optional<ByteRange> follow_edit(const SourceText& before, const SourceText& after, ByteRange range) {
  const ByteRange moved{follow_offset(before, after, range.begin, Edge::Begin),
                        follow_offset(before, after, range.end, Edge::End)};
  if (moved.begin >= moved.end || trim_spaces(after.slice(moved)).empty()) return std::nullopt;
  return moved;
}

}  // namespace tensorls::server
