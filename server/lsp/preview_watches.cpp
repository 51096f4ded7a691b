#include "server/lsp/preview_watches.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/lsp/preview_answer.h"
#include "server/lsp/preview_observation.h"
#include "server/lsp/preview_tracking.h"
#include "server/lsp/protocol_json.h"

namespace tensorls::server {
namespace {

constexpr std::chrono::milliseconds kTypingPause(300);
constexpr std::ptrdiff_t kMaxRemembered = 16;  // Each is planned again after an edit to its document.

// What an evaluation depended on.
struct Basis {
  std::shared_ptr<const SourceText> source;  // One that has this fingerprint.
  std::uint64_t fingerprint = 0;
  std::size_t syntax_error_count = 0;
  lsp::Settings settings;                    // Not the project's configuration, which must never cause a run.
  std::map<std::string, std::size_t> files;  // The hashes of other files, by path.

  Basis(const Snapshot& snapshot, lsp::Settings used)
      : source(snapshot.source),
        fingerprint(snapshot.plan->fingerprint),
        syntax_error_count(snapshot.syntax_error_count),
        settings(std::move(used)) {
    for (const Route& route : snapshot.plan->routes) add_file(snapshot, route.path);
  }

  void add_file(const Snapshot& snapshot, const std::string& path) {
    if (path != snapshot.path && !files.contains(path)) files[path] = snapshot.hash_of_file(path);
  }

  // Plans the snapshot, unless it is plain without a plan that nothing has changed.
  bool holds_for(Snapshot& snapshot, const lsp::Settings& now, const std::stop_token& cancel) const {
    const auto is_same = [&](const auto& file) { return snapshot.hash_of_file(file.first) == file.second; };
    const bool same_surroundings = settings.previews == now.previews && settings.python == now.python &&
                                   std::ranges::all_of(files, is_same);
    if (same_surroundings && source->text() == snapshot.source->text()) return true;
    snapshot.make_plan(cancel);
    return same_surroundings && snapshot.plan->failure.empty() && snapshot.plan->fingerprint == fingerprint;
  }
};

}  // namespace

struct PreviewWatches::Watch {
  std::optional<PinId> pin;
  Selection selection;
  std::optional<Basis> basis;
  bool is_checked = false;  // Whether the basis is known to hold for the newest texts.
  std::optional<Observation> observation;
  std::string summary;
  std::weak_ptr<PreviewQueue::Job> job;
  std::uint64_t run_count = 0;
};

// A worker's while it runs, so it has copies.
struct PreviewWatches::Check {
  std::weak_ptr<Watch> watch;
  std::shared_ptr<Snapshot> snapshot;
  std::optional<Basis> basis;
  bool holds = false;
};

PreviewWatches::PreviewWatches(Context& context, PreviewQueue& queue) : context_(context), queue_(queue) {}
PreviewWatches::~PreviewWatches() = default;

PinId PreviewWatches::pin(Selection selection) {
  unpin([&](const Pin& other) { return other.selection.touches(selection); });
  // A cursor has no text to follow.
  if (selection.range.begin == selection.range.end) {
    selection.range = selection.text->line_range(selection.client_range(ColumnUnit::Utf8).start.line);
  }
  const PinId id{++pin_count_};
  watches_.push_back(std::make_shared<Watch>(Watch{.pin = id, .selection = std::move(selection)}));
  check_after({});
  return id;
}

std::vector<PinId> PreviewWatches::unpin(const std::function<bool(const Pin&)>& is_wanted) {
  std::vector<PinId> removed;
  for (const auto& watch : std::vector(watches_)) {
    if (!watch->pin || !is_wanted({*watch->pin, watch->selection, watch->summary})) continue;
    removed.push_back(*watch->pin);
    remove(watch);
  }
  return removed;
}

std::vector<PreviewWatches::Pin> PreviewWatches::pins() const {
  std::vector<Pin> pins;
  for (const auto& watch : watches_) {
    if (watch->pin) pins.push_back({*watch->pin, watch->selection, watch->summary});
  }
  return pins;
}

void PreviewWatches::remember(const Snapshot& snapshot, const Json& preview) {
  if (preview.at("status") != "ok") return;
  const auto watch = std::make_shared<Watch>(Watch{
      .selection = snapshot.selection, .basis = Basis(snapshot, context_.settings), .is_checked = true});
  if (!follow(*watch)) return;
  const auto is_remembered = [](const auto& other) { return !other->pin; };
  std::erase_if(watches_, [&](const auto& other) {
    return is_remembered(other) && other->selection.uri == watch->selection.uri &&
           other->selection.range == watch->selection.range;
  });
  if (std::ranges::count_if(watches_, is_remembered) >= kMaxRemembered) {
    watches_.erase(std::ranges::find_if(watches_, is_remembered));
  }
  watches_.push_back(watch);
  record(*watch, snapshot, preview);
}

std::string PreviewWatches::observation(const OpenDocument& open, const ExpressionFact& fact) const {
  for (auto newest = watches_.rbegin(); newest != watches_.rend(); ++newest) {
    const Watch& watch = **newest;
    const Cell* cell = open.document.find_cell(watch.selection.uri);
    if (cell == nullptr || !watch.is_checked || !watch.observation) continue;
    const ByteRange selection{cell->begin + watch.selection.range.begin,
                              cell->begin + watch.selection.range.end};
    std::string note = watch.observation->note(*open.report->file, selection, fact);
    if (!note.empty()) return note;
  }
  return "";
}

void PreviewWatches::on_change() {
  for (const auto& watch : std::vector(watches_)) {
    watch->is_checked = false;
    if (!follow(*watch)) remove(watch);
  }
  check_after(kTypingPause);
}

void PreviewWatches::clear() {
  checking_.request_stop();
  watches_.clear();
}

// Moves the selection to its cell's newest text. Whether it is still there.
bool PreviewWatches::follow(Watch& watch) {
  Selection& selection = watch.selection;
  const OpenDocument* open = context_.session.owner_of(selection.uri);
  const Cell* cell = open == nullptr ? nullptr : open->document.find_cell(selection.uri);
  if (cell == nullptr || !cell->is_python) return false;
  if (cell->text == selection.text) return true;
  const std::optional<ByteRange> range = follow_edit(*selection.text, *cell->text, selection.range);
  if (!range) return false;
  const lsp::Range before = selection.client_range(context_.client.unit);
  selection.text = cell->text;
  selection.range = *range;
  if (selection.client_range(context_.client.unit) != before) notify(watch, "moved", {});
  return true;
}

void PreviewWatches::remove(const std::shared_ptr<Watch>& watch) {
  std::erase(watches_, watch);
  ++watch->run_count;
  queue_.cancel(watch->job);
  notify(*watch, "removed", {});
  if (watch->pin) refresh_lenses();
}

void PreviewWatches::check_after(std::chrono::milliseconds pause) {
  std::exchange(checking_, {}).request_stop();
  if (watches_.empty()) return;
  context_.connection.after(pause, [this, cancel = checking_.get_token()] {
    if (!cancel.stop_requested()) check_all();
  });
}

// One job plans them all, so that they never crowd out analysis.
void PreviewWatches::check_all() {
  const auto checks = std::make_shared<std::vector<Check>>();
  for (const auto& watch : watches_) {
    if (watch->is_checked) continue;
    checks->push_back({watch, std::make_shared<Snapshot>(context_.session, watch->selection), watch->basis});
  }
  const std::stop_token cancel = checking_.get_token();
  const auto work = [checks, cancel, settings = context_.settings] {
    for (Check& check : *checks) {
      if (cancel.stop_requested()) return;
      check.holds = check.basis && check.basis->holds_for(*check.snapshot, settings, cancel);
      if (!check.basis) check.snapshot->make_plan(cancel);
    }
  };
  context_.session.in_background(work, [this, checks, cancel] {
    for (const Check& check : *checks) {
      if (!cancel.stop_requested()) conclude(check);
    }
  });
}

void PreviewWatches::conclude(const Check& check) {
  const std::shared_ptr<Watch> watch = check.watch.lock();
  if (!watch) return;
  const Snapshot& snapshot = *check.snapshot;
  if (check.holds) {
    watch->is_checked = true;
    if (watch->basis) watch->basis->source = snapshot.source;
    return;
  }
  const bool half_typed = check.basis && snapshot.syntax_error_count > check.basis->syntax_error_count;
  if (half_typed || !snapshot.plan) return;
  if (!watch->pin) return remove(watch);
  evaluate(watch, check);
}

void PreviewWatches::evaluate(const std::shared_ptr<Watch>& watch, const Check& check) {
  const std::uint64_t run = ++watch->run_count;
  queue_.cancel(watch->job);
  watch->is_checked = true;
  watch->observation.reset();
  const Snapshot& snapshot = *check.snapshot;
  if (!snapshot.plan->failure.empty()) {
    watch->basis.reset();
    if (check.basis || watch->summary != snapshot.plan->failure) {
      fail(*watch, {ErrorCode::RequestFailed, snapshot.plan->failure});
    }
    return;
  }
  watch->selection.range = snapshot.selection.range;
  Basis& basis = watch->basis.emplace(snapshot, context_.settings);
  // A run that fails early does not say what it would have imported.
  if (check.basis) {
    for (const auto& [path, hash] : check.basis->files) basis.add_file(snapshot, path);
  }
  notify(*watch, "running", {});
  const auto done = [this, watch](const Snapshot& ran, const Json& preview) {
    record(*watch, ran, preview);
    notify(*watch, "done", {{"preview", preview}});
    announce_preview(context_, preview);
    refresh_lenses();
  };
  const auto failed = [this, watch, run](const RpcError& error) {
    if (watch->run_count == run) fail(*watch, error);
  };
  watch->job = queue_.submit(check.snapshot, PreviewQueue::Priority::Pinned, Json(), {done, failed});
}

void PreviewWatches::record(Watch& watch, const Snapshot& snapshot, const Json& preview) {
  const bool succeeded = preview.at("status") == "ok";
  if (watch.basis) {
    if (succeeded) watch.basis = Basis(snapshot, watch.basis->settings);
    for (const Json& path : preview.at("imported")) watch.basis->add_file(snapshot, path);
  }
  watch.summary = preview.at("summary");
  if (succeeded) watch.observation.emplace(*snapshot.plan, preview);
  const Snapshot now(context_.session, watch.selection);
  if (now.source == snapshot.source && now.other_files == snapshot.other_files) return;
  watch.is_checked = false;  // There were edits while it ran.
  check_after(kTypingPause);
}

void PreviewWatches::fail(Watch& watch, const RpcError& error) {
  watch.summary = error.what();
  notify(watch, "failed", {{"message", watch.summary}});
  announce_failure(context_, error);
  refresh_lenses();
}

void PreviewWatches::notify(const Watch& watch, const char* state, Json details) {
  if (!watch.pin) return;
  details.update({{"pin", *watch.pin},
                  {"uri", watch.selection.uri},
                  {"range", lsp::range_json(watch.selection.client_range(context_.client.unit))},
                  {"state", state}});
  context_.rpc.notify("tensorls/pin", std::move(details));
}

void PreviewWatches::refresh_lenses() {
  if (context_.client.refreshes_code_lenses) context_.rpc.request("workspace/codeLens/refresh", nullptr);
}

}  // namespace tensorls::server
