#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/project/project.h"

namespace tensorls::server {

// Standard input and output, unless the editor listens on a port or a named socket.
struct Transport {
  std::optional<std::uint16_t> port;
  std::optional<std::string> pipe;
};

struct ServerOptions {
  ProjectOptions project;
  Transport transport;
  std::optional<int> client_process_id;
  std::optional<std::string> log_file;
  std::string log_level = "info";
};

}  // namespace tensorls::server
