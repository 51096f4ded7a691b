#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/cli/json_output.h"
#include "server/cli/text_output.h"
#include "server/system/process.h"

namespace tensorls::server {
namespace {

std::string render(const BatchResult& result, const CheckOptions& options) {
  switch (options.format) {
    case OutputFormat::Concise:
      return concise_report(result, Painter(options.color));
    case OutputFormat::Json:
      return json_report(result);
    case OutputFormat::Github:
      return github_report(result);
    case OutputFormat::Sarif:
      return sarif_report(result);
    default:
      return full_report(result, Painter(options.color));
  }
}

}  // namespace

int run_command(const CheckOptions& options) {
  const std::vector<std::string> paths =
      options.paths.empty() ? std::vector<std::string>{"."} : options.paths;
  const BatchResult result =
      analyze_paths(paths, options.project, Detail::Diagnostics, options.threads.value_or(available_cores()));
  write_output(render(result, options));
  return exit_status(result);
}

}  // namespace tensorls::server
