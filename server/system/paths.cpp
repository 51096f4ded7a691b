#include "server/system/paths.h"

#include <algorithm>

namespace tensorls::server {

std::string join_path(std::string_view folder, std::string_view name) {
  if (name.starts_with('/')) return std::string(name);
  std::string path(folder);
  if (!path.ends_with('/')) path += '/';
  return path.append(name);
}

std::string parent_folder(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == 0 || slash == std::string_view::npos) return "/";
  return std::string(path.substr(0, slash));
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_within(std::string_view path, std::string_view folder) {
  if (!path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

std::string_view relative_path(std::string_view path, std::string_view folder) {
  if (!is_within(path, folder)) return path;
  return path.substr(std::min(path.size(), folder.size() + (folder.ends_with('/') ? 0 : 1)));
}

std::vector<std::string> folder_and_ancestors(std::string folder) {
  std::vector<std::string> folders{std::move(folder)};
  while (folders.back() != "/") folders.push_back(parent_folder(folders.back()));
  return folders;
}

}  // namespace tensorls::server
