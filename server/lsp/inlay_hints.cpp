#include "server/lsp/inlay_hints.h"

#include <utility>

#include "server/binding_text.h"

namespace tensorls::server {
namespace {

constexpr std::size_t kShapesShown = 2;

std::string size_text(const AxisSize& size) {
  if (const auto* number = std::get_if<std::int64_t>(&size)) return std::to_string(*number);
  if (const auto* expression = std::get_if<std::string>(&size)) return *expression;
  return "?";
}

std::string shape_text(const TensorSummary& tensor) {
  if (!tensor.shape) return "[...]";
  std::string sizes;
  for (const AxisSize& size : *tensor.shape) sizes += (sizes.empty() ? "" : ", ") + size_text(size);
  return "[" + sizes + "]";
}

// The function that holds the offset, or 0 for the top level.
std::size_t body_at(const SyntaxTree& file, std::uint32_t offset) {
  for (std::size_t index = 1; index < file.body_count(); ++index) {
    const Body& body = file.body(index);
    if (body.range(body.block()).contains(offset)) return index;
  }
  return 0;
}

}  // namespace

std::vector<lsp::InlayHint> inlay_hints(const OpenDocument& open, const Cell& cell, const lsp::Range& range,
                                        ColumnUnit unit, lsp::HintChoice choice) {
  std::vector<lsp::InlayHint> hints;
  if (choice == lsp::HintChoice::Off) return hints;
  const std::uint32_t first = cell.offset(range.start, unit), last = cell.offset(range.end, unit);
  std::map<std::pair<std::size_t, std::string>, std::string> latest_shapes;  // By body and name.
  for (const Binding& binding : open.report->bindings) {
    const ByteRange name = binding.location.range;
    if (binding.location.file->path() != open.path || name.begin > last) continue;
    const std::string shapes = describe_values(binding, kShapesShown, shape_text);
    std::string& latest = latest_shapes[{body_at(*open.report->file, name.begin), binding.name}];
    const bool is_new = std::exchange(latest, shapes) != shapes;
    if (name.end < first || shapes == shape_text({}) || !(is_new || choice == lsp::HintChoice::All)) continue;
    hints.push_back({cell.range(name, unit).end, ": " + shapes});
  }
  return hints;
}

}  // namespace tensorls::server
