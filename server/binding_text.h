#pragma once

#include <string>

#include "analysis/queries/file_report.h"

namespace tensorls::server {

// The first few of the binding's distinct values, on one line.
std::string describe_values(const Binding& binding, std::size_t most,
                            std::string (*describe)(const TensorSummary&));

}  // namespace tensorls::server
