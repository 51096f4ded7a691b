#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/interpreter/function_ref.h"
#include "analysis/interpreter/operations.h"
#include "analysis/modules/module.h"

namespace tensorls {

class ModuleLoader;
struct Reading;
struct Reads;
struct Rule;

// A state of the heap and of the assumptions, to which a run can return.
struct Snapshot {
  Heap::Mark mark;
  const Assumption* assumptions = nullptr;
};

struct PlacedNote {
  Place place;
  std::string message;
};

// What may become a diagnostic. Nothing is reported until it is known that no handler catches it.
struct Fault {
  const Rule* rule = nullptr;
  std::string message;
  Place place;  // The innermost line of the user's code.
  std::vector<PlacedNote> notes;
  bool reportable = true;
};

struct Frame {
  Frame* caller = nullptr;
  const Module* module = nullptr;
  const Object* globals = nullptr;
  const Object* scope = nullptr;  // `globals` itself at the top level.
  const Object* function = nullptr;
  const Body* body = nullptr;
  const Node* node = nullptr;           // The expression or statement being evaluated.
  const Node* discarded = nullptr;      // The value of the current expression statement.
  const Node* tensor_member = nullptr;  // The last Attribute that was read from a tensor.
  const Object* generator = nullptr;
  const FunctionRef<void(const Value&)>* on_yield = nullptr;  // Set when a `with` block runs at the yield.
  Value self;                                                 // The first argument.
  Value handled_exception;
  Fault* handled_fault = nullptr;
  std::uint32_t depth = 0;
  std::uint32_t branches_at_entry = 0;
  std::size_t exits_at_entry = 0;
  bool scope_escapes = false;
  bool in_class_body = false;
  bool has_contract = false;
  Role role = Role::Project;  // That of the module.
  bool observed = false;
  bool shows_expressions = false;  // It is observed, and not only where it binds names.

  bool in_catalog() const { return role == Role::Catalog; }
  bool is_users() const { return role == Role::Project; }
  Place place() const { return {body, node}; }
};

// A path that has ended abruptly, and waits for the construct that takes it up.
struct Exit {
  enum class Type : std::uint8_t { Return, Break, Continue, Raise };

  Type type;
  const Frame* frame;
  Value value;
  Snapshot snapshot;
  Fault* fault = nullptr;
  // Raised by an operation or the catalog, not by a `raise`. Uncaught, it costs one value and no more.
  bool implicit = false;
};

// Told what a run finds.
class Observer {
 public:
  enum class Use : std::uint8_t { Read, Bound, Declared };

  virtual ~Observer() = default;
  virtual bool watches(const Module& module) const = 0;
  // The rest is called only for code in watched modules, though a fault may lie in any of the user's.
  virtual void value(Run& run, const Place& place, const Value& value, Use use) = 0;
  virtual void member(Run& run, const Place& place, const Value& owner) = 0;
  virtual void defined(const Object* function_or_class) = 0;
  virtual void entered(const Object* function) = 0;
  virtual void returned(Run& run, const Object* function, const Value& result) = 0;
  virtual void revealed(Run& run, const Place& place, const Value& value) = 0;
  virtual void fault(const Fault& fault) = 0;
  virtual void failed() = 0;  // An operation failed, whether or not that is reported.

  bool wants_expressions = false;
};

// What the runs for one file share.
class Session {
 public:
  Session(ModuleLoader& loader, std::stop_token cancel);

  ModuleLoader& loader;
  const Module& builtins;
  std::stop_token cancel;
  std::shared_ptr<Reading> reading;
  Reads* reads = nullptr;                           // Of the run in progress, if they are recorded.
  std::unordered_map<const Node*, Place> given_up;  // Functions that fork too often on unknown arguments.
  std::uint32_t import_depth = 0;
  // Goes up when an import cycle cuts a lookup short, whose result must then not be remembered.
  std::uint32_t cut_lookups = 0;
};

// The last comparison of sizes that was decided, which may explain a `raise` or `assert` that follows.
struct SizeComparison {
  const Frame* frame = nullptr;
  const Node* node = nullptr;
  Value left;
  Value right;
};

// The class statement that is being run, which `type.__new__` may be reached from through a metaclass.
struct ClassStatement {
  Place place;
  const Object* globals;
  const Object* scope;
};

// One abstract execution: of a file's top level, an invented call, or a few statements of an import.
class Run {
 public:
  Run(Session& session, Arena& arena, std::uint64_t seed, std::uint64_t step_limit, const Run* base = nullptr)
      : world(arena, seed, base != nullptr ? &base->world : nullptr),
        session(session),
        step_limit(step_limit),
        byte_limit(arena.bytes() + kMaxBytes) {}

  static constexpr std::size_t kMaxBytes = std::size_t{512} << 20U;

  World world;
  Session& session;
  Observer* observer = nullptr;
  Frame* frame = nullptr;

  bool alive = true;
  bool abandoned = false;  // Out of steps or memory, or cancelled.
  bool is_import = false;
  bool caller_invented = false;  // So its modes are not known, and neither is which arms go together.
  std::uint64_t steps = 0;
  std::uint64_t step_limit;
  std::size_t byte_limit;

  std::vector<Exit> exits;
  std::vector<Value> handlers;  // The classes that enclosing `try` and `with` statements may catch.
  std::deque<Fault> faults;
  std::vector<const Object*> tested_tensors;  // Operands of the undecided tests that led here.
  SizeComparison last_comparison;
  const ClassStatement* class_statement = nullptr;

  std::uint32_t open_branches = 0;
  std::uint32_t open_alternatives = 0;  // While one alternative of a Choice is tried, nothing is reported.
  std::uint32_t default_decisions = 0;  // Enclosing branches that a default argument decided.
  std::uint32_t muted = 0;
  std::uint64_t opaque_calls = 0;
  std::uint64_t missing_attributes = 0;  // Lookups on which it mattered whether the object was spoiled.
  // Undecided tests and loops outside the catalog. Past the limit, if there is one, a call is given up.
  std::uint64_t forks = 0;
  std::uint64_t fork_limit = 0;
  std::uint64_t forks_per_call = 0;

  void count_fork() {
    if (frame->in_catalog() || ++forks < fork_limit || fork_limit == 0) return;
    abandoned = true;
    alive = false;
  }

  bool step() {
    if (++steps >= next_check_) check_budget();
    return alive;
  }
  void check_budget();
  // A shortcut that depends on a cache must not pass a check, or a budget would run out at different places.
  bool checks_within(std::uint64_t count) const { return steps + count >= next_check_; }

 private:
  static constexpr std::uint64_t kStepsPerCheck = 1024;

  std::uint64_t next_check_ = kStepsPerCheck;
};

// Makes a frame the current one for as long as it lives.
class ActiveFrame : public Frame {
 public:
  ActiveFrame(Run& run, const Object* globals, const Object* scope, const Body* body);
  ActiveFrame(const ActiveFrame&) = delete;
  ActiveFrame& operator=(const ActiveFrame&) = delete;
  ~ActiveFrame();

 private:
  Run& run_;
  Place outer_place_;
  std::size_t tested_at_entry_;
};

// Sets a variable until the end of the scope.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace tensorls
