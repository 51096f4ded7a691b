#pragma once

#include <string>
#include <vector>

#include "server/cli/places.h"
#include "server/project/project.h"

namespace tensorls::server {

struct BatchResult {
  std::size_t file_count = 0;
  std::vector<Diagnostic> diagnostics;
  std::vector<Binding> bindings;
  std::vector<std::shared_ptr<const SyntaxTree>> files;  // Kept only with bindings.
  std::vector<std::string> unreadable;                   // Each such file's message.
  std::vector<std::string> internal_errors;
  std::size_t tensor_count = 0;
  std::size_t shaped_tensor_count = 0;
  Places places;
};

// Analyses what the paths hold. The result is the same with any number of threads.
BatchResult analyze_paths(const std::vector<std::string>& paths, const ProjectOptions& options, Detail detail,
                          std::size_t thread_count);

int exit_status(const BatchResult& result);

}  // namespace tensorls::server
