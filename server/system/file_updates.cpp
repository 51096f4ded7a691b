#include "server/system/file_updates.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "server/system/disk.h"
#include "server/system/paths.h"

namespace tensorls::server {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace

FileStamp file_stamp(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {};
  // Unlike the time of modification, this one cannot be set back by `cp -p` or an archive.
  return {status.st_ino, status.st_size, status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

std::optional<std::string> replace_file(const std::string& path, std::string_view bytes) {
  const std::string target = real_path(path);
  struct stat status{};
  if (stat(target.c_str(), &status) != 0) return last_error();
  if ((status.st_mode & S_IWUSR) == 0 || access(target.c_str(), W_OK) != 0) return "it is read-only";
  std::string draft = join_path(parent_folder(target), ".tensorls-XXXXXX");
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return "cannot write in its folder: " + last_error();
  std::optional<std::string> failure;
  if (fchown(descriptor, status.st_uid, status.st_gid) != 0) {
    failure = "cannot keep its owner: " + last_error();
  } else if (!write_all(descriptor, bytes) || fchmod(descriptor, status.st_mode & ~S_IFMT) != 0 ||
             fsync(descriptor) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) {
    failure = last_error();
  }
  close(descriptor);
  if (failure) unlink(draft.c_str());
  return failure;
}

}  // namespace tensorls::server
