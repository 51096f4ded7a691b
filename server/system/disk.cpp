#include "server/system/disk.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "grammar/source_text.h"
#include "server/system/paths.h"

namespace tensorls::server {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMaxFileMebibytes = 512;  // Notebooks with their outputs come close.

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

FileContent last_failure() { return {.failure = std::generic_category().message(errno)}; }

}  // namespace

std::string current_folder() { return fs::current_path().string(); }

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  std::string text = (error ? absolute.lexically_normal() : real).string();
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

std::string source_path(const std::string& path) {
  if (is_folder(path)) return real_path(path);
  return join_path(real_path(parent_folder(fs::absolute(path).string())), file_name(path));
}

bool path_exists(const std::string& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

bool is_file(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

std::uintmax_t file_size(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

bool is_folder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

std::optional<std::vector<DiskEntry>> list_folder(const std::string& folder) {
  std::vector<DiskEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code broken_link;
    entries.push_back({.name = std::string(file_name(entry->path().native())),
                       .is_folder = entry->is_directory(broken_link),
                       .is_link = entry->is_symlink(broken_link)});
  }
  if (error) return std::nullopt;
  std::ranges::sort(entries, {}, &DiskEntry::name);
  return entries;
}

FileContent read_bytes(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);  // Refuses pipes and devices, which could block.
  if (error) return {.failure = error == std::errc::not_supported ? "not a regular file" : error.message()};
  if (size > kMaxFileMebibytes << 20) {
    return {.failure = "larger than " + std::to_string(kMaxFileMebibytes) + " MiB"};
  }
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  if (!file) return last_failure();
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return last_failure();
  return {.text = std::move(bytes)};
}

FileContent read_text(const std::string& path) {
  FileContent content = read_bytes(path);
  if (content.failure) return content;
  DecodedSource decoded = decode_source(std::move(content.text));
  return {std::move(decoded.text), std::move(decoded.failure)};
}

}  // namespace tensorls::server
