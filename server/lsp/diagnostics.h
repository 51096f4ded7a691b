#pragma once

#include "server/lsp/session.h"

namespace tensorls::server {

// What one open document shows: the faults in it, whichever document's analysis found them, and at their
// call those that it causes in files that are not open.
class DocumentDiagnostics {
 public:
  DocumentDiagnostics(const Session& session, const OpenDocument& open, ColumnUnit unit);

  std::vector<lsp::Diagnostic> in_cell(const Cell& cell) const;
  std::vector<lsp::QuickFix> quick_fixes(const Cell& cell, const lsp::Range& range) const;

 private:
  const OpenDocument* document_at(const std::string& path) const;
  lsp::Location locate(const Location& location) const;
  lsp::Diagnostic convert(const Diagnostic& diagnostic) const;

  const Session& session_;
  const OpenDocument& open_;
  ColumnUnit unit_;
  std::vector<Diagnostic> own_;       // They lie in this document.
  std::vector<Diagnostic> at_calls_;  // They were moved here, so no fix applies.
};

}  // namespace tensorls::server
