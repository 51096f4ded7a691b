#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "analysis/entries/fact_collector.h"

namespace tensorls {

// Gathers what a file's entry points found. At each place, the first entry that knew something wins.
class ReportBuilder {
 public:
  // `owner` keeps alive every other tree that a place may lie in.
  ReportBuilder(std::shared_ptr<const SyntaxTree> file, std::shared_ptr<const void> owner);

  // `note` goes under the hovers that these facts supply.
  void add(EntryFacts facts, const std::string& note = "");
  void add_from_caller(EntryFacts facts, const std::string& note);  // A script that imports the file.
  void add_invented(EntryFacts facts);
  // Of a range of the file: whether any place in it is shown; whether it binds tensors, all of known rank.
  bool has_fact(ByteRange range) const { return first_site_from(range.begin) != first_site_from(range.end); }
  bool has_ranked_tensors(ByteRange range) const;
  void add_internal_error(std::string error) { report_.internal_errors.push_back(std::move(error)); }
  void add_steps(std::uint64_t steps) { report_.steps += steps; }
  std::shared_ptr<const FileReport> finish(Detail detail);

 private:
  using Key = std::pair<std::string_view, ByteRange>;

  // From each time that a place was compiled.
  struct Scripted {
    std::set<std::string> types;
    std::set<std::string> members;
  };

  Location location_of(const Place& place) const;
  void add_fault(const Fault& fault);
  void add_script_notes();
  void add_sites(EntryFacts facts, const std::string& note);
  std::map<Key, SiteFacts>::const_iterator first_site_from(std::uint32_t offset) const;

  FileReport report_;
  std::shared_ptr<const void> owner_;
  std::map<Key, SiteFacts> sites_;
  std::map<Key, std::string> results_;
  std::map<Key, std::set<std::string>> compiler_notes_;  // From every entry.
  std::map<Key, Scripted> scripted_;
  std::map<Key, std::vector<TensorSummary>>
      certain_tensors_;  // Of known rank, and owing nothing to invention.
};

}  // namespace tensorls
