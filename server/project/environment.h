#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tensorls::server {

// A Python installation, as its files describe it. The interpreter is never run.
struct Environment {
  std::string interpreter;                 // Empty when there is none.
  std::vector<std::string> site_packages;  // In import order.
};

// `python` is an interpreter, an environment's folder, or a command on PATH. Without it: VIRTUAL_ENV,
// CONDA_PREFIX, the nearest `.venv`, then `python3` on PATH. Finding nothing gives an empty environment;
// one that was asked for and is unusable throws UserError.
Environment find_environment(const std::optional<std::string>& python, const std::string& project_root);

// A choice of Python that was written relative to the folder. A bare command stays one.
std::string python_choice_from(const std::string& folder, const std::string& choice);

bool is_environment_folder(const std::string& folder);
bool is_installed_path(const std::string& path);  // Whether it lies in any site-packages.

}  // namespace tensorls::server
