#include "analysis/entries/open_calls.h"

#include <algorithm>

#include "analysis/entries/annotated_values.h"
#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/spoiling.h"
#include "analysis/modules/text_search.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

constexpr std::uint64_t kOpenCallSteps = 1'000'000;
constexpr std::uint64_t kTypicalCallSteps = 3'000;
constexpr std::uint64_t kForksPerCall = 24;

// What code other than a constructor assigns: attributes, and globals.
struct Changes {
  std::unordered_set<Name>& attributes;
  std::vector<Name> globals;

  void add_target(const Node& target) {
    if (target.is(NodeKind::Attribute)) attributes.insert(target.name);
    if (target.is(NodeKind::Tuple) || target.is(NodeKind::List)) {
      for (const Node& part : target.children()) add_target(part);
    }
  }

  void scan(const SyntaxTree& file, const Node& node) {
    if (node.is(NodeKind::FunctionDef) && node.name == "__init__"_name) return;
    if (node.is(NodeKind::BodyReference))
      return scan(file, file.body(static_cast<std::size_t>(node.integer)).block());
    if (node.is(NodeKind::AugmentedAssign) || node.is(NodeKind::AnnotatedAssign)) add_target(node[0]);
    for (const Node& child : node.children()) {
      if (node.is(NodeKind::Assign) && &child != &node[0]) add_target(child);
      if (node.is(NodeKind::Global)) globals.push_back(child.name);
      scan(file, child);
    }
  }
};

// The annotation or default says what the argument usually is, which is enough for a hover but not for a
// fault.
bool has_typical_argument(const FunctionInfo& function, std::size_t index) {
  const Node& annotation = function.parameters()[index][0];
  const Value& fallback = function.defaults[index];
  if (!annotation.present())
    return fallback.is(Kind::Int) || fallback.is(Kind::Float) || fallback.is(Kind::Str);
  return annotation.is(NodeKind::Subscript) && has_word(source_of({function.place.body, &annotation}), "int");
}

bool has_typical_arguments(const FunctionInfo& function) {
  for (std::size_t index = 0; index < function.defaults.size(); ++index) {
    if (has_typical_argument(function, index)) return true;
  }
  return false;
}

Value open_argument(Run& run, const FunctionInfo& function, std::size_t index) {
  World& world = run.world;
  const Node& parameter = function.parameters()[index];
  const Value& fallback = function.defaults[index];
  if (fallback.is(Kind::Bool) && !parameter[0].present()) return undecided(world);
  if (world.inputs_invented && !parameter[0].present() && has_typical_argument(function, index))
    return fallback;
  const Value anything = labelled(run, unknown(world, Reason::Parameter, parameter.name), parameter.name);
  const Value typed = labelled(run, annotated_value(run, function, parameter[0], anything), parameter.name);
  const bool is_optional = fallback.is(Kind::None) && !typed.is(Kind::Unknown) && !typed.is(Kind::Choice);
  return is_optional ? select(world, undecided(world), typed, fallback) : typed;
}

// Calls `callee` with open arguments for the parameters of `function`, after the first `given`.
Value call_openly(Run& run, const Value& callee, const Object* function, std::size_t given) {
  const FunctionInfo& info = *function->function_info;
  std::vector<Value> positional;
  std::vector<Slot> keywords;
  bool more_keywords = false;
  // A decorator in the catalog may know the positional arguments, as from an input signature.
  const Value declared = run.world.heap.get(function, "__declared_arguments__"_name);
  for (std::size_t index = 0; index < info.parameters().size(); ++index) {
    const Node& parameter = info.parameters()[index];
    const ParameterKind kind = parameter.parameter_kind();
    if (kind == ParameterKind::Variadic) {
      positional.push_back(gap(run.world, unknown(run.world, Reason::Parameter, parameter.name)));
    } else if (kind == ParameterKind::Keywords) {
      more_keywords = true;
    } else if (kind == ParameterKind::KeywordOnly) {
      keywords.push_back({parameter.name, open_argument(run, info, index)});
    } else if (index >= given) {
      const bool is_declared = declared.is(Kind::Tuple) && index - given < declared.items().size();
      positional.push_back(is_declared ? declared.items()[index - given] : open_argument(run, info, index));
    }
  }
  run.forks_per_call = kForksPerCall;
  const Value result = call(run, callee, {positional, keywords, more_keywords});
  return definition_of(function).has(Node::kGenerator) ? iterate(run, result) : result;
}

Value construct_openly(Run& run, const Object* type) {
  const Value instance = new_instance(run, type);
  const Value initialiser = class_member(run, type, "__init__"_name);
  if (has_layout(initialiser, Layout::Function))
    call_openly(run, bind_method(run, initialiser, instance), initialiser.object, 1);
  return instance;
}

// Whoever makes a layer may then move it to another device or dtype, or freeze it.
bool depends_on_placement(const Fault& fault) {
  const std::string_view code = fault.rule->code;
  return code == "device-mismatch" || code == "dtype-mismatch" || code == "autograd-misuse";
}

}  // namespace

OpenCalls::OpenCalls(Entry& top_level, const SyntaxTree& file, ReportBuilder& report)
    : top_level_(top_level), report_(report) {
  Changes changes{changing_attributes_, {}};
  changes.scan(file, file.body(0).block());
  top_level.perform([&] {
    Run& run = top_level.run;
    for (const Name name : changes.globals)
      run.world.heap.set(run.frame->globals, name, unknown(run.world, Reason::Merged));
    return Value{};
  });
}

bool OpenCalls::needs_call(const Object* function) const {
  const Node* node = &definition_of(function);
  if (called_.contains(node)) return false;
  // Hovers are wanted in the arms that no caller took, too.
  return top_level_.collector.wants_expressions ||
         (!reached_.contains(node) && !top_level_.collector.has_entered(node));
}

void OpenCalls::forget_changing_attributes(Run& run, const Value& instance) const {
  if (!instance.is(Kind::Object)) return;
  World& world = run.world;
  for (const Slot& slot : world.heap.slots(instance.object)) {
    if (changing_attributes_.contains(slot.name) || slot.name == "training"_name) {
      world.heap.set(instance.object, slot.name, unknown(world, Reason::Merged));
    }
    spoil_empty_containers(run, slot.value);
  }
  spoil(run, instance);
}

void OpenCalls::finish(Entry& entry) {
  // Closures that were made but never called see the state in which their maker ended.
  for (std::size_t index = 0; index < entry.collector.definitions().size(); ++index) {
    const Object* inner = entry.collector.definitions()[index];
    if (inner->layout != Layout::Function || !definition_of(inner).is(NodeKind::FunctionDef)) continue;
    if (entry.collector.has_entered(&definition_of(inner)) || !called_.insert(&definition_of(inner)).second)
      continue;
    entry.perform([&] { return call_openly(entry.run, Value::of(inner), inner, 0); });
  }
  EntryFacts facts = entry.finish();
  reached_.insert(facts.entered.begin(), facts.entered.end());
  if (entry.has_invented_receiver) std::erase_if(facts.faults, depends_on_placement);
  report_.add_steps(entry.run.steps);
  report_.add(std::move(facts));
}

void OpenCalls::analyze_function(const Entry& base, const Object* function, const Value& receiver) {
  if (!needs_call(function)) return;
  const Node* node = &definition_of(function);
  called_.insert(node);
  const auto call_in = [&](Entry& entry) {
    entry.perform([&] {
      const Value callee =
          receiver.present() ? bind_method(entry.run, Value::of(function), receiver) : Value::of(function);
      return call_openly(entry.run, callee, function, receiver.present() ? 1 : 0);
    });
  };
  if (top_level_.collector.wants_expressions && has_typical_arguments(*function->function_info)) {
    Entry typical(base, kTypicalCallSteps);
    typical.run.muted = 1;
    typical.run.world.inputs_invented = true;
    call_in(typical);
    report_.add_steps(typical.run.steps);
    report_.add(typical.finish(), "With the default arguments, since nothing in view calls it.");
  }
  Entry entry(base, kOpenCallSteps);
  Run& run = entry.run;
  // A function that has a caller is judged by what that caller does, which may be to expect its failure.
  run.muted = reached_.contains(node) || top_level_.collector.has_entered(node) ? 1 : 0;
  entry.has_invented_receiver = receiver.present();
  call_in(entry);
  finish(entry);
}

void OpenCalls::analyze(const Definition& definition) {
  std::vector<const Object*> methods;
  for (const Object* function : definition.functions) {
    const Receiver receiver = receiver_of(function, definition.type);
    if (receiver == Receiver::Instance) {
      methods.push_back(function);
    } else {
      // A subclass may be the receiver, so the class itself is not assumed.
      const Value type = receiver == Receiver::Class
                             ? unknown(top_level_.run.world, Reason::Parameter, "cls"_name)
                             : Value{};
      analyze_function(top_level_, function, type);
    }
  }
  if (std::ranges::none_of(methods, [&](const Object* method) { return needs_call(method); })) return;

  Entry made(top_level_, kOpenCallSteps);
  const Value initialiser = class_member(made.run, definition.type, "__init__"_name);
  const Node* constructor =
      has_layout(initialiser, Layout::Function) ? &definition_of(initialiser.object) : nullptr;
  made.run.muted = reached_.contains(constructor) || top_level_.collector.has_entered(constructor) ? 1 : 0;
  Value instance = made.perform([&] { return construct_openly(made.run, definition.type); });
  const bool is_made = instance.present();
  if (is_made) forget_changing_attributes(made.run, instance);
  called_.insert(constructor);
  finish(made);
  if (!is_made || made.run.abandoned || instance.is(Kind::Tuple))
    instance = unknown(top_level_.run.world, Reason::TooComplex);
  for (const Object* method : methods)
    analyze_function(instance.is(Kind::Unknown) ? top_level_ : made, method, instance);
}

}  // namespace tensorls
