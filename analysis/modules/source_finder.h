#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/workspace/file_system.h"

namespace tensorls {

// The folder under which the built-in catalog appears.
inline constexpr std::string_view kBuiltInCatalog = "<catalog>";

struct ModuleLocation {
  std::string path;  // Empty for a namespace package or a compiled module.
  std::string folder;
  bool is_package = false;
};

// Finds modules in folders, remembering each folder's listing. Safe for several threads.
class SourceFinder {
 public:
  explicit SourceFinder(std::shared_ptr<const FileSystem> files) : files_(std::move(files)) {}

  std::optional<std::string> read(const std::string& path);
  using Words = std::vector<std::string>;
  // What `search` finds in an installed file, remembered under `question`. Nothing if there is no such file.
  std::optional<Words> ask(const std::string& path, const std::string& question,
                           const std::function<Words(std::string_view text)>& search);
  // Whether the file has been read since this was last asked.
  bool forget_read(const std::string& path);
  std::shared_ptr<const std::vector<FolderEntry>> list(const std::string& folder);  // Ordered by name.
  // The file's import statements alone, for a text search. None of a file that only defines things.
  std::shared_ptr<const std::string> script_imports(const std::string& path);
  std::optional<ModuleLocation> locate(const std::string& folder, std::string_view name);
  bool is_package(const std::string& folder);
  // Each looks again at what is remembered of the file, and returns whether that has changed.
  bool refresh_script_imports(const std::string& path);
  bool refresh_folders(const std::string& path);

 private:
  std::vector<FolderEntry> read_folder(const std::string& folder) const;
  std::string read_script_imports(const std::string& path);

  std::shared_ptr<const FileSystem> files_;
  std::mutex mutex_;
  std::unordered_set<std::string> read_;
  std::unordered_map<std::string, std::optional<Words>> answers_;
  std::unordered_map<std::string, std::shared_ptr<const std::vector<FolderEntry>>> listings_;
  std::mutex scripts_mutex_;
  std::unordered_map<std::string, std::shared_ptr<const std::string>> script_imports_;
};

std::string folder_of(std::string_view path);
bool lies_in(std::string_view path, std::string_view folder);
bool is_named_as_script(std::string_view path);
bool is_standard_library(std::string_view top_level_name);
// A large package from whose source nothing is to be learned about tensors.
bool is_left_unread(std::string_view top_level_name);

}  // namespace tensorls
