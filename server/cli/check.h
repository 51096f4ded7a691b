#pragma once

#include <string>
#include <vector>

#include "server/cli/batch.h"
#include "server/cli/options.h"

// The steps of `check`. Paths are absolute.
namespace tensorls::server {

BatchResult check_files(const std::vector<std::string>& files, Projects& projects,
                        const CheckOptions& options);
std::string render_report(const BatchResult& result, const CheckOptions& options);
// Tells every project that the file was changed, made or deleted.
void announce_change(const std::string& path, const Projects& projects);

// Fixes these files and no others, says so on standard error, and returns what remains.
BatchResult check_and_fix(const std::vector<std::string>& files, Projects& projects,
                          const CheckOptions& options);

// Reports again after each change, until the process is ended.
[[noreturn]] void check_and_watch(const std::vector<std::string>& paths, const CheckOptions& options);

}  // namespace tensorls::server
