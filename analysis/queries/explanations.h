#pragma once

#include <optional>
#include <string>

#include "analysis/interpreter/run.h"

// The notes under a hover's type.
namespace tensorls {

// Where knowledge of an Unknown, or of a tensor's rank, was lost.
struct LostKnowledge {
  Place place;
  Name subject;
  Reason reason;
  bool is_rank = false;
};

std::optional<LostKnowledge> lost_knowledge(World& world, const Value& value);
// With what would restore it.
std::string explain(const LostKnowledge& lost);
// The kind of a tensor's member, and a method's signature.
std::string explain_member(Run& run, const Value& tensor, Name name);
bool concerns_tensors(World& world, const Value& value);

}  // namespace tensorls
