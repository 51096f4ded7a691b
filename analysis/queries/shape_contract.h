#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/queries/seen_arguments.h"

namespace tensorls::queries {

struct AnnotatedArray {
  const ArrayClass* array = nullptr;  // Null where there is nothing to write.
  std::string_view family;
  std::string axes;
  bool may_be_none = false;
};

struct ShapeContract {
  std::vector<AnnotatedArray> parameters;
  std::vector<AnnotatedArray> results;  // None unless all are known.
  bool returns_tuple = false;
};

// The callers in view give only ranks and kinds of dtype. The sizes come from a run in which all else is
// unknown, the arguments of the constructor included, so they hold for every caller.
std::optional<ShapeContract> infer_contract(Inquiry& inquiry, const Cursor& function);

}  // namespace tensorls::queries
