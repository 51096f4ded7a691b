#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/values/world.h"

namespace tensorls::previews {

// Finds numbers for invented sizes, near those wished for, that satisfy what a run learned about them.
class SizeChoice {
 public:
  void wish(const Value& size, std::int64_t number);
  void insist(const Value& size, std::int64_t number);
  void learn(const Assumption* newest);
  bool solve();  // Whether all of that holds.
  std::int64_t number_for(const Value& size) const;

 private:
  using Number = std::optional<std::int64_t>;
  struct Condition {
    const Polynomial* size;
    Predicate::Form form;
    bool truth;
    std::int64_t number = 0;  // What `size` is compared with.
  };

  Number value_of(const Polynomial& size, int depth = 0) const;
  Number value_of(const Symbol& symbol, int depth) const;
  bool holds(const Condition& condition) const;
  void add_free_symbols(const Polynomial& size, std::vector<std::uint64_t>& symbols, int depth = 0) const;
  bool mend(std::size_t broken);
  bool move_any(const std::vector<std::uint64_t>& symbols, const std::vector<const Condition*>& wanted);
  bool move_together(const std::vector<std::uint64_t>& symbols, const std::vector<const Condition*>& wanted);

  std::unordered_map<std::uint64_t, std::int64_t> numbers_;
  std::unordered_map<std::uint64_t, const Polynomial*> formulas_;
  std::vector<Condition> conditions_;
};

}  // namespace tensorls::previews
