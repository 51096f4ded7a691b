#include "analysis/entries/stale_comments.h"

#include <algorithm>

#include "analysis/entries/shape_notes.h"
#include "analysis/modules/text_search.h"

namespace tensorls {
namespace {

using Shape = std::vector<AxisSize>;
using Axes = std::vector<std::string>;

constexpr std::size_t kNowhere = std::string_view::npos;

// The shape that a comment gives to the result: `# (B, C)`, `# shape: [B, C]`, `# (B, T, C) -> (B, C)`.
// One inside a sentence may speak of anything.
std::optional<ShapeNote> result_note(std::string_view comment) {
  const std::size_t arrow = comment.rfind("->");
  const std::size_t start = arrow == kNowhere ? 1 : arrow + 2;
  std::optional<ShapeNote> note = first_shape_note(comment.substr(start));
  if (!note) return {};
  std::string_view lead = comment.substr(start, note->range.begin);
  lead = lead.substr(0, lead.find_last_not_of(" :=") + 1);
  const std::string_view rest = comment.substr(start + note->range.end);
  const bool stands_alone = (lead.empty() || lead == " shape" || lead == "shape" || lead == " Shape") &&
                            rest.substr(0, rest.find('#')).find_first_not_of(" .") == kNowhere;
  if (!stands_alone || std::ranges::find(note->axes, kAnyAxes) != note->axes.end()) return {};
  note->range = {note->range.begin + static_cast<std::uint32_t>(start),
                 note->range.end + static_cast<std::uint32_t>(start)};
  return note;
}

bool disagree(const std::string& axis, const AxisSize& size) {
  const std::optional<std::int64_t> written = axis_number(axis);
  return written && std::holds_alternative<std::int64_t>(size) && std::get<std::int64_t>(size) != *written;
}

bool matches_last_axes(const Axes& axes, const Shape& shape) {
  return std::equal(axes.rbegin(), axes.rend(), shape.rbegin(),
                    [](const std::string& axis, const AxisSize& size) { return !disagree(axis, size); });
}

bool may_describe(const Axes& axes, const TensorSummary& tensor) {
  if (!tensor.shape || std::ranges::count(*tensor.shape, AxisSize(std::string(kAnyAxes))) > 0) return true;
  const Shape& shape = *tensor.shape;
  if (shape.size() == axes.size()) return matches_last_axes(axes, shape);
  // It may list the elements of a vector, or the columns of a table: `# [0, 1, 2]`, `# (x, y, w, h)`.
  if (!shape.empty() && shape.back() == AxisSize(std::ssize(axes))) return true;
  if (shape.size() <= 1 &&
      std::ranges::all_of(axes, [](const std::string& axis) { return axis_number(axis).has_value(); }))
    return true;
  const bool names_batch = has_word("B b N n bs bsz batch batch_size", axes.front());
  return shape.size() == axes.size() + 1 && !names_batch && matches_last_axes(axes, shape);
}

std::string text_of(const AxisSize& size) {
  if (const auto* number = std::get_if<std::int64_t>(&size)) return std::to_string(*number);
  return std::holds_alternative<std::string>(size) ? std::get<std::string>(size) : "?";
}

// The comment's own words are kept wherever they can be.
std::string corrected(const Axes& axes, const Shape& shape, std::string_view written) {
  std::string text(1, written.front());
  for (std::size_t index = 0; index < shape.size(); ++index) {
    const bool is_kept = shape.size() == axes.size() && !disagree(axes[index], shape[index]);
    text.append(index == 0 ? "" : ", ").append(is_kept ? axes[index] : text_of(shape[index]));
  }
  return text.append(shape.size() == 1 && written.front() == '(' ? "," : "") + written.back();
}

}  // namespace

std::vector<Diagnostic> stale_shape_comments(
    const std::shared_ptr<const SyntaxTree>& file,
    FunctionRef<std::span<const TensorSummary>(const Body&, ByteRange)> tensors_at) {
  std::vector<Diagnostic> hints;
  const SourceText& source = file->source();
  const auto check = [&](const Body& body, const Node& statement) {
    if (!statement.is(NodeKind::Assign) || statement.child_count != 2) return;
    const std::uint32_t end = body.range(statement).end;
    const ByteRange comment = comment_after(*file, end);
    if (comment == ByteRange{} || source.slice({end, comment.begin}).find(';') != kNowhere) return;
    const std::optional<ShapeNote> note = result_note(source.slice(comment));
    if (!note) return;
    const std::span<const TensorSummary> tensors = tensors_at(body, body.range(statement[1]));
    if (tensors.empty() || std::ranges::any_of(tensors, [&](const TensorSummary& each) {
          return may_describe(note->axes, each);
        }))
      return;
    const ByteRange range{comment.begin + note->range.begin, comment.begin + note->range.end};
    const std::string written(source.slice(range));
    const std::string replacement = corrected(note->axes, tensors.front().shape.value_or(Shape{}), written);
    const Rule* rule = find_rule("stale-shape-comment");
    hints.push_back(
        {rule,
         rule->severity,
         {file, range},
         "the comment says " + written + ", but `" + statement[1].name.str() + "` is " + tensors.front().text,
         {},
         {{"Change the comment to " + replacement, range, replacement}}});
  };
  for (std::size_t index = 0; index < file->body_count(); ++index) {
    const Body& body = file->body(index);
    for (const Node& node : body.unit->nodes) check(body, node);
  }
  return hints;
}

}  // namespace tensorls
