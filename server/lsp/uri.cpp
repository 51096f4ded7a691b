#include "server/lsp/uri.h"

#include "server/system/disk.h"
#include "server/text.h"

namespace tensorls::server {

std::optional<std::string> path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file:///", "file://localhost/", "file:/"}) {
    if (!uri.starts_with(start) || uri.substr(start.size()).starts_with('/')) continue;
    return source_path(percent_decode(uri.substr(start.size() - 1)));
  }
  return std::nullopt;
}

std::string uri_of_path(std::string_view path) { return "file://" + percent_encode(path, "/"); }

}  // namespace tensorls::server
