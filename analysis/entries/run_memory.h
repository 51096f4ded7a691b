#pragma once

#include <memory>
#include <unordered_map>

#include "analysis/entries/entry.h"
#include "analysis/entries/shown_sites.h"
#include "analysis/interpreter/reading.h"

namespace tensorls {

// What one run, or one search among runs, has left.
struct Outcome {
  virtual ~Outcome() = default;

  std::uint64_t id = 0;
  std::shared_ptr<const Outcome> base;  // The run from whose final state it started.
  std::vector<const Body*> reads;
  std::uint64_t steps = 0;
  std::shared_ptr<const SharedFacts> facts;
};

// Remembers the runs for one file. A run is repeated only if a function that it called has changed.
class RunMemory {
 public:
  // Without `is_kept` nothing is remembered, for a file that is analysed once.
  RunMemory(Session& session, bool is_kept) : session_(session), is_kept_(is_kept) {}

  // `key` stands for all that the run depends on, other than its base and the bodies that it reads.
  template <typename T>
  std::shared_ptr<const T> recall(const std::shared_ptr<const Outcome>& base, std::uint64_t key,
                                  FunctionRef<std::shared_ptr<T>()> run,
                                  FunctionRef<bool(const T&)> still_holds) {
    return std::static_pointer_cast<const T>(recall_outcome(
        base, key, [&]() -> std::shared_ptr<Outcome> { return run(); },
        [&](const Outcome& known) { return still_holds(static_cast<const T&>(known)); }));
  }

  void begin_analysis(const BodySet& replaced);
  void forget_unused();  // By the analysis that has just been completed.
  bool is_kept() const { return is_kept_; }
  std::uint64_t steps_run() const { return steps_run_; }  // Since the analysis began.

 private:
  struct Remembered {
    std::shared_ptr<const Outcome> outcome;
    bool is_used = true;
  };

  std::shared_ptr<const Outcome> recall_outcome(const std::shared_ptr<const Outcome>& base, std::uint64_t key,
                                                FunctionRef<std::shared_ptr<Outcome>()> run,
                                                FunctionRef<bool(const Outcome&)> still_holds);
  bool may_reach(const Outcome& outcome, ByteRange inspected) const;

  Session& session_;
  bool is_kept_;
  std::unordered_map<std::uint64_t, Remembered> outcomes_;
  std::uint64_t last_id_ = 0;
  std::uint64_t steps_run_ = 0;
};

inline std::uint64_t key_of(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

// The file's top level, from whose final state every other run starts.
struct TopLevel : Outcome {
  std::unique_ptr<Entry> entry;
};

}  // namespace tensorls
