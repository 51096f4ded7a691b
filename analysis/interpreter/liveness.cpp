#include "analysis/interpreter/liveness.h"

#include <algorithm>

namespace tensorls {
namespace {

// What some code does with the value that a variable has when the code starts.
enum class Fate : std::uint8_t { Kept, MayBeRead, Lost };

Fate fate_in_expression(const Node& node, Name variable) {
  return mentions(node, variable) ? Fate::MayBeRead : Fate::Kept;
}

Fate fate_in(const Node& statement, Name variable);
Fate fate_in_target(const Node& target, Name variable);

Fate first_fate(std::span<const Node> nodes, Name variable, Fate (*fate_in_one)(const Node&, Name)) {
  for (const Node& node : nodes) {
    if (const Fate fate = fate_in_one(node, variable); fate != Fate::Kept) return fate;
  }
  return Fate::Kept;
}

Fate fate_in_target(const Node& target, Name variable) {
  if (target.is(NodeKind::Identifier)) return target.name == variable ? Fate::Lost : Fate::Kept;
  const bool unpacks =
      target.is(NodeKind::Tuple) || target.is(NodeKind::List) || target.is(NodeKind::Starred);
  return unpacks ? first_fate(target.children(), variable, fate_in_target)
                 : fate_in_expression(target, variable);
}

Fate fate_in_pass(const Node& loop, Name variable) {
  if (loop.is(NodeKind::While))
    return mentions(loop[0], variable) ? Fate::MayBeRead : fate_in(loop[1], variable);
  const Fate fate = fate_in_target(loop[0], variable);
  if (fate != Fate::Kept) return fate;
  return loop.is(NodeKind::For) ? fate_in(loop[2], variable) : Fate::MayBeRead;
}

Fate fate_in(const Node& statement, Name variable) {
  switch (statement.kind) {
    case NodeKind::Block:
      return first_fate(statement.children(), variable, fate_in);
    case NodeKind::Assign:
      if (mentions(statement[0], variable)) return Fate::MayBeRead;
      return first_fate(statement.children().subspan(1), variable, fate_in_target);
    case NodeKind::If: {
      if (mentions(statement[0], variable)) return Fate::MayBeRead;
      const Fate first = fate_in(statement[1], variable);
      const Fate second = fate_in(statement[2], variable);
      if (first == Fate::MayBeRead || second == Fate::MayBeRead) return Fate::MayBeRead;
      return first == second ? first : Fate::Kept;
    }
    case NodeKind::For: {
      // It may make no pass.
      const bool may_be_read = mentions(statement[1], variable) || mentions(statement[3], variable) ||
                               fate_in_pass(statement, variable) == Fate::MayBeRead;
      return may_be_read ? Fate::MayBeRead : Fate::Kept;
    }
    default:
      return fate_in_expression(statement, variable);
  }
}

}  // namespace

bool mentions(const Node& node, Name variable) {
  if (node.is(NodeKind::Identifier)) return node.name == variable;
  return std::ranges::any_of(node.children(), [&](const Node& child) { return mentions(child, variable); });
}

bool is_carried(const Node& loop, Name variable) { return fate_in_pass(loop, variable) == Fate::MayBeRead; }

}  // namespace tensorls
