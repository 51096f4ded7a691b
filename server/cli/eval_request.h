#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/request.h"
#include "server/project/project.h"

namespace tensorls::server {

// What the command line or the editor's settings say. A project's files have no part in it.
struct EvaluationSettings {
  std::optional<std::string> device;
  std::optional<std::string> launcher;
  std::optional<double> timeout_seconds;
  std::optional<std::uint64_t> memory_limit_mebibytes;
  std::optional<std::uint64_t> output_limit_bytes;
};

// A request that lacks only its plan, text, unsaved modules and slices. Throws UserError.
runtime::Request evaluation_request(const Project& project, const std::string& path,
                                    const EvaluationSettings& settings);

}  // namespace tensorls::server
