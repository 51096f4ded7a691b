#pragma once

#include <vector>

#include "analysis/interpreter/run.h"

// Paths: how they fork, end and merge. No fork outlives the construct that made it.
namespace tensorls {

Snapshot take_snapshot(Run& run);
void restore(Run& run, const Snapshot& snapshot);  // Also revives the path.
void release(Run& run, const Snapshot& snapshot);
// Merges a saved path, whose result was `saved`, into the current one, and releases it.
Value merge_path(Run& run, const Snapshot& snapshot, const Value& saved, const Value& current);

// Ends the current path.
void leave(Run& run, Exit::Type type, const Value& value = {});
// Merges into the current path this frame's exits of one type, among those from `base` on.
Value take_exits(Run& run, std::size_t base, Exit::Type type, Value current = {});
void drop_exit(Run& run, std::size_t index);
void drop_exits(Run& run, std::size_t base);  // All from `base` on.

// Runs `cleanup` once on the merge of the current path and of all exits from `base` on, as `finally` needs,
// and then lets each go on its way.
void intercept_exits(Run& run, std::size_t base, FunctionRef<void()> cleanup);

// The two halves of that, for when the cleanup is the rest of a generator.
struct SuspendedExits {
  std::vector<Exit> exits;
  Value which;  // An index of `exits`, or -1 for the path that had not ended.
};
SuspendedExits suspend_exits(Run& run, std::size_t base, bool raises_too);
void resume_exits(Run& run, const SuspendedExits& suspended);

}  // namespace tensorls
