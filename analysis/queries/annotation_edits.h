#pragma once

#include "analysis/queries/import_edits.h"
#include "analysis/queries/inquiry.h"

namespace tensorls::queries {

// The function in whose heading the offset lies, if it takes a tensor and has no shapes written yet.
// This needs no run.
std::optional<Cursor> function_to_annotate(const FileReport& report, std::uint32_t offset);
// Writes the function's shapes as jaxtyping annotations. The edits are in order; there are none if nothing is
// known to hold for every call.
std::vector<TextEdit> annotation_edits(Inquiry& inquiry, const Cursor& function);

}  // namespace tensorls::queries
