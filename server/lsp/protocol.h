#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnostics/rule.h"
#include "grammar/source_text.h"

// The protocol's structures as plain data. Columns are in the unit agreed with the client.
namespace tensorls::server::lsp {

struct Range {
  Position start;
  Position end;

  friend bool operator==(const Range&, const Range&) = default;
};

struct Location {
  std::string uri;
  Range range;
};

struct TextChange {
  std::optional<Range> range;  // Without one, the whole text.
  std::string text;
};

struct RelatedInformation {
  Location location;
  std::string message;
};

struct Diagnostic {
  Range range;
  Severity severity = Severity::Error;
  std::string code;
  std::string message;
  std::vector<RelatedInformation> related;
};

struct Hover {
  Range range;
  std::string text;
  bool markdown = false;
};

struct InlayHint {
  Position position;
  std::string label;
};

struct QuickFix {
  std::string title;
  Diagnostic diagnostic;
  Location place;
  std::string replacement;
  bool preferred = false;
};

struct ClientCapabilities {
  ColumnUnit unit = ColumnUnit::Utf16;
  bool markdown_hovers = false;
  bool markdown_completions = false;
  bool markdown_signatures = false;
  bool takes_label_offsets = false;
  bool resolves_edits = false;  // Of code actions.
  bool pulls_diagnostics = false;
  bool refreshes_diagnostics = false;
  bool refreshes_inlay_hints = false;
  bool refreshes_code_lenses = false;
  bool watches_files = false;
  bool shows_progress = false;
  bool shows_previews = false;
  bool allows_evaluation = false;
};

enum class HintChoice : std::uint8_t { New, All, Off };
enum class LensChoice : std::uint8_t { Models, Functions, Off };

// A limit that is not given has the evaluator's default.
struct PreviewSettings {
  std::string device = "auto";
  std::string launcher;
  std::optional<double> timeout_seconds;
  std::optional<double> memory_mebibytes;
  std::optional<double> output_kibibytes;

  friend bool operator==(const PreviewSettings&, const PreviewSettings&) = default;
};

// What `initializationOptions` and the `tensorls` section of the editor's settings may hold.
struct Settings {
  std::optional<std::string> python;
  std::vector<std::string> catalogs;
  bool hover_tensors_only = false;
  HintChoice inlay_hints = HintChoice::New;
  LensChoice code_lenses = LensChoice::Models;
  PreviewSettings previews;
};

}  // namespace tensorls::server::lsp
