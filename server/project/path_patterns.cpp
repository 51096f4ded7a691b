#include "server/project/path_patterns.h"

#include <fnmatch.h>

#include "server/system/paths.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

// Only the latest `**` ever needs to take more names, which keeps the work quadratic.
bool matches(const std::vector<std::string>& segments, const std::vector<std::string>& names) {
  std::size_t segment = 0, name = 0, retry_segment = 0, retry_name = 0;
  while (name < names.size()) {
    const bool more = segment < segments.size();
    if (more && segments[segment] == "**") {
      retry_segment = ++segment;
      retry_name = name;
    } else if (more && fnmatch(segments[segment].c_str(), names[name].c_str(), 0) == 0) {
      ++segment;
      ++name;
    } else if (retry_segment > 0) {
      segment = retry_segment;
      name = ++retry_name;
    } else {
      return false;
    }
  }
  return segment == segments.size();
}

}  // namespace

void PathPatterns::add(std::string_view line) {
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.empty() || line.starts_with('#')) return;
  Pattern pattern{.negated = line.starts_with('!'), .folders_only = line.ends_with('/')};
  if (pattern.negated) line.remove_prefix(1);
  if (pattern.folders_only) line.remove_suffix(1);
  if (line.find('/') == std::string_view::npos) pattern.segments.emplace_back("**");
  for (const std::string_view segment : split_at(line, "/")) pattern.segments.emplace_back(segment);
  if (!line.empty()) patterns_.push_back(std::move(pattern));
}

std::optional<bool> PathPatterns::excludes(std::string_view path, bool is_folder) const {
  if (patterns_.empty() || path == folder_ || !is_within(path, folder_)) return std::nullopt;
  const std::vector<std::string_view> pieces = split_at(relative_path(path, folder_), "/");
  const std::vector<std::string> names(pieces.begin(), pieces.end());
  for (auto pattern = patterns_.rbegin(); pattern != patterns_.rend(); ++pattern) {
    if ((is_folder || !pattern->folders_only) && matches(pattern->segments, names)) return !pattern->negated;
  }
  return std::nullopt;
}

}  // namespace tensorls::server
