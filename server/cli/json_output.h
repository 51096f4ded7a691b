#pragma once

#include <string>

#include "server/cli/batch.h"

namespace tensorls::server {

std::string json_report(const BatchResult& result);
std::string sarif_report(const BatchResult& result);
std::string json_bindings(const BatchResult& result);

}  // namespace tensorls::server
