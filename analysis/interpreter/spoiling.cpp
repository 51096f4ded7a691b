// What is forgotten when code that cannot be seen may have run.

#include "analysis/interpreter/spoiling.h"

#include <map>

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/reading.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"

namespace tensorls {
namespace {

constexpr int kDeepestContainer = 3;

bool is_container(const Value& value) {
  return has_layout(value, Layout::List) || has_layout(value, Layout::Dict) || has_layout(value, Layout::Set);
}

void forget_items(World& world, const Object* container) {
  const Value changed = unknown(world, Reason::RunTimeData);
  world.heap.set_content(container, container->layout == Layout::Dict ? unknown_dict_items(world, changed)
                                                                      : tuple(world, {gap(world, changed)}));
}

// The least depth at which each list was entered, since many may share their rows.
using Entered = std::map<const Object*, int>;

void forget_empty(World& world, const Value& value, int depth, Entered& entered) {
  if (value.is(Kind::Gap)) return forget_empty(world, value.gap->element, depth, entered);
  const Value items = is_container(value) ? world.heap.content(value.object) : value;
  if (!items.is(Kind::Tuple) || depth > kDeepestContainer) return;
  if (items.items().empty() && is_container(value)) forget_items(world, value.object);
  if (depth > 0 && is_container(value)) {
    int& least = entered.try_emplace(value.object, depth + 1).first->second;
    if (least <= depth) return;
    least = depth;
  }
  for (const Value& item : items.items()) forget_empty(world, item, depth + 1, entered);
}

// A callback, such as a hook, often collects into a variable around it.
void spoil_free_variables(Run& run, const Frame& outside, const Node& node) {
  if (node.is(NodeKind::Identifier)) spoil_empty_containers(run, find_in_scopes(run, outside, node.name));
  for (const Node& child : node.children()) spoil_free_variables(run, outside, child);
}

void spoil_function(Run& run, const FunctionInfo& function) {
  if (function.module->role != Role::Project) return;
  Frame outside;
  outside.globals = function.globals;
  outside.scope = function.closure;
  spoil_free_variables(run, outside, read_block(run, function));
}

}  // namespace

void spoil_empty_containers(Run& run, const Value& value) {
  Entered entered;
  forget_empty(run.world, value, 0, entered);
}

void spoil(Run& run, const Value& value) {
  World& world = run.world;
  if (!run.alive) return;
  if (value.is(Kind::Choice)) {
    spoil(run, value.choice->when_true);
    spoil(run, value.choice->when_false);
  } else if (value.is(Kind::Method) && has_layout(value.method->self, Layout::Instance)) {
    spoil(run, value.method->self);
  } else if (is_container(value)) {
    forget_items(world, value.object);
  } else if (has_layout(value, Layout::Function)) {
    spoil_function(run, *value.object->function_info);
  } else if (has_layout(value, Layout::Instance)) {
    world.heap.set(value.object, "__spoiled__"_name, Value::boolean(true));
    for (const Slot& slot : world.heap.slots(value.object)) {
      // The catalog keeps its own state in private attributes.
      if (!slot.name.text().starts_with('_')) spoil_empty_containers(run, slot.value);
    }
  }
}

}  // namespace tensorls
