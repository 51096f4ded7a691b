#include "server/project/environment.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/system/process.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

using VenvSettings = std::map<std::string, std::string>;

std::vector<int> version_numbers(std::string_view name) {
  std::vector<int> numbers;
  name.remove_prefix(std::min(name.find_first_of("0123456789"), name.size()));
  for (const std::string_view part : split_at(name, ".")) {
    std::from_chars(part.data(), part.data() + part.size(), numbers.emplace_back());
  }
  return numbers;
}

std::optional<std::string> newest_subfolder(const std::string& folder, std::string_view prefix) {
  std::optional<std::string> newest;
  for (const DiskEntry& entry : list_folder(folder).value_or(std::vector<DiskEntry>{})) {
    if (!entry.is_folder || !entry.name.starts_with(prefix)) continue;
    if (!newest || version_numbers(entry.name) > version_numbers(*newest)) newest = entry.name;
  }
  return newest;
}

VenvSettings read_venv_settings(const std::string& prefix) {
  VenvSettings settings;
  const FileContent content = read_text(join_path(prefix, "pyvenv.cfg"));
  for (const std::string_view line : non_empty_lines(content.text)) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    settings[std::string(trim_spaces(line.substr(0, equals)))] = trim_spaces(line.substr(equals + 1));
  }
  return settings;
}

std::string interpreter_in(const std::string& prefix) {
  for (const char* name : {"bin/python3", "bin/python", "Scripts/python.exe", "python.exe"}) {
    if (std::string path = join_path(prefix, name); is_file(path)) return path;
  }
  return {};
}

// "python3.12": one prefix can hold the libraries of several versions.
std::string library_folder_name(const std::string& prefix, const std::string& interpreter) {
  const std::string library = join_path(prefix, "lib");
  std::string name(interpreter.empty() ? "" : file_name(real_path(interpreter)));
  if (name.starts_with("python3.") && is_folder(join_path(library, name))) return name;
  return newest_subfolder(library, "python3.").value_or("python3");
}

void add_folder(std::vector<std::string>& folders, const std::string& folder) {
  if (!is_folder(folder)) return;
  std::string real = real_path(folder);
  if (std::ranges::find(folders, real) == folders.end()) folders.push_back(std::move(real));
}

void add_site_packages(std::vector<std::string>& folders, const std::string& prefix,
                       const std::string& name) {
  // Debian and Fedora keep what pip installs under local/.
  for (const std::string& folder :
       {"local/lib/" + name + "/dist-packages", "local/lib64/" + name + "/site-packages",
        "local/lib/" + name + "/site-packages", "lib64/" + name + "/site-packages",
        "lib/" + name + "/site-packages", std::string("lib/python3/dist-packages"),
        std::string("Lib/site-packages")}) {
    add_folder(folders, join_path(prefix, folder));
  }
}

void add_user_site_packages(std::vector<std::string>& folders, const std::string& name) {
  if (environment_variable("PYTHONNOUSERSITE")) return;
  std::optional<std::string> base = environment_variable("PYTHONUSERBASE");
  if (const auto home = environment_variable("HOME"); home && !base) base = join_path(*home, ".local");
  if (base) add_folder(folders, join_path(*base, "lib/" + name + "/site-packages"));
}

std::optional<Environment> from_prefix(const std::string& prefix, const std::string& interpreter) {
  Environment environment{.interpreter = interpreter};
  std::vector<std::string>& folders = environment.site_packages;
  const std::string name = library_folder_name(prefix, interpreter);
  if (is_file(join_path(prefix, "pyvenv.cfg"))) {
    VenvSettings settings = read_venv_settings(prefix);
    add_site_packages(folders, prefix, name);
    if (folders.empty()) return std::nullopt;
    if (settings["include-system-site-packages"] == "true") {
      add_user_site_packages(folders, name);
      add_site_packages(folders, parent_folder(settings["home"]), name);
    }
    return environment;
  }
  add_site_packages(folders, prefix, name);
  if (folders.empty() && !is_folder(join_path(prefix, "lib/" + name))) return std::nullopt;
  folders.clear();
  add_user_site_packages(folders, name);
  add_site_packages(folders, prefix, name);
  return environment;
}

std::optional<Environment> from_folder(const std::string& folder) {
  const std::string prefix = real_path(folder);
  return from_prefix(prefix, interpreter_in(prefix));
}

std::string selected_pyenv_version(const std::string& pyenv_root, const std::string& project_root) {
  std::optional<std::string> versions = environment_variable("PYENV_VERSION");
  for (const std::string& folder : folder_and_ancestors(project_root)) {
    const std::string path = join_path(folder, ".python-version");
    if (!versions && is_file(path)) versions = read_text(path).text;
  }
  if (!versions) versions = read_text(join_path(pyenv_root, "version")).text;
  const std::vector<std::string_view> names = split_at(*versions, ": \t\r\n");
  return std::string(names.empty() ? "system" : names.front());
}

std::optional<Environment> from_pyenv(const std::string& pyenv_root, const std::string& project_root) {
  const std::string versions = join_path(pyenv_root, "versions");
  std::string version = selected_pyenv_version(pyenv_root, project_root);
  if (!is_folder(join_path(versions, version)))
    version = newest_subfolder(versions, version + ".").value_or(version);
  return from_folder(join_path(versions, version));
}

std::optional<Environment> from_interpreter(const std::string& path, const std::string& project_root) {
  const std::string interpreter = source_path(path);
  const std::string folder = parent_folder(interpreter);
  const std::string prefix = parent_folder(folder);
  // A virtual environment's interpreter is a link that leads out of it.
  if (is_file(join_path(prefix, "pyvenv.cfg"))) return from_prefix(prefix, interpreter);
  if (!is_file(interpreter)) return std::nullopt;
  if (file_name(folder) == "shims") return from_pyenv(prefix, project_root);
  const std::string real = real_path(interpreter);
  if (!file_name(real).starts_with("python")) return std::nullopt;
  return from_prefix(parent_folder(parent_folder(real)), real);
}

std::optional<Environment> from_command(const std::string& command, const std::string& project_root) {
  const std::string search_path = environment_variable("PATH").value_or("");
  for (const std::string_view folder : split_at(search_path, ":")) {
    const std::string path = join_path(folder, command);
    if (!is_file(path)) continue;
    if (auto environment = from_interpreter(path, project_root)) return environment;
  }
  return std::nullopt;
}

Environment require_environment(const std::string& choice, const std::string& origin,
                                const std::string& project_root) {
  std::optional<Environment> found;
  if (is_folder(choice)) {
    found = from_folder(choice);
  } else if (path_exists(choice)) {
    found = from_interpreter(choice, project_root);
  } else if (choice.find('/') == std::string::npos) {
    found = from_command(choice, project_root);
  }
  if (found) return *found;
  const char* reason = path_exists(choice) ? "is no Python interpreter or environment" : "does not exist";
  throw UserError("cannot use " + origin + ": `" + choice + "` " + reason);
}

}  // namespace

Environment find_environment(const std::optional<std::string>& python, const std::string& project_root) {
  if (python) return require_environment(*python, "the chosen Python", project_root);
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    const std::optional<std::string> prefix = environment_variable(variable);
    if (!prefix) continue;
    // A conda environment may hold only other languages' programs.
    if (is_folder(join_path(*prefix, "conda-meta")) && !from_folder(*prefix)) continue;
    return require_environment(*prefix, variable, project_root);
  }
  for (const std::string& folder : folder_and_ancestors(project_root)) {
    if (auto environment = from_folder(join_path(folder, ".venv"))) return *environment;
  }
  return from_command("python3", project_root).value_or(Environment{});
}

std::string python_choice_from(const std::string& folder, const std::string& choice) {
  std::string path = join_path(folder, choice);
  return choice.find('/') != std::string::npos || path_exists(path) ? path : choice;
}

bool is_environment_folder(const std::string& folder) {
  return is_file(join_path(folder, "pyvenv.cfg")) || is_folder(join_path(folder, "conda-meta"));
}

bool is_installed_path(const std::string& path) {
  return std::ranges::any_of(split_at(path, "/"), [](std::string_view name) {
    return name == "site-packages" || name == "dist-packages";
  });
}

}  // namespace tensorls::server
