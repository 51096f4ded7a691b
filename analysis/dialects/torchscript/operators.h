#pragma once

#include "analysis/dialects/torchscript/signatures.h"

// What the compiler knows of tensors, from the generated table.
namespace tensorls::torchscript {

struct TensorOperator {
  std::vector<Signature> as_function;          // Empty unless `torch.NAME` is this operator.
  std::vector<Signature> as_method;            // Without `self`.
  std::vector<Signature> as_generator_method;  // Likewise.
  std::optional<Type> property;
  bool is_cast = false;
  bool is_eager_only = false;   // As a member of Tensor.
  bool lacks_function = false;  // `torch.NAME` exists, but not in TorchScript.
};

// An entry with nothing in it for a name that the table lacks.
const TensorOperator& tensor_operator(Name name);

}  // namespace tensorls::torchscript
