#include "analysis/interpreter/calls.h"

#include <algorithm>

#include "analysis/interpreter/call_watcher.h"
#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/contracts.h"
#include "analysis/interpreter/control.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/iteration.h"
#include "analysis/interpreter/members.h"
#include "analysis/interpreter/natives.h"
#include "analysis/interpreter/reading.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/nesting.h"
#include "analysis/values/varying.h"

namespace tensorls {
namespace {

constexpr std::uint32_t kMaxCallDepth = 160;
// Calls that add no frame count too, as when an object is its own `__call__`.
constexpr std::uint32_t kMaxNestedCalls = 4000;
constexpr int kMaxRecursion = 12;
constexpr std::uint32_t kMaxUndecidedRecursion = 3;
// With more alternatives open than this, an argument is joined instead of split.
constexpr std::uint32_t kMaxOpenAlternatives = 4;
constexpr std::size_t kFewArguments = 6;

Value call_native(Run& run, const Native& native, const Arguments& arguments);

[[gnu::noinline]] Value call_native_split(Run& run, const Native& native, const Arguments& arguments) {
  const auto choice = std::ranges::find(arguments.positional, Kind::Choice, &Value::kind);
  const auto keyword_choice =
      std::ranges::find_if(arguments.keywords, [](const Slot& slot) { return slot.value.is(Kind::Choice); });
  const bool by_position = choice != arguments.positional.end();
  ShortList<Value, 16> positional(arguments.positional);
  ShortList<Slot> keywords(arguments.keywords);
  Value& split = by_position ? positional[choice - arguments.positional.begin()]
                             : keywords[keyword_choice - arguments.keywords.begin()].value;
  const Value whole = run.open_alternatives > kMaxOpenAlternatives ? collapse(run.world, split) : split;
  return for_each_alternative(run, whole, [&](const Value& one) {
    split = one;
    return call_native(run, native, {positional, keywords, arguments.more_keywords});
  });
}

bool has_choice(const Arguments& arguments) {
  return std::ranges::any_of(arguments.positional,
                             [](const Value& value) { return value.is(Kind::Choice); }) ||
         std::ranges::any_of(arguments.keywords,
                             [](const Slot& slot) { return slot.value.is(Kind::Choice); });
}

Value call_native_once(Run& run, const Native& native, const Arguments& arguments) {
  Value result = native.function(run, arguments);
  if (!result.present() && run.alive) result = unknown(run.world);
  return result;
}

Value call_native(Run& run, const Native& native, const Arguments& arguments) {
  bool has_gap = false;
  bool has_choices = false;
  for (const Value& value : arguments.positional) {
    has_gap |= value.is(Kind::Gap);
    has_choices |= value.is(Kind::Choice);
  }
  for (const Slot& keyword : arguments.keywords) has_choices |= keyword.value.is(Kind::Choice);
  if (has_gap ? (native.flags & Native::kTakesGap) == 0 : arguments.size() < native.required)
    return call_unknown(run, unknown(run.world), arguments);
  const bool splits = has_choices && (native.flags & Native::kTakesChoices) == 0;
  return splits ? call_native_split(run, native, arguments) : call_native_once(run, native, arguments);
}

// A catalog function sees one alternative of each argument at a time.
Value run_split(Run& run, const Object* function, const Object* scope, std::size_t first_parameter) {
  Heap& heap = run.world.heap;
  const std::span<const Node> parameters = function->function_info->parameters();
  for (std::size_t index = first_parameter; index < parameters.size(); ++index) {
    const Name name = parameters[index].name;
    Value argument = heap.get(scope, name);
    if (!argument.is(Kind::Choice)) continue;
    if (run.open_alternatives > kMaxOpenAlternatives) argument = collapse(run.world, argument);
    return for_each_alternative(run, argument, [&](const Value& one) {
      const Object* copy = heap.clone(scope);
      heap.set(copy, name, one);
      return run_split(run, function, copy, index + 1);
    });
  }
  return run_body(run, function, scope, [](Frame&) {});
}

// A method that is not followed may have changed any plain attribute of its object.
Value skip_call(Run& run, const Object* function, const Arguments& arguments) {
  const Value result = unknown(run.world, Reason::TooComplex);
  const bool is_method = function->function_info->class_scope != nullptr && arguments.size() > 0;
  if (is_method && has_layout(arguments[0], Layout::Instance)) {
    for (const Slot& slot : run.world.heap.slots(arguments[0].object)) {
      if (!slot.value.is(Kind::Object))
        run.world.heap.set(arguments[0].object, slot.name, derived(run.world, result));
      if (!has_layout(slot.value, Layout::Instance)) spoil(run, slot.value);
    }
  }
  return call_unknown(run, result, arguments);
}

bool is_abstract(const Node& definition) {
  return definition.is(NodeKind::FunctionDef) &&
         std::ranges::any_of(definition[1].children(),
                             [](const Node& decorator) { return decorator.name == "abstractmethod"_name; });
}

Value call_function(Run& run, const Object* function, const Arguments& arguments) {
  if (!may_enter(run, function)) return skip_call(run, function, arguments);
  const FunctionInfo& info = *function->function_info;
  // An invented receiver stands for a subclass, which has its own version.
  if (info.is_abstract && run.caller_invented && run.frame->depth > 0)
    return call_unknown(run, unknown(run.world, Reason::Parameter), arguments);
  const Object* scope = bind_arguments(run, function, arguments);
  if (scope == nullptr) return {};
  if (!info.is_plain && info.place.node->has(Node::kGenerator)) return make_generator(run, function, scope);
  const bool splits = info.in_catalog && has_choice(arguments) &&
                      !run.world.heap.get(function, "__forwards__"_name).present();
  const auto enter = [&] {
    return splits ? run_split(run, function, scope, 0) : run_body(run, function, scope, [](Frame&) {});
  };
  if (info.is_plain) return enter();
  enter();
  return unknown(run.world);
}

bool has_unknown(const Arguments& arguments) {
  const auto is_vague = [](const Value& value) { return value.is(Kind::Unknown) || value.is(Kind::Gap); };
  return arguments.more_keywords || std::ranges::any_of(arguments.positional, is_vague) ||
         std::ranges::any_of(arguments.keywords, is_vague, &Slot::value);
}

// With little known of its arguments a call can fork without end and still tell nothing, so it is cut short.
Value call_within_allowance(Run& run, const Object* function, const Arguments& arguments) {
  const Node* definition = function->function_info->place.node;
  if (run.session.given_up.contains(definition) && has_unknown(arguments))
    return skip_call(run, function, arguments);
  if (run.fork_limit != 0) return call_function(run, function, arguments);
  const std::size_t base = run.exits.size();
  const Snapshot before = take_snapshot(run);
  run.fork_limit = run.forks + run.forks_per_call;
  const Value result = call_function(run, function, arguments);
  const bool is_cut_short = run.abandoned && run.forks >= run.fork_limit;
  run.fork_limit = 0;
  if (is_cut_short) {
    drop_exits(run, base);
    run.abandoned = false;
    restore(run, before);
    run.session.given_up.emplace(definition, function->function_info->place);
  }
  release(run, before);
  return is_cut_short ? skip_call(run, function, arguments) : result;
}

// The layer may be a join, whose attributes need not go together, so nothing is reported inside it.
[[gnu::noinline]] Value call_varying(Run& run, const Value& method, const Object* layer,
                                     const Arguments& arguments) {
  Heap& heap = run.world.heap;
  const Scoped alternatives(run.open_alternatives, run.open_alternatives + 1);
  const Scoped branches(run.open_branches, run.open_branches + 1);
  const Object* renewed = renewed_layer(run.world, layer);
  if (renewed == layer) return call_member(run, method, Value::of(layer), arguments);
  const Heap::Mark before = heap.mark();
  const Value result = call_member(run, method, Value::of(renewed), arguments);
  const Heap::Changes changes = heap.changes_since(before);
  heap.release(before);
  for (const Heap::Change& change : changes) {
    if (change.object == renewed && run.alive) heap.set(layer, change.name, heap.current(change));
  }
  return result;
}

Value call_object(Run& run, const Value& callee, const Arguments& arguments) {
  const Object* object = callee.object;
  if (object->layout == Layout::Function) {
    const bool has_allowance =
        run.forks_per_call != 0 && run.frame->depth > 0 && !object->function_info->in_catalog;
    return has_allowance ? call_within_allowance(run, object, arguments)
                         : call_function(run, object, arguments);
  }
  if (object->layout == Layout::StaticMethod)
    return call(run, run.world.heap.get(object, "__func__"_name), arguments);
  const Object* type = class_of(run, callee);
  const Value method = object->type != nullptr ? class_member(run, type, "__call__"_name) : Value{};
  if (method.present() && object->varies) return call_varying(run, method, object, arguments);
  if (method.present()) return call_member(run, method, callee, arguments);
  if (object->layout == Layout::Class) return instantiate(run, object, arguments);
  if (type == nullptr || type->class_info->has_unknown_base ||
      (object->layout == Layout::Instance && type->class_info->partly_catalogued)) {
    return call_unknown(run, unknown(run.world), arguments);
  }
  // The call of a tensor's property has a better explanation.
  const bool is_member = run.frame->node != nullptr && run.frame->node->is(NodeKind::Call) &&
                         &(*run.frame->node)[0] == run.frame->tensor_member;
  if (run.frame->is_users() && !is_member)
    call_special(run, callee, "__lacks__"_name, {Value::string("call"_name)});
  return refuse_call(run);
}

Place read_statements(Run& run, const FunctionInfo& function) {
  const Body& body = read_body(run, function);
  const Node& last = function.place.node->children().back();
  const Node& block = last.is(NodeKind::BodyReference) ? body.block() : last;
  if (function.module->role != Role::Project) function.known_body.set(body, block);
  return {&body, &block};
}

// Half of all calls are of `tl.NAME`, which the built-in catalog never rebinds.
const Native* native_named(const Frame& frame, const Node& callee) {
  const bool names_one = callee.is(NodeKind::Attribute) && callee[0].name == "tl"_name &&
                         callee[0].is(NodeKind::Identifier) && frame.module->is_built_in;
  return names_one ? find_native(callee.name) : nullptr;
}

bool is_positional(const Node& argument) {
  return !argument.is(NodeKind::Keyword) && !argument.is(NodeKind::Starred) &&
         !argument.is(NodeKind::DoubleStarred);
}

void observe_parameters(Run& run, const FunctionInfo& info, const Object* scope) {
  for (const Node& parameter : info.parameters()) {
    run.observer->value(run, {info.place.body, &parameter}, run.world.heap.get(scope, parameter.name),
                        Observer::Use::Declared);
  }
}

void add_keywords(Run& run, const Value& mapping, ShortList<Slot>& keywords, bool& more_keywords) {
  const Values flat = mapping_items(run, mapping).items();
  for (std::size_t index = 0; index + 1 < flat.size(); index += 2) {
    const DictEntry entry{flat[index], flat[index + 1]};
    const Value value = resolve(run.world, entry.value);
    if (!entry.key.is(Kind::Str)) {
      more_keywords = true;
    } else if (value.present()) {
      keywords.push_back({entry.key.name(), value});
    }
  }
}

}  // namespace

bool may_enter(const Run& run, const Object* function) {
  if (run.frame->depth >= kMaxCallDepth) return false;
  const FunctionInfo& info = *function->function_info;
  // Layers nest through the same catalog functions, which recur without end only over what is unknown.
  const bool in_catalog = info.in_catalog;
  if (in_catalog && run.open_branches < 2 * kMaxUndecidedRecursion) return true;
  int active = 0;
  std::uint32_t undecided = 0;
  std::uint32_t branches = run.open_branches;
  std::size_t exits = run.exits.size();
  for (const Frame* frame = run.frame; frame != nullptr; frame = frame->caller) {
    if (frame->function == nullptr || frame->function->function_info->place.node != info.place.node) continue;
    ++active;
    if (frame->branches_at_entry < branches || frame->exits_at_entry < exits) ++undecided;
    branches = frame->branches_at_entry;
    exits = frame->exits_at_entry;
  }
  return in_catalog ? undecided < 2 * kMaxUndecidedRecursion
                    : active < kMaxRecursion && undecided < kMaxUndecidedRecursion;
}

const Body& body_of(const FunctionInfo& function) {
  const Node& last = function.place.node->children().back();
  if (!last.is(NodeKind::BodyReference)) return *function.place.body;
  return function.place.body->tree->body(static_cast<std::size_t>(last.integer));
}

const Node& block_of(const FunctionInfo& function) {
  const Node& last = function.place.node->children().back();
  return last.is(NodeKind::BodyReference) ? body_of(function).block() : last;
}

Value run_body(Run& run, const Object* function, const Object* scope, FunctionRef<void(Frame&)> prepare) {
  const FunctionInfo& info = *function->function_info;
  const Node* known_block = info.known_body.block();
  const Place statements =
      known_block != nullptr ? Place{info.known_body.body(), known_block} : read_statements(run, info);
  const Node& block = *statements.node;
  const bool has_contract = info.has_contract && check_arguments(run, function, scope);
  if (!run.alive) return {};
  ActiveFrame frame(run, info.globals, scope, statements.body);
  frame.function = function;
  if (const auto parameters = info.parameter_names.names; !parameters.empty())
    frame.self = run.world.heap.get(scope, parameters.front());
  frame.has_contract = has_contract;
  prepare(frame);
  if (frame.observed) observe_parameters(run, info, scope);
  // What an invented caller reaches only on some path, it cannot judge.
  const bool is_judged =
      !run.caller_invented || run.world.inputs_invented || run.open_branches == 0 || !run.handlers.empty();

  Value result = Value::none();
  if (info.is_lambda) {
    result = evaluate(run, block);
  } else {
    if (const Value returned = execute_body(run, block); returned.present()) result = returned;
    if (run.exits.size() > frame.exits_at_entry)
      result = take_exits(run, frame.exits_at_entry, Exit::Type::Return, result);
  }
  if (frame.observed && is_judged && !run.abandoned) run.observer->entered(function);
  if (frame.observed && run.alive && frame.generator == nullptr)
    run.observer->returned(run, function, result);
  if (!frame.scope_escapes) run.world.heap.recycle(scope);
  return result;
}

Value call(Run& run, const Value& callee, const Arguments& arguments) {
  if (!run.step()) return {};
  thread_local std::uint32_t nested_calls = 0;
  if (nested_calls >= kMaxNestedCalls)
    return call_unknown(run, unknown(run.world, Reason::TooComplex), arguments);
  const Scoped nested(nested_calls, nested_calls + 1);
  switch (callee.kind()) {
    case Kind::Object:
      if (call_watcher == nullptr) return call_object(run, callee, arguments);
      return call_watcher->around(run, callee, arguments,
                                  [&] { return call_object(run, callee, arguments); });
    case Kind::Native:
      return call_native(run, *callee.native, arguments);
    case Kind::Method:
      return call_with_self(run, callee.method->function, callee.method->self, arguments);
    case Kind::Choice:
      return for_each_alternative(run, callee, [&](const Value& one) { return call(run, one, arguments); });
    case Kind::Unknown:
    case Kind::Absent:
      return call_unknown(run, callee, arguments);
    default:
      return refuse_call(run);
  }
}

Value call(Run& run, const Value& callee, std::initializer_list<Value> arguments) {
  return call(run, callee, Arguments{Values(arguments), {}});
}

Value call_with_self(Run& run, const Value& callee, const Value& self, const Arguments& arguments) {
  ShortList<Value, 16> positional;
  positional.push_back(self);
  positional.append(arguments.positional);
  return call(run, callee, {positional, arguments.keywords, arguments.more_keywords});
}

Value call_unknown(Run& run, const Value& callee, const Arguments& arguments) {
  ++run.opaque_calls;
  for (const Value& argument : arguments.positional) spoil(run, argument);
  for (const Slot& keyword : arguments.keywords) spoil(run, keyword.value);
  return derived(run.world, callee);
}

void may_raise(Run& run) { ++run.opaque_calls; }

Value bind_method(Run& run, const Value& function, const Value& self) {
  const Value method = Value::of(run.world.arena.make<Method>(function, self));
  return holds_values(function) || holds_values(self) ? NestingAllowance().admit(run.world, method) : method;
}

Value with_arguments(Run& run, std::span<const Node> written, FunctionRef<Value(const Arguments&)> use) {
  ShortList<Value, 16> positional;
  ShortList<Slot> keywords;
  bool more_keywords = false;
  bool has_stars = false;
  for (const Node& argument : written) {
    if (argument.is(NodeKind::Keyword)) {
      keywords.push_back({argument.name, evaluate(run, argument[0])});
    } else if (argument.is(NodeKind::DoubleStarred)) {
      add_keywords(run, evaluate(run, argument[0]), keywords, more_keywords);
    } else if (argument.is(NodeKind::Starred)) {
      positional.append(iterate(run, evaluate(run, argument[0])).items());
      has_stars = true;
    } else {
      positional.push_back(evaluate(run, argument));
    }
  }
  if (!run.alive) return {};
  const bool has_gaps = has_stars && std::ranges::count(positional, Kind::Gap, &Value::kind) > 1;
  return use({has_gaps ? tuple(run.world, positional).items() : Values(positional), keywords, more_keywords});
}

Value evaluate_call(Run& run, const Node& node) {
  const Native* native = native_named(*run.frame, node[0]);
  if (native != nullptr) run.steps += 2;
  const Value callee = native != nullptr ? Value::of(native) : evaluate(run, node[0]);
  const std::span<const Node> written = node.children().subspan(1);
  if (written.size() > kFewArguments || !std::ranges::all_of(written, is_positional)) {
    return with_arguments(run, written,
                          [&](const Arguments& arguments) { return call(run, callee, arguments); });
  }
  // Each is evaluated straight into its place, after the receiver of a method.
  alignas(Value) std::byte storage[(kFewArguments + 1) * sizeof(Value)];
  auto* const values = reinterpret_cast<Value*>(storage);
  std::size_t count = 0;
  const bool is_method = callee.is(Kind::Method);
  if (is_method) new (&values[count++]) Value(callee.method->self);
  for (const Node& argument : written) new (&values[count++]) Value(evaluate(run, argument));
  if (native != nullptr) return run.step() ? call_native(run, *native, {{values, count}, {}}) : Value{};
  return call(run, is_method ? callee.method->function : callee, Arguments{{values, count}, {}});
}

Value make_function(Run& run, const Node& definition) {
  World& world = run.world;
  const Frame& frame = *run.frame;
  auto* info = world.arena.make<FunctionInfo>(Place{frame.body, &definition}, frame.module, frame.globals,
                                              capture_scope(run));
  if (frame.in_class_body) {
    info->class_scope = frame.scope;
  } else if (frame.function != nullptr) {
    info->class_scope = frame.function->function_info->class_scope;
  }
  ShortList<Value, 16> defaults;
  for (const Node& parameter : info->parameters()) {
    defaults.push_back(parameter[1].present() ? labelled(run, evaluate(run, parameter[1]), parameter.name)
                                              : Value{});
  }
  info->defaults = world.arena.copy(Values(defaults));
  note_parameters(world.arena, *info);
  info->in_catalog = frame.in_catalog();
  info->is_plain = !definition.has(Node::kGenerator | Node::kAsync);
  info->is_abstract = is_abstract(definition);
  info->is_lambda = definition.is(NodeKind::Lambda);
  info->has_contract = frame.is_users() && declares_contract(definition);
  Object* function = world.heap.allocate(Layout::Function, nullptr);
  function->function_info = info;
  if (frame.observed && run.alive) run.observer->defined(function);
  return Value::of(function);
}

Value decorate(Run& run, const Node& decorators, FunctionRef<Value()> define) {
  std::vector<Value> evaluated;
  for (const Node& decorator : decorators.children()) evaluated.push_back(evaluate(run, decorator));
  Value value = define();
  for (std::size_t index = evaluated.size(); index-- > 0 && run.alive;) {
    if (evaluated[index].is(Kind::Unknown)) continue;
    const AtNode at(run, decorators[index]);
    const Value result = guarded(run, [&] { return call(run, evaluated[index], {value}); });
    const ShortList<Value> alternatives = alternatives_of(result);
    if (std::ranges::find(alternatives, Kind::Unknown, &Value::kind) == alternatives.end()) value = result;
  }
  return value;
}

}  // namespace tensorls
