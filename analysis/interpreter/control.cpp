#include "analysis/interpreter/control.h"

#include <algorithm>

#include "analysis/values/join.h"

namespace tensorls {
namespace {

// Every test searches the assumptions, so a fork costs more when there are many.
constexpr std::uint32_t kAssumptionsPerStep = 4;
constexpr std::uint32_t kMostStepsPerFork = 40;

std::uint32_t depth_of(const Assumption* fact) { return fact != nullptr ? fact->depth : 0; }

// Where two paths parted: what they share, and the test that holds on the first alone.
struct Fork {
  const Assumption* shared;
  Value test;
};

Fork fork_of(World& world, const Assumption* first, const Assumption* second) {
  const Assumption* first_step = nullptr;
  const Assumption* second_step = nullptr;
  while (first != second) {
    if (depth_of(first) >= depth_of(second)) {
      first_step = std::exchange(first, first->previous);
    } else {
      second_step = std::exchange(second, second->previous);
    }
  }
  const bool opposite = first_step != nullptr && second_step != nullptr &&
                        first_step->predicate->id == second_step->predicate->id &&
                        first_step->truth != second_step->truth;
  if (!opposite) return {first, undecided(world)};
  const Value test = Value::of(first_step->predicate);
  return {first, first_step->truth ? test : negation(test)};
}

Value distribute(Run& run, const Value& value, FunctionRef<Value(const Value&)> action) {
  const Value resolved = resolve(run.world, value);
  if (!resolved.is(Kind::Choice)) return action(resolved);
  const Choice& choice = *resolved.choice;
  return branch(
      run, Value::of(choice.predicate),
      [&] { return distribute(run, choice.when_true.weakened(value.provenance()), action); },
      [&] { return distribute(run, choice.when_false.weakened(value.provenance()), action); });
}

}  // namespace

void Run::check_budget() {
  next_check_ = steps + kStepsPerCheck;
  abandoned = abandoned || steps > step_limit || world.arena.bytes() + world.text_bytes > byte_limit ||
              (!is_import && session.cancel.stop_requested());
  if (abandoned) alive = false;
}

World& world_of(Run& run) { return run.world; }
bool alive(const Run& run) { return run.alive; }

bool spend(Run& run, std::size_t steps) {
  run.steps += steps;
  if (run.steps > run.step_limit || run.world.arena.bytes() > run.byte_limit) run.check_budget();
  return run.alive;
}

ActiveFrame::ActiveFrame(Run& run, const Object* globals, const Object* scope, const Body* body)
    : run_(run), outer_place_(run.world.place), tested_at_entry_(run.tested_tensors.size()) {
  caller = std::exchange(run.frame, this);
  module = globals->module;
  role = module->role;
  this->globals = globals;
  this->scope = scope;
  this->body = body;
  depth = caller != nullptr ? caller->depth + 1 : 0;
  branches_at_entry = run.open_branches;
  exits_at_entry = run.exits.size();
  observed = run.observer != nullptr && !in_catalog() && run.observer->watches(*module);
  shows_expressions = observed && run.observer->wants_expressions;
}

ActiveFrame::~ActiveFrame() {
  run_.frame = caller;
  run_.world.place = outer_place_;
  if (run_.tested_tensors.size() > tested_at_entry_) run_.tested_tensors.resize(tested_at_entry_);
}

Snapshot take_snapshot(Run& run) { return {run.world.heap.mark(), run.world.assumptions}; }

void release(Run& run, const Snapshot& snapshot) { run.world.heap.release(snapshot.mark); }

void restore(Run& run, const Snapshot& snapshot) {
  if (run.abandoned) return;
  Heap& heap = run.world.heap;
  for (const Heap::Change& change : heap.changes_since(snapshot.mark)) {
    heap.set(change.object, change.name, change.before);
    ++run.steps;
  }
  run.world.assumptions = snapshot.assumptions;
  run.alive = true;
}

Value merge_path(Run& run, const Snapshot& snapshot, const Value& saved, const Value& current) {
  if (!run.alive) {
    restore(run, snapshot);
    release(run, snapshot);
    return saved;
  }
  World& world = run.world;
  const Fork fork = fork_of(world, snapshot.assumptions, world.assumptions);
  world.assumptions = fork.shared;
  const Heap::Changes changes = world.heap.changes_since(snapshot.mark);
  release(run, snapshot);
  for (const Heap::Change& change : changes) {
    const Value now = world.heap.current(change);
    ++run.steps;
    if (identical(change.before, now)) continue;
    world.heap.set(change.object, change.name,
                   change.name.empty()
                       ? merge_content(world, change.object->layout, fork.test, change.before, now)
                       : select(world, fork.test, change.before, now));
  }
  return select(world, fork.test, saved, current);
}

Value branch(Run& run, const Value& test, FunctionRef<Value()> when_true, FunctionRef<Value()> when_false) {
  if (!run.alive) return {};
  Value decided = decide(run.world, test);
  if (decided.is(Kind::Bool)) return decided.is_true() ? when_true() : when_false();
  if (!decided.is(Kind::Test)) decided = undecided(run.world);

  const Scoped open(run.open_branches, run.open_branches + 1);
  run.steps += std::min(depth_of(run.world.assumptions) / kAssumptionsPerStep, kMostStepsPerFork);
  const Snapshot before = take_snapshot(run);
  assume(run.world, decided);
  const Value first = when_true();
  const bool first_goes_on = run.alive;
  const Snapshot after_first = first_goes_on ? take_snapshot(run) : Snapshot{};
  restore(run, before);
  release(run, before);
  assume(run.world, negation(decided));
  const Value second = run.alive ? when_false() : Value{};
  return first_goes_on ? merge_path(run, after_first, first, second) : second;
}

Value for_each_alternative_slowly(Run& run, const Value& value, FunctionRef<Value(const Value&)> action) {
  const Value resolved = resolve(run.world, value);
  if (!resolved.is(Kind::Choice)) return action(resolved);
  const Scoped open(run.open_alternatives, run.open_alternatives + 1);
  return distribute(run, resolved, action);
}

void leave(Run& run, Exit::Type type, const Value& value) {
  if (!run.alive) return;
  run.exits.push_back({type, run.frame, value, take_snapshot(run)});
  run.alive = false;
}

Value take_exits(Run& run, std::size_t base, Exit::Type type, Value current) {
  // Newest first, so that each meets the path from which it parted.
  for (std::size_t index = run.exits.size(); index-- > base;) {
    const Exit exit = run.exits[index];
    if (exit.type != type || exit.frame != run.frame) continue;
    run.exits.erase(run.exits.begin() + static_cast<std::ptrdiff_t>(index));
    current = merge_path(run, exit.snapshot, exit.value, current);
  }
  return current;
}

void drop_exit(Run& run, std::size_t index) {
  release(run, run.exits[index].snapshot);
  run.exits.erase(run.exits.begin() + static_cast<std::ptrdiff_t>(index));
}

void drop_exits(Run& run, std::size_t base) {
  while (run.exits.size() > base) drop_exit(run, run.exits.size() - 1);
}

SuspendedExits suspend_exits(Run& run, std::size_t base, bool raises_too) {
  SuspendedExits suspended{{}, Value::number(-1)};
  for (std::size_t index = run.exits.size(); index-- > base;) {
    const Exit exit = run.exits[index];
    if (exit.type == Exit::Type::Raise && !raises_too) continue;
    run.exits.erase(run.exits.begin() + static_cast<std::ptrdiff_t>(index));
    auto same = std::ranges::find(suspended.exits, exit.type, &Exit::type);
    if (same == suspended.exits.end()) {
      same = suspended.exits.insert(same, exit);
    } else {
      same->value = select(run.world, undecided(run.world), exit.value, same->value);
      same->fault = nullptr;
    }
    const Value which = Value::number(same - suspended.exits.begin());
    suspended.which = merge_path(run, exit.snapshot, which, suspended.which);
  }
  return suspended;
}

void resume_exits(Run& run, const SuspendedExits& suspended) {
  const auto go_on = [&](std::size_t index) {
    if (!run.alive) return Value{};
    run.exits.push_back(suspended.exits[index]);
    run.exits.back().snapshot = take_snapshot(run);
    run.alive = false;
    return Value{};
  };
  distribute(run, suspended.which, [&](const Value& which) {
    if (which.is(Kind::Int))
      return which.integer < 0 ? Value{} : go_on(static_cast<std::size_t>(which.integer));
    for (std::size_t index = 0; index < suspended.exits.size(); ++index) {
      branch(run, undecided(run.world), [&] { return go_on(index); }, [] { return Value{}; });
    }
    return Value{};
  });
}

void intercept_exits(Run& run, std::size_t base, FunctionRef<void()> cleanup) {
  const SuspendedExits suspended = suspend_exits(run, base, true);
  if (run.alive) cleanup();
  resume_exits(run, suspended);
}

}  // namespace tensorls
