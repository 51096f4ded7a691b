#pragma once

#include <string>
#include <vector>

#include "analysis/queries/file_report.h"

namespace tensorls::queries {

struct ParameterCount {
  AxisSize known;         // A lower bound, or nothing if even that is in doubt.
  bool is_exact = false;  // There are no others.

  std::string text() const;  // `1,234`, `4*dim*dim`, `at least 64` or `?`
  friend bool operator==(const ParameterCount&, const ParameterCount&) = default;
};

struct LayerSummary {
  std::string name;  // Within its parent. `*` stands for any number of layers like this.
  std::string type;
  bool is_called = false;
  std::vector<TensorSummary> inputs;  // Of its first call.
  std::vector<TensorSummary> outputs;
  ParameterCount parameters;  // With those of its layers, each once.
  bool is_shared = false;     // It, or a weight of its own, belongs to an earlier layer too.
  std::vector<LayerSummary> layers;
};

}  // namespace tensorls::queries
