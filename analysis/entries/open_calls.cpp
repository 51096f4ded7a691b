#include "analysis/entries/open_calls.h"

#include <algorithm>

#include "analysis/entries/annotated_values.h"
#include "analysis/entries/succession.h"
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
    if (node.is_expression() || (node.is(NodeKind::FunctionDef) && node.name == "__init__"_name)) return;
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
  const Scoped open(run.world.inputs_open, !run.world.inputs_invented);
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

void forget_changing_attributes(Run& run, const Value& instance, const std::unordered_set<Name>& changing) {
  if (!instance.is(Kind::Object)) return;
  World& world = run.world;
  for (const Slot& slot : world.heap.slots(instance.object)) {
    if (changing.contains(slot.name) || slot.name == "training"_name) {
      world.heap.set(instance.object, slot.name, unknown(world, Reason::Merged));
    }
    spoil_empty_containers(run, slot.value);
  }
  spoil(run, instance);
}

// Whoever makes a layer may then move it to another device or dtype, or freeze it.
bool depends_on_placement(const Fault& fault) {
  const std::string_view code = fault.rule->code;
  return code == "device-mismatch" || code == "dtype-mismatch" || code == "autograd-misuse";
}

}  // namespace

Value open_instance(Run& run, const Object* type, const SyntaxTree& file) {
  std::unordered_set<Name> changing;
  Changes{changing, {}}.scan(file, file.body(0).block());
  const Value instance = construct_openly(run, type);
  forget_changing_attributes(run, instance, changing);
  return instance;
}

struct OpenCalls::Call : Outcome {
  // One that was made but not called.
  struct Closure {
    Place definition;
    bool is_called_here;
  };

  bool carry_over(Succession& succession) override {
    entry.reset();
    instance = {};
    return std::ranges::all_of(closures, [&](Closure& each) { return succession.move(each.definition); }) &&
           std::ranges::all_of(given_up, [&](Place& each) { return succession.move_key(each); });
  }

  std::unique_ptr<Entry> entry;  // Kept if other calls start from it,
  Value instance;                // with their receiver, if one could be made.
  bool has_instance = false;
  std::vector<Closure> closures;
  std::vector<Place> given_up;
  bool is_early = false;
};

OpenCalls::OpenCalls(RunMemory& memory, const std::shared_ptr<const TopLevel>& top_level,
                     const SyntaxTree& file, ReportBuilder& report, bool is_early)
    : memory_(memory), top_level_(*top_level->entry), report_(report), is_early_(is_early) {
  Changes changes{changing_attributes_, {}};
  changes.scan(file, file.body(0).block());
  for (const Name name : changing_attributes_) changing_attributes_key_ += mix(0, name.id());
  std::uint64_t purpose = 0;
  for (const Name name : changes.globals) purpose = mix(purpose, name.id());
  start_ = recall(top_level, purpose, [&](Call& call) {
    call.entry = std::make_unique<Entry>(top_level_, kOpenCallSteps);
    Run& run = call.entry->run;
    call.entry->perform([&] {
      for (const Name name : changes.globals)
        run.world.heap.set(run.frame->globals, name, unknown(run.world, Reason::Merged));
      return Value{};
    });
  });
}

OpenCalls::Base OpenCalls::recall(const std::shared_ptr<const Outcome>& base, std::uint64_t purpose,
                                  FunctionRef<void(Call&)> perform) {
  auto& given_up = top_level_.run.session.given_up;
  std::uint64_t given_up_key = 0;
  for (const auto& [node, place] : given_up) given_up_key += mix(0, memory_.key_of(node));
  Base call = memory_.recall<Call>(
      base, mix(purpose, given_up_key),
      [&] {
        auto made = std::make_shared<Call>();
        const std::size_t count = given_up.size();
        perform(*made);
        if (given_up.size() == count) return made;
        for (const auto& [node, place] : given_up) made->given_up.push_back(place);
        return made;
      },
      [&](const Call& known) {
        return (is_early_ || !known.is_early) &&
               std::ranges::all_of(known.closures, [&](const auto& closure) {
                 return closure.is_called_here != called_.contains(closure.definition.node);
               });
      });
  for (const Place& definition : call->given_up) given_up.emplace(definition.node, definition);
  for (const auto& closure : call->closures) called_.insert(closure.definition.node);
  report_.add_steps(call->steps);
  if (call->facts) {
    for (const Place& definition : call->facts->facts.entered) reached_.insert(definition.node);
    report_.add(call->facts);
  }
  return call;
}

bool OpenCalls::has_caller(const Node* definition) const {
  return reached_.contains(definition) || top_level_.collector.has_entered(definition);
}

bool OpenCalls::needs_call(const Object* function) const {
  const Node* node = &definition_of(function);
  // Hovers are wanted in the arms that no caller took, too.
  return !called_.contains(node) && (top_level_.collector.wants_expressions || !has_caller(node));
}

EntryFacts OpenCalls::finish(Entry& entry, Call& call) const {
  // Closures that were made but never called see the state in which their maker ended.
  for (std::size_t index = 0; index < entry.collector.definitions().size(); ++index) {
    const Object* inner = entry.collector.definitions()[index];
    if (inner->layout != Layout::Function) continue;
    const Node* definition = &definition_of(inner);
    const auto is_it = [&](const auto& closure) { return closure.definition.node == definition; };
    if (!definition->is(NodeKind::FunctionDef) || entry.collector.has_entered(definition) ||
        std::ranges::any_of(call.closures, is_it))
      continue;
    call.closures.push_back({inner->function_info->place, !called_.contains(definition)});
    if (call.closures.back().is_called_here)
      entry.perform([&] { return call_openly(entry.run, Value::of(inner), inner, 0); });
  }
  call.steps = entry.run.steps;
  return entry.finish();
}

void OpenCalls::analyze_function(const Base& base, const Object* function, Receiver receiver) {
  if (!needs_call(function)) return;
  const Node* node = &definition_of(function);
  called_.insert(node);
  const auto call_in = [&](Entry& entry, Call& call) {
    call.is_early = is_early_;
    if (is_early_) entry.collector.focus_on(read_body(entry.run, *function->function_info));
    entry.perform([&] {
      Run& run = entry.run;
      if (receiver == Receiver::None) return call_openly(run, Value::of(function), function, 0);
      // A subclass may be the receiver, so the class itself is not assumed.
      const Value self = receiver == Receiver::Class ? unknown(run.world, Reason::Parameter, "cls"_name)
                         : base->instance.present()  ? base->instance
                                                     : unknown(run.world, Reason::TooComplex);
      return call_openly(run, bind_method(run, Value::of(function), self), function, 1);
    });
  };
  if (top_level_.collector.wants_expressions && has_typical_arguments(*function->function_info)) {
    recall(base, mix(memory_.key_of(function), kTypicalCallSteps), [&](Call& call) {
      Entry typical(*base->entry, kTypicalCallSteps);
      typical.run.muted = 1;
      typical.run.world.inputs_invented = true;
      call_in(typical, call);
      call.steps = typical.run.steps;
      EntryFacts facts = typical.finish();
      facts.entered.clear();
      call.facts = std::make_shared<SharedFacts>(
          std::move(facts), Witness::Open, "With the default arguments, since nothing in view calls it.");
    });
  }
  // A function that has a caller is judged by what that caller does, which may be to expect its failure.
  const std::uint32_t muted = has_caller(node) ? 1 : 0;
  recall(base, mix(memory_.key_of(function), muted), [&](Call& call) {
    Entry entry(*base->entry, kOpenCallSteps);
    entry.run.muted = muted;
    call_in(entry, call);
    EntryFacts facts = finish(entry, call);
    if (receiver != Receiver::None) std::erase_if(facts.faults, depends_on_placement);
    call.facts = std::make_shared<SharedFacts>(std::move(facts), Witness::Open, "",
                                               &read_body(entry.run, *function->function_info));
  });
}

// Gives `start_` if no instance can be made.
OpenCalls::Base OpenCalls::make_instance(const Object* type) {
  const Value initialiser = class_member(top_level_.run, type, "__init__"_name);
  const Node* constructor =
      has_layout(initialiser, Layout::Function) ? &definition_of(initialiser.object) : nullptr;
  const std::uint32_t muted = has_caller(constructor) ? 1 : 0;
  called_.insert(constructor);
  const Base made =
      recall(start_, mix(mix(memory_.key_of(type), muted), changing_attributes_key_), [&](Call& call) {
        call.entry = std::make_unique<Entry>(*start_->entry, kOpenCallSteps);
        Entry& entry = *call.entry;
        entry.run.muted = muted;
        const Value instance = entry.perform([&] { return construct_openly(entry.run, type); });
        if (instance.present()) forget_changing_attributes(entry.run, instance, changing_attributes_);
        call.facts = std::make_shared<SharedFacts>(finish(entry, call), Witness::Open);
        if (!entry.run.abandoned && !instance.is(Kind::Tuple) && !instance.is(Kind::Unknown))
          call.instance = instance;
        call.has_instance = call.instance.present();
      });
  return made->has_instance ? made : start_;
}

void OpenCalls::analyze(const Definition& definition) {
  std::vector<const Object*> methods;
  for (const Object* function : definition.functions) {
    const Receiver receiver = receiver_of(function, definition.type);
    if (receiver == Receiver::Instance) {
      methods.push_back(function);
    } else {
      analyze_function(start_, function, receiver);
    }
  }
  if (std::ranges::none_of(methods, [&](const Object* method) { return needs_call(method); })) return;
  const Base made = make_instance(definition.type);
  for (const Object* method : methods) analyze_function(made, method, Receiver::Instance);
}

}  // namespace tensorls
