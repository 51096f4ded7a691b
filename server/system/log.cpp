#include "server/system/log.h"

#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "server/user_error.h"

namespace tensorls::server {

void start_logging(const std::optional<std::string>& file, const std::string& level) {
  try {
    spdlog::set_default_logger(file ? spdlog::basic_logger_mt("tensorls", *file)
                                    : spdlog::stderr_logger_mt("tensorls"));
  } catch (const spdlog::spdlog_ex& error) {
    throw UserError(std::string("cannot open the log: ") + error.what());
  }
  spdlog::set_pattern("%Y-%m-%d %T.%e %l: %v");
  spdlog::set_level(spdlog::level::from_str(level));
  spdlog::flush_on(spdlog::level::debug);
}

void log_debug(std::string_view message) { spdlog::debug(message); }
void log_info(std::string_view message) { spdlog::info(message); }
void log_warning(std::string_view message) { spdlog::warn(message); }
void log_error(std::string_view message) { spdlog::error(message); }

}  // namespace tensorls::server
