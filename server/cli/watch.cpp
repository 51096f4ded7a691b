#include <algorithm>
#include <chrono>
#include <thread>

#include "server/cli/check.h"
#include "server/cli/terminal.h"
#include "server/project/source_files.h"
#include "server/project/watched_file_system.h"
#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/system/process.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Clock::duration kShortestPause = std::chrono::milliseconds(200);
constexpr int kPausePerScan = 20;  // Keeps polling to a twentieth of one core.

bool may_be_imported(const std::string& path) {
  const std::string_view name = file_name(path);
  if (name.starts_with('.') || name == "__pycache__") return false;
  return name.ends_with(".py") || name.ends_with(".pyi") || is_folder(path);
}

class Watcher {
 public:
  Watcher(const std::vector<std::string>& paths, const CheckOptions& options)
      : paths_(paths), options_(options) {}

  // Whether the last report is outdated. Throws UserError while the configuration is unusable.
  bool scan() {
    bool outdated = projects_ == nullptr;
    for (const std::string& path : disk_->take_changes()) {
      if (defines_projects(path)) projects_.reset();
      if (projects_) announce_change(path, *projects_);
      outdated = outdated || !projects_ || disk_->is_watched(path) || may_be_imported(path);
    }
    if (!projects_) start_projects();
    std::vector<std::string> files = find_source_files(paths_, *projects_);
    if (!outdated && files == files_) return false;
    files_ = std::move(files);
    for (const std::string& file : files_) disk_->watch(file);
    for (const std::string& file : files_) watch_configuration(parent_folder(file));
    return true;
  }

  std::string report() const { return render_report(check_files(files_, *projects_, options_), options_); }

  void forget_projects() { projects_.reset(); }

 private:
  void start_projects() {
    for (const std::string& path : paths_) watch_configuration(is_folder(path) ? path : parent_folder(path));
    projects_ = make_projects(paths_, options_.project, disk_);
  }

  void watch_configuration(const std::string& folder) const {
    for (const std::string& path : configuration_paths(folder)) disk_->watch(path);
  }

  const std::vector<std::string>& paths_;
  const CheckOptions& options_;
  std::shared_ptr<WatchedFileSystem> disk_ = std::make_shared<WatchedFileSystem>();
  std::unique_ptr<Projects> projects_;
  std::vector<std::string> files_;
};

void show(const std::string& report) {
  if (!output_is_terminal() || !terminal_takes_escapes()) return write_output(report);
  write_output("\x1B[H\x1B[2J" + report + "Watching for changes. Ctrl+C stops.\n");
}

}  // namespace

void check_and_watch(const std::vector<std::string>& paths, const CheckOptions& options) {
  Watcher watcher(paths, options);
  watcher.scan();
  show(watcher.report());
  std::string problem;
  for (Clock::duration scan_time{};;) {
    std::this_thread::sleep_for(std::max(kShortestPause, scan_time * kPausePerScan));
    std::optional<std::string> report;
    try {
      const Clock::time_point start = Clock::now();
      if (watcher.scan()) {
        report = watcher.report();
      } else {
        scan_time = Clock::now() - start;
      }
      problem.clear();
    } catch (const UserError& error) {
      if (problem != error.what()) write_error_line(printable(error.what()));
      problem = error.what();
      watcher.forget_projects();
    }
    if (report) show(*report);
  }
}

}  // namespace tensorls::server
