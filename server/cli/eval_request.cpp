#include "server/cli/eval_request.h"

#include <algorithm>

#include "server/project/notebook.h"
#include "server/system/paths.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

constexpr std::uint64_t kMaxMebibytes = std::uint64_t{1} << 40;
constexpr std::uint64_t kMaxOutputBytes = std::uint64_t{16} << 20;

runtime::WorkerChoice worker_choice(const Project& project, const EvaluationSettings& settings) {
  runtime::WorkerChoice choice{.interpreter = project.environment().interpreter};
  if (settings.device) choice.device = *settings.device;
  if (!runtime::is_device_name(choice.device)) {
    throw UserError("unknown device `" + choice.device + "`; use auto, cpu, cuda, cuda:N or mps");
  }
  auto launcher = runtime::split_command(settings.launcher.value_or(""));
  if (!launcher) throw UserError("the launcher has a quote that is not closed");
  choice.launcher = std::move(*launcher);
  return choice;
}

runtime::Limits limits_of(const EvaluationSettings& settings) {
  runtime::Limits limits;
  limits.seconds = settings.timeout_seconds.value_or(limits.seconds);
  if (!(limits.seconds > 0 && limits.seconds < 1e9)) {
    throw UserError("the time limit must be a positive number of seconds");
  }
  if (settings.memory_limit_mebibytes.value_or(0) > 0) {
    limits.memory_bytes = std::min(*settings.memory_limit_mebibytes, kMaxMebibytes) << 20;
  }
  limits.output_bytes = std::min(settings.output_limit_bytes.value_or(limits.output_bytes), kMaxOutputBytes);
  return limits;
}

}  // namespace

runtime::Request evaluation_request(const Project& project, const std::string& path,
                                    const EvaluationSettings& settings) {
  runtime::Request request{.worker = worker_choice(project, settings),
                           .limits = limits_of(settings),
                           .path = path,
                           .working_folder = is_notebook_path(path) ? parent_folder(path) : project.root(),
                           .import_roots = project.configuration().search_paths};
  request.import_roots.insert(request.import_roots.begin(), project.root());
  return request;
}

}  // namespace tensorls::server
