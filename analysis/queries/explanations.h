#pragma once

#include <string>

#include "analysis/interpreter/run.h"

// The notes under a hover's type.
namespace tensorls {

// Where knowledge of an Unknown, or of a tensor's rank, was lost and what would restore it. Otherwise empty.
std::string explain_unknown(World& world, const Value& value);
// The kind of a tensor's member, and a method's signature.
std::string explain_member(Run& run, const Value& tensor, Name name);
bool concerns_tensors(World& world, const Value& value);

}  // namespace tensorls
