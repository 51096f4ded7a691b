#include "analysis/entries/shape_notes.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "analysis/interpreter/calls.h"
#include "analysis/modules/text_search.h"

namespace tensorls {
namespace {

using Axes = std::vector<std::string>;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kMaxAxes = 8;
// These stand between brackets in docstrings too.
constexpr std::string_view kNotAxes =
    "Tensor LongTensor FloatTensor Array ndarray optional Optional int float bool str list tuple None True "
    "False default or and of the if to is for";

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = text.find_first_not_of(separators); at != kNowhere;) {
    const std::size_t end = text.find_first_of(separators, at);
    pieces.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return pieces;
}

// `batch size` is `batch_size`, and `h * w` is `h*w`.
std::optional<std::string> read_axis(std::string_view text) {
  std::string axis;
  int joined_words = 0;
  for (const std::string_view piece : pieces_of(text, " ")) {
    if (has_word(kNotAxes, piece)) return {};
    if (!axis.empty() && is_word_letter(axis.back()) && is_word_letter(piece.front())) {
      axis += '_';
      ++joined_words;
    }
    axis += piece;
  }
  if (axis.starts_with('*') || axis == kAnyAxes) return std::string(kAnyAxes);
  const bool is_arithmetic = std::ranges::all_of(axis, [](char letter) {
    return is_word_letter(letter) || std::string_view("*+-/'?").find(letter) != kNowhere;
  });
  return is_arithmetic && !axis.empty() && joined_words <= 2 ? std::optional(axis) : std::nullopt;
}

std::optional<Axes> read_axes(std::string_view inside, bool is_called_a_shape) {
  if (inside.find(',') == kNowhere && !is_called_a_shape) return {};
  Axes axes;
  for (const std::string_view piece : pieces_of(inside, ",")) {
    std::optional<std::string> axis = read_axis(piece);
    // Numbers that include zero are an interval or example values.
    if (!axis || *axis == "0") return {};
    axes.push_back(std::move(*axis));
  }
  return axes.empty() || axes.size() > kMaxAxes ? std::nullopt : std::optional(axes);
}

// The string in `Float[Tensor, "batch width"]`.
std::optional<Axes> annotated_axes(const Node& annotation) {
  if (annotation.is(NodeKind::Tuple) && annotation.child_count == 2 && annotation[1].is(NodeKind::String)) {
    Axes axes;
    for (const std::string_view word : pieces_of(annotation[1].name.text(), " #"))
      axes.emplace_back(word.starts_with('*') ? kAnyAxes : word);
    return axes;
  }
  for (const Node& child : annotation.children()) {
    if (auto axes = annotated_axes(child)) return axes;
  }
  return {};
}

// The shape that follows `name` on some line of the text, before any other parameter is mentioned.
std::optional<Axes> axes_after(std::string_view text, std::string_view name, const FunctionInfo& function) {
  for (std::size_t at = find_word(text, name); at != kNowhere; at = find_word(text, name, at + 1)) {
    const std::string_view line = text.substr(at + name.size(), text.find('\n', at) - at - name.size());
    const std::optional<ShapeNote> note = first_shape_note(line);
    if (!note) continue;
    const std::string_view between = line.substr(0, note->range.begin);
    const bool is_anothers = std::ranges::any_of(function.parameters(), [&](const Node& other) {
      return between.find(other.name.str() + ":") != kNowhere && has_word(between, other.name.text());
    });
    const bool is_example = between.find("array(") != kNowhere || between.find("tensor(") != kNowhere;
    if (!is_anothers && !is_example && between.find("->") == kNowhere) return note->axes;
  }
  return {};
}

// The docstring and the comments that come before the function's first statement.
std::string_view preamble_of(const FunctionInfo& function) {
  const Body& body = body_of(function);
  const std::span<const Node> statements = block_of(function).children();
  const auto first =
      std::ranges::find_if(statements, [](const Node& each) { return !each.is(NodeKind::Docstring); });
  if (first == statements.end() || function.parameters().empty()) return {};
  const SourceText& source = body.tree->source();
  const std::uint32_t header = function.place.body->range(function.parameters().back()).end;
  const std::uint32_t begin = source.line_range(source.position(header, ColumnUnit::Utf8).line).end;
  return source.slice({begin, std::max(begin, body.range(*first).begin)});
}

}  // namespace

std::optional<ShapeNote> first_shape_note(std::string_view text) {
  for (std::size_t open = text.find_first_of("(["); open != kNowhere;
       open = text.find_first_of("([", open + 1)) {
    const std::size_t close = text.find(text[open] == '(' ? ')' : ']', open);
    if (close == kNowhere) continue;
    const bool is_called_a_shape = has_word(text.substr(0, open), "shape");
    if (auto axes = read_axes(text.substr(open + 1, close - open - 1), is_called_a_shape))
      return ShapeNote{std::move(*axes),
                       {static_cast<std::uint32_t>(open), static_cast<std::uint32_t>(close + 1)}};
  }
  return {};
}

std::optional<std::int64_t> axis_number(std::string_view axis) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(axis.data(), axis.data() + axis.size(), number);
  const bool is_number = error == std::errc() && end == axis.data() + axis.size() && number >= 0;
  return is_number ? std::optional(number) : std::nullopt;
}

bool is_axis_name(std::string_view axis) {
  return !axis.empty() && std::isalpha(static_cast<unsigned char>(axis.front())) != 0 &&
         std::ranges::all_of(axis, is_word_letter);
}

ByteRange comment_after(const SyntaxTree& file, std::uint32_t offset) {
  const SourceText& source = file.source();
  const std::span<const ByteRange> comments = file.comments();
  const auto next = std::ranges::lower_bound(comments, offset, {}, &ByteRange::begin);
  const auto is_line_break = [](char c) { return c == '\n' || c == '\r'; };
  const bool is_beside =
      next != comments.end() && std::ranges::none_of(source.slice({offset, next->begin}), is_line_break);
  return is_beside ? *next : ByteRange{};
}

std::optional<Axes> documented_axes(const FunctionInfo& function, const Node& parameter) {
  if (auto axes = annotated_axes(parameter[0])) return axes;
  if (!function.place.node->is(NodeKind::FunctionDef)) return {};
  const Body& body = *function.place.body;
  const SourceText& source = body.tree->source();
  const std::string_view name = parameter.name.text();
  const std::string_view beside = source.slice(comment_after(*body.tree, body.range(parameter).end));
  if (auto axes = axes_after(beside, name, function)) return axes;
  const std::string_view preamble = preamble_of(function);
  if (auto axes = axes_after(preamble, name, function)) return axes;

  // A shape without a name is that of the only parameter on its line.
  const auto line_of = [&](const Node& node) {
    return source.position(body.range(node).begin, ColumnUnit::Utf8).line;
  };
  const bool is_alone = std::ranges::all_of(function.parameters(), [&](const Node& other) {
    return &other == &parameter || other.name == "self"_name || line_of(other) != line_of(parameter);
  });
  const std::optional<ShapeNote> note = is_alone ? first_shape_note(beside) : std::nullopt;
  const bool is_result = note && beside.substr(0, note->range.begin).find("->") != kNowhere;
  return note && !is_result ? std::optional(note->axes) : std::nullopt;
}

}  // namespace tensorls
