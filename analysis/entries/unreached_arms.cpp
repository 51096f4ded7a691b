#include "analysis/entries/unreached_arms.h"

#include <algorithm>

#include "analysis/interpreter/calls.h"

namespace tensorls {
namespace {

bool may_bind_tensor(const Node& statement) {
  if (statement.is(NodeKind::AugmentedAssign)) return statement[0].is(NodeKind::Identifier);
  return statement.is(NodeKind::Assign) && !statement[1].is(NodeKind::Subscript) &&
         !statement[1].is(NodeKind::Attribute) &&
         (statement[0].is(NodeKind::Call) || statement[0].is(NodeKind::Binary) ||
          statement[0].is(NodeKind::Subscript));
}

Value read(const Heap& heap, const Node& path, Name receiver, const Value& self) {
  if (!path.is(NodeKind::Attribute))
    return path.is(NodeKind::Identifier) && path.name == receiver ? self : Value{};
  const Value owner = read(heap, path[0], receiver, self);
  return has_layout(owner, Layout::Instance) ? heap.get(owner.object, path.name) : Value{};
}

}  // namespace

UnreachedArms::UnreachedArms(const FunctionInfo& function,
                             FunctionRef<bool(const Body&, ByteRange)> is_shown) {
  if (!function.parameters().empty()) receiver_ = function.parameters().front().name;
  const Body& body = body_of(function);
  const auto is_unreached = [&](const Node& arm) {
    return std::ranges::any_of(arm.children(), may_bind_tensor) && !is_shown(body, body.range(arm));
  };
  for_each_node(block_of(function), [&](const Node& statement) {
    if (!statement.is(NodeKind::If) || (!is_unreached(statement[1]) && !is_unreached(statement[2]))) return;
    for_each_node(statement[0], [&](const Node& node) {
      if (node.is(NodeKind::Identifier) || node.is(NodeKind::Attribute)) reads_.push_back(&node);
    });
  });
}

bool UnreachedArms::test(Name variable) const {
  return std::ranges::any_of(
      reads_, [&](const Node* node) { return node->is(NodeKind::Identifier) && node->name == variable; });
}

std::vector<std::pair<const Object*, Name>> UnreachedArms::flags_of(const Heap& heap,
                                                                    const Value& self) const {
  std::vector<std::pair<const Object*, Name>> flags;
  for (const Node* node : reads_) {
    if (node->is(NodeKind::Attribute) && read(heap, *node, receiver_, self).is(Kind::Bool))
      flags.emplace_back(read(heap, (*node)[0], receiver_, self).object, node->name);
  }
  return flags;
}

std::uint64_t UnreachedArms::flags_key() const {
  std::uint64_t key = 0;
  for (const Node* node : reads_) {
    if (!node->is(NodeKind::Attribute)) continue;
    for_each_node(*node, [&](const Node& part) {
      key = mix(mix(key, static_cast<std::uint64_t>(part.kind)), part.name.id());
    });
  }
  return key;
}

}  // namespace tensorls
