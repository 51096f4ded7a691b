#include "analysis/entries/run_memory.h"

#include <algorithm>

namespace tensorls {
namespace {

bool has_read(const Outcome& outcome, const BodySet& bodies) {
  return std::ranges::any_of(outcome.reads, [&](const Body* body) { return bodies.contains(body); }) ||
         (outcome.base && has_read(*outcome.base, bodies));
}

// The body that holds the range or, since a function's header lies outside its body, the next.
std::size_t body_near(const SyntaxTree& file, ByteRange range) {
  std::size_t index = 1;
  while (index < file.body_count() && file.body(index).range(file.body(index).block()).end < range.end)
    ++index;
  return index;
}

}  // namespace

void RunMemory::begin_analysis(const BodySet& replaced) {
  steps_run_ = 0;
  if (!replaced.empty())
    std::erase_if(outcomes_, [&](const auto& each) { return has_read(*each.second.outcome, replaced); });
  for (auto& [key, remembered] : outcomes_) remembered.is_used = false;
}

void RunMemory::forget_unused() {
  std::erase_if(outcomes_, [](const auto& each) { return !each.second.is_used; });
}

bool RunMemory::may_reach(const Outcome& outcome, ByteRange inspected) const {
  const SyntaxTree& file = *session_.reading->own->newest();
  const std::size_t index = body_near(file, inspected);
  const bool is_at_top_level = index == file.body_count() || inspected.begin < file.body(index).offset;
  return (is_at_top_level && !outcome.base) || std::ranges::any_of(outcome.reads, [&](const Body* body) {
           return body->index == index && body->tree->path() == file.path();
         });
}

std::shared_ptr<const Outcome> RunMemory::recall_outcome(const std::shared_ptr<const Outcome>& base,
                                                         std::uint64_t key,
                                                         FunctionRef<std::shared_ptr<Outcome>()> run,
                                                         FunctionRef<bool(const Outcome&)> still_holds) {
  Reading& reading = *session_.reading;
  key = mix(key, base ? base->id : 0);
  if (const auto found = outcomes_.find(key);
      found != outcomes_.end() && still_holds(*found->second.outcome)) {
    found->second.is_used = true;
    if (reading.inspection != nullptr && may_reach(*found->second.outcome, reading.inspection->range))
      steps_run_ += run()->steps;
    return found->second.outcome;
  }
  BodySet reads;
  const Scoped recording(reading.bodies, is_kept_ ? &reads : nullptr);
  const std::shared_ptr<Outcome> outcome = run();
  outcome->id = ++last_id_;
  outcome->base = base;
  outcome->reads.assign(reads.begin(), reads.end());
  steps_run_ += outcome->steps;
  // An inspector may have disturbed the run.
  if (is_kept_ && reading.inspection == nullptr && !session_.cancel.stop_requested())
    outcomes_[key] = {outcome};
  return outcome;
}

}  // namespace tensorls
