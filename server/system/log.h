#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tensorls::server {

// Call first. Logs to the file, or to standard error; never to standard output.
void start_logging(const std::optional<std::string>& file, const std::string& level);

void log_debug(std::string_view message);
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

}  // namespace tensorls::server
