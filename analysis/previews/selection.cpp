#include "analysis/previews/selection.h"

#include <algorithm>
#include <array>

namespace tensorls::previews {
namespace {

bool is_space(char byte) { return std::string_view(" \t\r\n\f").find(byte) != std::string_view::npos; }

ByteRange trimmed(const SyntaxTree& file, ByteRange range) {
  const std::string& text = file.source().text();
  const auto is_blank = [&](std::uint32_t offset) {
    const auto comment = std::ranges::upper_bound(file.comments(), offset, {}, &ByteRange::end);
    return is_space(text[offset]) || (comment != file.comments().end() && comment->contains(offset));
  };
  while (range.begin < range.end && is_blank(range.begin)) ++range.begin;
  while (range.begin < range.end && (is_blank(range.end - 1) || text[range.end - 1] == ';')) --range.end;
  return range;
}

bool is_whole_lines(const SourceText& source, ByteRange range) {
  const Position end = source.position(range.end, ColumnUnit::Utf8);
  return source.position(range.begin, ColumnUnit::Utf8).column == 0 &&
         (end.column == 0 || source.line_range(end.line).end <= range.end);
}

ByteRange span_of(const Block& block) { return {block.front()->range.begin, block.back()->range.end}; }

Block statements_over(const Block& block, ByteRange range) {
  Block found;
  std::ranges::copy_if(block, std::back_inserter(found), [&](const Statement* each) {
    return each->range.begin < range.end && range.begin < each->range.end;
  });
  if (found.size() != 1) return found;
  for (const Block& inner : found.front()->blocks) {
    if (!inner.empty() && span_of(inner).begin <= range.begin && range.end <= span_of(inner).end)
      return statements_over(inner, range);
  }
  return found;
}

bool is_evaluated_alone(const Node& node) {
  using enum NodeKind;
  constexpr std::array kParts{Interpolation, Pair,    Starred,    DoubleStarred,
                              Slice,         Keyword, Comparator, Clause};
  return node.kind >= Identifier && node.kind <= YieldFrom && std::ranges::count(kParts, node.kind) == 0;
}

void for_each_leaf_target(const Node& target, FunctionRef<void(const Node&)> visit) {
  if (target.is(NodeKind::Tuple) || target.is(NodeKind::List) || target.is(NodeKind::Starred)) {
    for (const Node& item : target.children()) for_each_leaf_target(item, visit);
  } else if (target.present()) {
    visit(target);
  }
}

void for_each_target(const Node& statement, FunctionRef<void(const Node&)> visit) {
  for_each_own_node(statement, [&](const Node& node) {
    using enum NodeKind;
    if (node.is(Assign)) {
      for (const Node& target : node.children().subspan(1)) for_each_leaf_target(target, visit);
    } else if (node.is(AugmentedAssign) || node.is(AnnotatedAssign) || node.is(For) ||
               node.is(NamedExpression) || node.is(FunctionDef) || node.is(ClassDef)) {
      for_each_leaf_target(node[0], visit);
    } else if (node.is(WithItem) || node.is(MatchAs)) {
      for_each_leaf_target(node[1], visit);
    }
  });
}

bool is_expression_of(const Statement& statement, ByteRange range) {
  bool found = false;
  if (range == statement.range) return false;
  for_each_own_node(*statement.node, [&](const Node& node) {
    found = found || (is_evaluated_alone(node) && statement.body->range(node) == range);
  });
  for_each_target(*statement.node,
                  [&](const Node& target) { found = found && statement.body->range(target) != range; });
  return found;
}

// Of `a.b[0].c`, that is `a.b`: reading it runs no call and no index again.
const Node* dotted_start(const Node& node) {
  if (node.is(NodeKind::Identifier)) return &node;
  if (!node.is(NodeKind::Attribute) && !node.is(NodeKind::Subscript)) return nullptr;
  const Node* start = dotted_start(node[0]);
  return node.is(NodeKind::Attribute) && start == &node[0] ? &node : start;
}

}  // namespace

std::optional<Selection> grow_selection(const Statements& statements, ByteRange range) {
  const SyntaxTree& file = statements.file();
  const SourceText& source = file.source();
  range.end = std::min(range.end, static_cast<std::uint32_t>(source.text().size()));
  if (range.begin >= range.end) range = source.line_range(source.position(range.end, ColumnUnit::Utf8).line);
  const bool may_be_expression = !is_whole_lines(source, range);
  range = trimmed(file, range);
  Block found = range.begin < range.end ? statements_over(statements.top_level(), range) : Block{};
  if (found.empty()) return std::nullopt;
  for (ByteRange inner = range; may_be_expression && found.size() == 1;) {
    if (is_expression_of(*found.front(), inner)) return Selection{inner, found, true};
    if (!source.slice(inner).starts_with('(') || !source.slice(inner).ends_with(')')) break;
    inner = trimmed(file, {inner.begin + 1, inner.end - 1});
  }
  if (found.size() == 1 && found.front()->is(NodeKind::FunctionDef)) found = Block(found.front()->blocks[0]);
  return Selection{span_of(found), found};
}

std::vector<ShownName> names_to_show(const Selection& selection) {
  std::vector<ShownName> names;
  if (selection.is_expression) return names;
  for_each_in_scope(selection.statements, [&](const Statement& statement) {
    const auto show = [&](const Node& target) {
      const Node* start = dotted_start(target);
      if (start == nullptr) return;
      const ByteRange range = statement.body->range(*start);
      const std::string text(statement.body->tree->source().slice(range));
      const auto earlier = std::ranges::find(names, text, &ShownName::text);
      if (earlier != names.end()) {
        earlier->range = range;
      } else if (text != "_") {
        names.push_back({text, range});
      }
    };
    for_each_target(*statement.node, show);
  });
  return names;
}

}  // namespace tensorls::previews
