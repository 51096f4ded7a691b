#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/entries/version_map.h"

namespace tensorls {

// Compares what the top levels of two versions have made. Values are the same if no run could tell them
// apart, unless by reading a global or a function's body. Identities must be equal too, so what one version
// shares the other does.
class StateComparison {
 public:
  StateComparison(const World& before, const World& after, VersionMap& versions)
      : before_(before), after_(after), versions_(versions) {}

  bool same(const Value& before, const Value& after);
  bool same_contents(const Object* before, const Object* after);  // Even if they are one object.
  bool same_assumptions();
  // Of an object that was found to be the same. Otherwise null.
  const Object* object_after(const Object* before) const;
  void for_each_same(FunctionRef<void(const Object* before, const Object* after)> visit) const;

 private:
  // Two objects are taken to be the same until something in them, or in what they hold, differs.
  struct Pair {
    const Object* before = nullptr;
    const Object* after = nullptr;
    bool differs = false;
    std::vector<std::size_t> holders;
  };

  bool settle(FunctionRef<bool()> compare);
  void mark_different(std::size_t pair);
  bool objects(const Object* before, const Object* after);
  bool definitions(const Object& before, const Object& after);
  bool contents(const Object* before, const Object* after);
  bool values(const Value& before, const Value& after);
  bool payloads(const Value& before, const Value& after);
  bool all(Values before, Values after);
  bool choices(const Choice* before, const Choice* after);
  bool predicates(const Predicate* before, const Predicate* after);
  bool places(Place before, const Place& after) { return versions_.move(before) && before == after; }

  const World& before_;
  const World& after_;
  VersionMap& versions_;
  std::vector<Pair> pairs_;
  std::unordered_map<const Object*, std::size_t> pair_of_;
  std::size_t current_ = 0;  // The pair whose contents are being compared.
};

}  // namespace tensorls
