#pragma once

#include <map>
#include <string>

namespace tensorls::runtime {

// The source of each module in worker/, by its name.
std::map<std::string, std::string> worker_modules();

}  // namespace tensorls::runtime
