#pragma once

#include <string>
#include <vector>

namespace tensorls::server {

// The import roots that the `.pth` files of a site-packages folder add, editable installs among them.
// Their `import` lines are never run.
std::vector<std::string> folders_from_path_files(const std::string& site_packages);

}  // namespace tensorls::server
