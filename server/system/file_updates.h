#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tensorls::server {

// Differs once a file or a folder's listing has changed. All zero when there is nothing at the path.
struct FileStamp {
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t changed_nanoseconds = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

FileStamp file_stamp(const std::string& path);

// Gives the file, or a link's target, new content in one step, with the same owner and permissions.
// Returns why it could not, and the file is then as it was.
std::optional<std::string> replace_file(const std::string& path, std::string_view bytes);

}  // namespace tensorls::server
