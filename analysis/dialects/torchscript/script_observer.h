#pragma once

#include <string>

#include "analysis/modules/module.h"

namespace tensorls {

// What the compiler makes of one expression. Either text may be empty.
struct ScriptFact {
  Place place;
  std::string type;
  std::string member;  // What `value.field` resolves to, such as "the operator aten::add".
};

// An Observer that is also this is told the facts of the scripted code that it watches.
class ScriptObserver {
 public:
  virtual ~ScriptObserver() = default;
  virtual void scripted(ScriptFact fact) = 0;
};

}  // namespace tensorls
