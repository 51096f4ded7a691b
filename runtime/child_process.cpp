#include "runtime/child_process.h"

#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

// Boost.Process 1.81 uses these two without including them.
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/asio/write.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>
#include <csignal>
#include <optional>
#include <thread>
#include <utility>

namespace tensorls::runtime {
namespace {

namespace asio = boost::asio;
namespace process = boost::process::v2;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr std::size_t kMaxLineBytes = std::size_t{256} << 20;
constexpr std::size_t kErrorBytesKept = 2000;
constexpr auto kPatience = 1500ms;

void mask_broken_pipe(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(how, &signals, nullptr);
}

// Boost.Process listens for SIGCHLD, which would make the system calls of other threads fail.
void resume_calls_after_child_signal() {
  struct sigaction action{};
  sigaction(SIGCHLD, nullptr, &action);
  action.sa_flags |= SA_RESTART;
  sigaction(SIGCHLD, &action, nullptr);
}

// In a session of its own, a launcher cannot prompt on the editor's terminal. The signal is for a launcher
// that is not reading yet, and so would miss the end of its input.
struct TiedToParent {
  static error_code on_exec_setup(auto&&... /*launch*/) {
    setsid();
    mask_broken_pipe(SIG_UNBLOCK);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    return {};
  }
  static void on_exec_error(auto&&... /*launch*/) { _exit(EXIT_FAILURE); }  // Spares the parent's handlers.
};

}  // namespace

class ChildProcess::Pipes : public std::enable_shared_from_this<Pipes> {
 public:
  Pipes(asio::io_context& context, Events events)
      : events_(std::move(events)),
        input_(context),
        output_(context),
        errors_(context),
        straggler_(context) {}

  void start(const std::vector<std::string>& command) {
    const std::string& name = command.front();
    const process::filesystem::path program =
        name.find('/') == std::string::npos ? process::environment::find_executable(name) : name.c_str();
    if (program.empty()) throw std::runtime_error("`" + name + "` is not on PATH.");
    mask_broken_pipe(SIG_BLOCK);
    error_code failure;
    child_.emplace(process::default_process_launcher()(
        input_.get_executor(), failure, program, std::vector(command.begin() + 1, command.end()),
        process::process_stdio{input_, output_, errors_}, TiedToParent{}));
    resume_calls_after_child_signal();
    if (failure) throw std::runtime_error("`" + name + "` cannot be run: " + failure.message() + ".");
    read_output();
    read_errors();
  }

  void send(std::string_view bytes) {
    waiting_.append(bytes);
    if (writing_.empty()) write();
  }

  int end() {
    if (std::exchange(is_ended_, true)) return exit_status_;
    input_.close();
    output_.close();
    errors_.close();
    straggler_.cancel();
    const pid_t group = child_->id();
    if (!has_spoken_ || !exits_soon()) kill(-group, SIGTERM);
    exits_soon();
    kill(-group, SIGKILL);
    exits_soon();
    return exit_status_ = child_->exit_code();
  }

  const std::string& last_errors() const { return last_errors_; }

 private:
  bool exits_soon() {
    error_code failure;
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    while (!has_exited_ && std::chrono::steady_clock::now() < deadline) {
      has_exited_ = !child_->running(failure);
      if (!has_exited_) std::this_thread::sleep_for(2ms);
    }
    return has_exited_;
  }

  void write() {
    writing_ = std::exchange(waiting_, {});
    asio::async_write(input_, asio::buffer(writing_), [self = shared_from_this()](error_code failure, auto) {
      self->writing_.clear();
      if (!failure && !self->is_ended_ && !self->waiting_.empty()) self->write();
    });
  }

  void read_output() {
    output_.async_read_some(asio::buffer(output_buffer_),
                            [self = shared_from_this()](error_code failure, std::size_t size) {
                              if (self->is_ended_) return;
                              if (failure || self->line_.size() > kMaxLineBytes) return self->stream_ended();
                              self->has_spoken_ = true;
                              self->take({self->output_buffer_.data(), size});
                              if (!self->is_ended_) self->read_output();
                            });
  }

  void take(std::string_view bytes) {
    for (std::size_t end = 0; !is_ended_ && (end = bytes.find('\n')) != std::string_view::npos;) {
      line_.append(bytes.substr(0, end));
      bytes.remove_prefix(end + 1);
      events_.line(std::exchange(line_, {}));
    }
    line_.append(bytes);
  }

  void read_errors() {
    errors_.async_read_some(asio::buffer(error_buffer_),
                            [self = shared_from_this()](error_code failure, std::size_t size) {
                              if (self->is_ended_) return;
                              self->errors_ended_ = failure.failed();
                              if (failure) {
                                self->straggler_.cancel();
                                return;
                              }
                              std::string& kept = self->last_errors_;
                              kept.append(self->error_buffer_.data(), size);
                              kept.erase(0, kept.size() - std::min(kept.size(), kErrorBytesKept));
                              self->read_errors();
                            });
  }

  // Its last words may still be on their way, but a daemon that it started may never close the pipe.
  void stream_ended() {
    straggler_.expires_after(errors_ended_ ? 0ms : kPatience);
    straggler_.async_wait([self = shared_from_this()](error_code) {
      if (!self->is_ended_) self->events_.ended();
    });
  }

  Events events_;
  asio::writable_pipe input_;
  asio::readable_pipe output_;
  asio::readable_pipe errors_;
  asio::steady_timer straggler_;
  std::optional<process::process> child_;
  std::array<char, 65536> output_buffer_{};
  std::array<char, 4096> error_buffer_{};
  std::string waiting_, writing_, line_, last_errors_;
  bool has_spoken_ = false;
  bool errors_ended_ = false;
  bool has_exited_ = false;
  bool is_ended_ = false;
  int exit_status_ = 0;
};

ChildProcess::ChildProcess(asio::io_context& context, const std::vector<std::string>& command, Events events)
    : pipes_(std::make_shared<Pipes>(context, std::move(events))) {
  pipes_->start(command);
}

ChildProcess::~ChildProcess() { end(); }
void ChildProcess::send(std::string_view bytes) { pipes_->send(bytes); }
int ChildProcess::end() { return pipes_->end(); }
const std::string& ChildProcess::last_errors() const { return pipes_->last_errors(); }

}  // namespace tensorls::runtime
