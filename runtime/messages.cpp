#include "runtime/messages.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "analysis/previews/plan.h"
#include "grammar/source_text.h"
#include "runtime/embedded_worker.h"
#include "runtime/plan_json.h"

namespace tensorls::runtime {
namespace {

using Json = nlohmann::json;
namespace fs = std::filesystem;

constexpr std::string_view kMark = "tensorls-message ";

// ssh hands its arguments to a shell; srun and kubectl do not. This runs the first line of input either way:
// Python reads a string and then a statement, and a shell's unquoting leaves a statement and then a comment.
constexpr const char* kRunFirstLine = R"py('''exec(input())#'"''';exec(input())#")py";

bool names_python(std::string_view word) {
  word.remove_prefix(word.rfind('/') + 1);
  return word.starts_with("python") && word.find_first_not_of("0123456789.", 6) == std::string_view::npos;
}

std::vector<std::string> import_roots(const Request& request) {
  std::vector<std::string> roots{fs::path(request.path).parent_path().string(), request.plan->import_root};
  roots.insert(roots.end(), request.import_roots.begin(), request.import_roots.end());
  std::erase(roots, "");
  return roots;
}

bool is_in_project(const fs::path& path, const Request& request) {
  return std::ranges::any_of(import_roots(request), [&](const std::string& root) {
    const fs::path relative = path.lexically_normal().lexically_relative(root);
    return !relative.empty() && *relative.begin() != "..";
  });
}

Json importable_names(const fs::path& folder) {
  Json names = Json::array();
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
    if (entry->path().extension() == ".py" || entry->is_directory(failure)) {
      names.push_back(entry->path().filename().string());
    }
  }
  return names;
}

Json module_text(const fs::path& path) {
  std::error_code failure;
  if (path.extension() != ".py" || !fs::is_regular_file(path, failure)) return nullptr;
  std::ifstream file(path, std::ios::binary);
  if (!file) return nullptr;
  const DecodedSource source = decode_source({std::istreambuf_iterator<char>(file), {}});
  return source.failure ? Json() : Json(source.text);
}

}  // namespace

std::vector<std::string> worker_command(const WorkerChoice& choice) {
  std::vector<std::string> command = choice.launcher;
  if (command.empty() && choice.interpreter.empty()) return {};
  if (command.empty() || !names_python(command.back())) {
    command.push_back(choice.interpreter.empty() ? "python3" : choice.interpreter);
  }
  command.insert(command.end(), {"-c", kRunFirstLine});
  return command;
}

std::string boot_line(const WorkerChoice& choice) {
  // `-c` puts the current folder on the path, where a project's `random.py` would replace Python's.
  return "import sys; sys.path[:] = filter(None, sys.path); worker = {'__name__': 'boot'}; modules = " +
         Json(worker_modules()).dump(-1, ' ', true) +
         "; exec(compile(modules['boot'], '<tensorls>/boot.py', 'exec'), worker); worker['boot'](modules, " +
         Json(choice.device).dump() + ")\n";
}

std::string message_line(const Json& message) {
  return std::string(kMark) + message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json parse_message(std::string_view line) {
  if (!line.starts_with(kMark)) return nullptr;
  Json message = Json::parse(line.substr(kMark.size()), nullptr, false);
  return message.is_object() ? std::move(message) : Json();
}

Json request_json(const Request& request) {
  const Limits& limits = request.limits;
  return {{"plan", plan_json(*request.plan)},
          {"path", request.path},
          {"text", request.text},
          {"working_folder", request.working_folder},
          {"import_roots", import_roots(request)},
          {"unsaved", request.unsaved},
          {"slices", request.slices},
          {"remote", !request.worker.launcher.empty()},
          {"limits",
           {{"seconds", limits.seconds},
            {"memory_bytes", limits.memory_bytes ? Json(*limits.memory_bytes) : Json()},
            {"output_bytes", limits.output_bytes}}}};
}

Json reply_to(const Json& question, const Request& request) {
  const bool lists = question.contains("list");
  const fs::path path = question.at(lists ? "list" : "read").get<std::string>();
  if (!is_in_project(path, request)) return nullptr;
  return lists ? importable_names(path.lexically_normal()) : module_text(path.lexically_normal());
}

}  // namespace tensorls::runtime
