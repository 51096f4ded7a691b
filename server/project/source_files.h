#pragma once

#include <string>
#include <vector>

#include "server/project/project.h"

namespace tensorls::server {

// The Python files and notebooks under the paths, in order and each once. A path that is named is always
// taken; below it, hidden and excluded names, environments and links to folders are left out. A folder
// that cannot be listed is returned itself, so that it is reported.
std::vector<std::string> find_source_files(const std::vector<std::string>& paths, Projects& projects);

}  // namespace tensorls::server
