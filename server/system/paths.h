#pragma once

#include <string>
#include <string_view>
#include <vector>

// Arithmetic on absolute paths. Nothing here touches the disk.
namespace tensorls::server {

std::string join_path(std::string_view folder, std::string_view name);  // `name` may be absolute.
std::string parent_folder(std::string_view path);                       // The root is its own parent.
std::string_view file_name(std::string_view path);
bool is_within(std::string_view path, std::string_view folder);  // A folder is within itself.
// The path as seen from a folder that holds it; otherwise the whole path.
std::string_view relative_path(std::string_view path, std::string_view folder);
// The folder, its parent, and so on up to the root.
std::vector<std::string> folder_and_ancestors(std::string folder);

}  // namespace tensorls::server
