#pragma once

#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "analysis/entries/invented_search.h"
#include "analysis/entries/invented_values.h"
#include "analysis/entries/report_builder.h"
#include "analysis/entries/run_memory.h"
#include "analysis/entries/unreached_arms.h"

namespace tensorls {

// Builds the layers and calls the functions that no real caller shows, on made-up inputs with named axes.
// This gives hovers, and never a diagnostic.
class InventedCalls {
 public:
  InventedCalls(RunMemory& memory, const std::shared_ptr<const TopLevel>& top_level, const SyntaxTree& file,
                const std::vector<Definition>& definitions, const Value& framework, ReportBuilder& report);

  // For each definition, outermost first.
  void analyze(const Definition& definition);
  // Then for each again: repeats calls with other flags and optional tensors, to reach the arms left out.
  void revisit(const Definition& definition);

 private:
  // A run's final state, from which others start.
  struct Base {
    std::shared_ptr<const Outcome> outcome;
    const Entry* entry = nullptr;  // Null if the run was carried over.
  };
  // A value, and the state in which it can be used.
  struct Held {
    Base base;
    Value value;            // Absent if the run was carried over.
    std::uint64_t key = 0;  // Which of that run's values it is.
    bool is_object = false;
    const Object* type = nullptr;  // Of an instance.
  };
  struct SeenFrom {
    std::shared_ptr<const InventedSearch> search;
    std::size_t index;

    const SeenCall* operator->() const { return &search->seen[index]; }
  };

  bool is_shown(const Object* function) const;
  bool is_wanted(const Object* function, const Object* type);
  std::vector<std::size_t> leads_to(const Definition& definition) const;
  bool is_useful_factory(const Definition& definition);
  Held instance_of(const Definition& definition);
  void call_layer(const Held& layer);
  void call_function(const Held& receiver, const Object* function, const Object* type);
  void revisit(const SeenFrom& seen, const Object* function, const Object* type);
  bool has_flags(const SeenFrom& seen, const UnreachedArms& arms);
  // `purpose` stands for what `callee` does, and for the values of the base among the guesses.
  Held invent(const Base& base, std::uint64_t purpose, const Questions& questions,
              FunctionRef<Value(Run&)> callee);
  Held invent_call(const Held& callee, const Questions& questions);
  Held held(const Object* definition) const;
  std::uint64_t key_of_questions(const Questions& questions, int depth = 0);

  RunMemory& memory_;
  Base top_level_;
  const std::vector<Definition>& definitions_;
  Value framework_;
  ReportBuilder& report_;
  Guesser guesser_;
  std::int64_t budget_;
  std::unordered_map<Name, std::size_t> index_by_name_;
  std::unordered_map<const Node*, SeenFrom> seen_;
  std::set<std::vector<std::size_t>> tried_factories_;  // Each by the definitions that it names.
  std::unordered_map<const Object*, std::uint64_t> constructor_keys_;
};

}  // namespace tensorls
