#include "grammar/node_builder.h"

#include <algorithm>
#include <bit>

namespace tensorls::grammar {

std::uint64_t payload_of(const Node& node) {
  const bool is_real = node.is(NodeKind::Float) || node.is(NodeKind::Imaginary);
  return is_real ? std::bit_cast<std::uint64_t>(node.real) : static_cast<std::uint64_t>(node.integer);
}

std::uint32_t NodeBuilder::height_since(Mark mark) const {
  std::uint32_t height = 0;
  for (std::size_t index = mark.waiting; index < waiting_.size(); ++index) {
    height = std::max(height, waiting_[index].height);
  }
  return height;
}

Node& NodeBuilder::leaf(NodeKind kind, ByteRange range) {
  Node& node = waiting_.emplace_back().node;
  node.kind = kind;
  node.begin = range.begin - unit_offset_;
  node.end = range.end - unit_offset_;
  return node;
}

Node& NodeBuilder::close(NodeKind kind, ByteRange range, Mark children) {
  const auto count = static_cast<std::uint32_t>(count_since(children));
  const auto first_child = static_cast<std::int32_t>(placed_.size());
  std::uint32_t height = 0;
  std::int32_t position = first_child;
  for (Waiting& child : std::span(waiting_).subspan(children.waiting)) {
    height = std::max(height, child.height);
    if (child.node.child_count > 0) child.node.first_child -= position;
    placed_.push_back(child.node);
    ++position;
  }
  waiting_.resize(children.waiting + 1);
  waiting_.back() = {{.kind = kind,
                      .child_count = count,
                      .first_child = count > 0 ? first_child : 0,
                      .begin = range.begin - unit_offset_,
                      .end = range.end - unit_offset_},
                     height + 1};
  return last();
}

void NodeBuilder::discard_since(Mark mark) {
  waiting_.resize(mark.waiting);
  placed_.resize(mark.placed);
}

std::shared_ptr<Unit> NodeBuilder::finish() {
  placed_.front() = last();
  auto unit = std::make_shared<Unit>();
  unit->nodes = placed_;  // A copy has no spare capacity.
  for (const Node& node : unit->nodes) {
    const std::uint64_t form = std::uint64_t{node.child_count} << 32 | std::uint64_t{node.flags} << 16 |
                               std::uint64_t{node.variant} << 8 | static_cast<std::uint64_t>(node.kind);
    unit->hash = mix_hash(mix_hash(mix_hash(unit->hash, form), node.name.id()), payload_of(node));
  }
  return unit;
}

}  // namespace tensorls::grammar
