#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "server/project/project.h"

namespace tensorls::server {

using TreeSource = std::function<std::shared_ptr<const SyntaxTree>()>;

// An exception costs one file: it becomes an internal error in an otherwise empty report.
std::shared_ptr<const FileReport> guard_analysis(
    const std::string& path, const std::function<std::shared_ptr<const FileReport>()>& analyze);

// Parses and analyses one file on a worker. Nothing when cancelled.
std::shared_ptr<const FileReport> analyze_guarded(Project& project, const std::string& path,
                                                  const TreeSource& parse_file, Detail detail,
                                                  const std::stop_token& cancel = {});

// Orders by place, and keeps the first of those that several callers found.
void sort_and_deduplicate(std::vector<Diagnostic>& diagnostics);

}  // namespace tensorls::server
