#include "analysis/entries/report_builder.h"

#include <algorithm>
#include <tuple>

#include "analysis/entries/quick_fixes.h"
#include "analysis/entries/stale_comments.h"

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

bool is_shaped(const TensorSummary& tensor) {
  return tensor.shape && std::ranges::none_of(*tensor.shape, [](const AxisSize& size) {
           return std::holds_alternative<std::monostate>(size) || size == AxisSize("...");
         });
}

std::pair<std::string_view, ByteRange> key_of(const Place& place) {
  return {place.body->tree->path(), place.body->range(*place.node)};
}

bool has_rank(const TensorSummary& tensor) {
  return tensor.shape && std::ranges::find(*tensor.shape, AxisSize("...")) == tensor.shape->end();
}

bool says_more(const SiteFacts& site, const SiteFacts& known) {
  if (!site.is_informative || known.is_informative) return false;
  return std::ranges::none_of(known.tensors, has_rank) || std::ranges::all_of(site.tensors, is_shaped);
}

auto order_of(const Diagnostic& diagnostic) {
  return std::tie(diagnostic.location.file->path(), diagnostic.location.range, diagnostic.rule->code);
}

// Empty if one of them is.
std::string either_of(const std::set<std::string>& texts) {
  if (texts.contains("")) return "";
  std::string either;
  for (const std::string& text : texts) either += (either.empty() ? "" : " or ") + text;
  return either;
}

}  // namespace

ReportBuilder::ReportBuilder(std::shared_ptr<const SyntaxTree> file, std::shared_ptr<const void> owner)
    : owner_(std::move(owner)) {
  report_.file = std::move(file);
  for (const SyntaxError& error : report_.file->errors()) {
    const Rule* rule = find_rule(error.exceeds_limit ? "limit-exceeded" : "syntax-error");
    report_.diagnostics.push_back({rule, rule->severity, {report_.file, error.range}, error.message});
  }
}

Location ReportBuilder::location_of(const Place& place) const {
  const SyntaxTree* tree = place.body->tree;
  const bool is_own = tree->path() == report_.file->path();
  return {is_own ? report_.file : std::shared_ptr<const SyntaxTree>(owner_, tree), heading_of(place)};
}

void ReportBuilder::add_fault(const Fault& fault) {
  Diagnostic diagnostic{fault.rule, fault.rule->severity, location_of(fault.place), fault.message};
  // One fault a place is enough, but each context's revealed type is wanted.
  const bool is_repeated = std::ranges::any_of(report_.diagnostics, [&](const Diagnostic& other) {
    return order_of(other) == order_of(diagnostic) &&
           (fault.rule->severity <= Severity::Warning || other.message == fault.message);
  });
  if (is_repeated) return;
  diagnostic.fixes = quick_fixes(fault);
  for (const PlacedNote& note : fault.notes)
    diagnostic.related.push_back({location_of(note.place), note.message});
  report_.diagnostics.push_back(std::move(diagnostic));
}

void ReportBuilder::add_from_caller(EntryFacts facts, const std::string& note) {
  // An axis that a caller leaves nameless gives way to an invented one that has a name.
  for (SiteFacts& site : facts.sites)
    site.is_informative = site.is_informative && std::ranges::all_of(site.tensors, is_shaped);
  add(std::move(facts), note);
}

void ReportBuilder::add(EntryFacts facts, const std::string& note) {
  for (const Fault& fault : facts.faults) add_fault(fault);
  for (const SiteFacts& site : facts.sites) {
    if (site.is_informative && !site.tensors.empty())
      certain_tensors_.try_emplace(key_of(site.place), site.tensors);
  }
  add_sites(std::move(facts), note);
}

void ReportBuilder::add_invented(EntryFacts facts) {
  // A default that was left alone is not all that a parameter can be.
  std::erase_if(facts.sites, [](const SiteFacts& site) {
    return site.tensors.empty() && !site.expression.concerns_tensors;
  });
  add_sites(std::move(facts), "Nothing calls this with known shapes, so its inputs were invented.");
}

std::map<ReportBuilder::Key, SiteFacts>::const_iterator ReportBuilder::first_site_from(
    std::uint32_t offset) const {
  return sites_.lower_bound({report_.file->path(), {offset, 0}});
}

bool ReportBuilder::has_ranked_tensors(ByteRange range) const {
  bool has_any = false;
  for (auto site = first_site_from(range.begin), end = first_site_from(range.end); site != end; ++site) {
    if (site->second.tensors.empty()) continue;
    if (!site->second.is_informative) return false;
    has_any = true;
  }
  return has_any;
}

void ReportBuilder::add_sites(EntryFacts facts, const std::string& note) {
  for (SiteFacts& site : facts.sites) {
    if (!note.empty() && site.expression.concerns_tensors) site.expression.notes.push_back(note);
    const auto [known, is_new] = sites_.try_emplace(key_of(site.place));
    if (is_new || says_more(site, known->second)) known->second = std::move(site);
  }
  for (PlacedNote& each : facts.compiler_notes)
    compiler_notes_[key_of(each.place)].insert(std::move(each.message));
  for (auto& [name, type] : facts.results) results_.try_emplace(key_of(name), std::move(type));
  for (ScriptFact& fact : facts.script_facts) {
    Scripted& known = scripted_[key_of(fact.place)];
    known.types.insert(std::move(fact.type));
    known.members.insert(std::move(fact.member));
  }
}

void ReportBuilder::add_script_notes() {
  for (const auto& [key, scripted] : scripted_) {
    const std::string type = either_of(scripted.types);
    const std::string member = either_of(scripted.members);
    if (type.empty() && member.empty()) continue;
    // The compiler also types code that no run reaches.
    const auto [site, is_new] = sites_.try_emplace(key);
    ExpressionFact& expression = site->second.expression;
    if (is_new) expression.type = type.empty() ? "Unknown" : type;
    if (!type.empty()) expression.notes.push_back("TorchScript type: " + type + ".");
    if (!member.empty()) expression.notes.push_back("In TorchScript this is " + member + ".");
    expression.concerns_tensors = true;
  }
}

std::shared_ptr<const FileReport> ReportBuilder::finish(Detail detail) {
  std::ranges::move(
      stale_shape_comments(report_.file,
                           [&](ByteRange name) {
                             const auto found = certain_tensors_.find({report_.file->path(), name});
                             return found != certain_tensors_.end() ? found->second
                                                                    : std::span<const TensorSummary>();
                           }),
      std::back_inserter(report_.diagnostics));
  std::ranges::stable_sort(report_.diagnostics, {}, order_of);
  add_script_notes();
  for (auto& [key, site] : sites_) {
    if (!site.tensors.empty()) {
      ++report_.tensor_count;
      report_.shaped_tensor_count += std::ranges::all_of(site.tensors, is_shaped) ? 1 : 0;
      if (detail != Detail::Diagnostics)
        report_.bindings.push_back(
            {location_of(site.place), site.place.node->name.str(), std::move(site.tensors)});
    }
    if (detail != Detail::Expressions) continue;
    site.expression.range = key.second;
    if (const auto result = results_.find(key); result != results_.end())
      site.expression.type += " -> " + result->second;
    if (const auto notes = compiler_notes_.find(key); notes != compiler_notes_.end()) {
      std::ranges::copy(notes->second, std::back_inserter(site.expression.notes));
      site.expression.concerns_tensors = true;
    }
    report_.expressions.push_back(std::move(site.expression));
  }
  return std::make_shared<const FileReport>(std::move(report_));
}

}  // namespace tensorls
