#include "grammar/phrase_lowering.h"

namespace tensorls::grammar {

void PhraseLowering::read_pattern() {
  const ParseNode& root = expressions_root();
  if (is_tuple(root)) return sequence_pattern(root, range_with_prefix(root));
  pattern(root[0]);
}

void PhraseLowering::pattern(const ParseNode& node) {
  const Descent descent(*this, node);
  const Mark mark = nodes_.mark();
  if (node.is(Rule::Parenthesized) && !is_tuple(node)) return pattern(node[0]);
  if (node.is(Rule::Parenthesized) || node.is(Rule::List)) return sequence_pattern(node, phrase_.range(node));
  if (node.is(Rule::Dict)) return mapping_pattern(node);
  if (node.is(Rule::Call)) return class_pattern(node);
  if (node.is(Rule::Binary) && phrase_.after(node[0]).is(Operator::BitOr)) return alternatives_pattern(node);
  if (is_pattern_value(node)) {
    expression(node);
    close(NodeKind::MatchValue, node, mark);
    return;
  }
  const bool has_as = node.is(Rule::Logical) && phrase_.after(node[0]).is(TokenKind::As);
  if (!has_as && !node.is(Rule::Atom)) reject(node, "this expression cannot be a pattern");
  has_as ? pattern(node[0]) : nodes_.absent();
  capture(has_as ? node[1] : node);
  close(NodeKind::MatchAs, node, mark);
}

bool PhraseLowering::is_pattern_value(const ParseNode& node) const {
  if (node.is(Rule::Atom)) return phrase_.is_dotted_name(node) || !phrase_.first(node).is(TokenKind::Name);
  const bool is_number =
      (node.is(Rule::Unary) || node.is(Rule::Binary)) && phrase_.last(node).is(TokenKind::Number);
  return is_number || node.is(Rule::Attribute);
}

void PhraseLowering::capture(const ParseNode& node) {
  const Token& name = name_token(node);
  if (slice(context_.text, name.range) == "_") return nodes_.absent();
  context_.identifier(name);
}

void PhraseLowering::sequence_pattern(const ParseNode& node, ByteRange range) {
  const Mark mark = nodes_.mark();
  for (const ParseNode& child : node.children()) {
    if (phrase_.before(child).is(Operator::Multiply) && phrase_.claim_prefix(child) != nullptr) {
      const Mark name = nodes_.mark();
      capture(child);
      nodes_.close(NodeKind::MatchStar, range_with_prefix(child), name);
    } else {
      pattern(child);
    }
  }
  nodes_.close(NodeKind::MatchSequence, range, mark);
}

void PhraseLowering::alternatives_pattern(const ParseNode& node) {
  const ParseNode* leftmost = &node;
  while (leftmost->is(Rule::Binary) && phrase_.after((*leftmost)[0]).is(Operator::BitOr)) ++leftmost;
  const Mark mark = nodes_.mark();
  pattern(*leftmost);
  for (const ParseNode* parent = leftmost; parent != &node;) pattern((*--parent)[1]);
  close(NodeKind::MatchOr, node, mark);
}

void PhraseLowering::mapping_pattern(const ParseNode& node) {
  check_no_lone_comma(node);
  const Mark mark = nodes_.mark();
  for (const ParseNode& item : node.children()) {
    if (nodes_.count_since(mark) > 0 && nodes_.last().is(NodeKind::DoubleStarred))
      reject(item, "nothing can follow '**' in a pattern");
    const Mark parts = nodes_.mark();
    if (item.is(Rule::Pair)) {
      if (!is_pattern_value(item[0])) reject(item[0], "a pattern's key must be a literal or a dotted name");
      expression(item[0]);
      pattern(item[1]);
    } else {
      context_.identifier(name_token(item[0]));
    }
    close(item.is(Rule::Pair) ? NodeKind::Pair : NodeKind::DoubleStarred, item, parts);
  }
  close(NodeKind::MatchMapping, node, mark);
}

void PhraseLowering::class_pattern(const ParseNode& node) {
  if (!node[1].is(Rule::Arguments)) reject(node[1], "this expression cannot be a pattern");
  check_no_lone_comma(node[1]);
  const Mark mark = nodes_.mark();
  expression(node[0]);
  for (const ParseNode& argument : node[1].children()) {
    if (keyword_argument(argument, &PhraseLowering::pattern)) continue;
    if (nodes_.last().is(NodeKind::Keyword)) reject(argument, "a positional pattern cannot follow a keyword");
    pattern(argument);
  }
  close(NodeKind::MatchClass, node, mark);
}

}  // namespace tensorls::grammar
