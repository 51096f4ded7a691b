#include "server/system/worker_pool.h"

#include <system_error>

#include "analysis/workspace/workspace.h"
#include "server/system/process.h"
#include "server/user_error.h"

namespace tensorls::server {

WorkerPool::WorkerPool(std::size_t thread_count) {
  keep_freed_memory();
  const auto start = [](void* pool) -> void* {
    static_cast<WorkerPool*>(pool)->work();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, Workspace::kStackBytes);
  int error = 0;
  while (threads_.size() < thread_count && error == 0) {
    pthread_t thread{};
    error = pthread_create(&thread, &attributes, start, this);
    if (error == 0) threads_.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  if (error != 0 && threads_.empty()) {
    throw UserError("cannot start a thread: " + std::generic_category().message(error));
  }
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
}

void WorkerPool::submit(std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  changed_.notify_one();
}

void WorkerPool::work() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) return;
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
  }
}

}  // namespace tensorls::server
