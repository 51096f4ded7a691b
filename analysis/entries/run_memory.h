#pragma once

#include <memory>
#include <unordered_map>

#include "analysis/entries/entry.h"
#include "analysis/entries/shown_sites.h"
#include "analysis/interpreter/reading.h"

namespace tensorls {

class Succession;

// What one run, or one search among runs, has left.
struct Outcome {
  virtual ~Outcome() = default;

  // Lets go of the run's final state, and moves what else a subclass holds. False if that has changed.
  virtual bool carry_over(Succession& /*succession*/) { return false; }
  bool has_read_any(const BodySet& bodies) const;

  std::uint64_t id = 0;  // Higher than that of its base.
  std::uint64_t key = 0;
  std::shared_ptr<const Outcome> base;  // The run from whose final state it started.
  Reads reads;
  std::uint64_t steps = 0;
  std::shared_ptr<SharedFacts> facts;
  bool is_carried = false;  // From an earlier top level, so no run can start from it.
};

// The file's top level, from whose final state every other run starts.
struct TopLevel : Outcome {
  std::unique_ptr<Entry> entry;
};

// Remembers the runs for one file. A run is repeated only if something that it read has changed.
class RunMemory {
 public:
  // Thrown when a run must start from one that was carried over. The next recall of that one repeats it.
  struct BaseNeeded {};

  // Without `is_kept` nothing is remembered, for a file that is analysed once.
  RunMemory(Session& session, bool is_kept) : session_(session), is_kept_(is_kept) {}

  // `key` stands for all that the run depends on, other than its base and what it reads.
  template <typename T>
  std::shared_ptr<const T> recall(const std::shared_ptr<const Outcome>& base, std::uint64_t key,
                                  FunctionRef<std::shared_ptr<T>()> run,
                                  FunctionRef<bool(const T&)> still_holds) {
    return std::static_pointer_cast<const T>(recall_outcome(
        base, key, [&]() -> std::shared_ptr<Outcome> { return run(); },
        [&](const Outcome& known) { return still_holds(static_cast<const T&>(known)); }));
  }
  // Of an object or a definition. It lasts for as long as they stay the same.
  std::uint64_t key_of(const void* address) const;
  bool holds(const Outcome& outcome) const;

  void begin_analysis(const BodySet& replaced);
  // Takes the runs of an earlier top level that would go the same way from this one.
  void take_over(RunMemory& earlier, const TopLevel& before, const std::shared_ptr<const TopLevel>& after);
  void forget_unused();  // By the analysis that has just been completed.
  bool is_kept() const { return is_kept_; }
  std::uint64_t steps_run() const { return steps_run_; }  // Since the analysis began.

 private:
  struct Remembered {
    std::shared_ptr<Outcome> outcome;
    bool is_used = true;
    bool is_needed_as_base = false;
  };

  std::shared_ptr<const Outcome> recall_outcome(const std::shared_ptr<const Outcome>& base, std::uint64_t key,
                                                FunctionRef<std::shared_ptr<Outcome>()> run,
                                                FunctionRef<bool(const Outcome&)> still_holds);
  void require_state(const Outcome* base);
  bool may_reach(const Outcome& outcome, ByteRange inspected) const;

  Session& session_;
  bool is_kept_;
  std::unordered_map<std::uint64_t, Remembered> outcomes_;
  std::unordered_map<const void*, std::uint64_t> inherited_keys_;
  Reads reads_;                   // Of the run in progress. Heaps that outlive it still point here.
  std::uint64_t generation_ = 0;  // Counts the top levels before this one.
  std::uint64_t last_id_ = 0;
  std::uint64_t steps_run_ = 0;
};

}  // namespace tensorls
