#include "server/project/watched_file_system.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "server/system/paths.h"

namespace tensorls::server {
namespace {

std::set<std::string> paths_in(const std::string& folder, const std::vector<FolderEntry>& entries) {
  std::set<std::string> paths;
  for (const FolderEntry& entry : entries) paths.insert(join_path(folder, entry.name));
  return paths;
}

// Whether it was out of date.
bool renew(FileStamp& stamp, const std::string& path) {
  const FileStamp current = file_stamp(path);
  return std::exchange(stamp, current) != current;
}

}  // namespace

std::optional<std::string> WatchedFileSystem::read(const std::string& path) const {
  watch(path);
  return disk_.read(path);
}

std::vector<FolderEntry> WatchedFileSystem::list(const std::string& folder) const {
  const FileStamp stamp = file_stamp(folder);
  std::vector<FolderEntry> entries = disk_.list(folder);
  const std::scoped_lock lock(mutex_);
  listings_.try_emplace(folder, Listing{stamp, paths_in(folder, entries)});
  return entries;
}

void WatchedFileSystem::watch(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  if (!files_.contains(path)) files_.emplace(path, file_stamp(path));
}

bool WatchedFileSystem::is_watched(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return files_.contains(path);
}

std::set<std::string> WatchedFileSystem::take_changes() {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> changed;
  for (auto& [path, stamp] : files_) {
    if (renew(stamp, path)) changed.insert(path);
  }
  for (auto& [folder, listing] : listings_) {
    if (!renew(listing.stamp, folder)) continue;
    const std::set<std::string> before = std::exchange(listing.paths, paths_in(folder, disk_.list(folder)));
    std::ranges::set_symmetric_difference(before, listing.paths, std::inserter(changed, changed.end()));
  }
  return changed;
}

}  // namespace tensorls::server
