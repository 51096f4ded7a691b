#include "grammar/phrase_lowering.h"

namespace tensorls::grammar {

void PhraseLowering::read_signature() {
  const ParseNode& root = phrase_.root();
  if (!root.is(Rule::FunctionDef) || !root[1].is(Rule::Parameters))
    reject(root, "expected a function's parameters");
  parameters(root[1]);
  optional_expression(root.child_count > 2 && root[2].is(Rule::Annotation) ? &root[2] : nullptr);
}

void PhraseLowering::read_class_header() {
  const ParseNode& root = phrase_.root();
  if (!root.is(Rule::ClassDef)) reject(root, "expected a class's name");
  if (root.child_count > 1 && root[1].is(Rule::Arguments)) arguments(root[1]);
}

void PhraseLowering::parameters(const ParseNode& node) {
  ParameterKind kind = ParameterKind::Ordinary;
  for (const ParseNode& child : node.children()) {
    if (phrase_.first(child).is(Operator::Divide)) kind = ParameterKind::PositionalOnly;
  }
  const Mark mark = nodes_.mark();
  bool saw_default = false;
  const ParseNode* bare_star = nullptr;  // Until a keyword-only parameter follows it.
  for (const ParseNode& child : node.children()) {
    if (kind == ParameterKind::Keywords) reject(child, "no parameter can follow the one with '**'");
    const Token& first = phrase_.first(child);
    if (!child.is(Rule::ParameterSeparator)) {
      const ParameterKind read = parameter(child, kind, saw_default);
      if (read == ParameterKind::KeywordOnly) bare_star = nullptr;
      kind = read == ParameterKind::Variadic ? ParameterKind::KeywordOnly : read;
    } else if (first.is(Operator::Divide) && kind == ParameterKind::PositionalOnly &&
               nodes_.count_since(mark) > 0) {
      kind = ParameterKind::Ordinary;
    } else if (first.is(Operator::Multiply) && kind == ParameterKind::Ordinary) {
      kind = ParameterKind::KeywordOnly;
      bare_star = &child;
    } else {
      reject(child, "parameters take one '/' after the positional ones, and then one '*'");
    }
  }
  if (bare_star != nullptr) reject(*bare_star, "a named parameter must follow a bare '*'");
  nodes_.close(NodeKind::Group, range_with_prefix(node), mark);
}

ParameterKind PhraseLowering::parameter(const ParseNode& node, ParameterKind plain_kind, bool& saw_default) {
  const bool has_details = node.is(Rule::ParameterWithDetails);
  const ParseNode& head = has_details ? node[0] : node;
  const ParseNode* annotation = has_details && node[1].is(Rule::Annotation) ? &node[1] : nullptr;
  const ParseNode* fallback = has_details && !node.back().is(Rule::Annotation) ? &node.back() : nullptr;
  const Token& name = name_token(head.is(Rule::DoubleStarred) ? head[0] : head);

  ParameterKind kind = head.is(Rule::DoubleStarred) ? ParameterKind::Keywords : plain_kind;
  if (phrase_.before(node).is(Operator::Multiply) && phrase_.claim_prefix(node) != nullptr) {
    if (kind != ParameterKind::Ordinary) reject(node, "parameters take only one '*', after any '/'");
    if (fallback != nullptr) reject(node, "a parameter with '*' cannot have a default");
    kind = ParameterKind::Variadic;
  }
  if (kind <= ParameterKind::Ordinary) {
    if (saw_default && fallback == nullptr)
      reject(node, "a parameter without a default follows one with a default");
    saw_default = fallback != nullptr;
  }

  const Mark mark = nodes_.mark();
  if (annotation != nullptr && kind == ParameterKind::Variadic) {
    element(*annotation);
  } else {
    optional_expression(annotation);
  }
  optional_expression(fallback);
  Node& made = nodes_.close(NodeKind::Parameter, name.range, mark);
  made.name = context_.mangled_name(name);
  made.variant = static_cast<std::uint8_t>(kind);
  return kind;
}

}  // namespace tensorls::grammar
