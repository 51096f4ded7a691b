#include "server/project/source_files.h"

#include <algorithm>
#include <set>

#include "server/project/notebook.h"
#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

bool holds_no_project_code(const std::string& folder) {
  const std::string_view name = file_name(folder);
  return name == "__pycache__" || name == "node_modules" || name == "site-packages" ||
         name == "dist-packages" || is_environment_folder(folder);
}

PathPatterns read_gitignore(const std::string& folder) {
  PathPatterns patterns(folder);
  const FileContent content = read_text(join_path(folder, ".gitignore"));
  for (const std::string_view line : non_empty_lines(content.text)) patterns.add(line);
  return patterns;
}

class SourceWalk {
 public:
  SourceWalk(Projects& projects, std::set<std::string>& found) : projects_(projects), found_(found) {}

  void start_at(const std::string& folder) {
    inherit_gitignores(folder);
    visit(folder);
  }

 private:
  void inherit_gitignores(const std::string& folder) {
    const std::vector<std::string> ancestors = folder_and_ancestors(folder);
    auto ancestor = std::ranges::find_if(
        ancestors, [](const std::string& candidate) { return path_exists(join_path(candidate, ".git")); });
    if (ancestor == ancestors.end()) return;
    for (; ancestor != ancestors.begin(); --ancestor) {
      gitignores_.push_back(read_gitignore(*ancestor));
      // Whoever names an ignored folder wants its files.
      if (is_gitignored(*std::prev(ancestor), true)) gitignores_.clear();
    }
  }

  bool is_gitignored(const std::string& path, bool is_folder) const {
    for (auto patterns = gitignores_.rbegin(); patterns != gitignores_.rend(); ++patterns) {
      if (const std::optional<bool> verdict = patterns->excludes(path, is_folder)) return *verdict;
    }
    return false;
  }

  bool is_wanted(const DiskEntry& entry, const std::string& path, const Configuration& configuration) const {
    if (entry.name.starts_with('.')) return false;
    if (!entry.is_folder && !path.ends_with(".py") && !is_notebook_path(path)) return false;
    if (configuration.exclude.excludes(path, entry.is_folder).value_or(false)) return false;
    if (configuration.respect_gitignore && is_gitignored(path, entry.is_folder)) return false;
    return !entry.is_folder || !(entry.is_link || holds_no_project_code(path));
  }

  void visit(const std::string& folder) {
    const std::optional<std::vector<DiskEntry>> entries = list_folder(folder);
    if (!entries) {
      found_.insert(folder);
      return;
    }
    const Configuration& configuration = projects_.of_folder(folder)->configuration();
    gitignores_.push_back(read_gitignore(folder));
    for (const DiskEntry& entry : *entries) {
      const std::string path = join_path(folder, entry.name);
      if (!is_wanted(entry, path, configuration)) continue;
      if (entry.is_folder) {
        visit(path);
      } else {
        found_.insert(path);
      }
    }
    gitignores_.pop_back();
  }

  Projects& projects_;
  std::set<std::string>& found_;
  std::vector<PathPatterns> gitignores_;  // Outermost first.
};

}  // namespace

std::vector<std::string> find_source_files(const std::vector<std::string>& paths, Projects& projects) {
  std::set<std::string> found;
  for (const std::string& path : paths) {
    if (is_folder(path)) {
      SourceWalk(projects, found).start_at(path);
    } else {
      found.insert(path);
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace tensorls::server
