#include "server/cli/check.h"

#include "server/cli/commands.h"
#include "server/cli/json_output.h"
#include "server/cli/progress_bar.h"
#include "server/cli/text_output.h"
#include "server/project/source_files.h"
#include "server/system/process.h"

namespace tensorls::server {

BatchResult check_files(const std::vector<std::string>& files, Projects& projects,
                        const CheckOptions& options) {
  ProgressBar bar;
  return analyze_files(files, projects, Detail::Diagnostics, options.threads.value_or(available_cores()),
                       [&](std::size_t done, std::size_t total) { bar.show(done, total); });
}

std::string render_report(const BatchResult& result, const CheckOptions& options) {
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

void announce_change(const std::string& path, const Projects& projects) {
  for (const auto& [root, project] : projects.all()) project->workspace().file_changed(path);
}

int run_command(const CheckOptions& options) {
  const std::vector<std::string> paths =
      existing_paths(options.paths.empty() ? std::vector<std::string>{"."} : options.paths);
  if (options.watch) check_and_watch(paths, options);
  Projects& projects = lasting_projects(paths, options.project);
  const std::vector<std::string> files = find_source_files(paths, projects);
  const BatchResult result =
      options.fix ? check_and_fix(files, projects, options) : check_files(files, projects, options);
  write_output(render_report(result, options));
  return exit_status(result);
}

}  // namespace tensorls::server
