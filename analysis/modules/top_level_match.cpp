#include "analysis/modules/top_level_match.h"

#include <algorithm>

#include "analysis/modules/code_hash.h"
#include "analysis/modules/edition.h"
#include "analysis/values/arena.h"

namespace tensorls {
namespace {

// A statement's structure, and the parts of its text.
struct Outline {
  std::uint64_t structure = 0;
  ByteRange range;
  std::vector<ByteRange> bodies;

  void add(const Body& top_level, const Node& node) {
    structure = mix(mix(structure, static_cast<std::uint64_t>(node.kind)), node.child_count);
    structure = mix(mix(structure, node.flags), node.name.id());
    if (node.is(NodeKind::BodyReference)) bodies.push_back(top_level.range(node));
    // Decorators lie before their definition.
    if (node.is_expression()) range.begin = std::min(range.begin, top_level.range(node).begin);
    for (const Node& child : node.children()) add(top_level, child);
  }
};

std::uint64_t fingerprint(const Body& top_level, const Node& statement) {
  Outline outline{.range = top_level.range(statement)};
  outline.add(top_level, statement);
  return hash_code_around(outline.structure, *top_level.tree, outline.range, outline.bodies);
}

}  // namespace

TopLevelMatch::TopLevelMatch(const SyntaxTree& before, const SyntaxTree& after)
    : nodes_before_(before.body(0).unit->nodes), nodes_after_(nodes_before_.size()) {
  const Node& old_block = before.body(0).block();
  const Node& new_block = after.body(0).block();
  nodes_after_.front() = &new_block;
  std::unordered_map<std::uint64_t, std::vector<const Node*>> candidates;
  for (const Node& statement : new_block.children())
    candidates[fingerprint(after.body(0), statement)].push_back(&statement);
  is_whole_ = old_block.child_count == new_block.child_count;
  const Node* next = new_block.children().data();
  for (const Node& statement : old_block.children()) {
    const std::vector<const Node*>& alike = candidates[fingerprint(before.body(0), statement)];
    const auto partner = std::ranges::lower_bound(alike, next);
    is_whole_ = is_whole_ && partner != alike.end();
    if (partner == alike.end()) continue;
    pair(statement, **partner);
    next = *partner + 1;
  }
}

void TopLevelMatch::pair(const Node& before, const Node& after) {
  nodes_after_[static_cast<std::size_t>(&before - nodes_before_.data())] = &after;
  if (before.is(NodeKind::BodyReference)) bodies_after_.emplace(before.integer, after.integer);
  for (std::size_t index = 0; index < before.child_count; ++index) pair(before[index], after[index]);
}

const Node* TopLevelMatch::node_after(const Node* before) const {
  const std::optional<std::size_t> index = index_in(nodes_before_, before);
  return index ? nodes_after_[*index] : nullptr;
}

std::optional<std::size_t> TopLevelMatch::body_after(std::size_t before) const {
  const auto found = bodies_after_.find(before);
  return found != bodies_after_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace tensorls
