#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "server/cli/terminal.h"

namespace tensorls::server {

// An evaluation's answer, for people. `file` is what to call the evaluated file.
std::string answer_text(const nlohmann::json& answer, const std::string& file, const Painter& paint);

}  // namespace tensorls::server
