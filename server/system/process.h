#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tensorls::server {

// An empty variable counts as unset.
std::optional<std::string> environment_variable(const char* name);
std::size_t available_cores();
// Or each file would give its memory back to the system, and the next one would wait for fresh pages.
void keep_freed_memory();
bool process_is_alive(int process_id);

bool output_is_terminal();
bool errors_go_to_terminal();
void write_output(std::string_view text);
void write_errors(std::string_view text);
void write_error_line(std::string_view text);
// The columns that a terminal gives to UTF-8 text.
std::size_t display_width(std::string_view text);

}  // namespace tensorls::server
