#pragma once

#include <string>

#include "analysis/entries/fact_collector.h"

namespace tensorls {

// One run with its own memory and facts. It starts from the state in which `base` ended, and leaves that
// as it was, so several entries can try different things from one state.
class Entry {
 public:
  // `module` is the file whose code is called.
  Entry(Session& session, const Module& module, const Body& top_level, const std::string& watched_path,
        Detail detail, std::uint64_t step_limit);
  Entry(const Entry& base, std::uint64_t step_limit);

  // Runs something at the file's top level. Gives Absent if it certainly raises or runs out of steps.
  Value perform(FunctionRef<Value()> action);
  void run_top_level();
  EntryFacts finish() { return collector.finish(run); }

  Arena arena;
  FactCollector collector;
  Run run;

 private:
  const Module& module_;
  const Body& top_level_;
  std::uint64_t depth_ = 0;
};

}  // namespace tensorls
