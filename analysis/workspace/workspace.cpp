#include "analysis/workspace/workspace.h"

#include <algorithm>
#include <mutex>

#include "analysis/entries/fact_collector.h"
#include "analysis/entries/file_analysis.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {

struct Workspace::State {
  std::shared_ptr<const FileSystem> files;
  SearchPaths paths;

  // An analysis keeps the versions that it began with.
  std::mutex mutex;
  std::shared_ptr<Libraries> libraries;
  std::shared_ptr<ModuleLoader> project;
};

Workspace::Workspace(std::shared_ptr<const FileSystem> files, SearchPaths paths)
    : state_(std::make_unique<State>()) {
  state_->files = std::move(files);
  state_->paths = std::move(paths);
  state_->libraries = std::make_shared<Libraries>(state_->files, state_->paths);
  state_->project = std::make_shared<ModuleLoader>(state_->libraries);
}

Workspace::~Workspace() = default;

std::shared_ptr<const FileReport> Workspace::analyze(const std::shared_ptr<const SyntaxTree>& file,
                                                     Detail detail, const std::stop_token& cancel,
                                                     std::string_view dialect) {
  return analyze_file(project(), file, detail, cancel, dialect);
}

std::any Workspace::inspect(const std::shared_ptr<const SyntaxTree>& file, ByteRange range,
                            const Inspector& inspector, const std::stop_token& cancel) {
  std::stop_source answered;
  const std::stop_callback forward(cancel, [&] { answered.request_stop(); });
  Inspection inspection{range, inspector, answered};
  const Scoped active(current_inspection, &inspection);
  analyze_file(project(), file, Detail::Expressions, answered.get_token(), {});
  return std::move(inspection.answer);
}

std::shared_ptr<ModuleLoader> Workspace::project() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->project;
}

bool Workspace::file_changed(const std::string& path) {
  const std::scoped_lock lock(state_->mutex);
  const bool is_listed_anew = state_->libraries->finder.refresh(path);
  const auto holds_it = [&](const std::string& root) { return lies_in(path, root); };
  const bool is_shared = std::ranges::any_of(state_->paths.catalogs, holds_it) ||
                         std::ranges::any_of(state_->paths.libraries, holds_it);
  if (!state_->libraries->finder.forget_read(path) && !is_listed_anew) return false;
  if (is_shared) state_->libraries = std::make_shared<Libraries>(state_->files, state_->paths);
  state_->project = std::make_shared<ModuleLoader>(state_->libraries);
  return true;
}

}  // namespace tensorls
