#pragma once

#include <memory>
#include <vector>

#include "grammar/recycled.h"
#include "grammar/syntax_tree.h"

namespace tensorls::grammar {

// Builds a unit from the leaves up. Finished nodes wait on a stack until their parent is closed, which lays
// them side by side. A returned Node is valid until the next call.
class NodeBuilder {
 public:
  struct Mark {
    std::size_t waiting = 0;
    std::size_t placed = 0;
  };

  explicit NodeBuilder(std::uint32_t unit_offset) : unit_offset_(unit_offset) { placed_.emplace_back(); }

  Mark mark() const { return {waiting_.size(), placed_.size()}; }
  std::size_t count_since(Mark mark) const { return waiting_.size() - mark.waiting; }
  std::uint32_t height_since(Mark mark) const;
  Node& last() { return waiting_.back().node; }

  void absent() { waiting_.emplace_back(); }
  Node& leaf(NodeKind kind, ByteRange range);
  Node& close(NodeKind kind, ByteRange range, Mark children);
  void discard_since(Mark mark);

  // The one node left is the unit's Block.
  std::shared_ptr<Unit> finish();

 private:
  struct Waiting {
    Node node;  // first_child is still an index.
    std::uint32_t height = 1;
  };

  std::uint32_t unit_offset_;
  Recycled<std::vector<Waiting>> waiting_;
  Recycled<std::vector<Node>> placed_;
};

inline std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29);
}

// The node's integer or real, as bits.
std::uint64_t payload_of(const Node& node);

}  // namespace tensorls::grammar
