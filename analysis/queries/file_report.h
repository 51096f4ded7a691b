#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/diagnostics/diagnostic.h"

namespace tensorls {

// Unknown, a number, or a symbolic expression. The text "..." is a run of axes.
using AxisSize = std::variant<std::monostate, std::int64_t, std::string>;

struct TensorSummary {
  std::optional<std::vector<AxisSize>> shape;
  std::optional<std::string> dtype;
  std::optional<std::string> device;
  std::string text;  // `Tensor[B, T, n_embd=768] float32 cuda`

  friend bool operator==(const TensorSummary&, const TensorSummary&) = default;
};

// A name that an assignment binds to a tensor, with one value for each distinct call context.
struct Binding {
  Location location;
  std::string name;
  std::vector<TensorSummary> values;
};

// Every string is plain text.
struct ExpressionFact {
  ByteRange range;
  std::string type;                    // Over all call contexts: `int | Tensor[B, 3] float32 cpu`.
  std::vector<std::string> instances;  // Each context's own type, when they differ.
  std::vector<std::string> notes;      // Why it is unknown, what kind of member it is, who called.
  bool concerns_tensors = false;       // A tensor, a size, a layer or a member of one.
};

// How far an analysis went. Short of everything, a report has no bindings, and only the expressions that are
// final.
enum class Extent : std::uint8_t {
  OwnEntries,  // The top level and open calls.
  Importers,   // Also the scripts that import the file, and so every diagnostic.
  Everything,  // Also invented calls, which are slow.
};

struct FileReport {
  std::shared_ptr<const SyntaxTree> file;
  std::vector<Diagnostic> diagnostics;       // Ordered by path and position; syntax errors included.
  std::vector<Binding> bindings;             // Ordered likewise.
  std::vector<ExpressionFact> expressions;   // Ordered by range.
  std::size_t tensor_count = 0;              // Names bound to tensors.
  std::size_t shaped_tensor_count = 0;       // Those of them whose every axis is known.
  std::vector<std::string> internal_errors;  // One for each entry point that was lost.
  std::uint64_t steps = 0;
  std::uint64_t steps_run = 0;  // Those that were not remembered from an earlier version.
  Extent extent = Extent::Everything;

  // The innermost expression at the offset.
  const ExpressionFact* expression_at(std::uint32_t offset) const;
};

}  // namespace tensorls
