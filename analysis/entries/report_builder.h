#pragma once

#include <map>
#include <memory>
#include <string>

#include "analysis/entries/shown_sites.h"

namespace tensorls {

// Gathers what a file's entry points found.
class ReportBuilder {
 public:
  // `owner` keeps alive every other tree that a place may lie in.
  ReportBuilder(const Session& session, std::shared_ptr<const SyntaxTree> file,
                std::shared_ptr<const void> owner);

  void add(std::shared_ptr<const SharedFacts> facts);
  void add_internal_error(std::string error) { internal_errors_.push_back(std::move(error)); }
  std::size_t internal_error_count() const { return internal_errors_.size(); }
  void add_steps(std::uint64_t steps) { steps_ += steps; }

  // What callers and invented calls have shown so far, of the newest version of the file.
  bool has_fact(const Body& body, ByteRange range);
  bool has_ranked_tensors(const FunctionInfo& function);  // It binds some, all of known rank.

  // The diagnostics, and what is final of the names in the given bodies.
  FileReport early_report(const std::vector<std::size_t>& bodies);
  FileReport complete_report(Detail detail);

 private:
  using BodyKey = std::pair<std::string_view, std::size_t>;

  ShownSites& sites_of(const Body& body) { return sites_[{body.tree->path(), body.index}]; }
  Location location_of(const Place& place) const;
  FileReport report_of_faults();
  void add_fault(FileReport& report, Fault fault) const;
  ExpressionFact expression_of(ByteRange range, const ShownSite& shown) const;

  const Session& session_;
  std::shared_ptr<const SyntaxTree> file_;
  std::shared_ptr<const void> owner_;
  std::vector<std::shared_ptr<const SharedFacts>> entries_;
  std::map<BodyKey, ShownSites> sites_;
  std::vector<std::string> internal_errors_;
  std::uint64_t steps_ = 0;
};

}  // namespace tensorls
