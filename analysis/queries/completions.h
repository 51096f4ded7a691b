#pragma once

#include <string>
#include <vector>

#include "analysis/queries/inquiry.h"

namespace tensorls::queries {

struct Completion {
  std::string name;
  bool is_method = false;
  std::string note;  // What the dialect makes of it.
};

struct Completions {
  std::vector<Completion> members;  // By name.
  Cursors classes;                  // Where the installed framework documents them.
};

// The members of the tensor before the dot that work there. None for any other value.
// `dialect` is the one that the file is checked for, or empty.
Completions complete_members(Workspace& workspace, const File& file, std::uint32_t offset,
                             std::string_view dialect, const std::stop_token& cancel);

}  // namespace tensorls::queries
