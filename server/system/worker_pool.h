#pragma once

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

namespace tensorls::server {

// Threads with the stack that analysis needs. Jobs start in the order given, and must not throw.
class WorkerPool {
 public:
  explicit WorkerPool(std::size_t thread_count);
  ~WorkerPool();  // Waits for every job.

  void submit(std::function<void()> job);
  std::size_t size() const { return threads_.size(); }

 private:
  void work();

  std::vector<pthread_t> threads_;  // std::thread cannot choose its stack.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;  // Guarded by mutex_.
  bool closing_ = false;                    // Guarded by mutex_.
};

}  // namespace tensorls::server
