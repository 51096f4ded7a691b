#pragma once

#include <array>

#include "analysis/interpreter/run.h"

// Running syntax in the current frame.
namespace tensorls {

using Evaluator = Value (*)(Run& run, const Node& expression);
extern const std::array<Evaluator, 256> kEvaluators;  // By the kind of node.

inline Value evaluate(Run& run, const Node& expression) {
  return kEvaluators[static_cast<std::uint8_t>(expression.kind)](run, expression);
}
Value evaluate_condition(Run& run, const Node& test);  // A bool.
// The elements of a display, with starred ones spliced in, as a Tuple.
Value evaluate_items(Run& run, std::span<const Node> elements);
Value evaluate_dict(Run& run, const Node& display);
Value evaluate_comprehension(Run& run, const Node& comprehension);
Value evaluate_call(Run& run, const Node& call);
Value evaluate_yield(Run& run, const Node& yield);
Value make_function(Run& run, const Node& definition);  // A FunctionDef or Lambda, undecorated.
Value make_class(Run& run, const Node& definition);

void execute(Run& run, const Node& statement);  // Or a Block, or Absent.
// A function's block. Gives what a `return` that needs no saved state returns, or else Absent.
Value execute_body(Run& run, const Node& block);
void execute_alias(Run& run, const Node& import, const Node& alias);
void execute_for(Run& run, const Node& statement);
void execute_while(Run& run, const Node& statement);
void execute_try(Run& run, const Node& statement);
void execute_with(Run& run, const Node& statement);
void execute_match(Run& run, const Node& statement);
// Goes on at the top level after a statement that ended the program.
void revive(Run& run);

// `labels` says whether sizes take the names that they are bound to.
void assign(Run& run, const Node& target, const Value& value, bool labels = true);
inline bool takes_label(const Value& value) { return value.is_int() || value.is(Kind::Unknown); }
Value labelled(Run& run, const Value& value, Name label);

// Forks on a test written in the code, noting what the test depends on.
Value branch_on(Run& run, const Node& test_node, const Value& test, FunctionRef<Value()> when_true,
                FunctionRef<Value()> when_false);
// Runs `body` for each item, or as often as it takes to know all that any number of passes can do.
void for_each_item(Run& run, const Node& clause, const Value& iterable, FunctionRef<void(const Value&)> body);

inline void observe(Run& run, const Node& node, const Value& value, Observer::Use use) {
  if ((use == Observer::Use::Bound ? run.frame->observed : run.frame->shows_expressions) && run.alive) {
    run.observer->value(run, {run.frame->body, &node}, value, use);
  }
}

// Makes a node the place of whatever happens, until the end of the scope.
class AtNode {
 public:
  AtNode(Run& run, const Node& node) : run_(run), frame_(*run.frame), outer_(frame_.node) { move_to(&node); }
  AtNode(const AtNode&) = delete;
  AtNode& operator=(const AtNode&) = delete;
  ~AtNode() { move_to(outer_); }

 private:
  void move_to(const Node* node) {
    frame_.node = node;
    if (!frame_.in_catalog()) run_.world.place = frame_.place();
  }

  Run& run_;
  Frame& frame_;
  const Node* outer_;
};

}  // namespace tensorls
