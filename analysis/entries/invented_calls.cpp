#include "analysis/entries/invented_calls.h"

#include <algorithm>

#include "analysis/interpreter/calls.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

constexpr std::int64_t kInventionSteps = 2'500'000;
// Past the budget only small runs are made, so that huge models leave something for their inner layers.
constexpr std::int64_t kOverdraft = 1'000'000;
// A search is given the budget in such units, so that a few more steps in one do not outdate the next.
constexpr std::int64_t kBudgetUnit = 100'000;
constexpr std::size_t kMaxFactories = 6;
constexpr std::uint64_t kRevisitKey = 1;
constexpr std::uint64_t kResultKey = ~std::uint64_t{0};  // That of a visit's receiver is the visit's index.

bool takes_tensor(const Questions& questions) {
  return std::ranges::any_of(questions,
                             [](const Question& each) { return each.guesses.front().is_tensor(); });
}

bool is_constructor(const Object* function) { return definition_of(function).name == "__init__"_name; }

std::size_t receivers_of(const Object* function, const Object* type) {
  return receiver_of(function, type) == Receiver::None ? 0 : 1;
}

struct FlagSearch : Outcome {
  bool carry_over(Succession& /*succession*/) override { return true; }

  bool has_found = false;
};

}  // namespace

InventedCalls::InventedCalls(RunMemory& memory, const std::shared_ptr<const TopLevel>& top_level,
                             const SyntaxTree& file, const std::vector<Definition>& definitions,
                             const Value& framework, ReportBuilder& report)
    : memory_(memory),
      top_level_{top_level, top_level->entry.get()},
      definitions_(definitions),
      framework_(framework),
      report_(report),
      guesser_(*top_level->entry, file, framework),
      budget_(kInventionSteps) {
  for (std::size_t index = 0; index < definitions.size(); ++index)
    index_by_name_[name_of(definitions[index])] = index;
}

bool InventedCalls::is_shown(const Object* function) const {
  const auto seen = seen_.find(&definition_of(function));
  if (seen != seen_.end()) return seen->second->has_ranked_tensor || is_constructor(function);
  return report_.has_ranked_tensors(*function->function_info);
}

bool InventedCalls::is_wanted(const Object* function, const Object* type) {
  return budget_ > -kOverdraft && !is_constructor(function) && !is_shown(function) &&
         takes_tensor(guesser_.for_call(function, receivers_of(function, type), type));
}

std::uint64_t InventedCalls::key_of_questions(const Questions& questions, int depth) {
  const std::hash<std::string_view> hash;
  std::uint64_t key = questions.size();
  for (const Question& question : questions) {
    key = mix(mix(key, question.name.id()), question.is_positional ? 1 : 0);
    for (const Guess& guess : question.guesses) {
      key = mix(key, static_cast<std::uint64_t>(guess.form));
      if (guess.form == Guess::Form::Instance || guess.form == Guess::Form::Given)
        key = mix(key, memory_.key_of(guess.value.object));
      key = mix(mix(mix(key, guess.dtype_kind.id()), static_cast<std::uint64_t>(guess.count)),
                guess.lacks_batch ? 1 : 0);
      for (const std::string& word : guess.words) key = mix(key, hash(word));
      if (guess.form != Guess::Form::Instance || depth >= kMaxInventedObjectDepth) continue;
      // A run asks about the constructor when it makes the object.
      const auto [known, is_new] = constructor_keys_.try_emplace(guess.value.object);
      std::uint64_t& inner = known->second;
      if (is_new) inner = key_of_questions(guesser_.for_constructor(guess.value.object), depth + 1);
      key = mix(key, inner);
    }
  }
  return key;
}

InventedCalls::Held InventedCalls::invent(const Base& base, std::uint64_t purpose, const Questions& questions,
                                          FunctionRef<Value(Run&)> callee) {
  const std::int64_t budget = std::max<std::int64_t>(budget_, 0) / kBudgetUnit * kBudgetUnit;
  const auto run_search = [&] {
    auto search = std::make_shared<InventedSearch>();
    std::int64_t left = search->budget = budget;
    search->keep(best_trial(*base.entry, questions, left, [&](Trial& trial, const Answers& answers) {
      return InventedValues(trial, guesser_, framework_)
          .call_with(callee(trial.entry.run), questions, answers);
    }));
    search->steps = static_cast<std::uint64_t>(budget - left);
    EntryFacts facts = search->best->finish();
    // A default that was left alone is not all that a parameter can be.
    std::erase_if(facts.sites, [](const SiteFacts& site) {
      return site.tensors.empty() && !site.expression.concerns_tensors;
    });
    search->facts =
        std::make_shared<SharedFacts>(std::move(facts), Witness::Invented,
                                      "Nothing calls this with known shapes, so its inputs were invented.");
    return search;
  };
  const auto search = memory_.recall<InventedSearch>(
      base.outcome,
      memory_.is_kept() ? mix(mix(purpose, identity_hash(framework_)), key_of_questions(questions)) : 0,
      run_search, [&](const InventedSearch& known) {
        return is_unaffected_by_budget(static_cast<std::int64_t>(known.steps), known.budget, budget);
      });
  budget_ -= static_cast<std::int64_t>(search->steps);
  report_.add_steps(search->steps);
  report_.add(search->facts);
  for (std::size_t index = 0; index < search->seen.size(); ++index) {
    const SeenFrom here{search, index};
    SeenFrom& known = seen_.try_emplace(here->definition.node, here).first->second;
    if (here->has_ranked_tensor && !known->has_ranked_tensor) known = here;
  }
  return {.base = {search, search->entry()},
          .value = search->result(),
          .key = kResultKey,
          .is_object = search->gives_object,
          .type = search->result_type};
}

InventedCalls::Held InventedCalls::held(const Object* definition) const {
  return {top_level_, Value::of(definition), memory_.key_of(definition), true};
}

InventedCalls::Held InventedCalls::invent_call(const Held& callee, const Questions& questions) {
  return invent(callee.base, callee.key, questions, [&](Run&) { return callee.value; });
}

void InventedCalls::call_layer(const Held& layer) {
  const Object* method =
      layer.type != nullptr ? call_method_of(*top_level_.entry, definitions_, layer.type) : nullptr;
  if (method == nullptr) return;
  const Questions questions = guesser_.for_call(method, 1, layer.type);
  if (takes_tensor(questions)) invent_call(layer, questions);
}

void InventedCalls::call_function(const Held& receiver, const Object* function, const Object* type) {
  invent(receiver.base, mix(memory_.key_of(function), receiver.key),
         guesser_.for_call(function, receivers_of(function, type), type), [&](Run& run) {
           return receiver.is_object ? bind_method(run, Value::of(function), receiver.value)
                                     : Value::of(function);
         });
}

// The other definitions that this one names.
std::vector<std::size_t> InventedCalls::leads_to(const Definition& definition) const {
  std::set<std::size_t> named;
  for (const Object* function : definition.functions) {
    for_each_node(current_block(top_level_.entry->run.session, function), [&](const Node& node) {
      const auto found =
          node.is(NodeKind::Identifier) ? index_by_name_.find(node.name) : index_by_name_.end();
      if (found != index_by_name_.end()) named.insert(found->second);
    });
  }
  return {named.begin(), named.end()};
}

// A function without required arguments that leads to a layer not yet shown, and is unlike those tried.
bool InventedCalls::is_useful_factory(const Definition& definition) {
  if (needs_arguments(definition.functions.front()) || budget_ <= 0 ||
      tried_factories_.size() >= kMaxFactories)
    return false;
  const std::vector<std::size_t> named = leads_to(definition);
  if (tried_factories_.contains(named)) return false;
  std::vector<std::size_t> reached = named;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Definition& other = definitions_[reached[next]];
    if (other.type != nullptr) {
      const Object* method = call_method_of(*top_level_.entry, definitions_, other.type);
      if (method != nullptr && method->function_info->module->is_main && !is_shown(method))
        return tried_factories_.insert(named).second;
      continue;
    }
    for (const std::size_t index : leads_to(other)) {
      if (std::ranges::count(reached, index) == 0) reached.push_back(index);
    }
  }
  return false;
}

// One that an outer layer has made, or else a new one.
InventedCalls::Held InventedCalls::instance_of(const Definition& definition) {
  for (const Object* function : definition.functions) {
    const auto seen = seen_.find(&definition_of(function));
    if (seen == seen_.end() || seen->second->receiver_type != definition.type ||
        receiver_of(function, definition.type) != Receiver::Instance)
      continue;
    const auto& [search, index] = seen->second;
    if (!search->is_abandoned)
      return {{search, search->entry()}, search->argument(index, 0), index, true, definition.type};
  }
  return invent_call(held(definition.type), guesser_.for_constructor(definition.type));
}

void InventedCalls::analyze(const Definition& definition) {
  const Object* type = definition.type;
  if (type == nullptr && is_useful_factory(definition))
    return call_layer(invent_call(held(definition.functions.front()), {}));

  const Object* call_method =
      type != nullptr ? call_method_of(*top_level_.entry, definitions_, type) : nullptr;
  std::vector<const Object*> functions = definition.functions;
  std::ranges::stable_partition(functions, [&](const Object* function) { return function == call_method; });
  Held instance;
  for (const Object* function : functions) {
    if (!is_wanted(function, type)) continue;
    const Receiver receiver = receiver_of(function, type);
    if (receiver != Receiver::Instance) {
      call_function(receiver == Receiver::Class ? held(type) : Held{top_level_}, function, type);
      continue;
    }
    if (!instance.base.outcome) instance = instance_of(definition);
    if (!instance.is_object) continue;
    if (function == call_method) call_layer(instance);
    // A decorator or a hook may have kept the call from arriving.
    if (!seen_.contains(&definition_of(function)) || (function != call_method && !is_shown(function)))
      call_function(instance, function, type);
  }
}

bool InventedCalls::has_flags(const SeenFrom& seen, const UnreachedArms& arms) {
  const std::uint64_t key = arms.flags_key();
  if (key == 0) return false;
  const auto look = [&] {
    auto outcome = std::make_shared<FlagSearch>();
    outcome->has_found =
        !arms.flags_of(seen.search->entry()->run.world.heap, seen.search->argument(seen.index, 0)).empty();
    return outcome;
  };
  const auto always = [](const FlagSearch&) { return true; };
  return memory_.recall<FlagSearch>(seen.search, mix(key, seen.index), look, always)->has_found;
}

void InventedCalls::revisit(const SeenFrom& seen, const Object* function, const Object* type) {
  const UnreachedArms arms(current_function(top_level_.entry->run.session, *function->function_info),
                           [&](const Body& body, ByteRange range) { return report_.has_fact(body, range); });
  const std::span<const Node> parameters = function->function_info->parameters();
  Questions questions;
  bool differs = false;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Node& parameter = parameters[index];
    const ParameterKind kind = parameter.parameter_kind();
    if (kind == ParameterKind::Variadic || kind == ParameterKind::Keywords) continue;
    const Kind argument = seen->arguments[index];
    std::vector<Guess> guesses;
    if (arms.test(parameter.name) && argument == Kind::Bool) guesses = {{Guess::Form::Flag}};
    if (arms.test(parameter.name) && argument == Kind::None)
      guesses = guesser_.in_place_of_none(function, parameter, type);
    differs = differs || !guesses.empty();
    guesses.push_back({Guess::Form::Seen, seen.search->argument(seen.index, index)});
    questions.push_back({parameter.name, kind == ParameterKind::PositionalOnly, std::move(guesses)});
  }
  if (!differs && !has_flags(seen, arms)) return;
  const InventedSearch& search = *seen.search;
  invent({seen.search, search.entry()}, mix(mix(kRevisitKey, seen.index), arms.flags_key()), questions,
         [&](Run& run) {
           for (const auto& [owner, name] :
                arms.flags_of(search.entry()->run.world.heap, search.argument(seen.index, 0)))
             run.world.heap.set(owner, name, undecided(run.world));
           return Value::of(search.best->visits[seen.index].function);
         });
}

void InventedCalls::revisit(const Definition& definition) {
  for (const Object* function : definition.functions) {
    const auto seen = seen_.find(&definition_of(function));
    if (budget_ > -kOverdraft && seen != seen_.end() && seen->second->has_ranked_tensor &&
        !is_constructor(function))
      revisit(SeenFrom(seen->second), function, definition.type);
  }
}

}  // namespace tensorls
