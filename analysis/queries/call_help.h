#pragma once

#include <optional>
#include <vector>

#include "analysis/queries/doc_blocks.h"
#include "analysis/queries/inquiry.h"
#include "analysis/queries/signatures.h"

namespace tensorls::queries {

struct CallHelp {
  std::vector<Signature> signatures;
  std::vector<std::size_t> active_parameters;  // One for each signature; past its last if none fits.
  std::size_t active_signature = 0;
  Documentation documentation;
};

// For the innermost call whose arguments hold the offset. A layer shows its `forward`.
std::optional<CallHelp> help_with_call(Workspace& workspace, const File& file, std::uint32_t offset,
                                       const std::stop_token& cancel);

}  // namespace tensorls::queries
