#include "server/cli/text_output.h"

#include <algorithm>

#include "server/system/process.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

constexpr std::uint32_t kContextColumns = 120;  // Of a long line, on each side of where the mark starts.

Style style_of(Severity severity) {
  if (severity == Severity::Error) return Style::Red;
  return severity == Severity::Warning ? Style::Yellow : Style::Cyan;
}

std::string heading(const Diagnostic& diagnostic) {
  return std::string(severity_name(diagnostic.severity)) + "[" + std::string(diagnostic.rule->code) + "]";
}

// The part of the location's first line that is shown.
ByteRange shown_range(const Location& location) {
  const SourceText& source = location.file->source();
  const Position start = source.position(location.range.begin, ColumnUnit::Utf32);
  const std::uint32_t first_column = start.column - std::min(start.column, kContextColumns);
  return {source.offset({start.line, first_column}, ColumnUnit::Utf32),
          source.offset({start.line, start.column + kContextColumns}, ColumnUnit::Utf32)};
}

class ExcerptWriter {
 public:
  ExcerptWriter(const Diagnostic& diagnostic, const Places& places, const Painter& paint)
      : places_(places), paint_(paint) {
    std::uint32_t last_line = places.of(diagnostic.location).line;
    for (const RelatedNote& note : diagnostic.related) {
      if (note.location.file) last_line = std::max(last_line, places.of(note.location).line);
    }
    margin_.assign(std::to_string(last_line).size(), ' ');
  }

  std::string excerpt(const Location& location, char mark, Style style) const {
    if (!location.file) return {};
    std::string text = margin_ + paint_(Style::Blue, "-->") + " " + printable(places_.label(location)) + "\n";
    const SourceText& source = location.file->source();
    if (source.text().empty()) return text;
    const ByteRange shown = shown_range(location);
    const std::uint32_t begin = std::clamp(location.range.begin, shown.begin, shown.end);
    const std::uint32_t end = std::clamp(location.range.end, begin, shown.end);
    const auto width = [&](ByteRange range) { return display_width(printable(source.slice(range))); };
    const std::string number = std::to_string(places_.of(location).line);
    text += paint_(Style::Blue, margin_.substr(number.size()) + number + " |") + " ";
    text += printable(source.slice(shown)) + "\n";
    text += paint_(Style::Blue, margin_ + " |") + " " + std::string(width({shown.begin, begin}), ' ');
    return text + paint_(style, std::string(std::max<std::size_t>(width({begin, end}), 1), mark)) + "\n";
  }

 private:
  const Places& places_;
  const Painter& paint_;
  std::string margin_;
};

std::string full_diagnostic(const Diagnostic& diagnostic, const Places& places, const Painter& paint) {
  const ExcerptWriter writer(diagnostic, places, paint);
  const Style style = style_of(diagnostic.severity);
  std::string text = paint(style, heading(diagnostic)) + paint(Style::Bold, ": " + diagnostic.message) + "\n";
  text += writer.excerpt(diagnostic.location, '^', style);
  for (const RelatedNote& note : diagnostic.related) {
    text += paint(Style::Cyan, "note") + ": " + printable(note.message) + "\n";
    text += writer.excerpt(note.location, '-', Style::Cyan);
  }
  for (const Fix& fix : diagnostic.fixes)
    text += paint(Style::Green, "help") + ": " + printable(fix.title) + "\n";
  return text + "\n";
}

std::string summary(const BatchResult& result) {
  std::string findings;
  const auto mention = [&](std::size_t count, std::string_view noun) {
    if (count > 0) findings += (findings.empty() ? "" : ", ") + counted(count, noun);
  };
  const auto count = [&](Severity severity) {
    return std::ranges::count(result.diagnostics, severity, &Diagnostic::severity);
  };
  mention(count(Severity::Error), "error");
  mention(count(Severity::Warning), "warning");
  mention(count(Severity::Information) + count(Severity::Hint), "remark");
  mention(result.internal_errors.size(), "internal error");
  return "Checked " + counted(result.file_count, "file") + ": " +
         (findings.empty() ? "no faults" : findings) + ". Shapes are known for " +
         std::to_string(result.shaped_tensor_count) + " of " + counted(result.tensor_count, "tensor") + ".\n";
}

// Workflow commands decode only these escapes, so no other byte may be encoded.
std::string github_escape(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char& character : text) {
    const std::string_view byte(&character, 1);
    escaped +=
        special.find(character) == std::string_view::npos ? std::string(byte) : percent_encode(byte, "");
  }
  return escaped;
}

std::string github_annotation(const Diagnostic& diagnostic, const Places& places) {
  const Place place = places.of(diagnostic.location);
  std::string text = "::";
  text += diagnostic.severity > Severity::Warning ? "notice" : severity_name(diagnostic.severity);
  text += " title=tensorls (" + std::string(diagnostic.rule->code) + ")";
  text += ",file=" + github_escape(places.short_path(place.path), "%\r\n:,");
  if (!place.cell) {
    text += ",line=" + std::to_string(place.line) + ",endLine=" + std::to_string(place.end_line);
    if (place.line == place.end_line) {
      text += ",col=" + std::to_string(place.column) + ",endColumn=" + std::to_string(place.end_column);
    }
  }
  std::string message = places.label(diagnostic.location) + ": " + diagnostic.message;
  for (const RelatedNote& note : diagnostic.related) {
    message += "\n" + (note.location.file ? places.label(note.location) + ": " : "") + note.message;
  }
  return text + "::" + github_escape(message, "%\r\n") + "\n";
}

}  // namespace

std::string full_report(const BatchResult& result, const Painter& paint) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics)
    text += full_diagnostic(diagnostic, result.places, paint);
  return text + summary(result);
}

std::string concise_report(const BatchResult& result, const Painter& paint) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    text += paint(Style::Bold, result.places.label(diagnostic.location)) + ": ";
    text += paint(style_of(diagnostic.severity), heading(diagnostic)) + ": " + printable(diagnostic.message) +
            "\n";
  }
  return text + summary(result);
}

std::string github_report(const BatchResult& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics)
    text += github_annotation(diagnostic, result.places);
  return text + summary(result);
}

}  // namespace tensorls::server
