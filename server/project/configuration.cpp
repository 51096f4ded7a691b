#include "server/project/configuration.h"

#include <toml++/toml.h>

#include <algorithm>
#include <array>

#include "analysis/workspace/dialect_names.h"
#include "server/project/environment.h"
#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

constexpr std::string_view kOwnFile = "tensorls.toml", kSharedFile = "pyproject.toml";
constexpr std::array<std::string_view, 7> kKeys = {
    "python", "search-paths", "catalogs", "exclude", "respect-gitignore", "rules", "dialects"};

class ConfigurationReader {
 public:
  explicit ConfigurationReader(const std::string& path) : path_(path), folder_(parent_folder(path)) {}

  std::optional<Configuration> read() const {
    const FileContent content = read_bytes(path_);
    if (content.failure) throw UserError("cannot read " + path_ + ": " + *content.failure);
    if (content.text.find('\0') != std::string::npos) {
      throw UserError("cannot read " + path_ + ": it has null bytes, as UTF-16 does; save it as UTF-8");
    }
    const bool shared = file_name(path_) == kSharedFile;
    // Faults in a file that only other tools use are theirs to report.
    if (shared && content.text.find("tensorls") == std::string::npos) return std::nullopt;
    const toml::table document = parse(content.text);
    const toml::node* settings = shared ? document["tool"]["tensorls"].node() : &document;
    if (settings == nullptr) return std::nullopt;
    Configuration configuration{.exclude = PathPatterns(folder_)};
    for (const auto& [key, value] : table(*settings)) apply(configuration, key, value);
    return configuration;
  }

 private:
  [[noreturn]] void fail(const toml::source_region& place, const std::string& message) const {
    throw UserError(path_ + ":" + std::to_string(place.begin.line) + ": " + message);
  }

  toml::table parse(const std::string& text) const {
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      fail(error.source(), std::string(error.description()));
    }
  }

  void apply(Configuration& configuration, const toml::key& key, const toml::node& value) const {
    if (key == "python") {
      configuration.python = python_choice_from(folder_, string(value));
    } else if (key == "search-paths") {
      configuration.search_paths = folders(value);
    } else if (key == "catalogs") {
      configuration.catalogs = folders(value);
    } else if (key == "exclude") {
      for (const toml::node& pattern : array(value)) configuration.exclude.add(string(pattern));
    } else if (key == "respect-gitignore") {
      if (!value.is_boolean()) fail(value.source(), "expected true or false");
      configuration.respect_gitignore = value.as_boolean()->get();
    } else if (key == "rules") {
      for (const auto& [code, level] : table(value)) {
        const Rule* rule = find_rule(code.str());
        if (rule == nullptr) fail(code.source(), unknown_rule_message(code.str()));
        configuration.severities[rule->code] = severity(level);
      }
    } else if (key == "dialects") {
      for (const auto& [name, patterns] : table(value)) {
        PathPatterns& paths = configuration.dialects.try_emplace(dialect(name), folder_).first->second;
        for (const toml::node& pattern : array(patterns)) paths.add(string(pattern));
      }
    } else if (key == "launcher" || key == "previews") {
      fail(key.source(),
           "a project cannot set the launcher or other settings of previews; give them to `tensorls eval` or "
           "the editor");
    } else {
      fail(key.source(), unknown_name_message("key", key.str(), kKeys));
    }
  }

  std::string_view dialect(const toml::key& name) const {
    try {
      return dialect_named(name.str());
    } catch (const UserError& error) {
      fail(name.source(), error.what());
    }
  }

  std::optional<Severity> severity(const toml::node& value) const {
    const std::string& name = string(value);
    if (name == "ignore") return std::nullopt;
    for (const Severity level : {Severity::Error, Severity::Warning, Severity::Information, Severity::Hint}) {
      if (name == severity_name(level)) return level;
    }
    fail(value.source(), "unknown severity `" + name + "`; use error, warning, information, hint or ignore");
  }

  std::vector<std::string> folders(const toml::node& value) const {
    std::vector<std::string> paths;
    for (const toml::node& element : array(value)) {
      paths.push_back(real_path(join_path(folder_, string(element))));
      if (!is_folder(paths.back())) fail(element.source(), "there is no folder `" + string(element) + "`");
    }
    return paths;
  }

  const std::string& string(const toml::node& value) const {
    if (!value.is_string()) fail(value.source(), "expected a string");
    return value.as_string()->get();
  }

  const toml::array& array(const toml::node& value) const {
    if (!value.is_array()) fail(value.source(), "expected a list of strings");
    return *value.as_array();
  }

  const toml::table& table(const toml::node& value) const {
    if (!value.is_table()) fail(value.source(), "expected a table");
    return *value.as_table();
  }

  std::string path_;
  std::string folder_;
};

}  // namespace

Configuration find_configuration(const std::string& folder) {
  for (const std::string& path : configuration_paths(folder)) {
    if (!is_file(path)) continue;
    if (auto configuration = ConfigurationReader(path).read()) return std::move(*configuration);
  }
  return {};
}

std::vector<std::string> configuration_paths(const std::string& folder) {
  std::vector<std::string> paths;
  for (const std::string& ancestor : folder_and_ancestors(folder)) {
    for (const std::string_view name : {kOwnFile, kSharedFile}) paths.push_back(join_path(ancestor, name));
  }
  return paths;
}

bool is_configuration_name(std::string_view name) { return name == kOwnFile || name == kSharedFile; }

bool defines_projects(std::string_view path) {
  const std::string_view name = file_name(path);
  return is_configuration_name(name) || name == "pyvenv.cfg" || name.ends_with(".pth");
}

std::string_view dialect_named(std::string_view name) {
  if (const auto* known = std::ranges::find(kDialectNames, name); known != kDialectNames.end()) return *known;
  throw UserError("unknown dialect `" + std::string(name) + "`; use one of " + dialect_list());
}

std::string dialect_list() {
  std::string list;
  for (const std::string_view name : kDialectNames) list += (list.empty() ? "" : ", ") + std::string(name);
  return list;
}

std::string unknown_rule_message(std::string_view code) {
  std::vector<std::string_view> codes;
  for (const Rule& rule : all_rules()) codes.push_back(rule.code);
  return unknown_name_message("rule", code, codes);
}

}  // namespace tensorls::server
