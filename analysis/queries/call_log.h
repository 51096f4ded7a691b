#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/interpreter/call_watcher.h"

namespace tensorls::queries {

// What one run did with layers.
struct CallLog {
  struct Call {
    std::vector<Value> inputs;  // The tensors among the arguments, as they were then.
    std::vector<Value> outputs;
    std::vector<const Object*> callees;
    bool called_unknown_code = false;
  };
  // The layer or function that made a symbolic tensor, and the symbolic tensors that it was given.
  struct Producer {
    const Object* layer;  // Null for a function.
    std::vector<const Object*> inputs;
    std::size_t order;
  };
  // A call in the file, outside every layer, that gave a layer.
  struct Product {
    const Object* layer;
    Place place;
    std::uint32_t depth;
  };

  std::unordered_map<const Object*, Call> first_calls;
  std::unordered_map<const Object*, Producer> producers;
  std::unordered_map<const Object*, const Object*> stand_ins;  // The copy that ran in a layer's place.
  std::vector<Product> products;
};

// Keeps a log of each run that it is asked to, for as long as it lives.
class CallRecorder : private CallWatcher {
 public:
  // The log stays valid until the same run, or one at the same address, is recorded again.
  CallLog& record(const Run& run) { return logs_[&run] = {}; }
  const CallLog& log_of(const Run& run) { return logs_[&run]; }

 private:
  Value around(Run& run, const Value& callee, const Arguments& arguments,
               FunctionRef<Value()> proceed) override;
  Value call_layer(Run& run, CallLog& log, const Object* layer, const Arguments& arguments,
                   FunctionRef<Value()> proceed);

  std::unordered_map<const Run*, CallLog> logs_;
  const Object* running_ =
      nullptr;  // The innermost layer that is being called, or class that is being built.
  Scoped<CallWatcher*> installed_{call_watcher, this};
};

// Those that the value is or holds, in order.
std::vector<Value> tensors_in(World& world, const Value& value);

}  // namespace tensorls::queries
