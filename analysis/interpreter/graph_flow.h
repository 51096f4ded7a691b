#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/interpreter/run.h"

namespace tensorls {

// A branch or loop on a traced tensor may become part of a graph, which then restricts its variables. The
// catalog says so from `__bool__` or `__iter__`, and judges the values: see tensorls/tracing.py.
class GraphFlow {
 public:
  // Made before the test or the iteration starts.
  GraphFlow(Run& run, const Node& statement);

  void if_statement(FunctionRef<void()> both_arms);
  void arm(bool truth, FunctionRef<void()> block);
  void loop_pass(FunctionRef<void()> body);

 private:
  Value take_judge();
  void ask(Name question, std::initializer_list<Value> arguments);
  bool is_read_afterwards(Name variable) const;
  void judge_pass(const Heap::Changes& changes);

  Run& run_;
  const Node& statement_;
  Value judge_;
  Heap::Mark start_;
  std::array<std::optional<std::vector<Slot>>, 2> ends_;  // The variables after each arm that has an end.
  std::vector<Name> written_;
};

// Tells the catalog, while it traces a graph, that `+=` or the like changes a number in an object.
void note_lasting_update(Run& run, const Value& old);

}  // namespace tensorls
