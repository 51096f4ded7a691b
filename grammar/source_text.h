#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tensorls {

struct ByteRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool contains(std::uint32_t offset) const { return begin <= offset && offset < end; }
  friend auto operator<=>(const ByteRange&, const ByteRange&) = default;
};

enum class ColumnUnit : std::uint8_t { Utf8, Utf16, Utf32 };

// Both count from 0.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend auto operator<=>(const Position&, const Position&) = default;
};

// UTF-8 text and its lines. `\n`, `\r\n` and `\r` all end a line.
class SourceText {
 public:
  explicit SourceText(std::string text);

  const std::string& text() const { return text_; }
  std::string_view slice(ByteRange range) const;
  std::uint32_t line_count() const;
  ByteRange line_range(std::uint32_t line) const;  // Without the line ending.
  Position position(std::uint32_t offset, ColumnUnit unit) const;
  std::uint32_t offset(Position position, ColumnUnit unit) const;  // Clamps to the line and the text.

 private:
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

struct DecodedSource {
  std::string text;
  std::optional<std::string> failure;  // Why the bytes are no Python source.
};

// A saved Python file as UTF-8 without a byte order mark, honouring a `coding:` line.
DecodedSource decode_source(std::string bytes);

}  // namespace tensorls
