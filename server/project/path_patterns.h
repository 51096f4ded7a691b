#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tensorls::server {

// Patterns in the syntax of `.gitignore`, for the paths under one folder.
class PathPatterns {
 public:
  PathPatterns() = default;
  explicit PathPatterns(std::string folder) : folder_(std::move(folder)) {}

  void add(std::string_view line);
  // What the last matching pattern says; nothing when none matches. The path's folders are not tried.
  std::optional<bool> excludes(std::string_view path, bool is_folder) const;

 private:
  struct Pattern {
    std::vector<std::string> segments;
    bool negated = false;
    bool folders_only = false;
  };

  std::string folder_;
  std::vector<Pattern> patterns_;
};

}  // namespace tensorls::server
