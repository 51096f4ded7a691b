#include "server/lsp/session.h"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "server/lsp/uri.h"
#include "server/project/analyze.h"
#include "server/system/disk.h"
#include "server/system/log.h"
#include "server/system/paths.h"
#include "server/system/process.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

constexpr std::size_t kMaxCoresUsed = 4;
constexpr std::size_t kReservedWorkers = 2;  // For documents that somebody is typing in or asking about.

constexpr std::chrono::milliseconds kPause(250);

// How far the document's next job should go, if it needs one.
std::optional<Extent> next_extent(const OpenDocument& open) {
  if (open.running) return std::nullopt;
  // Only at first are importers put off, or a fault that they show would come and go with each edit.
  if (!open.report) return Extent::OwnEntries;
  if (!open.is_current || open.report->extent == Extent::OwnEntries) return Extent::Importers;
  const bool is_wanted = open.is_at_rest || !open.waiters.empty();
  return open.report->extent != Extent::Everything && is_wanted ? std::optional(Extent::Everything)
                                                                : std::nullopt;
}

void invalidate(OpenDocument& open) {
  open.is_current = false;
  open.is_at_rest = false;
  if (open.running) open.running->request_stop();
}

bool is_served(const OpenDocument& open, const Waiter& waiter) {
  return open.is_current && (open.report->extent == Extent::Everything ||
                             (waiter.accepts_early_report && waiter.accepts_early_report()));
}

void wake(OpenDocument& open, WaitOutcome outcome) {
  for (Waiter& waiter : std::exchange(open.waiters, {})) {
    if (outcome == WaitOutcome::TextChanged || is_served(open, waiter)) {
      waiter.wake(outcome);
    } else {
      open.waiters.push_back(std::move(waiter));
    }
  }
}

// The first file pays for the imports. Its heading gets to most of them while the rest is still being parsed.
void read_ahead(Project& project, const std::string& path, std::string_view text,
                const std::stop_token& cancel) {
  const std::string_view heading = text.substr(0, std::min(text.find("\nclass "), text.find("\ndef ")));
  for (const std::string_view part : {heading, text}) {
    if (cancel.stop_requested()) return;
    guard_analysis(path, [&] {
      project.workspace().read_ahead(parse(path, std::string(part)), cancel);
      return nullptr;
    });
  }
}

void log_analysis(const std::string& path, const FileReport* report,
                  std::chrono::steady_clock::duration taken) {
  const auto microseconds = std::chrono::duration_cast<std::chrono::microseconds>(taken).count();
  log_debug((report != nullptr ? "analysed " : "abandoned ") + path + " in " + std::to_string(microseconds) +
            " us" + (report != nullptr ? ", running " + std::to_string(report->steps_run) + " steps" : ""));
  if (report == nullptr) return;
  const std::string place = "internal error in " + path + ": ";
  for (const std::string& error : report->internal_errors) log_error(place + error);
}

}  // namespace

Session::Session(Events events)
    : events_(std::move(events)),
      background_limit_(std::clamp<std::size_t>(available_cores(), 2, kMaxCoresUsed) - 1),
      workers_(background_limit_ + kReservedWorkers) {}

void Session::configure(std::vector<std::string> folders, ProjectOptions options) {
  if (folders.empty()) folders.push_back(current_folder());
  folders_ = std::move(folders);
  options_ = std::move(options);
  reload_projects();
  start_jobs();
}

void Session::reload_projects() {
  projects_ = std::make_unique<Projects>(folders_, options_, files_, events_.problem);
  for (const auto& [uri, open] : documents_) {
    assign_project(*open);
    invalidate(*open);
  }
}

void Session::assign_project(OpenDocument& open) {
  const std::size_t known_count = projects_->all().size();
  open.project = projects_->of_folder(parent_folder(open.path));
  if (projects_->all().size() == known_count) return;
  const std::string& interpreter = open.project->environment().interpreter;
  log_info("project " + open.project->root() + " uses " +
           (interpreter.empty() ? "no interpreter" : interpreter));
}

void Session::open(Document document) {
  std::shared_ptr<OpenDocument> open;
  if (const auto known = documents_.find(document.uri); known != documents_.end()) {
    open = known->second;
  } else {
    open = std::make_shared<OpenDocument>();
    const std::optional<std::string> path = path_of_uri(document.uri);
    // An untitled buffer imports as a file of the first folder would.
    const char* extension = document.is_notebook ? ".ipynb" : ".py";
    open->path =
        path.value_or(join_path(projects_->first_home(), percent_encode(document.uri, "") + extension));
    open->importable = path && !document.is_notebook;
    open->parser = std::make_shared<IncrementalParser>(open->path);
    assign_project(*open);
    documents_.emplace(document.uri, open);
  }
  open->document = std::move(document);
  open->source = open->document.join();
  open->last_edit = ++edit_count_;
  invalidate(*open);
  if (open->importable) {
    files_->open(open->path, open->source);
    announce_change(open->path);
  }
  wake(*open, WaitOutcome::TextChanged);
  start_jobs();
}

void Session::close(const std::string& uri) {
  const auto entry = documents_.extract(uri);
  if (entry.empty()) return;
  OpenDocument& open = *entry.mapped();
  invalidate(open);
  in_background([project = open.project, path = open.path] { project->workspace().forget(path); }, [] {});
  if (open.importable) {
    files_->close(open.path);
    announce_change(open.path);
  }
  wake(open, WaitOutcome::TextChanged);
  start_jobs();
}

void Session::files_changed(const std::vector<std::string>& paths) {
  if (std::ranges::any_of(paths, defines_projects)) {
    reload_projects();
  } else {
    for (const std::string& path : paths) {
      const auto hides_disk = [&](const auto& entry) {
        return entry.second->importable && entry.second->path == path;
      };
      if (std::ranges::none_of(documents_, hides_disk)) announce_change(path);
    }
  }
  start_jobs();
}

void Session::announce_change(const std::string& path) {
  for (const auto& [root, project] : projects_->all()) {
    if (!project->workspace().file_changed(path)) continue;
    for (const auto& [uri, open] : documents_) {
      if (open->project == project) invalidate(*open);
    }
  }
}

OpenDocument* Session::owner_of(const std::string& cell_uri) const {
  for (const auto& [uri, open] : documents_) {
    if (open->document.find_cell(cell_uri) != nullptr) return open.get();
  }
  return nullptr;
}

void Session::when_analyzed(OpenDocument& open, Waiter waiter) {
  if (is_served(open, waiter)) return waiter.wake(WaitOutcome::Analyzed);
  open.waiters.push_back(std::move(waiter));
  start_jobs();
}

void Session::in_background(std::function<void()> work, std::function<void()> done) {
  workers_.submit([this, work = std::move(work), done = std::move(done)] {
    try {
      work();
    } catch (const std::exception& error) {
      log_error(std::string("internal error: ") + error.what());
    }
    events_.post(done);
  });
}

void Session::start_jobs() {
  const auto is_urgent = [&](const OpenDocument& open) {
    return !open.waiters.empty() || open.last_edit == edit_count_;
  };
  const auto priority = [&](const OpenDocument& open) { return std::tuple(is_urgent(open), open.last_edit); };
  while (job_count_ < workers_.size()) {
    std::shared_ptr<OpenDocument> next;
    for (const auto& [uri, open] : documents_) {
      if (next_extent(*open) && (!next || priority(*open) > priority(*next))) next = open;
    }
    if (!next || (!is_urgent(*next) && job_count_ >= background_limit_)) return;
    start_job(next);
  }
}

void Session::start_job(const std::shared_ptr<OpenDocument>& open) {
  ++job_count_;
  AnalysisOptions options{.dialect = open->project->dialect_of(open->path),
                          .extent = next_extent(*open).value_or(Extent::Everything)};
  options.cancel = open->running.emplace().get_token();
  const std::shared_ptr<const SyntaxTree> parsed = open->is_current ? open->report->file : nullptr;
  std::stop_source reading_ahead;
  workers_.submit([this, open, path = open->path, source = open->source, project = open->project,
                   parser = open->parser, parsed, options, reading_ahead]() mutable {
    const auto started = std::chrono::steady_clock::now();
    auto report = guard_analysis(path, [&] {
      return project->workspace().analyze_edited(parsed ? parsed : parser->parse(source->text()), options);
    });
    reading_ahead.request_stop();
    log_analysis(path, report.get(), std::chrono::steady_clock::now() - started);
    events_.post([this, open, report = std::move(report)] { finish_job(open, report); });
  });
  if (open->report || documents_.size() > 1 || available_cores() < 2) return;
  workers_.submit(
      [path = open->path, source = open->source, project = open->project,
       cancel = reading_ahead.get_token()] { read_ahead(*project, path, source->text(), cancel); });
}

void Session::finish_job(const std::shared_ptr<OpenDocument>& open,
                         std::shared_ptr<const FileReport> report) {
  --job_count_;
  const bool outdated = open->running && open->running->stop_requested();
  open->running.reset();
  if (!report || outdated) return start_jobs();
  const bool is_complete = report->extent == Extent::Everything;
  std::shared_ptr<const FileReport> previous = std::exchange(open->report, std::move(report));
  open->diagnostics = open->project->reportable(open->report->diagnostics);
  open->is_current = true;
  wake(*open, WaitOutcome::Analyzed);
  events_.analyzed(!is_complete ||
                   std::exchange(open->completed_source, open->source).lock() != open->source);
  workers_.submit([garbage = std::move(previous)] {});  // A large report is slow to free.
  start_jobs();
  if (is_complete) return;
  events_.after(kPause, [this, weak = std::weak_ptr(open), early = std::weak_ptr(open->report)] {
    const std::shared_ptr<OpenDocument> same = weak.lock();
    if (!same || !same->is_current || same->report != early.lock()) return;
    same->is_at_rest = true;
    start_jobs();
  });
}

}  // namespace tensorls::server
