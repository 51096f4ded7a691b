#pragma once

#include <map>
#include <set>
#include <string>

#include "analysis/queries/syntax_cursor.h"
#include "analysis/values/world.h"

namespace tensorls::queries {

// Writes the shapes of one signature as jaxtyping reads them: a name stands for one size, and an expression
// uses only names that an earlier axis has bound.
class AxisWords {
 public:
  // Only the numbers that the code of `definition` states are written as numbers.
  AxisWords(World& world, const Cursor& definition);

  // In the order of the signature. An optional parameter may leave its names unbound.
  std::string of_parameter(const Value& shape, bool is_optional);
  std::string of_result(const Value& shape);

 private:
  std::string join(const Value& shape, bool is_parameter);
  std::string word(const Value& axis, bool is_parameter);
  std::string name_for(std::uint64_t key, std::string_view stem);
  bool is_bound(const Polynomial& size) const;

  World& world_;
  std::set<std::int64_t> stated_{1};
  std::map<std::uint64_t, std::string> names_;
  std::set<std::string> taken_;
  std::set<std::uint64_t> bound_;  // Symbols that go by their own name.
  bool binds_ = true;
};

}  // namespace tensorls::queries
