#pragma once

#include <functional>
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

// Called on any thread, after each file.
using ProgressHandler = std::function<void(std::size_t done, std::size_t total)>;

// The absolute form of paths from the command line. Throws UserError when one is missing.
std::vector<std::string> existing_paths(const std::vector<std::string>& paths);
// For absolute paths. An unusable configuration or environment is thrown as a UserError, when it is needed.
std::unique_ptr<Projects> make_projects(const std::vector<std::string>& paths, const ProjectOptions& options,
                                        std::shared_ptr<const FileSystem> files);
// Never destroyed: freeing every parsed library would only delay the exit.
Projects& lasting_projects(const std::vector<std::string>& paths, const ProjectOptions& options);

// The result is the same with any number of threads.
BatchResult analyze_files(const std::vector<std::string>& files, Projects& projects, Detail detail,
                          std::size_t thread_count, const ProgressHandler& on_progress = {});
// Analyses what paths from the command line hold.
BatchResult analyze_paths(const std::vector<std::string>& paths, const ProjectOptions& options, Detail detail,
                          std::size_t thread_count);

struct LoadedFile {
  Project* project = nullptr;
  std::shared_ptr<const SyntaxTree> file;
  std::vector<NotebookCell> cells;
  Places places;
};

// Parses one file that the command line names. Throws UserError.
LoadedFile load_file(const std::string& path, const ProjectOptions& options);

int exit_status(const BatchResult& result);

}  // namespace tensorls::server
