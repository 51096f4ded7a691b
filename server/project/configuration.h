#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnostics/rule.h"
#include "server/project/path_patterns.h"

namespace tensorls::server {

// `tensorls.toml`, or `[tool.tensorls]` of `pyproject.toml`. Paths are absolute.
struct Configuration {
  std::optional<std::string> python;
  std::vector<std::string> search_paths;
  std::vector<std::string> catalogs;
  PathPatterns exclude;
  bool respect_gitignore = true;
  std::map<std::string_view, std::optional<Severity>> severities;  // By code. Nothing turns a rule off.
  std::map<std::string_view, PathPatterns> dialects;               // By name.
};

// The nearest configuration in the folder or above it. Throws UserError, naming the file and line.
Configuration find_configuration(const std::string& folder);

// Where a configuration for the folder may be, the one that wins first.
std::vector<std::string> configuration_paths(const std::string& folder);
bool is_configuration_name(std::string_view name);
// Whether projects must be made again when the file changes.
bool defines_projects(std::string_view path);
// The entry of kDialectNames. Throws UserError.
std::string_view dialect_named(std::string_view name);
std::string dialect_list();
std::string unknown_rule_message(std::string_view code);

}  // namespace tensorls::server
