#pragma once

#include "analysis/dialects/torchscript/python_names.h"
#include "analysis/dialects/torchscript/syntax_rules.h"

// Types as they are written: in annotations, strings and comments.
namespace tensorls::torchscript {

// `refusal` is set if the compiler certainly does not know the type.
Type annotated_type(Run& run, const Surroundings& surroundings, const Node& annotation,
                    std::optional<Refusal>& refusal);
Type named_tuple_type(Run& run, const Object* type);

struct CommentedTypes {
  std::vector<Type> parameters;  // Without `self`.
  Type result;
};

bool has_type_comment(const Place& definition);
// Nothing unless the function's only type comment is a whole signature on a line of its own.
std::optional<CommentedTypes> commented_types(Run& run, const Surroundings& surroundings,
                                              const Place& definition, std::optional<Refusal>& refusal);

}  // namespace tensorls::torchscript
