#include "server/lsp/preview_queue.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "runtime/evaluator.h"
#include "server/cli/eval_request.h"
#include "server/lsp/preview_answer.h"
#include "server/lsp/progress.h"
#include "server/system/log.h"
#include "server/system/paths.h"
#include "server/user_error.h"

namespace tensorls::server {

struct PreviewQueue::Job {
  std::shared_ptr<Snapshot> snapshot;  // A worker's while it plans.
  Priority priority = Priority::Asked;
  Handlers handlers;
  std::optional<Progress> progress;
  bool started = false;
  std::stop_source planning;
  std::optional<runtime::Evaluator::Ticket> running;
};

namespace {

constexpr double kKibibyte = 1024;

RpcError cancellation() { return {ErrorCode::RequestCancelled, "cancelled"}; }

std::optional<std::uint64_t> whole(std::optional<double> limit, double unit) {
  if (!limit) return std::nullopt;
  return static_cast<std::uint64_t>(std::ceil(*limit * unit));
}

runtime::Request request_for(const Snapshot& snapshot, const lsp::PreviewSettings& settings) {
  runtime::Request request = evaluation_request(
      *snapshot.project, snapshot.path,
      {.device = snapshot.selection.device.value_or(settings.device),
       .launcher = settings.launcher.empty() ? std::nullopt : std::optional(settings.launcher),
       .timeout_seconds = settings.timeout_seconds,
       .memory_limit_mebibytes = whole(settings.memory_mebibytes, 1),
       .output_limit_bytes = whole(settings.output_kibibytes, kKibibyte)});
  request.plan = snapshot.plan;
  request.text = snapshot.source->text();
  request.slices = snapshot.selection.slices;
  for (const auto& [path, source] : snapshot.other_files) {
    if (!is_installed_path(path)) request.unsaved[path] = source->text();
  }
  return request;
}

}  // namespace

PreviewQueue::PreviewQueue(Context& context) : context_(context) {}
PreviewQueue::~PreviewQueue() = default;

std::weak_ptr<PreviewQueue::Job> PreviewQueue::submit(std::shared_ptr<Snapshot> snapshot, Priority priority,
                                                      const Json& progress_token, Handlers handlers) {
  const auto job = std::make_shared<Job>();
  const std::uint32_t line = snapshot->selection.client_range(ColumnUnit::Utf8).start.line + 1;
  job->progress.emplace(context_, "Evaluating", "line " + std::to_string(line), Progress::Cancel::Offered,
                        progress_token);
  job->snapshot = std::move(snapshot);
  job->priority = priority;
  job->handlers = std::move(handlers);
  const auto can_wait = [&](const auto& other) { return !other->started && other->priority > priority; };
  jobs_.insert(std::ranges::find_if(jobs_, can_wait), job);
  start_next();
  return job;
}

void PreviewQueue::start_next() {
  if (jobs_.empty() || std::exchange(jobs_.front()->started, true)) return;
  const std::shared_ptr<Job>& job = jobs_.front();
  context_.session.in_background(
      [snapshot = job->snapshot, cancel = job->planning.get_token()] {
        if (!snapshot->plan) snapshot->make_plan(cancel);
      },
      [this, weak = std::weak_ptr(job)] { attempt(weak, std::bind_front(&PreviewQueue::evaluate, this)); });
}

void PreviewQueue::evaluate(const std::shared_ptr<Job>& job) {
  if (!job->snapshot->plan->failure.empty()) throw UserError(job->snapshot->plan->failure);
  runtime::Request request = request_for(*job->snapshot, context_.settings.previews);
  // The evaluator calls these on its own thread.
  const auto answered = [this, weak = std::weak_ptr(job)](Json answer) {
    context_.connection.post([this, weak, answer = std::move(answer)] {
      attempt(weak, [&](const std::shared_ptr<Job>& alive) { finish(alive, answer); });
    });
  };
  const auto progressed = [this, weak = std::weak_ptr(job)](std::string stage) {
    context_.connection.post([weak, stage = std::move(stage)] {
      if (const auto alive = weak.lock(); alive && alive->progress) alive->progress->report(stage);
    });
  };
  if (!evaluator_) evaluator_ = std::make_unique<runtime::Evaluator>();
  job->running = evaluator_->evaluate(std::move(request), {.answered = answered, .progressed = progressed});
}

void PreviewQueue::finish(const std::shared_ptr<Job>& job, Json answer) {
  if (answer.at("status") == "cancelled") return fail(job, cancellation());
  const Json preview = preview_for_client(std::move(answer), *job->snapshot, context_.client.unit);
  retire(job).done(*job->snapshot, preview);
}

void PreviewQueue::fail(const std::shared_ptr<Job>& job, const RpcError& error) {
  if (const Handlers handlers = retire(job); handlers.failed) handlers.failed(error);
}

void PreviewQueue::attempt(const std::weak_ptr<Job>& job,
                           const std::function<void(const std::shared_ptr<Job>&)>& step) {
  const std::shared_ptr<Job> alive = job.lock();
  if (!alive) return;
  try {
    step(alive);
  } catch (const UserError& error) {
    fail(alive, {ErrorCode::RequestFailed, error.what()});
  } catch (const std::exception& error) {
    log_error(std::string("internal error in a preview: ") + error.what());
    fail(alive, {ErrorCode::InternalError, error.what()});
  }
  start_next();
}

PreviewQueue::Handlers PreviewQueue::retire(const std::shared_ptr<Job>& job) {
  std::erase(jobs_, job);
  job->progress.reset();
  return std::exchange(job->handlers, {});
}

void PreviewQueue::cancel(const std::weak_ptr<Job>& job) {
  attempt(job, [&](const std::shared_ptr<Job>& alive) {
    alive->planning.request_stop();
    if (alive->running) evaluator_->cancel(*alive->running);
    fail(alive, cancellation());
  });
}

void PreviewQueue::cancel_progress(const Json& token) {
  const auto job =
      std::ranges::find_if(jobs_, [&](const auto& other) { return other->progress->has_token(token); });
  if (job != jobs_.end()) cancel(*job);
}

void PreviewQueue::cancel_all() {
  while (!jobs_.empty()) cancel(jobs_.back());  // From the back, so that none is started on the way.
}

void PreviewQueue::restart_worker() {
  cancel_all();
  if (evaluator_) evaluator_->restart();
}

void PreviewQueue::end_worker() {
  cancel_all();
  evaluator_.reset();
}

}  // namespace tensorls::server
