// `try` and `with`.

#include <algorithm>

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/control.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/iteration.h"
#include "analysis/interpreter/reading.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

// Removes the raises since `base` that may be of the classes, and merges their paths into one, which
// becomes the current path. The caller has saved the path that was current. Returns the exception.
Value gather_raises(Run& run, std::size_t base, const Value& classes, Fault*& fault) {
  Value exception;
  std::size_t count = 0;
  run.alive = false;
  for (std::size_t index = run.exits.size(); index-- > base && !run.abandoned;) {
    const Exit exit = run.exits[index];
    if (exit.type != Exit::Type::Raise) continue;
    const bool gathered = std::exchange(run.alive, true);
    const Value matches = is_instance(run, exit.value, classes);
    run.alive = gathered;
    if (matches.is_false()) continue;
    run.exits.erase(run.exits.begin() + static_cast<std::ptrdiff_t>(index));
    exception = merge_path(run, exit.snapshot, exit.value, exception);
    fault = ++count == 1 ? exit.fault : nullptr;
  }
  return exception;
}

// Runs `arm` from a path of its own making, and merges what it leaves with the current path.
void alongside(Run& run, FunctionRef<void()> arm) {
  const bool goes_on = run.alive;
  const Snapshot current = goes_on ? take_snapshot(run) : Snapshot{};
  arm();
  if (goes_on) merge_path(run, current, {}, {});
}

void execute_guarded_body(Run& run, const Node& statement) {
  const std::span<const Node> handlers = statement[1].children();
  if (handlers.empty()) return execute(run, statement[0]);
  World& world = run.world;
  std::vector<Value> classes;
  for (const Node& handler : handlers) {
    classes.push_back(handler[0].present() ? evaluate(run, handler[0]) : builtin(run, "BaseException"_name));
  }
  const std::size_t base = run.exits.size();
  const std::uint64_t opaque_calls = run.opaque_calls;
  const Snapshot start = take_snapshot(run);
  run.handlers.insert(run.handlers.end(), classes.begin(), classes.end());
  execute(run, statement[0]);
  run.handlers.resize(run.handlers.size() - classes.size());

  // Code that cannot be seen may raise anything, anywhere in the body.
  const bool may_raise_unseen = run.opaque_calls != opaque_calls && !run.abandoned;
  Snapshot anywhere = start;
  if (may_raise_unseen) {
    const bool goes_on = std::exchange(run.alive, true);
    const Snapshot end = take_snapshot(run);
    merge_path(run, start, {}, {});
    anywhere = take_snapshot(run);
    restore(run, end);
    release(run, end);
    run.alive = goes_on;
  }
  // What the handlers and the `else` block raise is not theirs to catch.
  std::vector<Exit> raised(run.exits.begin() + static_cast<std::ptrdiff_t>(base), run.exits.end());
  run.exits.resize(base);
  if (run.alive) execute(run, statement[2]);
  for (std::size_t index = 0; index < handlers.size() && !run.abandoned; ++index) {
    alongside(run, [&] {
      const std::size_t own = run.exits.size();
      run.exits.insert(run.exits.end(), raised.begin(), raised.end());
      Fault* fault = nullptr;
      Value exception = gather_raises(run, own, classes[index], fault);
      raised.assign(run.exits.begin() + static_cast<std::ptrdiff_t>(own), run.exits.end());
      run.exits.resize(own);
      const bool is_certain = run.alive && !may_raise_unseen;
      if (may_raise_unseen) {
        alongside(run, [&] { restore(run, anywhere); });
        exception = unknown(world, Reason::RunTimeData);
      }
      if (!run.alive) return;
      const Scoped open(run.open_branches, run.open_branches + (is_certain ? 0 : 1));
      // A handler that only an unseen exception reaches may see a state that never occurs.
      const Scoped muted(run.muted, run.muted + (may_raise_unseen ? 1 : 0));
      const Scoped handled(run.frame->handled_exception, exception);
      const Scoped handled_fault(run.frame->handled_fault, is_certain ? fault : nullptr);
      assign(run, handlers[index][1], exception, false);
      execute(run, handlers[index][2]);
    });
  }
  release(run, anywhere);
  run.exits.insert(run.exits.begin() + static_cast<std::ptrdiff_t>(base), raised.begin(), raised.end());
}

bool returns_truth(const Node& node) {
  if (node.is(NodeKind::Return))
    return node[0].present() && !node[0].is(NodeKind::None) && !node[0].is(NodeKind::False);
  return !node.is(NodeKind::FunctionDef) && std::ranges::any_of(node.children(), returns_truth);
}

bool may_swallow(Run& run, const Value& manager, const Node& written) {
  if (const Object* type = class_of(run, manager)) {
    const Value method = class_member(run, type, "__exit__"_name);
    if (!has_layout(method, Layout::Function)) return false;
    return returns_truth(read_block(run, *method.object->function_info));
  }
  // Of an unknown manager, only its name tells.
  const std::string_view text = source_of({run.frame->body, &written});
  constexpr std::array<std::string_view, 7> kWords = {"aises", "uppress", "xpect",    "gnore",
                                                      "atch",  "Error",   "Exception"};
  return std::ranges::any_of(
      kWords, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

Value call_manager(Run& run, const Value& manager, Name method, std::initializer_list<Value> arguments) {
  return guarded(run, [&] {
    const Value result = call_special(run, manager, method, arguments);
    return result.present() ? result : derived(run.world, manager);
  });
}

void execute_items(Run& run, std::span<const Node> items, const Node& block);

void execute_in_generator(Run& run, const Object* generator, std::span<const Node> items, const Node& block) {
  Frame* const owner = run.frame;
  SuspendedExits suspended;
  bool has_yielded = false;
  drive_generator(run, generator, [&](const Value& yielded) {
    has_yielded = true;
    const std::size_t base = run.exits.size();
    const Scoped in_owner(run.frame, owner);
    assign(run, items.front()[1], yielded, false);
    execute_items(run, items.subspan(1), block);
    if (suspended.exits.empty()) suspended = suspend_exits(run, base, false);
  });
  if (!run.alive) return;
  if (!has_yielded) return execute_items(run, items.subspan(1), block);
  if (!suspended.exits.empty()) resume_exits(run, suspended);
}

void execute_items(Run& run, std::span<const Node> items, const Node& block) {
  if (items.empty()) return execute(run, block);
  const Node& written = items.front()[0];
  const Value manager = evaluate(run, written);
  if (!run.alive) return;
  if (has_layout(manager, Layout::Instance)) {
    const Value generator = run.world.heap.get(manager.object, "__generator__"_name);
    if (is_unstarted_generator(run, generator))
      return execute_in_generator(run, generator.object, items, block);
  }
  const Value none = Value::none();
  assign(run, items.front()[1], call_manager(run, manager, "__enter__"_name, {}), false);
  const bool swallows = run.alive && may_swallow(run, manager, written);
  const std::size_t base = run.exits.size();
  const Value anything = swallows ? builtin(run, "BaseException"_name) : Value{};
  if (swallows) run.handlers.push_back(anything);
  execute_items(run, items.subspan(1), block);
  if (swallows) run.handlers.pop_back();

  const SuspendedExits suspended = suspend_exits(run, base, !swallows);
  if (run.alive) call_manager(run, manager, "__exit__"_name, {none, none, none});
  resume_exits(run, suspended);
  if (!swallows) return;
  alongside(run, [&] {
    Fault* fault = nullptr;
    const Value exception = gather_raises(run, base, anything, fault);
    if (!run.alive) return;
    const Object* type = class_of(run, exception);
    const Value verdict =
        call_manager(run, manager, "__exit__"_name,
                     {type != nullptr ? Value::of(type) : unknown(run.world), exception, unknown(run.world)});
    if (run.alive && truth(run, verdict).is_false()) raise(run, exception, fault != nullptr, fault);
  });
}

}  // namespace

void execute_try(Run& run, const Node& statement) {
  const std::size_t base = run.exits.size();
  execute_guarded_body(run, statement);
  if (statement[3].present()) intercept_exits(run, base, [&] { execute(run, statement[3]); });
}

void execute_with(Run& run, const Node& statement) {
  execute_items(run, statement[0].children(), statement[1]);
}

}  // namespace tensorls
