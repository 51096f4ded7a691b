#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>

#include "server/lsp/document.h"
#include "server/project/overlay_file_system.h"
#include "server/project/project.h"
#include "server/system/worker_pool.h"

namespace tensorls::server {

enum class WaitOutcome : std::uint8_t { Analyzed, TextChanged };  // Closing counts as a change.

struct Waiter {
  std::function<void(WaitOutcome)> wake;
  std::function<bool()> accepts_early_report;  // Without it, only a complete one will do.
};

struct OpenDocument {
  Document document;
  std::string path;
  bool importable = false;  // A file, whose text other modules see in place of the disk's.
  std::shared_ptr<const SourceText> source;
  std::shared_ptr<Project> project;

  // The last report, which may be an early one. Its ranges fit `source` only while `is_current`.
  std::shared_ptr<const FileReport> report;
  std::vector<Diagnostic> diagnostics;  // The reportable ones, wherever they lie.
  bool is_current = false;
  bool is_at_rest = false;                           // It has not changed for a while.
  std::weak_ptr<const SourceText> completed_source;  // Of the last complete report.

  std::shared_ptr<IncrementalParser> parser;  // Belongs to the running job.
  std::optional<std::stop_source> running;
  std::vector<Waiter> waiters;
  std::uint64_t last_edit = 0;
};

// The open documents and their analysis. Everything here belongs to the I/O thread; a worker gets its own
// references to what it reads, so an edit never waits for one.
//
// A document has at most one job. A change cancels it, and the next starts from whatever text is newest
// when it has stopped, so a burst of edits costs one analysis and no answer waits for a timer. Diagnostics
// come first. The slow remainder starts when a request needs it, or else when typing pauses.
class Session {
 public:
  struct Events {
    std::function<void(std::function<void()>)> post;  // Called by workers, to get back to the I/O thread.
    std::function<void(std::chrono::milliseconds, std::function<void()>)> after;
    std::function<void(bool text_was_new)> analyzed;
    Projects::ProblemHandler problem;
  };
  using Documents = std::map<std::string, std::shared_ptr<OpenDocument>>;  // By URI.

  explicit Session(Events events);

  // Call first, and again when either changes. All that was analysed is forgotten.
  void configure(std::vector<std::string> folders, ProjectOptions options);
  void open(Document document);  // Or replace.
  void close(const std::string& uri);
  void files_changed(const std::vector<std::string>& paths);

  const Documents& documents() const { return documents_; }
  OpenDocument* owner_of(const std::string& cell_uri) const;
  void when_analyzed(OpenDocument& open, Waiter waiter);
  // Runs `work` on a worker, where it may analyse, and then `done` on the I/O thread.
  void in_background(std::function<void()> work, std::function<void()> done);

 private:
  void reload_projects();
  void assign_project(OpenDocument& open);
  void announce_change(const std::string& path);
  void start_jobs();
  void start_job(const std::shared_ptr<OpenDocument>& open);
  void finish_job(const std::shared_ptr<OpenDocument>& open, std::shared_ptr<const FileReport> report);

  Events events_;
  std::vector<std::string> folders_;
  ProjectOptions options_;
  std::shared_ptr<OverlayFileSystem> files_ = std::make_shared<OverlayFileSystem>();
  std::unique_ptr<Projects> projects_;
  Documents documents_;
  std::uint64_t edit_count_ = 0;
  std::size_t job_count_ = 0;
  std::size_t background_limit_;
  WorkerPool workers_;
};

}  // namespace tensorls::server
