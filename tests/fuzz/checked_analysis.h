#pragma once

#include <string>
#include <string_view>

namespace tensorls {

// Analyses the bytes of a file as the server does. Aborts on an internal error, and on a range that lies
// outside its file. The catalog stays evaluated between calls.
void analyze_checked(std::string bytes, std::string_view dialect = {});

}  // namespace tensorls
