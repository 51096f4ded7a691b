#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/workspace/workspace.h"
#include "server/project/configuration.h"
#include "server/project/environment.h"

namespace tensorls::server {

// What the command line or the editor asks for. It comes before any configuration file.
struct ProjectOptions {
  std::optional<std::string> python;
  std::vector<std::string> catalogs;
  std::string_view dialect;  // One of kDialectNames, or empty.
};

// The files under one root, with their configuration and environment. Safe to share between threads.
class Project {
 public:
  Project(std::string root, Configuration configuration, Environment environment,
          const ProjectOptions& options, std::shared_ptr<const FileSystem> files);

  const std::string& root() const { return root_; }
  const Configuration& configuration() const { return configuration_; }
  const Environment& environment() const { return environment_; }
  Workspace& workspace() { return workspace_; }

  // The report's diagnostics without the suppressed ones, and with the configured severities.
  std::vector<Diagnostic> reportable(const std::vector<Diagnostic>& diagnostics) const;
  bool excludes(const std::string& file) const;
  // The compiler that the file is checked for, or empty.
  std::string_view dialect_of(const std::string& file) const;

 private:
  std::string root_;
  Configuration configuration_;
  Environment environment_;
  Workspace workspace_;
  std::string_view dialect_;
};

// Finds each file's project, and makes each project once. For one thread.
class Projects {
 public:
  // Hears of an unusable configuration or environment. If it returns, the project does without.
  using ProblemHandler = std::function<void(const std::string&)>;

  // `homes`, of which there is at least one, are the roots for files that no project file claims.
  Projects(std::vector<std::string> homes, ProjectOptions options, std::shared_ptr<const FileSystem> files,
           ProblemHandler on_problem);

  const std::shared_ptr<Project>& of_folder(const std::string& folder);
  const std::string& first_home() const { return homes_.front(); }
  // Keyed by root.
  const std::map<std::string, std::shared_ptr<Project>>& all() const { return by_root_; }

 private:
  std::string root_of(const std::string& folder) const;
  std::shared_ptr<Project> make(const std::string& root) const;

  std::vector<std::string> homes_;
  ProjectOptions options_;
  std::shared_ptr<const FileSystem> files_;
  ProblemHandler on_problem_;
  std::map<std::string, std::shared_ptr<Project>> by_root_;
  std::map<std::string, std::shared_ptr<Project>> by_folder_;
};

}  // namespace tensorls::server
