#include "server/lsp/diagnostics.h"

#include <algorithm>

#include "server/lsp/uri.h"
#include "server/project/analyze.h"
#include "server/project/suppression.h"
#include "server/system/paths.h"

namespace tensorls::server {
namespace {

// Another document's report may date from an earlier text of this one.
bool lies_in(const Location& location, const OpenDocument& open) {
  if (!location.file || location.file->path() != open.path) return false;
  return location.file == open.report->file || location.file->source().text() == open.source->text();
}

std::optional<Diagnostic> moved_to_call(const Diagnostic& diagnostic, const OpenDocument& caller) {
  const auto call = std::find_if(diagnostic.related.rbegin(), diagnostic.related.rend(),
                                 [&](const RelatedNote& note) { return lies_in(note.location, caller); });
  if (call == diagnostic.related.rend()) return std::nullopt;
  const SyntaxTree& file = *diagnostic.location.file;
  const std::uint32_t line =
      file.source().position(diagnostic.location.range.begin, ColumnUnit::Utf8).line + 1;
  Diagnostic moved = diagnostic;
  moved.location = call->location;
  moved.message += " (in " + std::string(file_name(file.path())) + ":" + std::to_string(line) + ")";
  moved.related.insert(moved.related.begin(), {diagnostic.location, "it fails here"});
  return moved;
}

}  // namespace

DocumentDiagnostics::DocumentDiagnostics(const Session& session, const OpenDocument& open, ColumnUnit unit)
    : session_(session), open_(open), unit_(unit) {
  if (open.project->excludes(open.path)) return;
  for (const Diagnostic& diagnostic : open.diagnostics) {
    if (lies_in(diagnostic.location, open)) {
      own_.push_back(diagnostic);
    } else if (document_at(diagnostic.location.file->path()) == nullptr) {
      if (auto moved = moved_to_call(diagnostic, open)) at_calls_.push_back(std::move(*moved));
    }
  }
  for (const auto& [uri, other] : session.documents()) {
    for (const Diagnostic& diagnostic : other->diagnostics) {
      if (other.get() != &open && lies_in(diagnostic.location, open)) own_.push_back(diagnostic);
    }
  }
  sort_and_deduplicate(own_);
}

std::vector<lsp::Diagnostic> DocumentDiagnostics::in_cell(const Cell& cell) const {
  std::vector<lsp::Diagnostic> shown;
  for (const std::vector<Diagnostic>* group : {&own_, &at_calls_}) {
    for (const Diagnostic& diagnostic : *group) {
      if (cell.holds(diagnostic.location.range.begin)) shown.push_back(convert(diagnostic));
    }
  }
  return shown;
}

std::vector<lsp::QuickFix> DocumentDiagnostics::quick_fixes(const Cell& cell, const lsp::Range& range) const {
  const std::uint32_t first = cell.offset(range.start, unit_), last = cell.offset(range.end, unit_);
  std::vector<lsp::QuickFix> fixes;
  for (const Diagnostic& diagnostic : own_) {
    if (diagnostic.location.range.end < first || diagnostic.location.range.begin > last) continue;
    const auto offer = [&](const Fix& fix, bool preferred) {
      fixes.push_back({fix.title, convert(diagnostic), locate({diagnostic.location.file, fix.range}),
                       fix.replacement, preferred});
    };
    for (const Fix& fix : diagnostic.fixes) offer(fix, &fix == &diagnostic.fixes.front());
    if (diagnostic.rule->code == "syntax-error") continue;
    if (const std::optional<Fix> fix = suppression_fix(diagnostic)) offer(*fix, false);
  }
  return fixes;
}

const OpenDocument* DocumentDiagnostics::document_at(const std::string& path) const {
  if (path == open_.path) return &open_;
  for (const auto& [uri, open] : session_.documents()) {
    if (open->path == path) return open.get();
  }
  return nullptr;
}

lsp::Location DocumentDiagnostics::locate(const Location& location) const {
  const OpenDocument* open = document_at(location.file->path());
  if (open != nullptr && open->document.is_notebook) {
    for (const Cell& cell : open->document.cells) {
      if (cell.holds(location.range.begin)) return {cell.uri, cell.range(location.range, unit_)};
    }
  }
  const SourceText& source = location.file->source();
  return {open != nullptr ? open->document.uri : uri_of_path(location.file->path()),
          {source.position(location.range.begin, unit_), source.position(location.range.end, unit_)}};
}

lsp::Diagnostic DocumentDiagnostics::convert(const Diagnostic& diagnostic) const {
  lsp::Diagnostic converted{locate(diagnostic.location).range, diagnostic.severity,
                            std::string(diagnostic.rule->code), diagnostic.message};
  for (const RelatedNote& note : diagnostic.related) {
    converted.related.push_back(
        {locate(note.location.file ? note.location : diagnostic.location), note.message});
  }
  return converted;
}

}  // namespace tensorls::server
