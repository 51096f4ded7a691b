#pragma once

#include <map>
#include <unordered_map>

#include "analysis/interpreter/reading.h"
#include "analysis/modules/top_level_match.h"

namespace tensorls {

// Finds the code that one session has read in the versions that a later one reads.
class VersionMap {
 public:
  VersionMap(const Session& before, const Session& after) : before_(before), after_(after) {}

  const Module* module_after(const Module* before) const;
  // False if its top-level statement or its function's body has changed.
  bool move(Place& place);
  // Likewise. Of a top level, every statement must be the same.
  bool add_body_after(const Body* before, BodySet& after);

 private:
  struct Moved {
    const Body* body = nullptr;            // Null if it has changed.
    const TopLevelMatch* match = nullptr;  // Null if the top level is the very same.
  };

  bool is_own(const Body& body) const;
  const Moved& moved(const Body& body);
  Moved moved_import(const Body& body);
  Moved moved_between(const Body& body, const SyntaxTree& from, const SyntaxTree& to, const Edition* edition);

  const Session& before_;
  const Session& after_;
  std::unordered_map<const Body*, Moved> moved_;
  std::map<std::pair<const SyntaxTree*, const SyntaxTree*>, TopLevelMatch> matches_;
};

}  // namespace tensorls
