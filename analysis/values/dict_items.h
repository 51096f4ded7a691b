#pragma once

#include <vector>

#include "analysis/values/world.h"

// The content of a dict is a Tuple of key, value, key, value, in order of insertion. A value that is a Choice
// with an Absent alternative belongs to a key that may be missing. The key Absent, at most once, stands for
// any number of keys that are not known, and its value for theirs.
namespace tensorls {

struct DictEntry {
  Value key;
  Value value;
};

std::vector<DictEntry> dict_entries(const Value& items);
Value dict_items(World& world, const std::vector<DictEntry>& entries);
Value unknown_dict_items(World& world, const Value& value);

// Absent when the key is certainly missing; a Choice with Absent when it may be.
Value dict_find(World& world, const Value& items, const Value& key);
// The items after a store; an Absent value deletes. A key that is not known may be any of the others.
Value dict_store(World& world, const Value& items, const Value& key, const Value& value);

inline bool may_be_absent(const Value& value) {
  if (!value.is(Kind::Choice)) return !value.present();
  return may_be_absent(value.choice->when_true) || may_be_absent(value.choice->when_false);
}
Value presence(World& world, const Value& value);                        // A bool: whether it is not Absent.
Value if_present(World& world, const Value& value);                      // Without its Absent alternatives.
Value or_else(World& world, const Value& value, const Value& fallback);  // With them replaced.

}  // namespace tensorls
