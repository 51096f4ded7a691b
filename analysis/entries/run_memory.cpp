#include "analysis/entries/run_memory.h"

#include <algorithm>
#include <map>

#include "analysis/entries/succession.h"

namespace tensorls {
namespace {

// The body that holds the range or, since a function's header lies outside its body, the next.
std::size_t body_near(const SyntaxTree& file, ByteRange range) {
  std::size_t index = 1;
  while (index < file.body_count() && file.body(index).range(file.body(index).block()).end < range.end)
    ++index;
  return index;
}

}  // namespace

bool Outcome::has_read_any(const BodySet& bodies) const {
  return std::ranges::any_of(bodies, [&](const Body* body) { return reads.bodies.contains(body); }) ||
         (base && base->has_read_any(bodies));
}

std::uint64_t RunMemory::key_of(const void* address) const {
  const auto inherited = inherited_keys_.find(address);
  return inherited != inherited_keys_.end() ? inherited->second
                                            : mix(generation_, std::hash<const void*>()(address));
}

bool RunMemory::holds(const Outcome& outcome) const {
  const auto found = outcomes_.find(outcome.key);
  return found != outcomes_.end() && found->second.outcome.get() == &outcome;
}

void RunMemory::begin_analysis(const BodySet& replaced) {
  steps_run_ = 0;
  if (!replaced.empty())
    std::erase_if(outcomes_, [&](const auto& each) { return each.second.outcome->has_read_any(replaced); });
  for (auto& [key, remembered] : outcomes_) remembered.is_used = false;
}

void RunMemory::take_over(RunMemory& earlier, const TopLevel& before,
                          const std::shared_ptr<const TopLevel>& after) {
  Succession succession(*before.entry, *after->entry);
  generation_ = earlier.generation_ + 1;
  last_id_ = earlier.last_id_;
  std::erase_if(outcomes_, [&](const auto& each) { return each.first != after->key; });
  outcomes_.at(after->key).outcome->id = before.id;
  std::unordered_map<std::uint64_t, std::shared_ptr<const Outcome>> bases;
  if (succession.keeps_state()) bases[before.id] = after;

  std::map<std::uint64_t, std::shared_ptr<Outcome>> by_id;
  for (const auto& [key, remembered] : earlier.outcomes_) by_id[remembered.outcome->id] = remembered.outcome;
  by_id.erase(before.id);
  for (const auto& [id, outcome] : by_id) {
    if ((outcome->base && !bases.contains(outcome->base->id)) || !succession.move(outcome->reads) ||
        !outcome->carry_over(succession) ||
        (outcome->facts &&
         !outcome->facts->move_places([&](Place& place) { return succession.move(place); })))
      continue;
    if (outcome->base) outcome->base = bases.at(outcome->base->id);
    outcome->is_carried = true;
    bases[id] = outcome;
    outcomes_[outcome->key] = {.outcome = outcome, .is_used = false};
  }
  succession.for_each_moved(
      [&](const void* old, const void* now) { inherited_keys_[now] = earlier.key_of(old); });
}

void RunMemory::forget_unused() {
  std::erase_if(outcomes_, [](const auto& each) { return !each.second.is_used; });
}

bool RunMemory::may_reach(const Outcome& outcome, ByteRange inspected) const {
  const SyntaxTree& file = *session_.reading->own->newest();
  const std::size_t index = body_near(file, inspected);
  const bool is_at_top_level = index == file.body_count() || inspected.begin < file.body(index).offset;
  return (is_at_top_level && !outcome.base) ||
         std::ranges::any_of(outcome.reads.bodies, [&](const Body* body) {
           return body->index == index && body->tree->path() == file.path();
         });
}

std::shared_ptr<const Outcome> RunMemory::recall_outcome(const std::shared_ptr<const Outcome>& base,
                                                         std::uint64_t key,
                                                         FunctionRef<std::shared_ptr<Outcome>()> run,
                                                         FunctionRef<bool(const Outcome&)> still_holds) {
  const Inspection* inspection = session_.reading->inspection;
  key = mix(key, base ? base->id : 0);
  const auto found = outcomes_.find(key);
  const bool is_known = found != outcomes_.end() && still_holds(*found->second.outcome);
  const bool is_inspected =
      inspection != nullptr && (!is_known || may_reach(*found->second.outcome, inspection->range));
  if (is_known) found->second.is_used = true;
  if (is_known && !found->second.is_needed_as_base) {
    if (is_inspected) {
      require_state(base.get());
      steps_run_ += run()->steps;
    }
    return found->second.outcome;
  }
  require_state(base.get());
  reads_ = {};
  const Scoped recording(session_.reads, is_kept_ ? &reads_ : nullptr);
  const std::shared_ptr<Outcome> outcome = run();
  // One that is repeated for its state ends as before, so the runs that began there still hold.
  outcome->id = is_known ? found->second.outcome->id : ++last_id_;
  outcome->key = key;
  outcome->base = base;
  outcome->reads = std::exchange(reads_, {});
  steps_run_ += outcome->steps;
  // An inspector may have disturbed the run.
  if (is_kept_ && !is_inspected && !session_.cancel.stop_requested()) outcomes_[key] = {outcome};
  return outcome;
}

void RunMemory::require_state(const Outcome* base) {
  if (base == nullptr || !base->is_carried) return;
  for (; base != nullptr; base = base->base.get()) {
    if (base->is_carried && holds(*base)) outcomes_.at(base->key).is_needed_as_base = true;
  }
  throw BaseNeeded();
}

}  // namespace tensorls
