#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "server/lsp/server_options.h"

namespace tensorls::server {

// The byte stream to the editor, and the loop of the I/O thread. Only post() is for other threads.
class Connection {
 public:
  explicit Connection(const Transport& transport);  // Throws UserError.
  ~Connection();

  // Returns after stop(), or once the editor has gone.
  void run(std::function<void(std::string_view bytes)> on_input);
  void stop();
  // After run(): goes on with posted work and output until `done` holds and all is written.
  void drain(const std::function<bool()>& done, std::chrono::milliseconds limit);

  void send(std::string_view bytes);  // Never waits for the editor.
  void post(std::function<void()> work);
  void after(std::chrono::milliseconds delay, std::function<void()> work);
  void stop_when_process_ends(int process_id);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace tensorls::server
