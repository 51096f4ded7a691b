#pragma once

#include <memory>
#include <vector>

#include "analysis/entries/run_memory.h"
#include "analysis/entries/trial.h"

namespace tensorls {

// What the choice of later calls needs to know of a Visit.
struct SeenCall {
  Place definition;
  bool has_ranked_tensor;
  const Object* receiver_type;
  std::vector<Kind> arguments;
};

// The best trial of one invented call, with a summary that outlasts its heap.
struct InventedSearch : Outcome {
  void keep(std::unique_ptr<Trial> trial);
  bool carry_over(Succession& succession) override;

  // Each gives nothing once it is carried over.
  const Entry* entry() const { return best ? &best->entry : nullptr; }
  Value result() const { return best ? best->result : Value{}; }
  Value argument(std::size_t visit, std::size_t index) const {
    return best ? best->visits[visit].arguments[index] : Value{};
  }

  std::unique_ptr<Trial> best;
  std::int64_t budget = 0;
  bool is_abandoned = false;
  bool gives_object = false;
  const Object* result_type = nullptr;  // Of an instance.
  std::vector<SeenCall> seen;           // One for each visit.
};

}  // namespace tensorls
