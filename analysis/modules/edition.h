#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "analysis/values/value.h"
#include "grammar/syntax_tree.h"

namespace tensorls {

using BodySet = std::unordered_set<const Body*>;

inline std::optional<std::size_t> index_in(const std::vector<Node>& nodes, const Node* node) {
  if (std::less()(node, nodes.data()) || std::less()(&nodes.back(), node)) return std::nullopt;
  return node - nodes.data();
}
// `body` is another version of the place's, with the same structure. Otherwise null.
const Node* same_node_in(const Body& body, const Place& place);

// A file through a series of edits that left its top level alone. Each body is taken from the oldest version
// in which it read as it does now, so a run that read the same Body objects need not be repeated.
class Edition {
 public:
  explicit Edition(std::shared_ptr<const SyntaxTree> tree);

  // Null if the top level differs. Ordinary comments, blank lines and positions make no difference.
  std::shared_ptr<const Edition> followed_by(std::shared_ptr<const SyntaxTree> tree) const;

  const std::shared_ptr<const SyntaxTree>& newest() const { return newest_; }
  const Body& body(std::size_t index) const { return *bodies_.at(index); }
  // The same node in the newest version.
  Place current(const Place& place) const;
  // Without `earlier`, the first version is meant.
  void add_replaced_bodies(const Edition* earlier, BodySet& replaced) const;

 private:
  void release_rarest_version();

  std::shared_ptr<const SyntaxTree> newest_;
  std::vector<std::shared_ptr<const Body>> bodies_;  // Each keeps its tree alive.
  std::uint64_t top_level_fingerprint_;
};

struct Editions {
  std::map<std::string, std::shared_ptr<const Edition>, std::less<>> by_path;

  const Edition* find(std::string_view path) const;
};

// The imported files of a project that were edited since they were parsed. Safe for several threads.
class ImportedEditions {
 public:
  std::shared_ptr<const Editions> now() const;
  // For a run whose values are frozen, and so outlive an edit.
  const Body& read_for_import(const SyntaxTree& parsed, std::size_t index);
  // False if a frozen value may be outdated.
  bool take_edit(const SyntaxTree& parsed, std::shared_ptr<const SyntaxTree> edited);

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const Editions> editions_ = std::make_shared<const Editions>();
  BodySet read_by_imports_;
};

}  // namespace tensorls
