#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "analysis/workspace/file_system.h"
#include "grammar/source_text.h"

namespace tensorls::server {

// The disk, with the text of open documents laid over it.
class OverlayFileSystem final : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) const override;
  std::vector<FolderEntry> list(const std::string& folder) const override;

  void open(const std::string& path, std::shared_ptr<const SourceText> text);
  void close(const std::string& path);

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const SourceText>> documents_;  // Guarded by mutex_.
};

}  // namespace tensorls::server
