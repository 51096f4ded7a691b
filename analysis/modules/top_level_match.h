#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "grammar/syntax_tree.h"

namespace tensorls {

// Pairs the top-level statements of two versions of a file that read the same, apart from their function
// bodies, and come in the same order.
class TopLevelMatch {
 public:
  TopLevelMatch(const SyntaxTree& before, const SyntaxTree& after);

  // Each gives nothing for what lies in a statement without a partner.
  const Node* node_after(const Node* before) const;
  std::optional<std::size_t> body_after(std::size_t before) const;
  bool is_whole() const { return is_whole_; }

 private:
  void pair(const Node& before, const Node& after);

  const std::vector<Node>& nodes_before_;
  std::vector<const Node*> nodes_after_;
  std::unordered_map<std::size_t, std::size_t> bodies_after_{{0, 0}};
  bool is_whole_ = false;
};

}  // namespace tensorls
