#pragma once

#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "analysis/entries/invented_values.h"
#include "analysis/entries/report_builder.h"

namespace tensorls {

// Builds the layers and calls the functions that no real caller shows, on made-up inputs with named axes.
// This gives hovers, and never a diagnostic.
class InventedCalls {
 public:
  InventedCalls(const Entry& top_level, const SyntaxTree& file, const std::vector<Definition>& definitions,
                const Value& framework, ReportBuilder& report);

  // For each definition, outermost first.
  void analyze(const Definition& definition);
  // Then for each again: repeats calls with other flags and optional tensors, to reach the arms left out.
  void revisit(const Definition& definition);

 private:
  // A value, and the run in whose final state it can be used.
  struct Held {
    const Entry* entry = nullptr;
    Value value;
  };
  struct Seen {
    const Entry* entry;
    Visit visit;
  };

  bool is_shown(const Object* function) const;
  bool is_wanted(const Object* function, const Object* type);
  std::vector<std::size_t> leads_to(const Definition& definition) const;
  bool is_useful_factory(const Definition& definition);
  Held instance_of(const Definition& definition);
  void call_layer(const Held& layer);
  void call_function(const Held& receiver, const Object* function, const Object* type);
  void revisit(const Seen& seen, const Object* type);
  Held invent(const Entry& base, const Questions& questions, FunctionRef<Value(Run&)> callee);
  Held keep(std::unique_ptr<Trial> trial);

  const Entry& top_level_;
  const std::vector<Definition>& definitions_;
  Value framework_;
  ReportBuilder& report_;
  Guesser guesser_;
  std::int64_t budget_;
  std::unordered_map<Name, std::size_t> index_by_name_;
  std::unordered_map<const Node*, Seen> seen_;
  std::set<std::vector<std::size_t>> tried_factories_;  // Each by the definitions that it names.
  std::vector<std::unique_ptr<Trial>> kept_;
};

}  // namespace tensorls
