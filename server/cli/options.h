#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/lsp/server_options.h"
#include "server/project/project.h"

namespace tensorls::server {

enum class OutputFormat : std::uint8_t { Full, Concise, Json, Github, Sarif, Markdown };
enum class ColorChoice : std::uint8_t { Auto, Always, Never };

struct CheckOptions {
  std::vector<std::string> paths;
  ProjectOptions project;
  OutputFormat format = OutputFormat::Full;
  ColorChoice color = ColorChoice::Auto;
  std::optional<std::size_t> threads;
};

struct ShapesOptions {
  std::string path;
  ProjectOptions project;
  OutputFormat format = OutputFormat::Full;
  ColorChoice color = ColorChoice::Auto;
  bool trace = false;
};

struct RuleOptions {
  std::optional<std::string> code;
  OutputFormat format = OutputFormat::Full;
};

// The answer to --help or --version.
struct Information {
  std::string text;
};

using Command = std::variant<Information, CheckOptions, ShapesOptions, RuleOptions, ServerOptions>;

// Throws UserError.
Command parse_command_line(int argument_count, const char* const* arguments);

}  // namespace tensorls::server
