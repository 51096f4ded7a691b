#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tensorls {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

// All that analysis knows of files. Paths are absolute, with `/`. Called from several threads.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  // UTF-8 text, or nothing when the file is missing or is no text.
  virtual std::optional<std::string> read(const std::string& path) const = 0;
  // Empty when there is no such folder.
  virtual std::vector<FolderEntry> list(const std::string& folder) const = 0;
};

}  // namespace tensorls
