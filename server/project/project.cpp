#include "server/project/project.h"

#include <algorithm>

#include "server/project/path_files.h"
#include "server/project/suppression.h"
#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/system/process.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

bool is_package(const std::string& folder) { return is_file(join_path(folder, "__init__.py")); }

bool is_project_root(const std::string& folder) {
  return std::ranges::any_of(std::array{"tensorls.toml", "pyproject.toml", ".git"},
                             [&](const char* marker) { return path_exists(join_path(folder, marker)); });
}

std::string above_packages(std::string folder) {
  while (folder != "/" && is_package(folder)) folder = parent_folder(folder);
  return folder;
}

bool matches(const PathPatterns& patterns, const std::string& file) {
  return std::ranges::any_of(folder_and_ancestors(file), [&](const std::string& path) {
    return patterns.excludes(path, path != file).value_or(false);
  });
}

SearchPaths search_paths(const std::string& root, const Configuration& configuration,
                         const Environment& environment, const ProjectOptions& options) {
  SearchPaths paths{.libraries = environment.site_packages};
  const auto add_code = [&](const std::string& folder) {
    std::vector<std::string>& list = is_installed_path(folder) ? paths.libraries : paths.project;
    if (is_folder(folder) && std::ranges::count(list, folder) == 0) list.push_back(folder);
  };
  add_code(root);
  add_code(above_packages(root));
  if (const std::string source = join_path(root, "src"); !is_package(source)) add_code(source);
  std::ranges::for_each(configuration.search_paths, add_code);
  const std::string python_path = environment_variable("PYTHONPATH").value_or("");
  for (const std::string_view folder : split_at(python_path, ":")) add_code(real_path(std::string(folder)));
  for (const std::string& site : environment.site_packages) {
    std::ranges::for_each(folders_from_path_files(site), add_code);
  }
  for (const std::string& folder : options.catalogs) paths.catalogs.push_back(real_path(folder));
  paths.catalogs.insert(paths.catalogs.end(), configuration.catalogs.begin(), configuration.catalogs.end());
  return paths;
}

}  // namespace

Project::Project(std::string root, Configuration configuration, Environment environment,
                 const ProjectOptions& options, std::shared_ptr<const FileSystem> files)
    : root_(std::move(root)),
      configuration_(std::move(configuration)),
      environment_(std::move(environment)),
      workspace_(std::move(files), search_paths(root_, configuration_, environment_, options)),
      dialect_(options.dialect) {}

std::vector<Diagnostic> Project::reportable(const std::vector<Diagnostic>& diagnostics) const {
  std::vector<Diagnostic> kept;
  for (const Diagnostic& diagnostic : diagnostics) {
    const auto configured = configuration_.severities.find(diagnostic.rule->code);
    const std::optional<Severity> severity =
        configured == configuration_.severities.end() ? diagnostic.severity : configured->second;
    if (severity && !is_suppressed(diagnostic)) kept.emplace_back(diagnostic).severity = *severity;
  }
  return kept;
}

bool Project::excludes(const std::string& file) const { return matches(configuration_.exclude, file); }

std::string_view Project::dialect_of(const std::string& file) const {
  if (!dialect_.empty()) return dialect_;
  for (const auto& [dialect, paths] : configuration_.dialects) {
    if (matches(paths, file)) return dialect;
  }
  return {};
}

Projects::Projects(std::vector<std::string> homes, ProjectOptions options,
                   std::shared_ptr<const FileSystem> files, ProblemHandler on_problem)
    : homes_(std::move(homes)),
      options_(std::move(options)),
      files_(std::move(files)),
      on_problem_(std::move(on_problem)) {}

const std::shared_ptr<Project>& Projects::of_folder(const std::string& folder) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
  const std::string root = root_of(folder);
  if (!by_root_.contains(root)) by_root_.emplace(root, make(root));
  return by_folder_[folder] = by_root_.at(root);
}

std::string Projects::root_of(const std::string& folder) const {
  // An installed package is read as part of the project that uses it.
  const std::string& start = is_installed_path(folder) ? first_home() : folder;
  const std::vector<std::string> ancestors = folder_and_ancestors(start);
  if (const auto root = std::ranges::find_if(ancestors, is_project_root); root != ancestors.end())
    return *root;
  if (const auto home = std::ranges::find_first_of(ancestors, homes_); home != ancestors.end()) return *home;
  return above_packages(start);
}

std::shared_ptr<Project> Projects::make(const std::string& root) const {
  const auto attempt = [&](const auto& find) -> decltype(find()) {
    try {
      return find();
    } catch (const UserError& error) {
      on_problem_(error.what());
      return {};
    }
  };
  Configuration configuration = attempt([&] { return find_configuration(root); });
  Environment environment = attempt(
      [&] { return find_environment(options_.python ? options_.python : configuration.python, root); });
  return std::make_shared<Project>(root, std::move(configuration), std::move(environment), options_, files_);
}

}  // namespace tensorls::server
