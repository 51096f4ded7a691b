#include "analysis/queries/call_log.h"

#include <algorithm>

#include "analysis/queries/layers.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls::queries {
namespace {

constexpr int kMaxNesting = 3;
constexpr std::size_t kMaxTensors = 256;
constexpr std::size_t kMaxProducts = 20'000;

void collect_tensors(World& world, const Value& value, int depth, std::vector<Value>& tensors) {
  const Value current = resolve(world, value);
  if (depth > kMaxNesting || tensors.size() == kMaxTensors) return;
  if (tensor_of(world, current) != nullptr) return tensors.push_back(collapse(world, current));
  const Value items =
      has_layout(current, Layout::Dict) ? world.heap.content(current.object) : sequence_of(world, current);
  for (const Value& item : items.is(Kind::Tuple) ? items.items() : Values())
    collect_tensors(world, item, depth + 1, tensors);
}

std::vector<Value> tensors_among(World& world, const Arguments& arguments) {
  std::vector<Value> tensors;
  for (const Value& argument : arguments.positional) collect_tensors(world, argument, 0, tensors);
  for (const Slot& keyword : arguments.keywords) collect_tensors(world, keyword.value, 0, tensors);
  return tensors;
}

// A later operation may change a tensor in place.
std::vector<Value> copies_of(World& world, std::vector<Value> tensors) {
  for (Value& tensor : tensors) {
    if (tensor.is(Kind::Object)) tensor = make_tensor(world, tensor.object->type, *tensor_of(world, tensor));
  }
  return tensors;
}

std::vector<const Object*> symbolic_among(const std::vector<Value>& tensors) {
  std::vector<const Object*> objects;
  for (const Value& tensor : tensors) {
    if (tensor.is(Kind::Object) && tensor.object->type->class_info->name == "KerasTensor"_name)
      objects.push_back(tensor.object);
  }
  return objects;
}

bool holds_unknown(World& world, const Value& value) {
  const Value items = sequence_of(world, value);
  if (!items.present()) return value.is(Kind::Unknown) || value.is(Kind::Gap) || value.is(Kind::Choice);
  return std::ranges::any_of(items.items(),
                             [](const Value& item) { return !item.is(Kind::Object) && !item.is_int(); });
}

void note_producer(World& world, CallLog& log, const Object* layer, const Arguments& arguments,
                   const Value& result) {
  for (const Object* made : symbolic_among(tensors_in(world, result))) {
    // An input that is not known may come from layers that would then be missed.
    if (std::ranges::any_of(arguments.positional,
                            [&](const Value& each) { return holds_unknown(world, each); }))
      return;
    log.producers.try_emplace(made, CallLog::Producer{layer, symbolic_among(tensors_among(world, arguments)),
                                                      log.producers.size()});
  }
}

}  // namespace

std::vector<Value> tensors_in(World& world, const Value& value) {
  std::vector<Value> tensors;
  collect_tensors(world, value, 0, tensors);
  return tensors;
}

Value CallRecorder::call_layer(Run& run, CallLog& log, const Object* layer, const Arguments& arguments,
                               FunctionRef<Value()> proceed) {
  World& world = run.world;
  if (const auto caller = log.first_calls.find(running_); caller != log.first_calls.end()) {
    if (std::ranges::count(caller->second.callees, layer) == 0) caller->second.callees.push_back(layer);
  }
  for (const Frame* frame = running_ == nullptr ? run.frame : nullptr; frame != nullptr;
       frame = frame->caller) {
    if (frame->in_catalog() && frame->self.is(Kind::Object) && frame->self.object != layer &&
        frame->self.object->type == layer->type)
      log.stand_ins.try_emplace(frame->self.object, layer);
  }
  const auto [entry, is_first] = log.first_calls.try_emplace(layer);
  CallLog::Call& call = entry->second;
  if (is_first) call.inputs = copies_of(world, tensors_among(world, arguments));
  const std::uint64_t opaque_calls = run.opaque_calls;
  const Scoped inside(running_, layer);
  const Value result = proceed();
  call.called_unknown_code = call.called_unknown_code || run.opaque_calls != opaque_calls || !run.alive;
  if (!run.alive) return result;
  if (is_first) call.outputs = copies_of(world, tensors_in(world, result));
  note_producer(world, log, layer, arguments, result);
  return result;
}

Value CallRecorder::around(Run& run, const Value& callee, const Arguments& arguments,
                           FunctionRef<Value()> proceed) {
  const auto known = run.is_import ? logs_.end() : logs_.find(&run);
  if (known == logs_.end()) return proceed();
  CallLog& log = known->second;
  if (is_layer(callee)) return call_layer(run, log, callee.object, arguments, proceed);
  const bool is_outside = running_ == nullptr;
  const Scoped inside(running_, has_layout(callee, Layout::Class) && is_layer_class(callee.object)
                                    ? callee.object
                                    : running_);
  const Value result = proceed();
  if (!run.alive || run.frame->in_catalog()) return result;
  if (is_outside && is_layer(result) && run.frame->module->is_main && log.products.size() < kMaxProducts)
    log.products.push_back({result.object, run.frame->place(), run.frame->depth});
  const bool is_layers_own = running_ != nullptr && running_->layout == Layout::Instance;
  if (!is_layers_own && has_layout(callee, Layout::Function) &&
      callee.object->function_info->module->is_framework)
    note_producer(run.world, log, nullptr, arguments, result);
  return result;
}

}  // namespace tensorls::queries
