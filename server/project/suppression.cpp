#include "server/project/suppression.h"

#include <algorithm>
#include <array>

#include "server/text.h"

namespace tensorls::server {
namespace {

struct Directive {
  std::optional<ByteRange> codes;  // Between the brackets. Without them, every rule is meant.
};

// The first and the last.
std::array<ByteRange, 2> lines_of(const Location& location) {
  const SourceText& source = location.file->source();
  const auto line_at = [&](std::uint32_t offset) {
    return source.line_range(source.position(offset, ColumnUnit::Utf8).line);
  };
  return {line_at(location.range.begin), line_at(location.range.end)};
}

std::optional<ByteRange> comment_on(const SyntaxTree& file, ByteRange line) {
  const std::span<const ByteRange> comments = file.comments();
  const auto comment = std::ranges::lower_bound(comments, line.begin, {}, &ByteRange::begin);
  if (comment == comments.end() || comment->begin > line.end) return std::nullopt;
  return *comment;
}

bool consume(std::string_view& text, std::string_view word) {
  text = trim_spaces(text);
  if (!text.starts_with(word)) return false;
  text.remove_prefix(word.size());
  return true;
}

std::optional<Directive> directive_on(const SyntaxTree& file, ByteRange line) {
  const std::optional<ByteRange> comment = comment_on(file, line);
  if (!comment) return std::nullopt;
  // Other tools' comments may share the line.
  for (std::string_view rest : split_at(file.source().slice(*comment), "#")) {
    if (!consume(rest, "tensorls:") || !consume(rest, "ignore")) continue;
    if (!rest.empty() && rest[0] != ' ' && rest[0] != '[') continue;
    if (!consume(rest, "[")) return Directive{};
    const auto begin = static_cast<std::uint32_t>(rest.data() - file.source().text().data());
    const auto length = static_cast<std::uint32_t>(std::min(rest.find(']'), rest.size()));
    return Directive{ByteRange{begin, begin + length}};
  }
  return std::nullopt;
}

// A backslash or an open string would swallow the comment.
bool can_take_comment(const SyntaxTree& file, ByteRange line) {
  if (comment_on(file, line)) return true;
  const std::string_view text = file.source().slice(line);
  return !text.ends_with('\\') && text.find(R"(""")") == std::string_view::npos &&
         text.find("'''") == std::string_view::npos;
}

}  // namespace

bool is_suppressed(const Diagnostic& diagnostic) {
  const SyntaxTree& file = *diagnostic.location.file;
  return std::ranges::any_of(lines_of(diagnostic.location), [&](ByteRange line) {
    const std::optional<Directive> directive = directive_on(file, line);
    if (!directive) return false;
    return !directive->codes || std::ranges::count(split_at(file.source().slice(*directive->codes), ", "),
                                                   diagnostic.rule->code) > 0;
  });
}

std::optional<Fix> suppression_fix(const Diagnostic& diagnostic) {
  const SyntaxTree& file = *diagnostic.location.file;
  const std::string code(diagnostic.rule->code);
  const std::string title = "Ignore `" + code + "` on this line";
  for (const ByteRange line : lines_of(diagnostic.location)) {
    if (const std::optional<ByteRange> codes = directive_on(file, line).value_or(Directive{}).codes) {
      return Fix{title, {codes->end, codes->end}, codes->begin == codes->end ? code : ", " + code};
    }
    if (can_take_comment(file, line))
      return Fix{title, {line.end, line.end}, "  # tensorls: ignore[" + code + "]"};
  }
  return std::nullopt;
}

}  // namespace tensorls::server
