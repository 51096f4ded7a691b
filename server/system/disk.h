#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tensorls::server {

struct DiskEntry {
  std::string name;
  bool is_folder = false;  // Of a link, whether its target is one.
  bool is_link = false;
};

struct FileContent {
  std::string text;
  std::optional<std::string> failure;
};

std::string current_folder();
// Absolute, with links resolved as far as the path exists.
std::string real_path(const std::string& path);
// The name under which analysis knows a file: real folders, but its own name even when it is a link.
std::string source_path(const std::string& path);

bool path_exists(const std::string& path);  // True of a broken link too.
bool is_file(const std::string& path);
std::uintmax_t file_size(const std::string& path);  // 0 if it is not known.
bool is_folder(const std::string& path);

// Ordered by name. Nothing when the folder cannot be read.
std::optional<std::vector<DiskEntry>> list_folder(const std::string& folder);
FileContent read_bytes(const std::string& path);
// As UTF-8, by the rules for Python source.
FileContent read_text(const std::string& path);

}  // namespace tensorls::server
