#pragma once

#include <cstddef>
#include <mutex>

namespace tensorls::server {

// One line on standard error, if that is a terminal. It is erased when the last file is done.
class ProgressBar {
 public:
  ProgressBar();

  void show(std::size_t done, std::size_t total);  // From any thread.

 private:
  bool shown_;
  std::mutex mutex_;
  std::size_t done_ = 0;  // Guarded by mutex_.
};

}  // namespace tensorls::server
