#include "analysis/interpreter/faults.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "analysis/diagnostics/rule.h"
#include "analysis/interpreter/control.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/describe.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

constexpr std::size_t kMaxOriginNotes = 4;
constexpr std::size_t kMaxCallNotes = 8;

Name function_name(const Frame& frame) {
  return frame.function != nullptr ? frame.function->function_info->place.node->name : Name();
}

// The layer or function of the catalog that the user would say has failed.
std::string operation_name(Run& run) {
  Name name;
  for (const Frame* frame = run.frame; frame != nullptr && frame->in_catalog(); frame = frame->caller) {
    if (frame->function == nullptr) continue;
    Name own = function_name(*frame);
    const bool is_layer_call = own == "forward"_name || own == "call"_name || own == "__init__"_name;
    if (is_layer_call && has_layout(frame->self, Layout::Instance))
      return frame->self.object->type->class_info->name.str();
    if (const Value renamed = run.world.heap.get(frame->function, "__name__"_name); renamed.is(Kind::Str))
      own = renamed.name();
    if (!own.empty() && !own.text().starts_with('_')) name = own;
  }
  // A function made by a factory is better known by the name under which it was called.
  const Frame* caller = calling_frame(run);
  if (caller == nullptr || caller == run.frame || caller->node == nullptr) return "";
  if (!caller->node->is(NodeKind::Call)) return "";
  const Name called = (*caller->node)[0].name;
  return (called.empty() ? name : called).str();
}

void weigh(Run& run, const Value& evidence, Provenance& weakest, std::vector<Value>& sizes) {
  weakest = std::max(weakest, evidence.provenance());
  // A real caller, or a subclass, would have put something in place of None or into an empty list.
  const Value items = has_layout(evidence, Layout::List) ? run.world.heap.content(evidence.object) : Value{};
  if (run.caller_invented && (evidence.is(Kind::None) || (items.present() && items.items().empty())))
    weakest = Provenance::Invented;
  if (evidence.is_int() && evidence.origin() != nullptr && evidence.origin()->place)
    sizes.push_back(evidence);
  if (!evidence.is(Kind::Tuple)) return;
  for (const Value& item : evidence.items()) weigh(run, item, weakest, sizes);
}

void note_origins(Run& run, const std::vector<Value>& sizes, Fault& fault) {
  for (const Value& size : sizes) {
    const Place& origin = size.origin()->place;
    const bool noted = std::ranges::find(fault.notes, origin, &PlacedNote::place) != fault.notes.end();
    if (noted || origin == fault.place || fault.notes.size() == kMaxOriginNotes) continue;
    fault.notes.push_back({origin, describe_size(run.world, size) + " comes from here"});
  }
}

void note_calls(const Frame& innermost, const Frame& users, Fault& fault) {
  if (&innermost != &users) fault.notes.push_back({innermost.place(), "it fails here, in the library"});
  std::size_t count = 0;
  Name callee = function_name(users);
  for (const Frame* frame = users.caller; frame != nullptr && count < kMaxCallNotes; frame = frame->caller) {
    if (!frame->is_users() || frame->node == nullptr || callee.empty()) continue;
    fault.notes.push_back({frame->place(), callee.str() + " is called from here"});
    callee = function_name(*frame);
    ++count;
  }
}

// Whether the library code under the user's frame took an undecided branch on its way here.
bool library_is_undecided(const Run& run, const Frame& users) {
  const Frame* callee = nullptr;
  for (const Frame* frame = run.frame; frame != &users; frame = frame->caller) callee = frame;
  if (callee == nullptr) return false;
  return run.open_branches > callee->branches_at_entry ||
         std::ranges::any_of(std::span(run.exits).subspan(std::min(callee->exits_at_entry, run.exits.size())),
                             [](const Exit& exit) { return exit.type != Exit::Type::Raise; });
}

const Frame* users_frame(const Run& run) {
  const Frame* frame = run.frame;
  while (frame != nullptr && !frame->is_users()) frame = frame->caller;
  return frame != nullptr && frame->node != nullptr ? frame : nullptr;
}

bool tests_own_operand(Run& run, const Frame& frame) {
  if (run.tested_tensors.empty()) return false;
  std::vector<const Object*> operands;
  collect_objects(run, frame, *frame.node, Layout::Tensor, operands);
  return std::ranges::find_first_of(operands, run.tested_tensors) != operands.end();
}

bool may_report(Run& run) {
  const Frame* users = users_frame(run);
  // Tests of unknown arguments depend on each other in ways that are not seen, so a chain of them proves
  // little.
  if (users != nullptr && run.caller_invented && users->branches_at_entry > 0) return false;
  return users != nullptr && run.observer != nullptr && run.muted == 0 && run.open_alternatives == 0 &&
         !library_is_undecided(run, *users) && !tests_own_operand(run, *users);
}

Fault* make_fault(Run& run, std::string_view rule_code, std::string message, Values evidence) {
  const Frame* users = users_frame(run);
  Fault& fault = run.faults.emplace_back();
  fault.rule = find_rule(rule_code);
  Provenance weakest = run.default_decisions > 0 ? Provenance::Default : Provenance::Certain;
  std::vector<Value> sizes;
  for (const Value& value : evidence) weigh(run, value, weakest, sizes);
  fault.reportable = users != nullptr && fault.rule != nullptr && weakest <= Provenance::Default;
  if (!fault.reportable) return &fault;

  const std::string operation = operation_name(run);
  const bool is_named = operation.empty() || message.starts_with(operation);
  fault.message = is_named ? std::move(message) : operation + ": " + message;
  if (weakest == Provenance::Default) fault.message += " (with the default arguments)";
  fault.place = users->place();
  note_origins(run, sizes, fault);
  note_calls(*calling_frame(run), *users, fault);
  return &fault;
}

bool may_be_caught(Run& run, const Exit& exit) {
  const Scoped revived(run.alive, true);
  return std::ranges::any_of(
      run.handlers, [&](const Value& classes) { return !is_instance(run, exit.value, classes).is_false(); });
}

Value exception_of(Run& run, const Value& type) {
  if (!has_layout(type, Layout::Class)) return unknown(run.world);
  return Value::of(run.world.heap.allocate(Layout::Instance, type.object));
}

// An explicit `raise` ends its function. If that is certain to end the program too, the user's call is
// given up instead, so that the lines after it are still analysed.
bool gives_up_call(const Run& run) {
  return run.frame->is_users() && run.frame->node != nullptr && run.frame->node->is(NodeKind::Call) &&
         run.open_branches == 0;
}

// An operation that was given up halfway may have left objects without attributes that they really have.
void spoil_participants(Run& run) {
  const Frame& frame = *run.frame;
  std::vector<const Object*> objects;
  if (frame.node != nullptr) collect_objects(run, frame, *frame.node, Layout::Instance, objects);
  if (has_layout(frame.self, Layout::Instance)) objects.push_back(frame.self.object);
  for (const Object* object : objects) spoil(run, Value::of(object));
}

// Other counts depend on the calls that came before, which an invented caller does not make.
bool is_about_sizes(std::string_view comparison) {
  constexpr std::array<std::string_view, 4> kWords = {"shape", "size", "dim", "%"};
  return std::ranges::any_of(
      kWords, [&](std::string_view word) { return comparison.find(word) != std::string_view::npos; });
}

// The fault of a failed check, if the last comparison of known sizes was made within `test`. Otherwise null.
Fault* explain_check(Run& run, const Frame& frame, const Node& test, const Value& message) {
  const SizeComparison& compared = run.last_comparison;
  if (compared.frame != &frame || compared.node->begin < test.begin || compared.node->end > test.end ||
      !may_report(run))
    return nullptr;
  const std::string_view written = source_of({frame.body, compared.node});
  if (run.caller_invented && !is_about_sizes(written)) return nullptr;
  std::string text = "`" + std::string(written) + "` compares " + describe_briefly(run.world, compared.left) +
                     " with " + describe_briefly(run.world, compared.right);
  if (message.is(Kind::Str) && !message.name().empty()) text = message.name().str() + " (" + text + ")";
  const std::array evidence{compared.left, compared.right};
  Fault* fault = make_fault(run, "failed-assertion", std::move(text), evidence);
  return fault->reportable ? fault : nullptr;
}

// Debug builds explain, for catalog authors, each exception that they pass over in silence.
void trace_raise([[maybe_unused]] Run& run, [[maybe_unused]] const Value& exception,
                 [[maybe_unused]] const Fault* fault) {
#ifndef NDEBUG
  static const bool wanted = std::getenv("TENSORLS_TRACE_RAISES") != nullptr;
  if (!wanted) return;
  std::string text =
      "raise " + describe_type(run.world, exception) + (fault != nullptr ? " " + fault->message : "");
  for (const Frame* frame = run.frame; frame != nullptr && frame->depth + 5 > run.frame->depth;
       frame = frame->caller) {
    if (frame->node == nullptr) continue;
    const SyntaxTree& tree = *frame->body->tree;
    const Position position =
        tree.source().position(frame->body->range(*frame->node).begin, ColumnUnit::Utf8);
    const std::string_view code = source_of(frame->place()).substr(0, 70);
    text += "\n  " + tree.path() + ":" + std::to_string(position.line + 1) + " " +
            std::string(code.substr(0, code.find('\n')));
  }
  std::fprintf(stderr, "%s\n", text.c_str());
#endif
}

}  // namespace

std::string_view source_of(const Place& place) {
  return place.body->tree->source().slice(place.body->range(*place.node));
}

const Frame* calling_frame(const Run& run) {
  const Frame* frame = run.frame;
  while (frame != nullptr && frame->in_catalog()) frame = frame->caller;
  return frame;
}

void collect_objects(Run& run, const Frame& frame, const Node& expression, Layout layout,
                     std::vector<const Object*>& objects) {
  if (expression.is(NodeKind::Block) || expression.is(NodeKind::Lambda)) return;
  for (const Node& child : expression.children()) collect_objects(run, frame, child, layout, objects);
  Value value;
  if (expression.is(NodeKind::Identifier)) value = find_in_scopes(run, frame, expression.name);
  if (expression.is(NodeKind::Attribute) && expression[0].is(NodeKind::Identifier)) {
    const Value owner = find_in_scopes(run, frame, expression[0].name);
    if (has_layout(owner, Layout::Instance)) value = run.world.heap.get(owner.object, expression.name);
  }
  if (has_layout(value, layout)) objects.push_back(value.object);
}

void raise(Run& run, const Value& exception, bool implicit, Fault* fault) {
  if (!run.alive) return;
  trace_raise(run, exception, fault);
  leave(run, Exit::Type::Raise, exception);
  run.exits.back().fault = fault;
  run.exits.back().implicit = implicit;
}

Value raise_builtin(Run& run, Name exception_class) {
  if (run.alive) raise(run, exception_of(run, builtin(run, exception_class)), true);
  return unknown(run.world);
}

Value fail(Run& run, std::string_view rule_code, std::string message, Values evidence) {
  if (run.alive) {
    const bool is_attribute_error = rule_code == "unknown-member";
    const Value type =
        is_attribute_error ? builtin(run, "AttributeError"_name) : catalog_name(run, "Fault"_name);
    raise(run, exception_of(run, type), true, make_fault(run, rule_code, std::move(message), evidence));
  }
  return unknown(run.world, Reason::Fault);
}

bool require(Run& run, const Value& test, std::string_view rule_code, FunctionRef<std::string()> message,
             Values evidence) {
  if (!run.alive) return false;
  const Value decided = decide(run.world, test);
  if (!decided.is_false()) {
    assume(run.world, decided);
    return true;
  }
  // It is false only of the ordinary sizes that were taken for granted.
  if (decided.provenance() == Provenance::Invented) return true;
  std::vector<Value> all(evidence.begin(), evidence.end());
  all.push_back(decided);
  fail(run, rule_code, message(), all);
  return false;
}

void warn(Run& run, std::string_view rule_code, std::string message, Values evidence) {
  if (!run.alive || !may_report(run) || calling_frame(run) != users_frame(run)) return;
  const Fault* fault = make_fault(run, rule_code, std::move(message), evidence);
  if (fault->reportable) run.observer->fault(*fault);
}

bool result_is_discarded(const Run& run) {
  const Frame* frame = run.frame->caller;
  return frame != nullptr && !frame->in_catalog() && frame->node != nullptr &&
         frame->node == frame->discarded;
}

void raise_after_test(Run& run, const Value& exception, const Node& test, const Value& message) {
  Fault* fault = explain_check(run, *run.frame, test, message);
  raise(run, exception, fault != nullptr || run.frame->in_catalog(), fault);
}

void assert_for_caller(Run& run, const Value& test, const Value& message) {
  const Frame* caller = calling_frame(run);
  if (!test.is_false()) return assume(run.world, test);
  if (test.provenance() == Provenance::Invented || caller == nullptr || caller->node == nullptr) return;
  Fault* fault = explain_check(run, *caller, *caller->node, message);
  raise(run, exception_of(run, builtin(run, "AssertionError"_name)), fault != nullptr, fault);
}

Value settle(Run& run, std::size_t base, const Assumption* assumptions, const Value& result) {
  if (run.abandoned) return result;
  bool goes_on = run.alive;
  std::vector<std::size_t> uncaught;
  for (std::size_t index = base; index < run.exits.size(); ++index) {
    const Exit exit = run.exits[index];
    if (exit.type == Exit::Type::Raise && !may_be_caught(run, exit)) {
      uncaught.push_back(index);
    } else {
      goes_on = true;
    }
  }
  const auto all_uncaught = [&](auto property) {
    return std::ranges::all_of(uncaught, [&](std::size_t index) { return property(run.exits[index]); });
  };
  if (goes_on) {
    for (auto index = uncaught.rbegin(); index != uncaught.rend(); ++index) drop_exit(run, *index);
    // Some path escapes the fault, so it does not hold for every alternative.
    for (Exit& exit : std::span(run.exits).subspan(std::min(base, run.exits.size()))) {
      if (run.alive) exit.fault = nullptr;
    }
    return result;
  }
  if (uncaught.empty() ||
      (!all_uncaught([](const Exit& exit) { return exit.implicit; }) && !gives_up_call(run)))
    return result;

  const bool is_fault =
      all_uncaught([](const Exit& exit) { return exit.fault != nullptr && exit.fault->reportable; });
  const Exit first = run.exits[base];
  restore(run, run.exits.back().snapshot);
  drop_exits(run, base);
  run.world.assumptions = assumptions;
  if (first.fault == nullptr) spoil_participants(run);
  if (run.observer != nullptr) run.observer->failed();
  if (is_fault && may_report(run)) run.observer->fault(*first.fault);
  const Object* type = class_of(run, first.value);
  return unknown(run.world, Reason::Fault,
                 first.fault == nullptr && type != nullptr ? type->class_info->name : Name());
}

Value catching(Run& run, Name exception_class, FunctionRef<Value()> attempt, FunctionRef<Value()> recover) {
  if (!run.alive) return {};
  const std::size_t base = run.exits.size();
  const Value type = builtin(run, exception_class);
  run.handlers.push_back(type);
  Value result = attempt();
  run.handlers.pop_back();
  for (std::size_t index = run.exits.size(); index-- > base && !run.abandoned;) {
    const Exit exit = run.exits[index];
    const bool attempt_goes_on = std::exchange(run.alive, true);
    const bool caught = exit.type == Exit::Type::Raise && is_instance(run, exit.value, type).is_true();
    run.alive = attempt_goes_on;
    if (!caught) continue;
    const Snapshot others = attempt_goes_on ? take_snapshot(run) : Snapshot{};
    restore(run, exit.snapshot);
    drop_exit(run, index);
    const Value recovered = recover();
    result = attempt_goes_on ? merge_path(run, others, result, recovered) : recovered;
  }
  return result;
}

}  // namespace tensorls
