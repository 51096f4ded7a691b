#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/queries/inquiry.h"
#include "analysis/values/world.h"

namespace tensorls::queries {

// The class by which an annotation names a framework's tensors.
struct ArrayClass {
  std::string_view package;
  std::string_view name;
};

const ArrayClass* array_class_of(const Value& value);  // Null unless it is such a tensor.
// The narrowest of jaxtyping's families that holds the tensor's dtype: "Float", "Int", and so on, or
// "Shaped".
std::string_view family_of(World& world, const Value& tensor);

// What all the calls in view pass for one parameter.
struct SeenArgument {
  const ArrayClass* array =
      nullptr;  // Null if it is never a tensor, or may be something else than that and None.
  std::string_view family;
  bool may_be_none = false;
  std::optional<std::size_t> rank;  // If they agree.
  bool has_axis = true;             // Certainly, in every call.
  // For each call a number for each axis, equal where the sizes are. None for invented inputs.
  std::vector<std::vector<std::uint64_t>> sizes;
};

struct SeenArguments {
  std::vector<SeenArgument> parameters;
  bool are_invented = false;
};

std::optional<SeenArguments> seen_arguments(Inquiry& inquiry, const Cursor& function);

}  // namespace tensorls::queries
