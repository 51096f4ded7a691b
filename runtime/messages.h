#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/request.h"

// What the supervisor and the worker say to each other. worker/channel.py is the other end.
namespace tensorls::runtime {

// Empty when there is no interpreter to run.
std::vector<std::string> worker_command(const WorkerChoice& choice);
// The first line to send: the whole worker. Nothing may follow until it says that it is ready.
std::string boot_line(const WorkerChoice& choice);

std::string message_line(const nlohmann::json& message);
nlohmann::json parse_message(std::string_view line);  // Null for any other line.

nlohmann::json request_json(const Request& request);
// A worker behind a launcher asks for the project's folders and modules. It gets nothing else.
nlohmann::json reply_to(const nlohmann::json& question, const Request& request);

}  // namespace tensorls::runtime
