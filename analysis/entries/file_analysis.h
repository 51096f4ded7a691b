#pragma once

#include <memory>
#include <stop_token>

#include "analysis/workspace/workspace.h"

namespace tensorls {

// Runs a file's entry points: its top level, then calls of whatever that does not reach. Null if cancelled.
std::shared_ptr<const FileReport> analyze_file(const std::shared_ptr<ModuleLoader>& loader,
                                               const std::shared_ptr<const SyntaxTree>& file, Detail detail,
                                               const std::stop_token& cancel, std::string_view dialect);

}  // namespace tensorls
