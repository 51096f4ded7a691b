#pragma once

#include <string>
#include <vector>

#include "analysis/queries/doc_blocks.h"
#include "analysis/queries/navigation.h"

namespace tensorls::queries {

// What a hover says beyond its fact. Every string is plain text.
struct HoverDetails {
  std::vector<std::string> signatures;  // The installed library's, in place of the catalog's.
  std::vector<std::string>
      flows;  // Of a layer: `Tensor[B, 64] → Tensor[B, 10]` for each place that calls it.
  std::vector<std::string> parameter_counts;
  std::vector<SizeOrigin> origins;
  Documentation documentation;
};

// Judged from the report alone. A plain tensor has none, so its hover needs no run.
bool has_details(const FileReport& report, const ExpressionFact& fact);
HoverDetails details_of(Inquiry& inquiry, const FileReport& report, const ExpressionFact& fact);
// Whether it is a number that some tensor of the file has as a size.
bool is_constant_size(const FileReport& report, const ExpressionFact& fact);

}  // namespace tensorls::queries
