#include "grammar/phrase_lowering.h"

namespace tensorls::grammar {

void PhraseLowering::read_statement() {
  const ParseNode& node = phrase_.root();
  const Mark mark = nodes_.mark();
  NodeKind kind = NodeKind::Error;
  switch (node.rule) {
    case Rule::Sequence:
      return expression_statement(node);
    case Rule::Raise:
      return raise_statement(node);
    case Rule::ImportFrom:
      return import_from(node);
    case Rule::Pass:
      kind = NodeKind::Pass;
      break;
    case Rule::Break:
      kind = NodeKind::Break;
      break;
    case Rule::Continue:
      kind = NodeKind::Continue;
      break;
    case Rule::Return:
      kind = NodeKind::Return;
      node.child_count > 0 ? value(node[0]) : nodes_.absent();
      break;
    case Rule::Assert:
      kind = NodeKind::Assert;
      if (node.child_count > 2) reject(node[2], "'assert' takes a condition and one message");
      expression(node[0]);
      optional_expression(node.child_count > 1 ? &node[1] : nullptr);
      break;
    case Rule::Delete:
      kind = NodeKind::Delete;
      for (const ParseNode& child : (node[0].is(Rule::Sequence) ? node[0] : node).children()) {
        target(child, TargetUse::Deletion);
      }
      break;
    case Rule::Global:
    case Rule::Nonlocal:
      kind = node.is(Rule::Global) ? NodeKind::Global : NodeKind::Nonlocal;
      for (const ParseNode& child : node.children()) context_.identifier(name_token(child));
      break;
    case Rule::Import:
      kind = NodeKind::Import;
      for (const ParseNode& child : node.children()) import_alias(child);
      break;
    default:
      fail(phrase_.first(node).range, "this statement must start a line of its own");
  }
  if (phrase_.last(node).is(TokenKind::Comma) && kind == NodeKind::Import)
    reject(node, "expected a name after ','");
  close(kind, node, mark);
}

void PhraseLowering::read_type_alias() {
  const ParseNode& node = expressions_root()[0];
  if (!node.is(Rule::Assignment) || node.child_count != 2) reject(node, "expected '=' after the type's name");
  context_.identifier(name_token(node[0]));
  expression(node[1]);
}

void PhraseLowering::read_target() {
  const ParseNode& root = expressions_root();
  target(is_tuple(root) ? root : root[0]);
}

void PhraseLowering::read_loop_header() {
  const ParseNode& root = phrase_.root();
  if (!root.is(Rule::For)) reject(root, "expected 'for ... in ...'");
  target(root[0]);
  value(root[1]);
}

void PhraseLowering::read_with_items() {
  const auto items = expressions_root().children();
  for (auto next = items.begin(); next != items.end();) {
    const ParseNode& manager = *next;
    const Mark mark = nodes_.mark();
    ByteRange range = phrase_.range(manager);
    expression(manager);
    ++next;
    if (phrase_.after(manager).is(TokenKind::As)) {
      if (next == items.end()) fail(phrase_.after(manager).range, "expected a name after 'as'");
      if (phrase_.after(*next).is(TokenKind::As)) fail(phrase_.after(*next).range, "expected ',' or ':'");
      target(*next);
      range.end = phrase_.range(*next).end;
      ++next;
    } else {
      nodes_.absent();
    }
    nodes_.close(NodeKind::WithItem, range, mark);
  }
}

void PhraseLowering::read_handler() {
  const ParseNode& root = expressions_root();
  const std::size_t as = find_outermost(phrase_.tokens(), TokenKind::As);
  if (as == phrase_.tokens().size()) {
    value(is_tuple(root) ? root : root[0]);
    return nodes_.absent();
  }
  if (as + 1 == phrase_.tokens().size()) fail(phrase_.tokens()[as].range, "expected a name after 'as'");
  if (root.child_count != 2) reject(root, "several exception types need parentheses before 'as'");
  expression(root[0]);
  context_.identifier(name_token(root[1]));
}

void PhraseLowering::target(const ParseNode& node, TargetUse use) {
  check_target(node, use);
  value(node);
}

void PhraseLowering::check_target(const ParseNode& node, TargetUse use) {
  if (use == TargetUse::Deletion && phrase_.before(node).is(Operator::Multiply))
    reject(node, "cannot delete with '*'");
  if (node.is(Rule::Attribute) || node.is(Rule::Subscript)) return;
  if (node.is(Rule::Atom) && phrase_.first(node).is(TokenKind::Name)) return;
  const bool is_group = node.is(Rule::Parenthesized) || node.is(Rule::Sequence) || node.is(Rule::List);
  if (!is_group)
    reject(node, use == TargetUse::Deletion ? "cannot delete this" : "cannot assign to this expression");
  if (use == TargetUse::Single && (node.is(Rule::List) || is_tuple(node))) {
    reject(node, "this kind of assignment takes a single target");
  }
  for (const ParseNode& child : node.children()) check_target(child, use);
}

void PhraseLowering::expression_statement(const ParseNode& node) {
  const ParseNode& content = is_tuple(node) ? node : node[0];
  const ByteRange range = range_of(phrase_.tokens());
  const Mark mark = nodes_.mark();
  if (content.is(Rule::Assignment)) {
    return content[1].is(Rule::Annotation) ? annotated_assignment(content) : assignment(content);
  }
  if (content.is(Rule::AugmentedAssignment)) {
    target(content[0], TargetUse::Single);
    value(content[1]);
    nodes_.close(NodeKind::AugmentedAssign, range, mark).variant =
        static_cast<std::uint8_t>(phrase_.after(content[0]).op);
    return;
  }
  value(content);
  const bool is_docstring = nodes_.last().is(NodeKind::String);
  if (is_docstring) nodes_.discard_since(mark);
  nodes_.close(is_docstring ? NodeKind::Docstring : NodeKind::ExpressionStatement, range, mark);
}

void PhraseLowering::assignment(const ParseNode& node) {
  const ParseNode* assigned = &node;
  while (assigned->is(Rule::Assignment) && !(*assigned)[1].is(Rule::Annotation)) assigned = &(*assigned)[1];
  const Mark mark = nodes_.mark();
  value(*assigned);
  for (const ParseNode* link = &node; link != assigned; link = &(*link)[1]) target((*link)[0]);
  nodes_.close(NodeKind::Assign, range_of(phrase_.tokens()), mark);
}

void PhraseLowering::annotated_assignment(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  target(node[0], TargetUse::Single);
  expression(node[1]);
  node.child_count > 2 ? value(node[2]) : nodes_.absent();
  close(NodeKind::AnnotatedAssign, node, mark);
}

void PhraseLowering::raise_statement(const ParseNode& node) {
  if (node.child_count == 1 && phrase_.before(node[0]).is(TokenKind::From)) {
    reject(node, "expected an exception before 'from'");
  }
  const Mark mark = nodes_.mark();
  optional_expression(node.child_count > 0 ? &node[0] : nullptr);
  optional_expression(node.child_count > 1 ? &node[1] : nullptr);
  close(NodeKind::Raise, node, mark);
}

void PhraseLowering::import_from(const ParseNode& node) {
  if (phrase_.last(node).is(TokenKind::Comma)) fail(phrase_.last(node).range, "expected a name after ','");
  const Mark mark = nodes_.mark();
  for (const ParseNode& child : node.children(1)) {
    import_alias(child);
    if (nodes_.last().name.text().find('.') != std::string_view::npos)
      reject(child, "the dotted part belongs before 'import'");
  }
  Node& made = close(NodeKind::ImportFrom, node, mark);
  for (const Token* dot = &phrase_.first(node[0]); dot->is(TokenKind::Dot) || dot->is(TokenKind::Ellipsis);
       ++dot) {
    made.integer += dot->range.end - dot->range.begin;
  }
  const ParseNode& module = node[0].is(Rule::DottedName) ? node[0] : node[0].back();
  if (module.is(Rule::DottedName)) made.name = dotted_name(module);
}

void PhraseLowering::import_alias(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  const bool is_renamed = node.is(Rule::AliasedImport);
  is_renamed ? context_.identifier(name_token(node[1])) : nodes_.absent();
  const ParseNode& imported = is_renamed ? node[0] : node;
  const bool is_wildcard = imported.is(Rule::Wildcard) && phrase_.first(imported).is(Operator::Multiply);
  close(NodeKind::Alias, node, mark).name = is_wildcard ? "*"_name : dotted_name(imported);
}

Name PhraseLowering::dotted_name(const ParseNode& node) const {
  if (!node.is(Rule::DottedName)) reject(node, "expected a name");
  std::string name;
  for (const ParseNode& part : node.children()) {
    if (!name.empty()) name += '.';
    name += slice(context_.text, name_token(part).range);
  }
  return Name(name);
}

}  // namespace tensorls::grammar
