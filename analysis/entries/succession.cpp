#include "analysis/entries/succession.h"

#include <algorithm>

#include "analysis/interpreter/imports.h"

namespace tensorls {
namespace {

const Module* own_module(const Entry& top_level) { return top_level.run.session.reading->own_module; }

// The objects of imports that the top level has written to.
std::vector<const Object*> changed_imports(const Entry& top_level) {
  std::vector<const Object*> objects = top_level.run.world.heap.overlaid_objects();
  std::erase(objects, own_module(top_level)->object);
  std::ranges::sort(objects, {}, &Object::identity);
  return objects;
}

Value value_of(const Entry& top_level, const GlobalRead& read) {
  return read.module->is_main ? top_level.run.world.heap.get(read.module->object, read.name)
                              : imported_global(top_level.run.session, *read.module, read.name, read.lookup);
}

}  // namespace

Succession::Succession(const Entry& before, const Entry& after)
    : before_(before),
      after_(after),
      versions_(before.run.session, after.run.session),
      state_(before.run.world, after.run.world, versions_) {
  keeps_state_ = before.run.muted == after.run.muted && state_.same_assumptions() &&
                 is_same({own_module(before), "*"_name}) && compare_overlays();
  if (keeps_state_) compare_definitions();
}

bool Succession::compare_overlays() {
  // Nothing records that a run saw an object unchanged, and lookups in classes are cached across runs.
  return std::ranges::equal(
      changed_imports(before_), changed_imports(after_), [&](const Object* before, const Object* after) {
        const bool is_same = state_.same_contents(before, after);
        overlaid_[before] = {after, is_same};
        return before->identity == after->identity && (is_same || before->layout != Layout::Class);
      });
}

// What invented and open calls begin with, or are given.
void Succession::compare_definitions() {
  std::unordered_map<std::uint32_t, const Object*> by_identity;
  for (const Object* definition : after_.collector.definitions())
    by_identity[definition->identity] = definition;
  for (const Object* definition : before_.collector.definitions()) {
    if (const auto found = by_identity.find(definition->identity); found != by_identity.end())
      state_.same(Value::of(definition), Value::of(found->second));
  }
  for (const Slot& global : before_.run.world.heap.slots(own_module(before_)->object)) {
    if (has_layout(global.value, Layout::Class)) is_same({own_module(before_), global.name});
  }
}

bool Succession::is_same(const GlobalRead& read) {
  const auto [known, is_new] = globals_.try_emplace(read);
  if (is_new) {
    const Module* module = versions_.module_after(read.module);
    if (state_.same(value_of(before_, read), value_of(after_, {module, read.name, read.lookup})))
      known->second = module;
  }
  return known->second != nullptr;
}

bool Succession::move(Reads& reads) {
  if (reads.is_unbounded) return false;
  Reads moved;
  for (const Object* object : reads.overlaid) {
    const auto found = overlaid_.find(object);
    if (found == overlaid_.end()) continue;
    if (!found->second.is_same) return false;
    moved.overlaid.insert(found->second.after);
  }
  for (const Body* body : reads.bodies) {
    if (!versions_.add_body_after(body, moved.bodies)) return false;
  }
  for (const GlobalRead& read : reads.globals) {
    if (!is_same(read)) return false;
    moved.globals.insert({globals_.at(read), read.name, read.lookup});
  }
  reads = std::move(moved);
  return true;
}

bool Succession::move_key(Place& definition) {
  const Node* before = definition.node;
  if (!move(definition)) return false;
  keys_[before] = definition.node;
  return true;
}

void Succession::for_each_moved(FunctionRef<void(const void*, const void*)> visit) const {
  state_.for_each_same(visit);
  for (const auto& [before, after] : keys_) visit(before, after);
}

}  // namespace tensorls
