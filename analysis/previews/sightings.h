#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/entries/entry.h"

namespace tensorls::previews {

// What an expression gave in an abstract run, as far as sharing and mutation go.
enum class Sort : std::uint8_t {
  Unknown,
  Immutable,
  Number,  // A tensor of rank 0.
  Tensor,
  Container,
  Object,
};

// Watches a run for its first arrival at the selection, and for the sorts of its expressions.
class Sightings : public Observer {
 public:
  // What is seen is passed on to `next`, if there is one.
  Sightings(std::string path, ByteRange selection, Observer* next = nullptr);

  Sort sort_of(const Node& expression) const;
  bool has_entered(ByteRange function) const;
  const Object* function_at(ByteRange definition) const;  // The last that the statement made, or null.

  const std::vector<const Object*>& definitions() const { return defined_; }

  bool has_arrived = false;
  bool is_arrival_certain = false;
  std::vector<Place> callers;               // At the arrival, innermost first.
  const Assumption* assumptions = nullptr;  // Likewise.

 private:
  bool watches(const Module& module) const override;
  void value(Run& run, const Place& place, const Value& value, Use use) override;
  void member(Run& /*run*/, const Place& /*place*/, const Value& /*owner*/) override {}
  void defined(const Object* function_or_class) override;
  void entered(const Object* function) override { entered_.push_back(function); }
  void returned(Run& /*run*/, const Object* /*function*/, const Value& /*result*/) override {}
  void revealed(Run& /*run*/, const Place& /*place*/, const Value& /*value*/) override {}
  void fault(const Fault& /*fault*/) override {}
  void failed() override;

  void arrive(const Run& run);
  bool is_defined_at(const Object* function, ByteRange definition) const;

  std::string path_;
  ByteRange selection_;
  Observer* next_;
  std::unordered_map<const Node*, Sort> sorts_;
  std::vector<const Object*> defined_;
  std::vector<const Object*> entered_;
};

}  // namespace tensorls::previews
