#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

// Sees each call of a function, class or instance on its thread, those within the catalog included.
class CallWatcher {
 public:
  virtual ~CallWatcher() = default;
  virtual Value around(Run& run, const Value& callee, const Arguments& arguments,
                       FunctionRef<Value()> proceed) = 0;
};

inline thread_local CallWatcher* call_watcher = nullptr;

}  // namespace tensorls
