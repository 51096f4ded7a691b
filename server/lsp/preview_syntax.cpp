#include "server/lsp/preview_syntax.h"

#include <algorithm>
#include <optional>

namespace tensorls::server {
namespace {

// A node, with the body that its offsets count from. A function's reference to its body is followed.
struct Placed {
  const Body* body;
  const Node* node;

  ByteRange range() const { return body->range(*node); }
  Placed child(const Node& inner) const {
    if (!inner.is(NodeKind::BodyReference)) return {body, &inner};
    const Body& referred = body->tree->body(inner.integer);
    return {&referred, &referred.block()};
  }
  ByteRange statements() const {
    return {child(node->children().front()).range().begin, child(node->children().back()).range().end};
  }
  bool has_statements() const { return node->is(NodeKind::Block) && node->child_count > 0; }
};

Placed top_level(const SyntaxTree& file) { return {&file.body(0), &file.body(0).block()}; }

bool covers(ByteRange outer, ByteRange inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

void add_functions(Placed at, bool in_class, std::vector<FunctionPlace>& functions) {
  const Node& node = *at.node;
  if (!node.is(NodeKind::FunctionDef)) {
    for (const Node& child : node.children()) {
      add_functions(at.child(child), in_class || node.is(NodeKind::ClassDef), functions);
    }
  } else if (const Placed block = at.child(node.children().back()); block.has_statements()) {
    functions.push_back({node.name, at.body->range(node[0]), block.statements(), in_class});
  }
}

std::optional<Placed> innermost_block(Placed at, ByteRange range) {
  for (const Node& child : at.node->children()) {
    if (const std::optional<Placed> block = innermost_block(at.child(child), range)) return block;
  }
  if (!at.has_statements()) return std::nullopt;
  // The selection may take in the white space and comments around its statements.
  const ByteRange statements = at.statements();
  const SourceText& text = at.body->tree->source();
  const auto whole_line = [&](std::uint32_t offset) {
    return text.line_range(text.position(offset, ColumnUnit::Utf8).line);
  };
  if (!covers({whole_line(statements.begin).begin, whole_line(statements.end).end + 1}, range))
    return std::nullopt;
  return at;
}

bool opens_scope(const Node& node) {
  return node.is(NodeKind::Lambda) || node.is(NodeKind::ListComprehension) ||
         node.is(NodeKind::SetComprehension) || node.is(NodeKind::DictComprehension) ||
         node.is(NodeKind::GeneratorExpression);
}

bool is_target(const Node& parent, std::size_t index, bool parent_is_target) {
  switch (parent.kind) {
    case NodeKind::Tuple:
    case NodeKind::List:
    case NodeKind::Starred:
      return parent_is_target;
    case NodeKind::Assign:
    case NodeKind::WithItem:
    case NodeKind::Handler:
    case NodeKind::MatchAs:
      return index > 0;
    case NodeKind::AugmentedAssign:
    case NodeKind::AnnotatedAssign:
    case NodeKind::For:
    case NodeKind::NamedExpression:
    case NodeKind::FunctionDef:
    case NodeKind::ClassDef:
      return index == 0;
    default:
      return parent.is(NodeKind::Delete) || parent.is(NodeKind::Alias) || parent.is(NodeKind::MatchStar);
  }
}

struct Mentions {
  std::vector<ByteRange> reads;
  std::vector<ByteRange> targets;
};

void add_mentions(Placed at, std::string_view name, bool as_target, Mentions& mentions) {
  const Node& node = *at.node;
  if (node.is(NodeKind::Identifier) && node.name.text() == name) {
    (as_target ? mentions.targets : mentions.reads).push_back(at.range());
  }
  if (opens_scope(node)) return;
  const bool defines = node.is(NodeKind::FunctionDef) || node.is(NodeKind::ClassDef);
  for (std::size_t i = 0; i < (defines ? 1 : node.child_count); ++i) {
    add_mentions(at.child(node[i]), name, is_target(node, i, as_target), mentions);
  }
}

}  // namespace

std::vector<FunctionPlace> outermost_functions(const SyntaxTree& file) {
  std::vector<FunctionPlace> functions;
  add_functions(top_level(file), false, functions);
  return functions;
}

bool holds_selected_value(const SyntaxTree& file, ByteRange selection, ByteRange use) {
  const std::optional<Placed> block = innermost_block(top_level(file), selection);
  if (!block) return false;
  bool holds = false;
  for (const Node& node : block->node->children()) {
    const Placed statement = block->child(node);
    if (statement.range().end <= selection.begin) continue;
    Mentions mentions;
    add_mentions(statement, file.source().slice(use), false, mentions);
    const bool is_read = std::ranges::count(mentions.reads, use) > 0;
    const bool assigns = !mentions.targets.empty();
    if (statement.range().begin < selection.end) {
      // Of several targets in one statement, such as the arms of an `if`, any may have been the last.
      holds = assigns ? mentions.targets == std::vector{use} : holds || is_read;
    } else if (holds || is_read) {
      return holds || !assigns || node.is(NodeKind::Assign);
    } else if (assigns) {
      return false;
    }
  }
  return holds;
}

}  // namespace tensorls::server
