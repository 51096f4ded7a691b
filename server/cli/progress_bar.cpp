#include "server/cli/progress_bar.h"

#include "server/cli/terminal.h"
#include "server/system/process.h"

namespace tensorls::server {
namespace {

constexpr std::size_t kWidth = 24;
constexpr std::size_t kMostDrawings = 500;

}  // namespace

ProgressBar::ProgressBar() : shown_(errors_go_to_terminal() && terminal_takes_escapes()) {}

void ProgressBar::show(std::size_t done, std::size_t total) {
  if (!shown_ || total < 2) return;
  const std::scoped_lock lock(mutex_);
  if (done * kMostDrawings / total <= done_ * kMostDrawings / total) return;
  done_ = done;
  if (done == total) return write_errors("\r\x1B[K");
  const std::size_t filled = done * kWidth / total;
  write_errors("\r[" + std::string(filled, '#') + std::string(kWidth - filled, ' ') + "] " +
               std::to_string(done) + "/" + std::to_string(total) + " files");
}

}  // namespace tensorls::server
