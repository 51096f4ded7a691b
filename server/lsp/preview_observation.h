#pragma once

#include <map>
#include <string>

#include "server/lsp/preview_selection.h"

namespace tensorls::server {

// What one preview saw, for hovers.
class Observation {
 public:
  Observation(const Plan& plan, const Json& preview);

  // For a fact that analysis left unknown in part, if the preview saw its value. Otherwise empty.
  std::string note(const SyntaxTree& file, ByteRange selection, const ExpressionFact& fact) const;

 private:
  std::map<std::string, std::string> texts_;  // By name.
  bool is_expression_;
  std::string circumstances_;
};

}  // namespace tensorls::server
