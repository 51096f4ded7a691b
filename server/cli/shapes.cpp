#include <algorithm>
#include <map>
#include <utility>

#include "server/binding_text.h"
#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/cli/json_output.h"
#include "server/cli/terminal.h"
#include "server/system/disk.h"
#include "server/system/process.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

constexpr std::size_t kValuesShown = 3;
constexpr std::size_t kMaxCommentColumn = 72;

struct AnnotatedFile {
  std::shared_ptr<const SyntaxTree> file;
  std::map<std::uint32_t, std::string> comments;  // By line.
};

std::uint32_t line_of(const Location& location) {
  return location.file->source().position(location.range.begin, ColumnUnit::Utf8).line;
}

std::string values_text(const Binding& binding) {
  return describe_values(binding, kValuesShown, [](const TensorSummary& tensor) { return tensor.text; });
}

bool are_alike(const Binding& one, const Binding& other) {
  return one.location.file == other.location.file && line_of(one.location) == line_of(other.location) &&
         values_text(one) == values_text(other);
}

std::map<std::string, AnnotatedFile> annotate(const BatchResult& result) {
  std::map<std::string, AnnotatedFile> files;
  const auto add = [&](const Location& location, const std::string& text) {
    AnnotatedFile& annotated = files[location.file->path()];
    annotated.file = location.file;
    std::string& comment = annotated.comments[line_of(location)];
    comment += (comment.empty() ? "# " : "; ") + text;
  };
  for (const auto& file : result.files) files[file->path()].file = file;
  std::string names;  // Of the bindings just before that have the same values.
  for (auto binding = result.bindings.begin(); binding != result.bindings.end(); ++binding) {
    names += binding->name;
    const auto next = std::next(binding);
    if (next != result.bindings.end() && are_alike(*binding, *next)) {
      names += ", ";
    } else {
      add(binding->location, std::exchange(names, {}) + ": " + values_text(*binding));
    }
  }
  for (const Diagnostic& diagnostic : result.diagnostics) {
    add(diagnostic.location, std::string(severity_name(diagnostic.severity)) + ": " + diagnostic.message);
  }
  return files;
}

std::string line_text(const SourceText& source, std::uint32_t line) {
  return printable(source.slice(source.line_range(line)));
}

// A line with its comment. The comments of a file start in one column where they can.
class LineWriter {
 public:
  LineWriter(const AnnotatedFile& annotated, const Painter& paint) : annotated_(annotated), paint_(paint) {
    for (const auto& [line, comment] : annotated.comments) {
      const std::size_t width = display_width(line_text(annotated.file->source(), line));
      if (width <= kMaxCommentColumn) column_ = std::max(column_, width);
    }
  }

  std::string operator()(std::uint32_t line) const {
    std::string text = line_text(annotated_.file->source(), line);
    if (const auto comment = annotated_.comments.find(line); comment != annotated_.comments.end()) {
      text.append(2 + column_ - std::min(column_, display_width(text)), ' ');
      text += paint_(Style::Cyan, comment->second);
    }
    return text + "\n";
  }

 private:
  const AnnotatedFile& annotated_;
  const Painter& paint_;
  std::size_t column_ = 0;
};

std::string whole_file(const AnnotatedFile& annotated, const Places& places, const Painter& paint) {
  const SourceText& source = annotated.file->source();
  const LineWriter write_line(annotated, paint);
  std::string text;
  for (std::uint32_t line = 0; line < source.line_count(); ++line) {
    const ByteRange range = source.line_range(line);
    if (range.begin == source.text().size()) break;
    if (const Place place = places.of({annotated.file, range}); place.cell && place.line == 1) {
      text += paint(Style::Faint, "# %% cell " + std::to_string(*place.cell)) + "\n";
    }
    text += write_line(line);
  }
  return text;
}

std::string annotated_lines(const AnnotatedFile& annotated, const Places& places, const Painter& paint) {
  const LineWriter write_line(annotated, paint);
  std::string text = "\n" + paint(Style::Bold, "# " + places.short_path(annotated.file->path())) + "\n";
  for (const auto& [line, comment] : annotated.comments) {
    const std::string number = std::to_string(line + 1);
    text += paint(Style::Blue, std::string(5 - std::min<std::size_t>(number.size(), 5), ' ') + number + " |");
    text += " " + write_line(line);
  }
  return text;
}

// The file itself, then the lines of other files that it reached.
std::string annotated_source(const BatchResult& result, const Painter& paint) {
  auto files = annotate(result);
  std::string text = whole_file(files.extract(result.files.front()->path()).mapped(), result.places, paint);
  for (const auto& [path, annotated] : files) text += annotated_lines(annotated, result.places, paint);
  return text;
}

}  // namespace

int run_command(const ShapesOptions& options) {
  if (is_folder(options.path)) throw UserError("`shapes` takes a file, and " + options.path + " is a folder");
  const BatchResult result =
      analyze_paths({options.path}, options.project, options.trace ? Detail::Trace : Detail::Bindings, 1);
  if (!result.unreadable.empty()) throw UserError(result.unreadable.front());
  write_output(options.format == OutputFormat::Json ? json_bindings(result)
                                                    : annotated_source(result, Painter(options.color)));
  return exit_status(result);
}

}  // namespace tensorls::server
