#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace boost::asio {
class io_context;
}

namespace tensorls::runtime {

// A program that is spoken to in lines. All that the supervisor asks of the operating system is here.
// It belongs to the thread that runs the context, and is told to end when that thread does, even by SIGKILL.
class ChildProcess {
 public:
  struct Events {
    std::function<void(std::string_view line)> line;
    std::function<void()> ended;
  };

  // Throws std::runtime_error, with a sentence for the person, when the program cannot be started.
  ChildProcess(boost::asio::io_context& context, const std::vector<std::string>& command, Events events);
  ~ChildProcess();  // Calls `end`. No event follows.

  void send(std::string_view bytes);
  // Closes its input, then sends SIGTERM, then SIGKILL, each after a short wait. Returns the exit status.
  int end();
  const std::string& last_errors() const;  // The end of its standard error.

 private:
  class Pipes;
  std::shared_ptr<Pipes> pipes_;
};

}  // namespace tensorls::runtime
