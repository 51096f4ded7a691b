#include "analysis/entries/shown_sites.h"

#include <algorithm>

#include "analysis/interpreter/reading.h"
#include "analysis/queries/tensor_summary.h"

namespace tensorls {
namespace {

bool says_more(const SiteFacts& site, const SiteFacts& known) {
  if (!site.is_informative || known.is_informative) return false;
  return std::ranges::none_of(known.tensors, has_rank) || std::ranges::all_of(site.tensors, is_shaped);
}

bool holds_for_every_caller(const SiteFacts& site, const SharedFacts& from) {
  return site.is_constant_tensor && site.place.body == from.called;
}

ByteRange range_of(const Session& session, const SiteFacts& site) {
  const Place place = current_place(session, site.place);
  return place.body->range(*place.node);
}

void offer(SitesByRange& shown, const Session& session, const SiteFacts& site, const SharedFacts& from) {
  const auto [known, is_new] = shown.try_emplace(range_of(session, site));
  if (is_new || says_more(site, *known->second.site)) known->second = {&site, &from};
}

}  // namespace

bool is_shaped(const TensorSummary& tensor) {
  return tensor.shape && std::ranges::none_of(*tensor.shape, [](const AxisSize& size) {
           return std::holds_alternative<std::monostate>(size) || size == AxisSize("...");
         });
}

SharedFacts::SharedFacts(EntryFacts entry_facts, Witness witness, std::string note, const Body* called)
    : facts(std::move(entry_facts)), witness(witness), note(std::move(note)), called(called) {
  facts.sites.shrink_to_fit();
  std::unordered_map<const Body*, std::size_t> index_of;
  for (const SiteFacts& site : facts.sites) {
    const auto [index, is_new] = index_of.try_emplace(site.place.body, parts.size());
    if (is_new) parts.push_back({site.place.body});
    parts[index->second].sites.push_back(&site);
  }
}

bool SharedFacts::move_places(FunctionRef<bool(Place&)> move) {
  const auto move_site = [&](SiteFacts& site) {
    return move(site.place) && (!site.lost || move(site.lost->place));
  };
  const auto move_fault = [&](Fault& fault) {
    return move(fault.place) && std::ranges::all_of(fault.notes, move, &PlacedNote::place);
  };
  Place start = called != nullptr ? Place{called, &called->block()} : Place{};
  const bool is_moved = move(start) && std::ranges::all_of(facts.sites, move_site) &&
                        std::ranges::all_of(facts.faults, move_fault) &&
                        std::ranges::all_of(facts.entered, move) &&
                        std::ranges::all_of(facts.results, move, &std::pair<Place, std::string>::first) &&
                        std::ranges::all_of(facts.compiler_notes, move, &PlacedNote::place) &&
                        std::ranges::all_of(facts.script_facts, move, &ScriptFact::place);
  called = start.body;
  for (Part& part : parts) part.body = part.sites.front()->place.body;
  return is_moved;
}

bool ShownSite::is_final() const {
  return holds_for_every_caller(*site, *from) ||
         (from->witness == Witness::Caller && site->is_informative && site->expression.concerns_tensors);
}

const SitesByRange& ShownSites::before_open_calls(const Session& session) {
  for (; merged_parts_ < parts_.size(); ++merged_parts_) {
    const auto [from, part] = parts_[merged_parts_];
    if (from->witness == Witness::Open) continue;
    for (const SiteFacts* site : part->sites) offer(before_open_calls_, session, *site, *from);
  }
  return before_open_calls_;
}

SitesByRange ShownSites::from_all(const Session& session,
                                  FunctionRef<bool(const SiteFacts&)> is_wanted) const {
  SitesByRange shown;
  const auto take = [&](Witness witness, bool constants_only) {
    for (const auto& [from, part] : parts_) {
      if (from->witness != witness || (constants_only && part->body != from->called)) continue;
      for (const SiteFacts* site : part->sites) {
        if ((!constants_only || site->is_constant_tensor) && is_wanted(*site))
          offer(shown, session, *site, *from);
      }
    }
  };
  take(Witness::Caller, false);
  take(Witness::Open, true);
  take(Witness::Invented, false);
  take(Witness::Open, false);
  return shown;
}

std::span<const TensorSummary> ShownSites::certain_tensors(const Session& session, ByteRange name) {
  if (std::exchange(searched_parts_, parts_.size()) != parts_.size()) {
    certain_.clear();
    for (const Witness witness : {Witness::Caller, Witness::Open}) {
      for (const auto& [from, part] : parts_) {
        if (from->witness != witness) continue;
        for (const SiteFacts* site : part->sites) {
          if (site->is_informative && !site->tensors.empty())
            certain_.try_emplace(range_of(session, *site), site);
        }
      }
    }
  }
  const auto found = certain_.find(name);
  return found != certain_.end() ? found->second->tensors : std::span<const TensorSummary>();
}

}  // namespace tensorls
