#include "analysis/entries/report_builder.h"

#include <algorithm>
#include <tuple>

#include "analysis/entries/extra_notes.h"
#include "analysis/entries/quick_fixes.h"
#include "analysis/entries/stale_comments.h"
#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/reading.h"

namespace tensorls {
namespace {

// A compound statement is marked on its first line only.
ByteRange heading_of(const Place& place) {
  ByteRange range = place.body->range(*place.node);
  if (std::ranges::none_of(place.node->children(), [](const Node& child) {
        return child.is(NodeKind::Block) || child.is(NodeKind::BodyReference);
      }))
    return range;
  const SourceText& source = place.body->tree->source();
  range.end = std::min(range.end, source.line_range(source.position(range.begin, ColumnUnit::Utf8).line).end);
  return range;
}

auto order_of(const Diagnostic& diagnostic) {
  return std::tie(diagnostic.location.file->path(), diagnostic.location.range, diagnostic.rule->code);
}

auto within(const SitesByRange& sites, ByteRange range) {
  return std::ranges::subrange(sites.lower_bound({range.begin, 0}), sites.lower_bound({range.end, 0}));
}

}  // namespace

ReportBuilder::ReportBuilder(const Session& session, std::shared_ptr<const SyntaxTree> file,
                             std::shared_ptr<const void> owner)
    : session_(session), file_(std::move(file)), owner_(std::move(owner)) {}

void ReportBuilder::add(std::shared_ptr<const SharedFacts> facts) {
  for (const SharedFacts::Part& part : facts->parts) sites_of(*part.body).add(*facts, part);
  const auto witness_of = [](const auto& each) { return each->witness; };
  const auto position = std::ranges::upper_bound(entries_, facts->witness, {}, witness_of);
  entries_.insert(position, std::move(facts));
}

bool ReportBuilder::has_fact(const Body& body, ByteRange range) {
  return !within(sites_of(body).before_open_calls(session_), range).empty();
}

bool ReportBuilder::has_ranked_tensors(const FunctionInfo& function) {
  const FunctionInfo current = current_function(session_, function);
  const ByteRange range = current.place.body->range(*current.place.node);
  bool has_any = false;
  for (const auto& [at, shown] : within(sites_of(body_of(current)).before_open_calls(session_), range)) {
    if (shown.site->tensors.empty()) continue;
    if (!shown.site->is_informative) return false;
    has_any = true;
  }
  return has_any;
}

Location ReportBuilder::location_of(const Place& place) const {
  const Place current = current_place(session_, place);
  const SyntaxTree* tree = current.body->tree;
  const bool is_own = tree->path() == file_->path();
  return {is_own ? file_ : std::shared_ptr<const SyntaxTree>(owner_, tree), heading_of(current)};
}

void ReportBuilder::add_fault(FileReport& report, Fault fault) const {
  fault.place = current_place(session_, fault.place);
  Diagnostic diagnostic{fault.rule, fault.rule->severity, location_of(fault.place), fault.message};
  // One fault a place is enough, but each context's revealed type is wanted.
  const bool is_repeated = std::ranges::any_of(report.diagnostics, [&](const Diagnostic& other) {
    return order_of(other) == order_of(diagnostic) &&
           (fault.rule->severity <= Severity::Warning || other.message == fault.message);
  });
  if (is_repeated) return;
  diagnostic.fixes = quick_fixes(fault);
  for (const PlacedNote& note : fault.notes)
    diagnostic.related.push_back({location_of(note.place), note.message});
  report.diagnostics.push_back(std::move(diagnostic));
}

FileReport ReportBuilder::report_of_faults() {
  FileReport report{.file = file_, .internal_errors = internal_errors_, .steps = steps_};
  for (const SyntaxError& error : file_->errors()) {
    const Rule* rule = find_rule(error.exceeds_limit ? "limit-exceeded" : "syntax-error");
    report.diagnostics.push_back({rule, rule->severity, {file_, error.range}, error.message});
  }
  for (const auto& entry : entries_) {
    for (const Fault& fault : entry->facts.faults) add_fault(report, fault);
  }
  const auto tensors_at = [&](const Body& body, ByteRange name) {
    return sites_of(body).certain_tensors(session_, name);
  };
  std::ranges::move(stale_shape_comments(file_, tensors_at), std::back_inserter(report.diagnostics));
  std::ranges::stable_sort(report.diagnostics, {}, order_of);
  return report;
}

ExpressionFact ReportBuilder::expression_of(ByteRange range, const ShownSite& shown) const {
  ExpressionFact expression = shown.site->expression;
  expression.range = range;
  if (std::optional<LostKnowledge> lost = shown.site->lost) {
    lost->place = current_place(session_, lost->place);
    expression.notes.push_back(explain(*lost));
  }
  if (!shown.from->note.empty() && expression.concerns_tensors) expression.notes.push_back(shown.from->note);
  return expression;
}

FileReport ReportBuilder::early_report(const std::vector<std::size_t>& bodies) {
  FileReport report = report_of_faults();

  ExtraNotes notes;
  for (const auto& entry : entries_) notes.add(session_, entry->facts);
  // A larger expression would answer for its parts, which may not be final.
  const auto is_name = [](const SiteFacts& site) { return site.place.node->is(NodeKind::Identifier); };
  for (const std::size_t index : bodies) {
    for (const auto& [range, shown] : sites_of(file_->body(index)).from_all(session_, is_name)) {
      // An invented call may tell more of what a function returns.
      if (shown.is_final() && !notes.has_result(range))
        notes.apply_to(report.expressions.emplace_back(expression_of(range, shown)));
    }
  }
  std::ranges::sort(report.expressions, {}, &ExpressionFact::range);
  return report;
}

FileReport ReportBuilder::complete_report(Detail detail) {
  FileReport report = report_of_faults();
  std::vector<std::tuple<std::string_view, ByteRange, ShownSite>> all;
  for (const auto& [body, sites] : sites_) {
    for (const auto& [range, shown] : sites.from_all(session_, [](const SiteFacts&) { return true; }))
      all.emplace_back(body.first, range, shown);
  }
  std::ranges::sort(all, {}, [](const auto& each) { return std::get<1>(each); });
  if (detail == Detail::Trace)
    std::ranges::stable_sort(all, {}, [](const auto& each) { return std::get<0>(each); });
  ExtraNotes notes;
  if (detail == Detail::Expressions) {
    for (const auto& entry : entries_) notes.add(session_, entry->facts);
    report.expressions.reserve(all.size());
  }
  for (const auto& [path, range, shown] : all) {
    const SiteFacts& site = *shown.site;
    if (!site.tensors.empty()) {
      ++report.tensor_count;
      report.shaped_tensor_count += std::ranges::all_of(site.tensors, is_shaped) ? 1 : 0;
      if (detail != Detail::Diagnostics)
        report.bindings.push_back({location_of(site.place), site.place.node->name.str(), site.tensors});
    }
    if (detail == Detail::Expressions)
      notes.apply_to(report.expressions.emplace_back(expression_of(range, shown)));
  }
  notes.add_scripted_places(report.expressions);
  return report;
}

}  // namespace tensorls
