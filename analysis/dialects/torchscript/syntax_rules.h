#pragma once

#include <optional>
#include <string>

#include "grammar/syntax.h"

namespace tensorls::torchscript {

struct Refusal {
  const Node* node;
  std::string message;
};

// The first construct that TorchScript's parser refuses, whether or not it could ever run.
std::optional<Refusal> find_unsupported_syntax(const Node& code);

}  // namespace tensorls::torchscript
