#pragma once

#include <unordered_set>

#include "analysis/entries/definitions.h"
#include "analysis/entries/report_builder.h"
#include "analysis/entries/run_memory.h"

namespace tensorls {

// Stands for every instance of the class, whatever it was given and whatever has happened to it since.
Value open_instance(Run& run, const Object* type, const SyntaxTree& file);

// Calls the functions that nothing else calls, with arguments of which only their annotations are known.
// Every arm is then reached, and a fault that is found holds for every input.
class OpenCalls {
 public:
  // With `is_early`, calls may leave out the facts that no early report shows. They are made again for a full
  // one.
  OpenCalls(RunMemory& memory, const std::shared_ptr<const TopLevel>& top_level, const SyntaxTree& file,
            ReportBuilder& report, bool is_early);

  void analyze(const Definition& definition);

 private:
  struct Call;
  using Base = std::shared_ptr<const Call>;

  // `purpose` stands for what `perform` does.
  Base recall(const std::shared_ptr<const Outcome>& base, std::uint64_t purpose,
              FunctionRef<void(Call&)> perform);
  void analyze_function(const Base& base, const Object* function, Receiver receiver);
  Base make_instance(const Object* type);
  EntryFacts finish(Entry& entry, Call& call) const;
  bool needs_call(const Object* function) const;
  bool has_caller(const Node* definition) const;

  RunMemory& memory_;
  Entry& top_level_;
  ReportBuilder& report_;
  bool is_early_;
  std::unordered_set<const Node*> reached_;
  std::unordered_set<const Node*> called_;
  std::unordered_set<Name> changing_attributes_;
  std::uint64_t changing_attributes_key_ = 0;
  Base start_;  // The top level, with the globals that functions assign forgotten.
};

}  // namespace tensorls
