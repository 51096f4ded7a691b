#include "analysis/entries/version_map.h"

#include "analysis/modules/code_hash.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {
namespace {

bool is_current_in(const Edition* edition, const Body& body) {
  return edition != nullptr && body.index < edition->newest()->body_count() &&
         &edition->body(body.index) == &body;
}

}  // namespace

const Module* VersionMap::module_after(const Module* before) const {
  if (before == before_.reading->own_module) return after_.reading->own_module;
  return before != nullptr && before->is_editable ? after_.loader.counterpart_of(*before) : before;
}

bool VersionMap::is_own(const Body& body) const { return is_current_in(before_.reading->own.get(), body); }

VersionMap::Moved VersionMap::moved_between(const Body& body, const SyntaxTree& from, const SyntaxTree& to,
                                            const Edition* edition) {
  const TopLevelMatch* match =
      &from == &to ? nullptr : &matches_.try_emplace({&from, &to}, from, to).first->second;
  const std::optional<std::size_t> index = match != nullptr ? match->body_after(body.index) : body.index;
  if (!index) return {};
  const Body& now = edition != nullptr ? edition->body(*index) : to.body(*index);
  return body.index == 0 || read_the_same(body, now) ? Moved{&now, match} : Moved{};
}

VersionMap::Moved VersionMap::moved_import(const Body& body) {
  const Module* module = before_.loader.editable_module_of(*body.tree);
  if (module == nullptr)
    return body.tree->path() == before_.reading->own_module->path ? Moved{} : Moved{&body};
  const Module* counterpart = after_.loader.counterpart_of(*module);
  return moved_between(body, before_.loader.tree(*module), after_.loader.tree(*counterpart),
                       after_.reading->imported->find(module->path));
}

const VersionMap::Moved& VersionMap::moved(const Body& body) {
  const auto [known, is_new] = moved_.try_emplace(&body);
  if (!is_new) return known->second;
  const Edition& own = *after_.reading->own;
  return known->second =
             is_own(body) ? moved_between(body, *before_.reading->own->body(0).tree, *own.body(0).tree, &own)
                          : moved_import(body);
}

bool VersionMap::move(Place& place) {
  if (!place) return true;
  const auto [body, match] = moved(*place.body);
  if (body == nullptr || body == place.body) return body != nullptr;
  const Node* node =
      place.body->index == 0 && match != nullptr ? match->node_after(place.node) : same_node_in(*body, place);
  place = {body, node};
  return node != nullptr;
}

bool VersionMap::add_body_after(const Body* before, BodySet& after) {
  const auto add = [&](const Moved& now) {
    after.insert(now.body);
    return now.body != nullptr && (before->index != 0 || now.match == nullptr || now.match->is_whole());
  };
  // The file as it is analysed and as it is imported may share a body.
  const bool is_both =
      is_own(*before) && is_current_in(before_.reading->imported->find(before->tree->path()), *before);
  return add(moved(*before)) && (!is_both || add(moved_import(*before)));
}

}  // namespace tensorls
