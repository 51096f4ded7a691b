#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tensorls {
struct Plan;
}

namespace tensorls::runtime {

// Which worker serves a request. A change to any of this starts a new one.
struct WorkerChoice {
  std::string interpreter;            // Empty when none was found.
  std::vector<std::string> launcher;  // Words that go before the interpreter, or end with one.
  std::string device = "auto";

  friend bool operator==(const WorkerChoice&, const WorkerChoice&) = default;
};

struct Limits {
  double seconds = 30;
  std::optional<std::uint64_t> memory_bytes;             // By default, half of what the worker's machine has.
  std::uint64_t output_bytes = std::uint64_t{64} << 10;  // For each of the two streams.
};

struct Request {
  WorkerChoice worker;
  Limits limits;
  std::shared_ptr<const Plan> plan;
  std::string path;  // The file that the plan is for,
  std::string text;  // and its text.
  std::string working_folder;
  std::vector<std::string> import_roots;                    // Searched after the file's own folder.
  std::map<std::string, std::string> unsaved;               // Other modules' texts, by path.
  std::map<std::string, std::vector<std::int64_t>> slices;  // Indices of leading axes, by value's name.
};

bool is_device_name(std::string_view name);  // auto, cpu, cuda, cuda:N or mps.
// Splits as a shell does, with no expansion. Nothing when a quote is left open.
std::optional<std::vector<std::string>> split_command(std::string_view command);

}  // namespace tensorls::runtime
