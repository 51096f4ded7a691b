#pragma once

#include <cstdint>
#include <unordered_set>

#include "analysis/modules/module.h"

namespace tensorls {

enum class Lookup : std::uint8_t {
  Global,     // What the module binds, or takes with a star import.
  Exported,   // Likewise, if `from module import *` gives it.
  Unpatched,  // A Global, whatever the catalog says of it.
  Submodule,
};

struct GlobalRead {
  const Module* module;
  Name name;
  Lookup lookup;

  friend bool operator==(const GlobalRead&, const GlobalRead&) = default;
  struct Hash {
    std::size_t operator()(const GlobalRead& read) const {
      return std::hash<const Module*>()(read.module) + read.name.id();
    }
  };
};

// All that a run has read of the project, and of the state that its file's top level left.
struct Reads {
  std::unordered_set<const Body*> bodies;
  std::unordered_set<GlobalRead, GlobalRead::Hash> globals;
  std::unordered_set<const Object*> overlaid;  // Objects of imports that were seen as some run changed them.
  bool is_unbounded = false;                   // It searched whole files.
};

}  // namespace tensorls
