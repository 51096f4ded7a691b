#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/dialects/torchscript/script_observer.h"
#include "analysis/entries/compiler_notes.h"
#include "analysis/entries/local_names.h"
#include "analysis/interpreter/run.h"
#include "analysis/queries/explanations.h"
#include "analysis/workspace/workspace.h"

namespace tensorls {

// What one entry point showed of one expression, with nothing left that points into a run.
struct SiteFacts {
  Place place;
  ExpressionFact expression;  // Its range is left to whoever knows where the place lies.
  std::vector<TensorSummary> tensors;
  std::optional<LostKnowledge> lost;
  bool is_binding = false;
  bool is_informative = false;      // More than Unknown, or a tensor of unknown rank.
  bool is_constant_tensor = false;  // Its sizes are numbers, and its dtype and device are known.
};

struct EntryFacts {
  std::vector<SiteFacts> sites;
  std::vector<Fault> faults;
  std::vector<Place> entered;                          // The definitions of the watched functions that ran.
  std::vector<std::pair<Place, std::string>> results;  // The name of each, and the type that it returned.
  std::vector<PlacedNote> compiler_notes;
  std::vector<ScriptFact> script_facts;
};

// Whether an observed place is the first parameter of a function that has just been called.
bool begins_call(const Run& run, const Place& place);

// Watches one run. Values are kept as they were at the time, and put into words only at the end, when their
// sizes have their best names.
class FactCollector : public Observer, public ScriptObserver {
 public:
  // Watches the file at `path`, or with Detail::Trace every file.
  FactCollector(std::string path, Detail detail);

  bool watches(const Module& module) const override;
  void value(Run& run, const Place& place, const Value& value, Use use) override;
  void member(Run& run, const Place& place, const Value& owner) override;
  void defined(const Object* function_or_class) override { definitions_.push_back(function_or_class); }
  void entered(const Object* function) override;
  void returned(Run& run, const Object* function, const Value& result) override;
  void revealed(Run& run, const Place& place, const Value& value) override;
  void fault(const Fault& fault) override { faults_.push_back(fault); }
  void failed() override {}
  void scripted(ScriptFact fact) override { script_facts_.push_back(std::move(fact)); }

  const std::string& path() const { return path_; }
  Detail detail() const { return detail_; }
  const std::vector<const Object*>& definitions() const { return definitions_; }
  bool has_entered(const Node* definition) const { return entered_.contains(definition); }
  // Notes which of these functions a compiler has been given by now.
  void look_for_compilers(Run& run, const std::vector<const Object*>& definitions);
  // Keeps only what an early report can use: bindings, and the names in this body that are constant tensors.
  void focus_on(const Body& called) { focus_ = &called; }
  EntryFacts finish(Run& run);

 private:
  struct Site {
    Place place;
    std::vector<std::uint64_t> digests;
    std::vector<Value> values;
    std::vector<std::shared_ptr<const LocalNames>> names;  // Of the call that gave each value, or null.
    std::string member_note;
    bool is_binding = false;
  };

  Site& site_at(const Place& place);
  std::shared_ptr<LocalNames> names_of(const Object* function);
  void add_value(Run& run, Site& site, const Value& value);
  static void use_local_names(World& world, Site& site);
  SiteFacts describe_site(World& world, const Site& site) const;

  std::string path_;
  Detail detail_;
  const Body* focus_ = nullptr;
  std::vector<Site> sites_;
  std::unordered_map<const Node*, std::size_t> site_index_;
  std::unordered_map<const Node*, Site> results_;  // By the name in a function's definition.
  std::vector<Fault> faults_;
  std::vector<const Object*> definitions_;
  std::unordered_map<const Node*, Place> entered_;
  std::unordered_map<const Node*, std::shared_ptr<LocalNames>>
      local_names_;  // Of each function's latest call.
  LocalNames names_anywhere_;
  CompilerNotes compiler_notes_;
  std::vector<ScriptFact> script_facts_;
  std::any inspected_;
};

}  // namespace tensorls
