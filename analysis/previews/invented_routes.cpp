#include "analysis/previews/invented_routes.h"

#include <algorithm>

#include "analysis/interpreter/calls.h"
#include "analysis/modules/text_search.h"
#include "analysis/previews/input_writer.h"
#include "analysis/previews/size_choice.h"
#include "analysis/previews/usual_values.h"

namespace tensorls::previews {
namespace {

constexpr std::int64_t kSteps = 4'000'000;
constexpr std::int64_t kStepsPerCaller = 1'000'000;
constexpr std::int64_t kStepsAfterSuccess = 400'000;
constexpr std::uint64_t kLookupSteps = 100'000;
constexpr std::size_t kMaxCallers = 10;
constexpr std::size_t kEnoughSoundRoutes = 3;
constexpr std::size_t kMaxRoutes = 10;
constexpr std::size_t kMaxOtherRanks = 3;

// How likely a route is to work, best first.
enum class Outlook : std::uint8_t { Sound, Guessed, Variant, Fails, Misses };

// One invented call, as the abstract run saw it.
struct Step {
  std::unique_ptr<Trial> trial;
  Drafts drafts;
  Value result;
  bool has_arrived = false;
  const Assumption* at_arrival = nullptr;
  const Object* inner = nullptr;  // The selection's function, if the call defined it.
  std::string callee{};
  bool makes_self = false;
};
using Chain = std::vector<const Step*>;

// A function to call, and the class that it is called through.
struct Caller {
  const Object* function;
  const Object* type;
  const Object* product = nullptr;  // The class that a function seems to build.
};

Names guards_of(const Selection& selection) {
  Names names;
  const Statement& first = selection.first();
  for_each_in_scope(first.function()->blocks.front(), [&](const Statement& each) {
    const bool returns_early = each.is(NodeKind::If) && each.range.end <= first.range.begin &&
                               each.blocks.front().back()->is(NodeKind::Return);
    if (each.is(NodeKind::If) && (each.holds(first) || returns_early))
      for_each_node((*each.node)[0], [&](const Node& node) { names.insert(node.name); });
  });
  return names;
}

std::string filled_in(const Draft& draft, const SizeChoice& choice) {
  std::string text;
  auto size = draft.sizes.begin();
  for (const char byte : draft.text)
    text += byte == '\0' && size != draft.sizes.end() ? std::to_string(choice.number_for(*size++))
                                                      : std::string(1, byte);
  return text;
}

Name name_of_size(const DraftSize& each) {
  const Symbol* symbol =
      each.size.is(Kind::Symbolic) ? polynomial::as_symbol(*each.size.polynomial) : nullptr;
  return each.name.empty() && symbol != nullptr ? symbol->name : each.name;
}

// Sources and targets, or queries and keys, that were guessed alike change together.
void prefer(std::vector<Guess>& guesses, const Guess& instead_of, const Guess& wanted) {
  const auto found = std::ranges::find_if(guesses, [&](const Guess& each) { return each.is_like(wanted); });
  if (wanted.is_tensor() && found != guesses.end() && guesses.front().is_like(instead_of))
    std::rotate(guesses.begin(), found, found + 1);
}

class Inventor {
 public:
  Inventor(const Entry& top_level, const Statements& statements, const Selection& selection,
           const PlanRequest& request, const Value& framework, bool has_arrays)
      : top_level_(top_level),
        file_(statements.file()),
        selection_(selection),
        definitions_(ordered_definitions(top_level)),
        guesser_(top_level, file_, framework),
        invention_{request, top_level, guesser_, framework, has_arrays, guards_of(selection)} {}

  std::vector<Route> routes() {
    std::int64_t left = kSteps;
    for (const Caller& caller : callers()) {
      if (left <= 0 || count(Outlook::Sound) >= kEnoughSoundRoutes) break;
      const std::int64_t allowed = budget_ = std::min(left, kStepsPerCaller);
      try_caller(caller);
      left -= allowed - budget_;
      if (count(Outlook::Sound) > 0) left = std::min(left, kStepsAfterSuccess);
    }
    std::ranges::stable_sort(found_, {}, &std::pair<Outlook, Route>::first);
    std::vector<Route> routes;
    for (auto& [outlook, route] : found_) {
      if (routes.size() < kMaxRoutes) routes.push_back(std::move(route));
    }
    return routes;
  }

 private:
  std::size_t count(Outlook outlook) const {
    return static_cast<std::size_t>(std::ranges::count(found_, outlook, &std::pair<Outlook, Route>::first));
  }

  ByteRange range_of(const Place& place) const { return place.body->range(*place.node); }
  bool holds_selection(const Object* function) const {
    return range_of(function->function_info->place).contains(selection_.range.begin);
  }

  bool mentions(const Definition& user, const Definition& used) const {
    const Place& place =
        user.type != nullptr ? user.type->class_info->place : user.functions.front()->function_info->place;
    return place && has_word(file_.source().slice(range_of(place)), name_of(used).text());
  }

  // The selection's own function, and then what leads to it, nearest first.
  std::vector<Caller> callers() const {
    std::vector<Caller> callers;
    std::vector<const Definition*> users;
    for (const Definition& definition : definitions_) {
      const auto own = std::ranges::find_if(definition.functions,
                                            [&](const Object* each) { return holds_selection(each); });
      if (own == definition.functions.end() || (*own)->function_info->closure != nullptr) continue;
      if (!has_word("setup build", definition_of(*own).name.text()) || definition.type == nullptr)
        callers.push_back({*own, definition.type});
      users.push_back(&definition);
    }
    std::unordered_map<const Definition*, const Object*> products;
    for (std::size_t next = 0; next < users.size() && callers.size() < kMaxCallers; ++next) {
      const Definition& used = *users[next];
      const Object* function =
          used.type != nullptr ? call_method_of(top_level_, definitions_, used.type) : used.functions.front();
      if (function != nullptr && (callers.empty() || function != callers.front().function || next > 0))
        callers.push_back({function, used.type, products[&used]});
      for (const Definition& user : definitions_) {
        if (std::ranges::count(users, &user) == 0 &&
            user.functions.front()->function_info->closure == nullptr && mentions(user, used)) {
          users.push_back(&user);
          products[&user] = used.type != nullptr ? used.type : products[&used];
        }
      }
    }
    return callers;
  }

  // With `must_arrive`, a call that misses the selection counts as failed, so that others are tried.
  Step invent(const Entry& base, const Questions& questions, bool must_arrive, bool names_inputs,
              FunctionRef<Value(InputWriter&, Run&, const Answers&)> action) {
    std::unordered_map<const Trial*, Step> steps;
    std::unique_ptr<Trial> best =
        best_trial(base, questions, budget_, [&](Trial& trial, const Answers& answers) {
          Run& run = trial.entry.run;
          Sightings sightings(file_.path(), selection_.range, run.observer);
          const Scoped<Observer*> watching(run.observer, &sightings);
          InputWriter writer(invention_, trial);
          const Value result = action(writer, run, answers);
          steps[&trial] = {nullptr,
                           std::move(writer.drafts),
                           run.alive ? result : Value{},
                           sightings.has_arrived,
                           sightings.assumptions,
                           sightings.function_at(selection_.first().function()->range)};
          return must_arrive && !sightings.has_arrived && steps[&trial].inner == nullptr ? Value{} : result;
        });
    Step step = std::move(steps[best.get()]);
    best->finish();
    step.trial = std::move(best);
    step.makes_self = !names_inputs;
    return step;
  }

  Step call(const Entry& base, const Questions& questions, const Value& callee, bool must_arrive,
            std::string text) {
    Step step =
        invent(base, questions, must_arrive, true, [&](InputWriter& writer, Run&, const Answers& answers) {
          return writer.call_with(callee, questions, answers, true);
        });
    step.callee = std::move(text);
    return step;
  }

  Step construct(const Object* type, bool must_arrive) {
    const auto given = invention_.request.inputs.find("self");
    const bool is_given = given != invention_.request.inputs.end();
    const Questions questions = is_given ? Questions{} : invention_.for_constructor(type);
    return invent(top_level_, questions, must_arrive, false,
                  [&](InputWriter& writer, Run& run, const Answers& answers) {
                    std::string& text = writer.drafts.arguments.text;
                    text = is_given ? given->second : writer.name_of(type) + "(";
                    if (is_given) return writer.evaluated(text);
                    const Value made = writer.call_with(Value::of(type), questions, answers, false);
                    text += ")";
                    if (!invention_.flips_guards || !invention_.guards.contains("training"_name)) return made;
                    text = "invent.for_inference(" + text + ")";
                    if (made.is(Kind::Object))
                      run.world.heap.set(made.object, "training"_name, Value::boolean(false));
                    return made;
                  });
  }

  void try_caller(const Caller& caller) {
    // The usual sizes suit each other, but seldom one that the person has set.
    const bool is_usual = invention_.request.sizes.empty() && invention_.request.inputs.empty();
    const Scoped adapts(invention_.leaves_sizes_open, !is_usual);
    Outlook outlook = try_once(caller);
    if (outlook >= Outlook::Fails && caller.type != nullptr && !invention_.guards.empty()) {
      const Scoped flips(invention_.flips_guards, true);
      outlook = std::min(outlook, try_once(caller));
    }
    if (outlook < Outlook::Fails || budget_ <= 0) return;
    const Scoped other_way(invention_.leaves_sizes_open, is_usual);
    try_once(caller);
  }

  Outlook try_once(const Caller& caller) {
    const auto [function, type, product] = caller;
    const Name name = definition_of(function).name;
    const Receiver receiver = receiver_of(function, type);
    if (receiver != Receiver::Instance) return try_function(caller, receiver);
    const bool is_constructor = has_word("__init__ __post_init__", name.text());
    const Step self = construct(type, is_constructor);
    if (self.has_arrived || is_constructor) return add({&self});
    return try_method({&self}, function, type, self.result);
  }

  Outlook try_function(const Caller& caller, Receiver receiver) {
    const auto [function, type, product] = caller;
    const std::string name = definition_of(function).name.str();
    const bool takes_class = receiver == Receiver::Class;
    const Questions questions =
        invention_.writable(guesser_.for_call(function, takes_class ? 1 : 0, type), function, type);
    const bool is_own = holds_selection(function);
    Step step = invent(
        top_level_, questions, is_own, true, [&](InputWriter& writer, Run& run, const Answers& answers) {
          const Value callee = Value::of(caller.function);
          return writer.call_with(takes_class ? bind_method(run, callee, Value::of(caller.type)) : callee,
                                  questions, answers, true);
        });
    step.callee = type != nullptr ? type->class_info->name.str() + "." + name : name;
    const Object* made = has_layout(step.result, Layout::Instance) ? step.result.object->type
                         : step.result.is(Kind::Object) || step.result.is(Kind::None) ? nullptr
                                                                                      : product;
    const Object* method = made != nullptr ? call_method_of(top_level_, definitions_, made) : nullptr;
    if (step.has_arrived || is_own || method == nullptr) return add_with_inner({&step});
    step.makes_self = true;
    return try_method({&step}, method, made, step.result);
  }

  Outlook try_method(const Chain& chain, const Object* method, const Object* type, const Value& self) {
    const Entry& base = chain.back()->trial->entry;
    const Name name = definition_of(method).name;
    Questions questions = invention_.writable(guesser_.for_call(method, 1, type), method, type);
    const auto attempt = [&](Outlook at_best) {
      Step step =
          invent(base, questions, true, true, [&](InputWriter& writer, Run& run, const Answers& answers) {
            const bool calls_layer = is_layer_call(name) && self.is(Kind::Object) && !holds_selection(method);
            const Value receiver = self.present() ? self : unknown(run.world);
            const bool is_called =
                calls_layer || (self.is(Kind::Object) && name != "forward"_name && is_layer_call(name));
            return writer.call_with(is_called ? self : bind_method(run, Value::of(method), receiver),
                                    questions, answers, true);
          });
      step.callee =
          is_layer_call(name) ? "invent.layer(self)" : "invent.method(self, \"" + name.str() + "\")";
      Chain whole = chain;
      whole.push_back(&step);
      return add_with_inner(whole, at_best);
    };
    const Outlook outlook = attempt(Outlook::Sound);
    // Where the analysis loses track, any rank seems to pass.
    const auto lead = std::ranges::find_if(
        questions, [](const Question& each) { return each.guesses.front().is_tensor(); });
    if (outlook >= Outlook::Fails || lead == questions.end() || count(Outlook::Variant) >= kMaxOtherRanks)
      return outlook;
    const std::vector<Guess> guesses = lead->guesses;
    const Questions asked = questions;
    for (std::size_t index = 1; index < std::min(guesses.size(), kMaxOtherRanks + 1) && budget_ > 0;
         ++index) {
      for (std::size_t each = 0; each < asked.size(); ++each) {
        questions[each].guesses = asked[each].guesses;
        prefer(questions[each].guesses, guesses.front(), guesses[index]);
      }
      lead->guesses = {guesses[index]};
      attempt(Outlook::Variant);
    }
    return outlook;
  }

  // A function that the call defined but did not call is called in its turn.
  Outlook add_with_inner(Chain chain, Outlook at_best = Outlook::Sound) {
    const Step& last = *chain.back();
    if (last.has_arrived || last.inner == nullptr) return add(chain, at_best);
    const Questions questions =
        invention_.writable(guesser_.for_call(last.inner, 0, nullptr), last.inner, nullptr);
    const Step step =
        call(last.trial->entry, questions, Value::of(last.inner), true, "invent.inner_function()");
    chain.push_back(&step);
    return add(chain, at_best);
  }

  Outlook add(const Chain& chain, Outlook at_best = Outlook::Sound) {
    bool is_solved = true;
    const Route route = written_route(chain, false, is_solved);
    Outlook outlook = Outlook::Sound;
    for (const Step* step : chain) {
      if (step->drafts.is_blind || step->trial->merit.doubts > 0)
        outlook = std::max(outlook, Outlook::Guessed);
      if (!step->trial->merit.is_complete || !is_solved) outlook = Outlook::Fails;
    }
    if (!chain.back()->has_arrived) outlook = Outlook::Misses;
    if (at_best == Outlook::Variant && outlook >= Outlook::Fails) return outlook;
    keep(std::max(outlook, at_best), route);
    if (outlook < Outlook::Fails && at_best == Outlook::Sound)
      keep(std::max(outlook, Outlook::Variant), written_route(chain, true, is_solved));
    return outlook;
  }

  void keep(Outlook outlook, const Route& route) {
    const auto same = std::ranges::find_if(found_, [&](const auto& each) {
      return each.second.inputs == route.inputs && each.second.call == route.call;
    });
    if (same == found_.end()) found_.emplace_back(outlook, route);
  }

  SizeChoice sizes_for(const Chain& chain, bool has_ordinary_images) const {
    SizeChoice choice;
    for (const Step* step : chain) {
      for (const DraftSize& each : step->drafts.sizes) {
        choice.wish(each.size, each.in_photo != 0 && has_ordinary_images ? each.in_photo : each.wish);
        const auto given = invention_.request.sizes.find(name_of_size(each).str());
        if (given != invention_.request.sizes.end()) choice.insist(each.size, given->second);
      }
    }
    for (const Step* step : chain) {
      choice.learn(step->at_arrival);
      choice.learn(step->trial->entry.run.world.assumptions);
    }
    return choice;
  }

  Route written_route(const Chain& chain, bool has_ordinary_images, bool& is_solved) const {
    SizeChoice choice = sizes_for(chain, has_ordinary_images);
    is_solved = choice.solve();
    Route route;
    route.caller = Route::Caller::Invented;
    if (invention_.has_arrays) route.framework = invention_.package();
    for (const Step* step : chain) {
      for (const DraftSize& each : step->drafts.sizes) {
        if (const Name name = name_of_size(each); !name.empty())
          route.sizes.try_emplace(name.str(), choice.number_for(each.size));
      }
      for (const auto& [name, draft] : step->drafts.inputs)
        route.inputs.push_back({name, filled_in(draft, choice)});
      std::string text = filled_in(step->drafts.arguments, choice);
      if (!step->callee.empty()) text = step->callee + "(" + text + ")";
      if (step->makes_self || step != chain.back()) {
        route.inputs.push_back({step->makes_self ? "self" : "_", text});
      } else {
        route.call = text;
      }
    }
    return route;
  }

  const Entry& top_level_;
  const SyntaxTree& file_;
  const Selection& selection_;
  std::vector<Definition> definitions_;
  Guesser guesser_;
  Invention invention_;
  std::int64_t budget_ = 0;
  std::vector<std::pair<Outlook, Route>> found_;
};

}  // namespace

std::vector<Route> invented_routes(const Entry& top_level, const Statements& statements,
                                   const Selection& selection, const PlanRequest& request) {
  Value framework = framework_of(top_level, statements.file());
  const bool has_arrays = framework.present();
  Entry lookups(top_level, kLookupSteps);
  if (!has_arrays) {
    framework = lookups.perform([&] {
      return get_attribute(lookups.run, import_module(lookups.run, "numpy"_name), "__framework__"_name);
    });
  }
  if (!has_layout(framework, Layout::Instance)) return {};
  return Inventor(top_level, statements, selection, request, framework, has_arrays).routes();
}

}  // namespace tensorls::previews
