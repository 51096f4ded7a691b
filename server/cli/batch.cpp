#include "server/cli/batch.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <utility>

#include "server/cli/commands.h"
#include "server/cli/terminal.h"
#include "server/project/analyze.h"
#include "server/project/overlay_file_system.h"
#include "server/project/source_files.h"
#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/system/process.h"
#include "server/system/worker_pool.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

constexpr std::size_t kParsedAhead = 16;

struct FileJob {
  std::string path;
  Project* project = nullptr;
  std::vector<NotebookCell> cells;
  std::optional<std::string> failure;
  std::mutex parsing;
  bool is_parsed = false;
  FileReport report;
};

std::string read_job_source(FileJob& job) {
  NotebookSource source;
  if (is_folder(job.path)) {
    source.failure = "the folder cannot be listed";
  } else if (is_notebook_path(job.path)) {
    source = read_notebook(job.path);
  } else {
    FileContent content = read_text(job.path);
    source = {.text = std::move(content.text), .failure = std::move(content.failure)};
  }
  job.cells = std::move(source.cells);
  if (!source.failure) return std::move(source.text);
  job.failure = "cannot read " + std::string(file_name(job.path)) + ": " + *source.failure;
  return {};
}

void parse_job(FileJob& job) {
  const std::scoped_lock lock(job.parsing);
  if (std::exchange(job.is_parsed, true)) return;
  job.report = *guard_analysis(job.path, [&] {
    return std::make_shared<const FileReport>(FileReport{.file = parse(job.path, read_job_source(job))});
  });
}

void run_job(FileJob& job, Detail detail) {
  parse_job(job);
  if (job.report.internal_errors.empty())
    job.report = *analyze_guarded(*job.project, job.path, [&] { return job.report.file; }, detail);
  if (job.failure) {
    const Rule* rule = find_rule("unreadable-file");
    const Location start{job.report.file, {}};
    job.report.diagnostics.push_back({rule, rule->severity, start, *job.failure});
  }
  job.report.diagnostics = job.project->reportable(job.report.diagnostics);
  if (detail == Detail::Diagnostics) job.report.file.reset();  // Or every tree would stay in memory.
}

void run_jobs(std::deque<FileJob>& jobs, Detail detail, std::size_t thread_count,
              const ProgressHandler& on_progress) {
  std::atomic<std::size_t> done = 0;
  WorkerPool pool(std::min(thread_count, jobs.size()));
  // The largest first, so that no thread is left alone with one at the end.
  std::vector<std::pair<std::uintmax_t, FileJob*>> by_size;
  by_size.reserve(jobs.size());
  for (FileJob& job : jobs) by_size.emplace_back(file_size(job.path), &job);
  std::ranges::stable_sort(by_size, std::greater(), [](const auto& entry) { return entry.first; });
  for (const auto& entry : by_size) {
    pool.submit([&, job = entry.second] {
      run_job(*job, detail);
      if (on_progress) on_progress(++done, jobs.size());
    });
    if (&entry != by_size.data()) continue;
    // The first file needs most imports, which one thread evaluates at a time. The others parse meanwhile.
    for (std::size_t next = 1; next < std::min(by_size.size(), 1 + kParsedAhead * (thread_count - 1)); ++next)
      pool.submit([job = by_size[next].second] { parse_job(*job); });
  }
}

void collect(BatchResult& result, FileJob& job) {
  FileReport& report = job.report;
  ++result.file_count;
  std::ranges::move(report.diagnostics, std::back_inserter(result.diagnostics));
  std::ranges::move(report.bindings, std::back_inserter(result.bindings));
  if (report.file) result.files.push_back(report.file);
  if (job.failure) result.unreadable.push_back(*job.failure);
  for (const std::string& error : report.internal_errors) {
    result.internal_errors.push_back(result.places.short_path(job.path) + ": " + error);
    write_error_line("internal error in " + printable(result.internal_errors.back()));
  }
  result.tensor_count += report.tensor_count;
  result.shaped_tensor_count += report.shaped_tensor_count;
  result.places.add_notebook(job.path, std::move(job.cells));
}

}  // namespace

std::vector<std::string> existing_paths(const std::vector<std::string>& paths) {
  std::vector<std::string> absolute_paths;
  for (const std::string& path : paths) {
    if (!path_exists(path)) throw UserError("no such file or folder: " + path);
    absolute_paths.push_back(source_path(path));
  }
  return absolute_paths;
}

std::unique_ptr<Projects> make_projects(const std::vector<std::string>& paths, const ProjectOptions& options,
                                        std::shared_ptr<const FileSystem> files) {
  std::vector<std::string> homes{current_folder()};
  for (const std::string& path : paths) {
    if (is_folder(path) && !is_within(path, homes.front())) homes.push_back(path);
  }
  return std::make_unique<Projects>(homes, options, std::move(files),
                                    [](const std::string& problem) { throw UserError(problem); });
}

Projects& lasting_projects(const std::vector<std::string>& paths, const ProjectOptions& options) {
  static auto& made = *new std::vector<std::unique_ptr<Projects>>;
  return *made.emplace_back(make_projects(paths, options, std::make_shared<OverlayFileSystem>()));
}

BatchResult analyze_files(const std::vector<std::string>& files, Projects& projects, Detail detail,
                          std::size_t thread_count, const ProgressHandler& on_progress) {
  std::deque<FileJob> jobs;
  for (const std::string& path : files) {
    jobs.emplace_back(path, projects.of_folder(parent_folder(path)).get());
  }
  run_jobs(jobs, detail, thread_count, on_progress);
  BatchResult result;
  for (FileJob& job : jobs) collect(result, job);
  sort_and_deduplicate(result.diagnostics);
  return result;
}

BatchResult analyze_paths(const std::vector<std::string>& paths, const ProjectOptions& options, Detail detail,
                          std::size_t thread_count) {
  const std::vector<std::string> absolute_paths = existing_paths(paths);
  Projects& projects = lasting_projects(absolute_paths, options);
  return analyze_files(find_source_files(absolute_paths, projects), projects, detail, thread_count);
}

LoadedFile load_file(const std::string& path, const ProjectOptions& options) {
  if (is_folder(path)) throw UserError("a file is needed, and " + path + " is a folder");
  FileJob job{.path = existing_paths({path}).front()};
  LoadedFile loaded{lasting_projects({job.path}, options).of_folder(parent_folder(job.path)).get()};
  loaded.file = parse(job.path, read_job_source(job));
  if (job.failure) throw UserError(*job.failure);
  loaded.cells = job.cells;
  loaded.places.add_notebook(job.path, std::move(job.cells));
  return loaded;
}

int exit_status(const BatchResult& result) {
  const bool faulty = std::ranges::count(result.diagnostics, Severity::Error, &Diagnostic::severity) > 0;
  return faulty ? kExitFaultFound : kExitClean;
}

}  // namespace tensorls::server
