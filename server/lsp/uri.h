#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tensorls::server {

// The name under which analysis knows the file. Nothing when the URI is no file of this machine.
std::optional<std::string> path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

}  // namespace tensorls::server
