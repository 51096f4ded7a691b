#pragma once

#include <utility>
#include <vector>

#include "analysis/entries/definitions.h"

namespace tensorls {

// The tests of a function's `if` statements that guard an assignment which no run has shown.
class UnreachedArms {
 public:
  UnreachedArms(const FunctionInfo& function, FunctionRef<bool(const Body&, ByteRange)> is_shown);

  bool test(Name variable) const;
  // The bool attributes that they read through the first parameter: `self.causal`, `self.config.causal`.
  std::vector<std::pair<const Object*, Name>> flags_of(const Heap& heap, const Value& self) const;
  // Stands for the attributes that flags_of() looks at. 0 if there are none.
  std::uint64_t flags_key() const;

 private:
  Name receiver_;
  std::vector<const Node*> reads_;  // Identifiers and attributes.
};

}  // namespace tensorls
