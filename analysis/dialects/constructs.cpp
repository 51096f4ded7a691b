#include "analysis/dialects/constructs.h"

#include "analysis/interpreter/faults.h"

namespace tensorls {
namespace {

const Node* parent_of(const Node& node, const Node& wanted) {
  for (const Node& child : node.children()) {
    if (&child == &wanted) return &node;
    if (const Node* parent = parent_of(child, wanted)) return parent;
  }
  return nullptr;
}

bool tests_operands(const Node& node) {
  return node.is(NodeKind::Logical) || (node.is(NodeKind::Unary) && node.op() == Operator::Not);
}

// What the caller's current expression is for: "assert", "branch", "subscript", or the name that it calls.
Value calling_construct(Run& run, const Arguments& /*arguments*/) {
  const Frame* caller = calling_frame(run);
  if (caller == nullptr || caller->node == nullptr) return Value::none();
  const Node& node = *caller->node;
  const Node* used = &node;
  const Node* parent = parent_of(caller->body->block(), node);
  // The last operand of `and` or `or` is used as the whole is.
  while (parent != nullptr && parent->is(NodeKind::Logical) && used == &parent->children().back()) {
    used = parent;
    parent = parent_of(caller->body->block(), *used);
  }
  if (parent == nullptr) return Value::none();
  const bool is_first = used == &(*parent)[0];
  const bool forks =
      parent->is(NodeKind::If) || parent->is(NodeKind::While) || parent->is(NodeKind::Conditional);
  const bool filters = parent->is(NodeKind::Clause) && !is_first && used != &(*parent)[1];
  if (tests_operands(node) || tests_operands(*parent) || (is_first && forks) || filters)
    return Value::string("branch"_name);
  if (is_first && parent->is(NodeKind::Assert)) {
    // Compilers rewrite only the assertions whose message is a literal.
    const Node& message = (*parent)[1];
    return Value::string(message.present() && !message.is(NodeKind::String) ? "branch"_name : "assert"_name);
  }
  if (node.is(NodeKind::Subscript)) return Value::string("subscript"_name);
  return node.is(NodeKind::Call) ? Value::string(node[0].name) : Value::none();
}

constexpr Native kNatives[] = {{"calling_construct", calling_construct}};

}  // namespace

NativeTable construct_natives() { return kNatives; }

}  // namespace tensorls
