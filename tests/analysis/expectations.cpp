#include "tests/analysis/expectations.h"

#include <map>

namespace tensorls {
namespace {

const Node& first_target(const Node& target) {
  const bool nests = target.is(NodeKind::Tuple) || target.is(NodeKind::List) || target.is(NodeKind::Starred);
  return nests && target.child_count > 0 ? first_target(target[0]) : target;
}

const Node* shown_node(const Node& statement) {
  switch (statement.kind) {
    case NodeKind::Assign:
      return &first_target(statement[1]);
    case NodeKind::AugmentedAssign:
    case NodeKind::AnnotatedAssign:
    case NodeKind::For:
      return &first_target(statement[0]);
    case NodeKind::With:
      return &first_target(statement[0][0][1]);
    case NodeKind::ExpressionStatement:
    case NodeKind::Return:
      return &statement[0];
    default:
      return nullptr;
  }
}

// Inner statements are visited later, so the innermost wins.
void find_shown(const Body& body, const Node& node, std::uint32_t line, std::optional<ByteRange>& found) {
  const Node* shown = shown_node(node);
  if (shown != nullptr && shown->present()) {
    const bool compound = node.is(NodeKind::For) || node.is(NodeKind::With);
    const ByteRange range = body.range(compound ? *shown : node);
    if (line_of(*body.tree, range.begin) <= line && line <= line_of(*body.tree, range.end))
      found = body.range(*shown);
  }
  for (const Node& child : node.children()) find_shown(body, child, line, found);
}

}  // namespace

std::uint32_t line_of(const SyntaxTree& file, std::uint32_t offset) {
  return file.source().position(offset, ColumnUnit::Utf8).line;
}

std::vector<Expectation> read_expectations(const SyntaxTree& file) {
  std::vector<Expectation> expectations;
  for (const ByteRange range : file.comments()) {
    const std::string_view comment = file.source().slice(range);
    std::map<std::size_t, std::string> kinds;  // By position.
    for (const std::string kind : {"shows", "error", "warning", "information", "hint"}) {
      const std::string marker = "# " + kind + ": ";
      for (auto at = comment.find(marker); at != std::string_view::npos; at = comment.find(marker, at + 1)) {
        kinds[at] = kind;
      }
    }
    for (auto marker = kinds.begin(); marker != kinds.end(); ++marker) {
      const auto next = std::next(marker);
      std::string_view text = comment.substr(0, next == kinds.end() ? comment.size() : next->first);
      text.remove_prefix(text.find(':', marker->first) + 2);
      text = text.substr(0, text.find_last_not_of(' ') + 1);
      expectations.push_back({line_of(file, range.begin), marker->second, std::string(text)});
    }
  }
  return expectations;
}

std::optional<ByteRange> shown_range(const SyntaxTree& file, std::uint32_t line) {
  std::optional<ByteRange> found;
  for (std::size_t index = 0; index < file.body_count(); ++index) {
    find_shown(file.body(index), file.body(index).block(), line, found);
  }
  return found;
}

}  // namespace tensorls
