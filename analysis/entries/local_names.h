#pragma once

#include <vector>

#include "analysis/values/world.h"

namespace tensorls {

// What one call of a function names its sizes, as in `B, T, C = x.shape`. Its hovers use these names,
// whatever its caller called the same sizes.
class LocalNames {
 public:
  // `others` names the axes that would otherwise be long expressions.
  explicit LocalNames(const LocalNames* others = nullptr) : others_(others) {}

  // A name stands for one size, and a size has one name: the first binding counts.
  void bind(Name name, const Value& size);
  void bind_if_long(Name name, const Value& size);
  bool empty() const { return bindings_.empty() && (others_ == nullptr || others_->bindings_.empty()); }
  // An axis that has a name is written as that name; in any other size only the symbols are renamed.
  Value renamed(World& world, const Value& size, bool is_axis) const;

 private:
  struct Binding {
    Name name;
    Value size;
  };

  bool binds(Name name) const;
  Name name_of(World& world, std::uint64_t polynomial_hash) const;
  const Symbol* renamed(World& world, const Symbol* symbol) const;
  const Polynomial* renamed(World& world, const Polynomial* size) const;

  const LocalNames* others_;
  std::vector<Binding> bindings_;
};

// Names each axis of `general`, the join of `instances`, on which they differ but agree what to call it.
void name_differing_axes(World& world, const Value& general, Values instances);

}  // namespace tensorls
