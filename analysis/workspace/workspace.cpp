#include "analysis/workspace/workspace.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "analysis/entries/file_analysis.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {
namespace {

struct KeptAnalysis {
  std::mutex in_use;
  std::unique_ptr<FileAnalysis> analysis;

  FileAnalysis& advanced_to(const std::shared_ptr<ModuleLoader>& project,
                            const std::shared_ptr<const SyntaxTree>& file) {
    if (!analysis || !analysis->advance(project, file))
      analysis = std::make_unique<FileAnalysis>(project, file, std::move(analysis));
    return *analysis;
  }
};

}  // namespace

struct Workspace::State {
  std::shared_ptr<const FileSystem> files;
  SearchPaths paths;

  // An analysis keeps the versions that it began with.
  std::mutex mutex;
  std::shared_ptr<Libraries> libraries;
  std::shared_ptr<ModuleLoader> project;
  std::set<std::string> edited;  // Imported files whose edits `project` has not been told of.
  bool importers_differ = false;
  std::map<std::string, std::shared_ptr<KeptAnalysis>> kept;

  std::mutex taking_edits;  // Apart, so that file_changed() never waits for a parse.
  std::map<std::string, IncrementalParser> parsers;

  // `at_hand` may spare a parse.
  std::shared_ptr<ModuleLoader> updated_project(const std::shared_ptr<const SyntaxTree>& at_hand);
  bool take_edit(ModuleLoader& loader, const std::string& path,
                 const std::shared_ptr<const SyntaxTree>& at_hand);
  std::shared_ptr<KeptAnalysis> kept_for(const std::string& path);
};

bool Workspace::State::take_edit(ModuleLoader& loader, const std::string& path,
                                 const std::shared_ptr<const SyntaxTree>& at_hand) {
  const SyntaxTree& parsed = loader.tree(*loader.imported_file(path));
  std::optional<std::string> text = loader.libraries().finder.read(path);
  if (!text) return false;
  if (at_hand && at_hand->path() == path && at_hand->source().text() == *text)
    return loader.editions.take_edit(parsed, at_hand);
  return loader.editions.take_edit(parsed,
                                   parsers.try_emplace(path, path).first->second.parse(std::move(*text)));
}

std::shared_ptr<ModuleLoader> Workspace::State::updated_project(
    const std::shared_ptr<const SyntaxTree>& at_hand) {
  const std::scoped_lock alone(taking_edits);
  std::unique_lock lock(mutex);
  const std::set<std::string> changed = std::exchange(edited, {});
  const bool has_same_importers = !std::exchange(importers_differ, false);
  const std::shared_ptr<ModuleLoader> loader = project;
  lock.unlock();
  const bool holds = has_same_importers && std::ranges::all_of(changed, [&](const std::string& path) {
                       return take_edit(*loader, path, at_hand);
                     });
  if (!holds) parsers.clear();
  const std::shared_ptr<ModuleLoader> next = holds ? loader : loader->successor();
  lock.lock();
  if (project == loader) project = next;
  return project;
}

std::shared_ptr<KeptAnalysis> Workspace::State::kept_for(const std::string& path) {
  const std::scoped_lock lock(mutex);
  std::shared_ptr<KeptAnalysis>& slot = kept[path];
  if (!slot) slot = std::make_shared<KeptAnalysis>();
  return slot;
}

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
  return std::make_unique<FileAnalysis>(state_->updated_project(file), file, detail)
      ->report({cancel, dialect});
}

std::shared_ptr<const FileReport> Workspace::analyze_edited(const std::shared_ptr<const SyntaxTree>& file,
                                                            const AnalysisOptions& options) {
  const std::shared_ptr<KeptAnalysis> kept = state_->kept_for(file->path());
  const std::scoped_lock lock(kept->in_use);
  return kept->advanced_to(state_->updated_project(file), file).report(options);
}

void Workspace::read_ahead(const std::shared_ptr<const SyntaxTree>& file, const std::stop_token& cancel) {
  std::make_unique<FileAnalysis>(state_->updated_project(file), file, Detail::Diagnostics)
      ->run_backwards(cancel);
}

std::any Workspace::inspect(const std::shared_ptr<const SyntaxTree>& file, ByteRange range,
                            const Inspector& inspector, const std::stop_token& cancel) {
  const std::shared_ptr<KeptAnalysis> kept = state_->kept_for(file->path());
  const std::scoped_lock lock(kept->in_use);
  return kept->advanced_to(state_->updated_project(file), file).inspect(range, inspector, cancel);
}

void Workspace::forget(const std::string& path) {
  std::unique_lock lock(state_->mutex);
  const auto dropped = state_->kept.extract(path);
  lock.unlock();
}

std::shared_ptr<ModuleLoader> Workspace::project() { return state_->updated_project(nullptr); }

bool Workspace::file_changed(const std::string& path) {
  const std::scoped_lock lock(state_->mutex);
  const bool is_listed_anew = state_->libraries->finder.refresh_folders(path);
  const bool imports_differ = state_->libraries->finder.refresh_script_imports(path);
  const auto holds_it = [&](const std::string& root) { return lies_in(path, root); };
  const bool is_shared = std::ranges::any_of(state_->paths.catalogs, holds_it) ||
                         std::ranges::any_of(state_->paths.libraries, holds_it);
  if (!state_->libraries->finder.forget_read(path) && !is_listed_anew && !imports_differ)
    return state_->edited.contains(path);
  if (!is_shared && !is_listed_anew && path.ends_with(".py")) {
    state_->edited.insert(path);
    state_->importers_differ = state_->importers_differ || imports_differ;
    return true;
  }
  if (is_shared) state_->libraries = std::make_shared<Libraries>(state_->files, state_->paths);
  state_->project = std::make_shared<ModuleLoader>(state_->libraries);
  state_->edited.clear();
  return true;
}

}  // namespace tensorls
