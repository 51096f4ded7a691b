#pragma once

#include <string>

#include "server/cli/batch.h"
#include "server/cli/terminal.h"

namespace tensorls::server {

std::string full_report(const BatchResult& result, const Painter& paint);
std::string concise_report(const BatchResult& result, const Painter& paint);
std::string github_report(const BatchResult& result);

}  // namespace tensorls::server
