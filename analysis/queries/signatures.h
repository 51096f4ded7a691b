#pragma once

#include <string>
#include <vector>

#include "analysis/queries/sources.h"

namespace tensorls::queries {

struct Signature {
  struct Parameter {
    std::string name;
    ParameterKind kind;
    ByteRange range;  // Within the label.
  };

  std::string label;  // `view(*size: int) -> Tensor`
  std::vector<Parameter> parameters;
};

// One for each overload of a function, or of a class's constructor. `is_bound` leaves out a method's `self`.
std::vector<Signature> signatures_of(Sources& sources, const Cursors& declarations, std::string_view name,
                                     bool is_bound);
bool is_property(const Cursor& declaration);

}  // namespace tensorls::queries
