#pragma once

#include <unordered_map>

#include "analysis/entries/entry.h"
#include "analysis/entries/state_comparison.h"

namespace tensorls {

// The step from one top level of a file to the next, after an edit to it or to a module that it imports.
// Tells what an earlier run has read that is still the same, and where that is now.
class Succession {
 public:
  Succession(const Entry& before, const Entry& after);

  // Whether the two agree in what every run that starts from them depends on.
  bool keeps_state() const { return keeps_state_; }
  // Each is false if something has changed. Its argument is then of no more use.
  bool move(Reads& reads);
  bool move(Place& place) { return versions_.move(place); }
  bool move_key(Place& definition);  // One whose node is part of some run's key.
  const Object* object_after(const Object* before) const { return state_.object_after(before); }
  // The objects and definitions that keys may be made of.
  void for_each_moved(FunctionRef<void(const void* before, const void* after)> visit) const;

 private:
  struct Overlaid {
    const Object* after;
    bool is_same;
  };

  bool compare_overlays();
  void compare_definitions();
  bool is_same(const GlobalRead& read);

  const Entry& before_;
  const Entry& after_;
  VersionMap versions_;
  StateComparison state_;
  std::unordered_map<const Object*, Overlaid> overlaid_;
  std::unordered_map<GlobalRead, const Module*, GlobalRead::Hash> globals_;  // Null for one that has changed.
  std::unordered_map<const Node*, const Node*> keys_;
  bool keeps_state_ = false;
};

}  // namespace tensorls
