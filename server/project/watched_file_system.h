#pragma once

#include <map>
#include <mutex>
#include <set>

#include "server/project/overlay_file_system.h"
#include "server/system/file_updates.h"

namespace tensorls::server {

// The disk, remembering what was read. It is polled, because the network file systems of clusters send no
// events.
class WatchedFileSystem final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) const override;
  std::vector<FolderEntry> list(const std::string& folder) const override;

  // For a file that is read in another way. Call it before reading.
  void watch(const std::string& path) const;
  // The watched files that changed since the last call, and the entries that listed folders gained or lost.
  std::set<std::string> take_changes();
  bool is_watched(const std::string& path) const;

 private:
  struct Listing {
    FileStamp stamp;
    std::set<std::string> paths;
  };

  OverlayFileSystem disk_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, FileStamp> files_;   // Guarded by mutex_.
  mutable std::map<std::string, Listing> listings_;  // Guarded by mutex_.
};

}  // namespace tensorls::server
