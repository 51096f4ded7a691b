#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "server/lsp/preview_selection.h"

namespace tensorls::runtime {
class Evaluator;
}

namespace tensorls::server {

// Takes selections through planning and evaluation, one at a time. Only this runs a person's code.
class PreviewQueue {
 public:
  struct Job;
  enum class Priority : std::uint8_t { Asked, Pinned };

  // Exactly one is called, on the I/O thread.
  struct Handlers {
    std::function<void(const Snapshot&, const Json& preview)> done;
    std::function<void(const RpcError&)> failed;
  };

  explicit PreviewQueue(Context& context);
  ~PreviewQueue();

  // Plans the snapshot if it has no plan yet.
  std::weak_ptr<Job> submit(std::shared_ptr<Snapshot> snapshot, Priority priority, const Json& progress_token,
                            Handlers handlers);
  bool is_idle() const { return jobs_.empty(); }

  void cancel(const std::weak_ptr<Job>& job);
  void cancel_progress(const Json& token);
  void cancel_all();
  void restart_worker();
  void end_worker();  // Waits until its processes have gone.

 private:
  void start_next();
  void evaluate(const std::shared_ptr<Job>& job);
  void finish(const std::shared_ptr<Job>& job, Json answer);
  void fail(const std::shared_ptr<Job>& job, const RpcError& error);
  void attempt(const std::weak_ptr<Job>& job, const std::function<void(const std::shared_ptr<Job>&)>& step);
  Handlers retire(const std::shared_ptr<Job>& job);

  Context& context_;
  std::unique_ptr<runtime::Evaluator> evaluator_;
  std::deque<std::shared_ptr<Job>> jobs_;  // Only the first has started.
};

}  // namespace tensorls::server
