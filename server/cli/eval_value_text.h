#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "server/cli/terminal.h"

namespace tensorls::server {

std::string number_text(double number, int digits);
std::string bytes_text(double bytes);  // "1.5 MiB"

// One of an answer's values, as lines.
std::string value_text(const nlohmann::json& value, const Painter& paint);

}  // namespace tensorls::server
