#pragma once

#include <unordered_set>

#include "analysis/entries/definitions.h"
#include "analysis/entries/report_builder.h"

namespace tensorls {

// Calls the functions that nothing else calls, with arguments of which only their annotations are known.
// Every arm is then reached, and a fault that is found holds for every input.
class OpenCalls {
 public:
  OpenCalls(Entry& top_level, const SyntaxTree& file, ReportBuilder& report);

  void analyze(const Definition& definition);

 private:
  void analyze_function(const Entry& base, const Object* function, const Value& receiver);
  void forget_changing_attributes(Run& run, const Value& instance) const;
  void finish(Entry& entry);
  bool needs_call(const Object* function) const;

  Entry& top_level_;
  ReportBuilder& report_;
  std::unordered_set<const Node*> reached_;
  std::unordered_set<const Node*> called_;
  std::unordered_set<Name> changing_attributes_;
};

}  // namespace tensorls
