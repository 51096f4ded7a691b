#include "analysis/entries/invented_calls.h"

#include <algorithm>

#include "analysis/entries/unreached_arms.h"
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

bool takes_tensor(const Questions& questions) {
  return std::ranges::any_of(questions,
                             [](const Question& each) { return each.guesses.front().is_tensor(); });
}

bool is_constructor(const Object* function) { return definition_of(function).name == "__init__"_name; }

std::size_t receivers_of(const Object* function, const Object* type) {
  return receiver_of(function, type) == Receiver::None ? 0 : 1;
}

}  // namespace

struct InventedCalls::Search : Outcome {
  std::unique_ptr<Trial> best;
  std::int64_t budget = 0;
};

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
  if (seen != seen_.end()) return seen->second.visit->has_ranked_tensor || is_constructor(function);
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
      key = mix(mix(key, static_cast<std::uint64_t>(guess.form)), identity_hash(guess.value));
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
    auto search = std::make_shared<Search>();
    std::int64_t left = search->budget = budget;
    search->best = best_trial(*base.entry, questions, left, [&](Trial& trial, const Answers& answers) {
      return InventedValues(trial, guesser_, framework_)
          .call_with(callee(trial.entry.run), questions, answers);
    });
    search->steps = static_cast<std::uint64_t>(budget - left);
    EntryFacts facts = search->best->finish();
    // A default that was left alone is not all that a parameter can be.
    std::erase_if(facts.sites, [](const SiteFacts& site) {
      return site.tensors.empty() && !site.expression.concerns_tensors;
    });
    search->facts = std::make_shared<const SharedFacts>(
        std::move(facts), Witness::Invented,
        "Nothing calls this with known shapes, so its inputs were invented.");
    return search;
  };
  const auto search = memory_.recall<Search>(
      base.outcome, memory_.is_kept() ? mix(purpose, key_of_questions(questions)) : 0, run_search,
      [&](const Search& known) {
        return is_unaffected_by_budget(static_cast<std::int64_t>(known.steps), known.budget, budget);
      });
  budget_ -= static_cast<std::int64_t>(search->steps);
  report_.add_steps(search->steps);
  report_.add(search->facts);
  const Base state{search, &search->best->entry};
  for (const Visit& visit : search->best->visits) {
    const auto [seen, is_new] = seen_.try_emplace(&definition_of(visit.function), Seen{state, &visit});
    if (visit.has_ranked_tensor && !seen->second.visit->has_ranked_tensor) seen->second = {state, &visit};
  }
  return {state, search->best->result};
}

InventedCalls::Held InventedCalls::invent_call(const Base& base, const Value& callee,
                                               const Questions& questions) {
  return invent(base, key_of(callee.object), questions, [&](Run&) { return callee; });
}

void InventedCalls::call_layer(const Held& layer) {
  const Object* method = has_layout(layer.value, Layout::Instance)
                             ? call_method_of(*top_level_.entry, definitions_, layer.value.object->type)
                             : nullptr;
  if (method == nullptr) return;
  const Questions questions = guesser_.for_call(method, 1, layer.value.object->type);
  if (takes_tensor(questions)) invent_call(layer.base, layer.value, questions);
}

void InventedCalls::call_function(const Held& receiver, const Object* function, const Object* type) {
  const std::uint64_t purpose =
      mix(key_of(function), receiver.value.present() ? key_of(receiver.value.object) : 0);
  invent(receiver.base, purpose, guesser_.for_call(function, receivers_of(function, type), type),
         [&](Run& run) {
           return receiver.value.present() ? bind_method(run, Value::of(function), receiver.value)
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
    if (seen == seen_.end() || seen->second.base.entry->run.abandoned ||
        receiver_of(function, definition.type) != Receiver::Instance)
      continue;
    const std::vector<Value>& arguments = seen->second.visit->arguments;
    if (!arguments.empty() && has_layout(arguments.front(), Layout::Instance) &&
        arguments.front().object->type == definition.type)
      return {seen->second.base, arguments.front()};
  }
  return invent_call(top_level_, Value::of(definition.type), guesser_.for_constructor(definition.type));
}

void InventedCalls::analyze(const Definition& definition) {
  const Object* type = definition.type;
  if (type == nullptr && is_useful_factory(definition))
    return call_layer(invent_call(top_level_, Value::of(definition.functions.front()), {}));

  const Object* call_method =
      type != nullptr ? call_method_of(*top_level_.entry, definitions_, type) : nullptr;
  std::vector<const Object*> functions = definition.functions;
  std::ranges::stable_partition(functions, [&](const Object* function) { return function == call_method; });
  Held instance;
  for (const Object* function : functions) {
    if (!is_wanted(function, type)) continue;
    const Receiver receiver = receiver_of(function, type);
    if (receiver != Receiver::Instance) {
      call_function({top_level_, receiver == Receiver::Class ? Value::of(type) : Value{}}, function, type);
      continue;
    }
    if (instance.base.entry == nullptr) instance = instance_of(definition);
    if (!instance.value.is(Kind::Object)) continue;
    if (function == call_method) call_layer(instance);
    // A decorator or a hook may have kept the call from arriving.
    if (!seen_.contains(&definition_of(function)) || (function != call_method && !is_shown(function)))
      call_function(instance, function, type);
  }
}

void InventedCalls::revisit(const Seen& seen, const Object* type) {
  const Object* function = seen.visit->function;
  const UnreachedArms arms(current_function(top_level_.entry->run.session, *function->function_info),
                           [&](const Body& body, ByteRange range) { return report_.has_fact(body, range); });
  const std::span<const Node> parameters = function->function_info->parameters();
  Questions questions;
  bool differs = false;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Node& parameter = parameters[index];
    const ParameterKind kind = parameter.parameter_kind();
    if (kind == ParameterKind::Variadic || kind == ParameterKind::Keywords) continue;
    const Value& argument = seen.visit->arguments[index];
    std::vector<Guess> guesses;
    if (arms.test(parameter.name) && argument.is(Kind::Bool)) guesses = {{Guess::Form::Flag}};
    if (arms.test(parameter.name) && argument.is(Kind::None))
      guesses = guesser_.in_place_of_none(function, parameter, type);
    differs = differs || !guesses.empty();
    guesses.push_back({Guess::Form::Given, argument});
    questions.push_back({parameter.name, kind == ParameterKind::PositionalOnly, std::move(guesses)});
  }
  const Value self = seen.visit->arguments.front();
  const std::vector<std::pair<const Object*, Name>> flags =
      arms.flags_of(seen.base.entry->run.world.heap, self);
  if (!differs && flags.empty()) return;
  std::uint64_t purpose = key_of(seen.visit);
  for (const auto& [owner, name] : flags) purpose = mix(mix(purpose, key_of(owner)), name.id());
  invent(seen.base, purpose, questions, [&](Run& run) {
    for (const auto& [owner, name] : flags) run.world.heap.set(owner, name, undecided(run.world));
    return Value::of(function);
  });
}

void InventedCalls::revisit(const Definition& definition) {
  for (const Object* function : definition.functions) {
    const auto seen = seen_.find(&definition_of(function));
    if (budget_ > -kOverdraft && seen != seen_.end() && seen->second.visit->has_ranked_tensor &&
        !is_constructor(function))
      revisit(Seen(seen->second), definition.type);
  }
}

}  // namespace tensorls
