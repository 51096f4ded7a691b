#include "server/lsp/connection.h"

#include <unistd.h>

#include <array>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <csignal>

#include "server/system/log.h"
#include "server/system/process.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

constexpr std::size_t kMaxUnsentBytes = std::size_t{128} << 20;
constexpr std::chrono::seconds kProcessCheckInterval(1);

}  // namespace

class Connection::Loop {
 public:
  explicit Loop(const Transport& transport) {
    std::signal(SIGPIPE, SIG_IGN);  // A vanished editor shows as a failed write.
    if (transport.port) {
      asio::ip::tcp::socket socket(context_);
      socket.connect({asio::ip::address_v4::loopback(), *transport.port});
      socket.set_option(asio::ip::tcp::no_delay(true));
      adopt(socket.native_handle(), socket.native_handle());
    } else if (transport.pipe) {
      asio::local::stream_protocol::socket socket(context_);
      socket.connect(*transport.pipe);
      adopt(socket.native_handle(), socket.native_handle());
    } else {
      adopt(STDIN_FILENO, STDOUT_FILENO);
    }
  }

  void run(std::function<void(std::string_view)> on_input) {
    on_input_ = std::move(on_input);
    read();
    while (!stopped_) context_.run_one();
  }

  void stop(std::string_view reason) {
    if (!std::exchange(stopped_, true)) log_info(reason);
  }

  void drain(const std::function<bool()>& done, std::chrono::milliseconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!output_lost_ && !(done() && writing_.empty())) {
      if (context_.run_one_until(deadline) == 0) break;
    }
    // A shell that shares the descriptors expects them as they were.
    error_code ignored;
    ignored = input_.native_non_blocking(false, ignored);
    ignored = output_.native_non_blocking(!writing_.empty(), ignored);
  }

  void send(std::string_view bytes) {
    if (output_lost_) return;
    if (waiting_.size() > kMaxUnsentBytes) return lose_output("the editor stopped reading");
    waiting_.append(bytes);
    if (writing_.empty()) write();
  }

  void post(std::function<void()> work) { asio::post(context_, std::move(work)); }

  void after(std::chrono::milliseconds delay, std::function<void()> work) {
    const auto timer = std::make_shared<asio::steady_timer>(context_, delay);
    timer->async_wait([timer, work = std::move(work)](error_code) { work(); });
  }

  void watch(int process_id) {
    process_timer_.expires_after(kProcessCheckInterval);
    process_timer_.async_wait([this, process_id](error_code replaced) {
      if (replaced) return;
      if (!process_is_alive(process_id)) return stop("the editor's process ended");
      watch(process_id);
    });
  }

 private:
  // Child processes must not inherit the editor's channel.
  void adopt(int input, int output) {
    input_.assign(fcntl(input, F_DUPFD_CLOEXEC, 0));
    output_.assign(fcntl(output, F_DUPFD_CLOEXEC, 0));
  }

  void read() {
    input_.async_read_some(asio::buffer(chunk_), [this](error_code error, std::size_t size) {
      if (error) return stop("the editor closed the connection");
      if (!stopped_) on_input_({chunk_.data(), size});
      if (!stopped_) read();
    });
  }

  void write() {
    writing_ = std::exchange(waiting_, {});
    asio::async_write(output_, asio::buffer(writing_), [this](error_code error, std::size_t) {
      writing_.clear();
      if (error) return lose_output("cannot write to the editor: " + error.message());
      if (!waiting_.empty()) write();
    });
  }

  void lose_output(std::string_view reason) {
    output_lost_ = true;
    stop(reason);
  }

  asio::io_context context_;
  asio::executor_work_guard<asio::io_context::executor_type> awaits_workers_{context_.get_executor()};
  asio::posix::stream_descriptor input_{context_};
  asio::posix::stream_descriptor output_{context_};
  asio::steady_timer process_timer_{context_};
  std::function<void(std::string_view)> on_input_;
  std::array<char, 65536> chunk_{};
  std::string writing_;
  std::string waiting_;
  bool stopped_ = false;
  bool output_lost_ = false;
};

Connection::Connection(const Transport& transport) {
  try {
    loop_ = std::make_unique<Loop>(transport);
  } catch (const boost::system::system_error& error) {
    throw UserError("cannot connect to the editor: " + error.code().message());
  }
}

Connection::~Connection() = default;

void Connection::run(std::function<void(std::string_view)> on_input) { loop_->run(std::move(on_input)); }
void Connection::stop() { loop_->stop("exiting"); }
void Connection::drain(const std::function<bool()>& done, std::chrono::milliseconds limit) {
  loop_->drain(done, limit);
}
void Connection::send(std::string_view bytes) { loop_->send(bytes); }
void Connection::post(std::function<void()> work) { loop_->post(std::move(work)); }
void Connection::after(std::chrono::milliseconds delay, std::function<void()> work) {
  loop_->after(delay, std::move(work));
}

void Connection::stop_when_process_ends(int process_id) {
  // An editor outside this container names a process that cannot be seen from here.
  if (process_is_alive(process_id)) loop_->watch(process_id);
}

}  // namespace tensorls::server
