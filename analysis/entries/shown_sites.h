#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/entries/fact_collector.h"

namespace tensorls {

// In the order in which they are believed.
enum class Witness : std::uint8_t {
  Caller,    // The file's top level, or a script that imports it.
  Invented,  // A call on made-up inputs.
  Open,      // A call on unknown inputs.
};

// An entry point's facts, arranged so that a report need only look at the bodies that it is asked about.
class SharedFacts {
 public:
  struct Part {
    const Body* body;
    std::vector<const SiteFacts*> sites;
  };

  // `note` goes under the hovers that these facts supply. Of an open call, `called` is the body that it began
  // with: a constant shape in there holds for every caller.
  SharedFacts(EntryFacts entry_facts, Witness witness, std::string note = "", const Body* called = nullptr);
  SharedFacts(const SharedFacts&) = delete;
  SharedFacts& operator=(const SharedFacts&) = delete;

  // False as soon as `move` is, which leaves the facts of no more use.
  bool move_places(FunctionRef<bool(Place&)> move);

  EntryFacts facts;
  Witness witness;
  std::string note;
  const Body* called;
  std::vector<Part> parts;
};

struct ShownSite {
  const SiteFacts* site = nullptr;
  const SharedFacts* from = nullptr;

  // Whether no invented call would change what is shown.
  bool is_final() const;
};
using SitesByRange = std::map<ByteRange, ShownSite>;

// Chooses what each place of one body shows: the first entry point that knew something wins.
class ShownSites {
 public:
  void add(const SharedFacts& from, const SharedFacts::Part& part) { parts_.emplace_back(&from, &part); }

  const SitesByRange& before_open_calls(const Session& session);
  SitesByRange from_all(const Session& session, FunctionRef<bool(const SiteFacts&)> is_wanted) const;
  // Those of known rank at a name, which owe nothing to invention.
  std::span<const TensorSummary> certain_tensors(const Session& session, ByteRange name);

 private:
  std::vector<std::pair<const SharedFacts*, const SharedFacts::Part*>> parts_;
  SitesByRange before_open_calls_;
  std::size_t merged_parts_ = 0;
  std::map<ByteRange, const SiteFacts*> certain_;
  std::size_t searched_parts_ = 0;
};

bool is_shaped(const TensorSummary& tensor);  // Every axis has a number or a name.

}  // namespace tensorls
