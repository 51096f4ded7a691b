#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "runtime/request.h"

namespace tensorls::runtime {

// Runs requests one after another in a Python worker, which stays warm between them.
//
// Call it from one thread. The supervisor has its own, started on demand, so no call waits. Handlers are
// called on that thread, and should post to their own.
class Evaluator {
 public:
  enum class Ticket : std::uint64_t {};

  struct Handlers {
    // Called once, whatever happens, with the object that docs/previews.md describes.
    std::function<void(nlohmann::json answer)> answered;
    std::function<void(std::string stage)> progressed;  // "Starting Python", "Running". Optional.
  };

  Evaluator();
  ~Evaluator();  // Ends the worker and all that it started. Requests that are left get no answer.

  Ticket evaluate(Request request, Handlers handlers);
  void cancel(Ticket ticket);  // Its answer has the status `cancelled`, unless it is already on its way.
  void restart();              // Cancels the running request and ends the worker.

 private:
  class Supervisor;
  std::unique_ptr<Supervisor> supervisor_;
};

}  // namespace tensorls::runtime
