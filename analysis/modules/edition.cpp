#include "analysis/modules/edition.h"

#include <algorithm>

#include "analysis/modules/code_hash.h"
#include "analysis/modules/module_index.h"
#include "analysis/modules/text_search.h"
#include "analysis/values/arena.h"

namespace tensorls {
namespace {

constexpr std::size_t kMaxVersionsKept = 8;

std::uint64_t fingerprint_top_level(const SyntaxTree& tree) {
  std::vector<ByteRange> bodies;
  for (std::size_t index = 1; index < tree.body_count(); ++index)
    bodies.push_back(extent_of(tree.body(index)));
  const ByteRange whole{0, static_cast<std::uint32_t>(tree.source().text().size())};
  return hash_code_around(mix(tree.body(0).unit->hash, tree.body_count()), tree, whole, bodies);
}

std::shared_ptr<const Body> body_in(const std::shared_ptr<const SyntaxTree>& tree, std::size_t index) {
  return {tree, &tree->body(index)};
}

// Whether a global's container is open depends on the text of every function.
bool changes_what_is_filled(const Body& before, const Body& after) {
  const auto mentions = [](const Body& body, Name name) {
    return has_word(body.tree->source().slice(extent_of(body)), name.text());
  };
  const auto differs = [&](const Node& target) {
    return target.is(NodeKind::Identifier) &&
           (mentions(before, target.name) || mentions(after, target.name)) &&
           functions_fill(*before.tree, target.name) != functions_fill(*after.tree, target.name);
  };
  return std::ranges::any_of(after.tree->body(0).unit->nodes, [&](const Node& node) {
    return (node.is(NodeKind::Assign) || node.is(NodeKind::AnnotatedAssign)) &&
           std::ranges::any_of(node.children(), differs);
  });
}

}  // namespace

const Node* same_node_in(const Body& body, const Place& place) {
  const std::vector<Node>& old = place.body->unit->nodes;
  const std::optional<std::size_t> index = index_in(old, place.node);
  return index && old.size() == body.unit->nodes.size() ? &body.unit->nodes[*index] : nullptr;
}

Edition::Edition(std::shared_ptr<const SyntaxTree> tree)
    : newest_(std::move(tree)), top_level_fingerprint_(fingerprint_top_level(*newest_)) {
  bodies_.reserve(newest_->body_count());
  for (std::size_t index = 0; index < newest_->body_count(); ++index)
    bodies_.push_back(body_in(newest_, index));
}

std::shared_ptr<const Edition> Edition::followed_by(std::shared_ptr<const SyntaxTree> tree) const {
  if (tree != newest_ && fingerprint_top_level(*tree) != top_level_fingerprint_) return nullptr;
  auto next = std::make_shared<Edition>(*this);
  next->newest_ = std::move(tree);
  for (std::size_t index = 1; index < bodies_.size(); ++index) {
    const Body& body = next->newest_->body(index);
    if (body.unit != newest_->body(index).unit && !read_the_same(body, *bodies_[index]))
      next->bodies_[index] = body_in(next->newest_, index);
  }
  next->release_rarest_version();
  return next;
}

void Edition::release_rarest_version() {
  std::vector<std::pair<const SyntaxTree*, std::size_t>> uses;
  for (const auto& body : bodies_) {
    if (body->tree == bodies_.front()->tree || body->tree == newest_.get()) continue;
    const auto known = std::ranges::find(uses, body->tree, [](const auto& use) { return use.first; });
    ++(known != uses.end() ? *known : uses.emplace_back(body->tree, 0)).second;
  }
  if (uses.size() <= kMaxVersionsKept) return;
  const SyntaxTree* rarest =
      std::ranges::min_element(uses, {}, [](const auto& use) { return use.second; })->first;
  for (std::size_t index = 1; index < bodies_.size(); ++index) {
    if (bodies_[index]->tree == rarest) bodies_[index] = body_in(newest_, index);
  }
}

Place Edition::current(const Place& place) const {
  if (place.body->tree == newest_.get() || place.body->index >= bodies_.size()) return place;
  const Body& body = newest_->body(place.body->index);
  const Node* node = same_node_in(body, place);
  return node != nullptr ? Place{&body, node} : place;
}

void Edition::add_replaced_bodies(const Edition* earlier, BodySet& replaced) const {
  for (std::size_t index = 1; index < bodies_.size(); ++index) {
    const Body& before = earlier != nullptr ? earlier->body(index) : body(0).tree->body(index);
    if (&before != bodies_[index].get()) replaced.insert(&before);
  }
}

const Edition* Editions::find(std::string_view path) const {
  const auto found = by_path.find(path);
  return found != by_path.end() ? found->second.get() : nullptr;
}

std::shared_ptr<const Editions> ImportedEditions::now() const {
  const std::scoped_lock lock(mutex_);
  return editions_;
}

const Body& ImportedEditions::read_for_import(const SyntaxTree& parsed, std::size_t index) {
  const std::scoped_lock lock(mutex_);
  const Edition* edition = editions_->find(parsed.path());
  const Body& body = edition != nullptr ? edition->body(index) : parsed.body(index);
  read_by_imports_.insert(&body);
  return body;
}

bool ImportedEditions::take_edit(const SyntaxTree& parsed, std::shared_ptr<const SyntaxTree> edited) {
  const std::scoped_lock lock(mutex_);
  const Edition* known = editions_->find(parsed.path());
  // The module owns the tree that was parsed.
  const Edition before = known != nullptr ? *known : Edition({std::shared_ptr<void>(), &parsed});
  std::shared_ptr<const Edition> after = before.followed_by(std::move(edited));
  if (!after) return false;
  for (std::size_t index = 1; index < parsed.body_count(); ++index) {
    if (&before.body(index) == &after->body(index)) continue;
    if (read_by_imports_.contains(&before.body(index)) ||
        changes_what_is_filled(before.newest()->body(index), after->newest()->body(index)))
      return false;
  }
  auto editions = std::make_shared<Editions>(*editions_);
  editions->by_path[parsed.path()] = std::move(after);
  editions_ = std::move(editions);
  return true;
}

}  // namespace tensorls
