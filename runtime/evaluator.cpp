#include "runtime/evaluator.h"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "runtime/answer.h"
#include "runtime/child_process.h"
#include "runtime/messages.h"

namespace tensorls::runtime {
namespace {

namespace asio = boost::asio;
using Json = nlohmann::json;

// The worker enforces a request's limits itself. These are for a worker or connection that has gone quiet.
constexpr double kStartSeconds = 120;
constexpr double kLaunchSeconds = 600;  // A cluster may queue the job.
constexpr double kWarmUpSeconds = 240;
constexpr double kGraceSeconds = 15;
constexpr double kCancelSeconds = 3;
constexpr double kIdleSeconds = 600;  // Then its memory, its GPU and its place on a cluster are given back.
constexpr double kLongestWaitSeconds = 1e8;

Json cancelled() { return bare_answer("cancelled", "The evaluation was cancelled."); }

std::string launch_remedy(const WorkerChoice& choice) {
  if (choice.launcher.empty()) return "Choose a Python of version 3.9 or newer.";
  return "The launcher must pass on its input and output and ask no questions. If Python lies elsewhere "
         "there, end the launcher with its path.";
}

std::string last_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  return std::string(text.substr(text.rfind('\n') + 1));
}

// A launcher's words may be in any encoding, or cut in the middle of a character.
std::string valid_utf8(const std::string& text) {
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

// Everything but `submit` and the destructor runs on its thread.
class Evaluator::Supervisor {
 public:
  ~Supervisor() {
    if (!thread_.joinable()) return;
    submit([this] {
      worker_.reset();
      context_.stop();
    });
    thread_.join();
  }

  Ticket next_ticket() { return Ticket{++ticket_count_}; }

  void submit(std::function<void()> work) {
    asio::post(context_, std::move(work));
    if (thread_.joinable()) return;
    thread_ = std::thread([this] {
      const auto guard = asio::make_work_guard(context_);
      context_.run();
    });
  }

  void add(Ticket ticket, Request request, Handlers handlers) {
    jobs_.push_back({ticket, std::move(request), std::move(handlers)});
    if (jobs_.size() == 1) begin();
  }

  void cancel(Ticket ticket) {
    const auto job = std::ranges::find(jobs_, ticket, &Job::ticket);
    if (job == jobs_.end()) return;
    if (job != jobs_.begin()) {
      job->handlers.answered(cancelled());
      jobs_.erase(job);
    } else if (!is_ready_) {
      abandon(cancelled());
    } else if (!std::exchange(job->is_cancelled, true)) {
      worker_->send(message_line({{"cancel", true}}));
      after(kCancelSeconds, [this] { abandon(cancelled()); });
    }
  }

  void restart() { abandon(cancelled()); }

 private:
  struct Job {
    Ticket ticket;
    Request request;
    Handlers handlers;
    bool is_cancelled = false;
  };

  void begin() {
    const WorkerChoice& wanted = jobs_.front().request.worker;
    if (worker_ && wanted == choice_) return send_request();
    end_worker();
    choice_ = wanted;
    const std::vector<std::string> command = worker_command(choice_);
    if (command.empty()) {
      return finish(
          bare_answer("unavailable", "No Python interpreter was found. Install one, or choose one."));
    }
    report("Starting Python");
    try {
      worker_.emplace(
          context_, command,
          ChildProcess::Events{[this](std::string_view line) { hear(line); }, [this] { mourn(); }});
    } catch (const std::runtime_error& error) {
      return finish(bare_answer("unavailable", valid_utf8(error.what()) + " " + launch_remedy(choice_)));
    }
    worker_->send(boot_line(choice_));
    after(choice_.launcher.empty() ? kStartSeconds : kLaunchSeconds, [this] {
      abandon(bare_answer("unavailable", "Python did not start in time. " + launch_remedy(choice_)));
    });
  }

  void send_request() {
    report("Preparing");
    worker_->send(message_line({{"evaluate", request_json(jobs_.front().request)}}));
    expect_word_within(kWarmUpSeconds);
  }

  void hear(std::string_view line) {
    const Json message = parse_message(line);
    if (message.is_null() || jobs_.empty()) return;
    try {
      act_on(message);
    } catch (const Json::exception& error) {
      abandon(bare_answer("crashed", std::string("The worker's message cannot be read: ") + error.what()));
    }
  }

  void act_on(const Json& message) {
    const Request& request = jobs_.front().request;
    if (message.contains("ready")) {
      is_ready_ = true;
      send_request();
    } else if (message.contains("running")) {
      report("Running");
      expect_word_within(request.limits.seconds + kGraceSeconds);
    } else if (message.contains("restarting")) {
      expect_word_within(kWarmUpSeconds);
    } else if (message.contains("ask")) {
      worker_->send(message_line({{"reply", reply_to(message.at("ask"), request)}}));
    } else if (message.contains("answer")) {
      Json answer = bare_answer("ok", "");
      answer["message"] = nullptr;
      answer.update(message.at("answer"));
      finish(std::move(answer));
    }
  }

  void mourn() {
    const std::string status = std::to_string(worker_->end());
    const std::string errors = valid_utf8(worker_->last_errors());
    const std::string said = last_line(errors);
    const std::string how = " (status " + status + (said.empty() ? "" : ": " + said) + ").";
    const std::string program = valid_utf8(worker_command(choice_).front());
    Json answer = is_ready_ ? bare_answer("crashed", "The worker ended" + how)
                            : bare_answer("unavailable", "`" + program + "` did not start the worker" + how +
                                                             " " + launch_remedy(choice_));
    answer["stderr"] = errors;
    abandon(std::move(answer));
  }

  void expect_word_within(double seconds) {
    if (jobs_.front().is_cancelled) return;
    after(seconds,
          [this] { abandon(bare_answer("timeout", "The worker stopped answering, and was ended.")); });
  }

  void report(const char* stage) {
    if (const auto& progressed = jobs_.front().handlers.progressed) progressed(stage);
  }

  void abandon(Json answer) {
    end_worker();
    if (!jobs_.empty()) finish(std::move(answer));
  }

  void end_worker() {
    worker_.reset();
    is_ready_ = false;
  }

  void finish(Json answer) {
    const Handlers handlers = std::move(jobs_.front().handlers);
    jobs_.pop_front();
    handlers.answered(std::move(answer));
    if (!jobs_.empty()) return begin();
    after(kIdleSeconds, [this] { end_worker(); });
  }

  // Replaces whatever was awaited before, even if its time has already come.
  void after(double seconds, std::function<void()> action) {
    const std::chrono::duration<double> wait(std::min(seconds, kLongestWaitSeconds));
    timer_.expires_after(std::chrono::duration_cast<std::chrono::milliseconds>(wait));
    timer_.async_wait([this, number = ++wait_count_, action = std::move(action)](boost::system::error_code) {
      if (number == wait_count_) action();
    });
  }

  asio::io_context context_;
  asio::steady_timer timer_{context_};
  std::uint64_t wait_count_ = 0;
  std::uint64_t ticket_count_ = 0;  // The owner's thread's.
  std::deque<Job> jobs_;            // The first is under way.
  WorkerChoice choice_;
  std::optional<ChildProcess> worker_;
  bool is_ready_ = false;
  std::thread thread_;
};

Evaluator::Evaluator() : supervisor_(std::make_unique<Supervisor>()) {}
Evaluator::~Evaluator() = default;

Evaluator::Ticket Evaluator::evaluate(Request request, Handlers handlers) {
  const Ticket ticket = supervisor_->next_ticket();
  supervisor_->submit([supervisor = supervisor_.get(), ticket, request = std::move(request),
                       handlers = std::move(handlers)]() mutable {
    supervisor->add(ticket, std::move(request), std::move(handlers));
  });
  return ticket;
}

void Evaluator::cancel(Ticket ticket) {
  supervisor_->submit([supervisor = supervisor_.get(), ticket] { supervisor->cancel(ticket); });
}

void Evaluator::restart() {
  supervisor_->submit([supervisor = supervisor_.get()] { supervisor->restart(); });
}

}  // namespace tensorls::runtime
