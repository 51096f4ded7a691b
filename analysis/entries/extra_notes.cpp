#include "analysis/entries/extra_notes.h"

#include <algorithm>

#include "analysis/interpreter/reading.h"

namespace tensorls {
namespace {

// Empty if one of them is.
std::string either_of(const std::set<std::string>& texts) {
  if (texts.contains("")) return "";
  std::string either;
  for (const std::string& text : texts) either += (either.empty() ? "" : " or ") + text;
  return either;
}

}  // namespace

void ExtraNotes::add(const Session& session, const EntryFacts& facts) {
  const auto range_of = [&](const Place& place) {
    const Place current = current_place(session, place);
    return current.body->range(*current.node);
  };
  for (const PlacedNote& note : facts.compiler_notes)
    compiler_notes_[range_of(note.place)].insert(note.message);
  for (const auto& [name, type] : facts.results) results_.try_emplace(range_of(name), type);
  for (const ScriptFact& fact : facts.script_facts) {
    Scripted& known = scripted_[range_of(fact.place)];
    known.types.insert(fact.type);
    known.members.insert(fact.member);
  }
}

void ExtraNotes::apply_to(ExpressionFact& expression) const {
  const std::size_t note_count = expression.notes.size();
  if (const auto scripted = scripted_.find(expression.range); scripted != scripted_.end()) {
    if (const std::string type = either_of(scripted->second.types); !type.empty())
      expression.notes.push_back("TorchScript type: " + type + ".");
    if (const std::string member = either_of(scripted->second.members); !member.empty())
      expression.notes.push_back("In TorchScript this is " + member + ".");
  }
  if (const auto result = results_.find(expression.range); result != results_.end())
    expression.type.append(" -> ").append(result->second);
  if (const auto notes = compiler_notes_.find(expression.range); notes != compiler_notes_.end())
    expression.notes.insert(expression.notes.end(), notes->second.begin(), notes->second.end());
  expression.concerns_tensors = expression.concerns_tensors || expression.notes.size() > note_count;
}

void ExtraNotes::add_scripted_places(std::vector<ExpressionFact>& expressions) const {
  const std::ptrdiff_t reached = std::ssize(expressions);
  for (const auto& [range, scripted] : scripted_) {
    const std::string type = either_of(scripted.types);
    if ((type.empty() && either_of(scripted.members).empty()) ||
        std::ranges::binary_search(expressions.begin(), expressions.begin() + reached, range, {},
                                   &ExpressionFact::range))
      continue;
    apply_to(expressions.emplace_back(ExpressionFact{range, type.empty() ? "Unknown" : type}));
  }
  std::ranges::inplace_merge(expressions, expressions.begin() + reached, {}, &ExpressionFact::range);
}

}  // namespace tensorls
