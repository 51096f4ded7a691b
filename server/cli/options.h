#pragma once

#include <cstdint>
#include <map>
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
  bool fix = false;
  bool unsafe_fixes = false;
  bool watch = false;
};

struct ShapesOptions {
  std::string path;
  ProjectOptions project;
  OutputFormat format = OutputFormat::Full;
  ColorChoice color = ColorChoice::Auto;
  bool trace = false;
};

struct SummaryOptions {
  std::string path;
  ProjectOptions project;
  OutputFormat format = OutputFormat::Full;
  ColorChoice color = ColorChoice::Auto;
  std::optional<std::size_t> depth;
  std::string model;
};

// Counted from 1, with both ends included.
struct NumberRange {
  std::uint32_t first = 1;
  std::uint32_t last = 1;
};

struct EvalOptions {
  std::string path;
  ProjectOptions project;
  OutputFormat format = OutputFormat::Full;
  ColorChoice color = ColorChoice::Auto;
  NumberRange lines;                   // In a notebook, from the start of the cell.
  std::optional<NumberRange> columns;  // Characters: `first` of the first line, `last` of the last.
  std::optional<std::size_t> cell;     // Given for notebooks, and only for them.
  std::optional<double> timeout_seconds;
  std::optional<std::uint64_t> memory_limit_mebibytes;
  std::optional<std::uint64_t> output_limit_bytes;
  std::optional<std::string> device;
  std::optional<std::string> launcher;
  std::map<std::string, std::int64_t> sizes;
  std::map<std::string, std::string> inputs;
  std::map<std::string, std::vector<std::int64_t>> slices;
};

struct RuleOptions {
  std::optional<std::string> code;
  OutputFormat format = OutputFormat::Full;
};

// The answer to --help or --version.
struct Information {
  std::string text;
};

using Command = std::variant<Information, CheckOptions, ShapesOptions, SummaryOptions, EvalOptions,
                             RuleOptions, ServerOptions>;

// Throws UserError.
Command parse_command_line(int argument_count, const char* const* arguments);

}  // namespace tensorls::server
