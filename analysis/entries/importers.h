#pragma once

#include <string>
#include <vector>

#include "analysis/modules/module_loader.h"

namespace tensorls {

// The project's files that seem, by their text, to import the module. The likeliest to run it come first.
std::vector<std::string> likely_importers(Libraries& libraries, const Module& module);

}  // namespace tensorls
