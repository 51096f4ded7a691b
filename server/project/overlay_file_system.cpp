#include "server/project/overlay_file_system.h"

#include <algorithm>

#include "server/system/disk.h"
#include "server/system/paths.h"

namespace tensorls::server {

std::optional<std::string> OverlayFileSystem::read(const std::string& path) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = documents_.find(path); found != documents_.end()) return found->second->text();
  }
  FileContent content = read_text(path);
  if (content.failure) return std::nullopt;
  return std::move(content.text);
}

std::vector<FolderEntry> OverlayFileSystem::list(const std::string& folder) const {
  std::vector<FolderEntry> entries;
  for (DiskEntry& entry : list_folder(folder).value_or(std::vector<DiskEntry>{})) {
    entries.push_back({std::move(entry.name), entry.is_folder});
  }
  const std::lock_guard lock(mutex_);
  for (const auto& [path, text] : documents_) {
    if (path == folder || !is_within(path, folder)) continue;
    const std::string_view rest = relative_path(path, folder);
    const std::string name(rest.substr(0, rest.find('/')));
    const auto place = std::ranges::lower_bound(entries, name, {}, &FolderEntry::name);
    if (place == entries.end() || place->name != name) entries.insert(place, {name, name != rest});
  }
  return entries;
}

void OverlayFileSystem::open(const std::string& path, std::shared_ptr<const SourceText> text) {
  const std::lock_guard lock(mutex_);
  documents_[path] = std::move(text);
}

void OverlayFileSystem::close(const std::string& path) {
  const std::lock_guard lock(mutex_);
  documents_.erase(path);
}

}  // namespace tensorls::server
