#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "analysis/entries/guesses.h"

namespace tensorls {

// How well a run went.
struct Merit {
  bool is_complete = false;    // No operation failed for certain.
  std::uint64_t bindings = 0;  // This and the next measure how far it came before one did.
  std::uint64_t steps = 0;
  std::size_t doubts = 0;  // Failures in undecided arms, and batch axes that turned out to be fixed.
  bool is_unwieldy =
      false;  // It was given up, since the sizes that follow from an image's became unreadable.

  bool is_perfect() const { return is_complete && doubts == 0; }
  bool beats(const Merit& other) const;
};

// One call of a watched function, as it began.
struct Visit {
  const Object* function;
  std::vector<Value> arguments;  // One for each parameter.
  bool has_ranked_tensor = false;
};

// Numbers in place of the symbols for the height and width of an image.
struct ImageSize {
  std::size_t first_axis = 0;  // 0 leaves them symbols.
  std::int64_t side = 0;
};
inline constexpr std::size_t kImageRank = 4;

// One run on invented arguments. It reports nothing.
class Trial : private Observer {
 public:
  Trial(const Entry& base, std::uint64_t step_limit, bool stops_at_failure);

  void add_input(std::vector<Value> axes);
  void note_given_tensor();
  void perform(FunctionRef<Value()> action);
  // Gives the axes of the inputs their last names, and puts what was seen into words.
  EntryFacts finish();

  Entry entry;
  Value result;
  Merit merit;
  ImageSize image_size;
  std::vector<Visit> visits;  // For each function the first, or the first with a known rank.

 private:
  bool watches(const Module& module) const override { return entry.collector.watches(module); }
  void value(Run& run, const Place& place, const Value& value, Use use) override;
  void member(Run& run, const Place& place, const Value& owner) override {
    entry.collector.member(run, place, owner);
  }
  void defined(const Object* /*function_or_class*/) override {}
  void entered(const Object* /*function*/) override {}
  void returned(Run& run, const Object* function, const Value& value) override {
    entry.collector.returned(run, function, value);
  }
  void revealed(Run& /*run*/, const Place& /*place*/, const Value& /*value*/) override {}
  void fault(const Fault& /*fault*/) override {}
  void failed() override;

  void note_visit(const Object* function);
  void note_failure();
  void doubt_fixed_batch();
  void watch_sizes(const Value& value);
  void name_inputs();

  std::vector<std::vector<Value>> inputs_;  // The axes of each invented tensor.
  std::uint32_t last_input_ = 0;            // Later symbols have a higher order.
  bool is_first_tensor_given_ = false;
  bool stops_at_failure_;
  bool has_failed_ = false;
  bool has_doubted_batch_ = false;
  std::size_t unwieldy_tensors_ = 0;
  std::unordered_map<const Node*, std::size_t> visit_index_;
};

// One guess for each question, by its index.
using Answers = std::vector<std::size_t>;

// Whether a search that spent so much of one budget would have gone the same way with another.
bool is_unaffected_by_budget(std::int64_t spent, std::int64_t one, std::int64_t other);

// Tries answers until a run goes through, and gives the best. Its steps are taken from `budget`, though each
// run is allowed enough for a small layer.
std::unique_ptr<Trial> best_trial(const Entry& base, const Questions& questions, std::int64_t& budget,
                                  FunctionRef<Value(Trial&, const Answers&)> action);

}  // namespace tensorls
