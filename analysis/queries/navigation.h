#pragma once

#include <string>
#include <vector>

#include "analysis/queries/inquiry.h"

namespace tensorls::queries {

struct SizeOrigin {
  std::string size;  // `n_embd=768`
  Location location;
};

// Of the name, attribute, keyword or import at the offset. None lies in the catalog.
std::vector<Location> definitions_at(Inquiry& inquiry, std::uint32_t offset);
// Where a size, or each size of a shape or a tensor, was written or computed.
std::vector<SizeOrigin> size_origins(Inquiry& inquiry, const Cursor& expression);

}  // namespace tensorls::queries
