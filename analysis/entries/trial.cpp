#include "analysis/entries/trial.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "analysis/entries/name_hints.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

constexpr std::int64_t kTrialSteps = 1'000'000;
constexpr std::int64_t kSearchSteps = 600'000;  // For the trials after the first.
constexpr std::int64_t kPolishSteps = 100'000;  // Likewise, if the first went through.
constexpr std::int64_t kLeastSteps = 30'000;
constexpr std::size_t kMaxUnwieldyTensors = 24;
constexpr std::size_t kUnwieldyMentions = 5;
constexpr std::array<ImageSize, 4> kOrdinaryImages{{{2, 224}, {1, 224}, {2, 256}, {1, 256}}};
constexpr std::size_t kMaxTrials = 32;
constexpr std::int64_t kSetUpSteps = 100;

std::string_view conventional_name(std::size_t rank, std::size_t axis) {
  static constexpr std::array<std::array<std::string_view, 5>, 5> kNames{
      {{"B"}, {"B", "C"}, {"B", "T", "C"}, {"N", "C", "H", "W"}, {"N", "C", "D", "H", "W"}}};
  return rank <= kNames.size() ? kNames[rank - 1][axis] : "D";
}

const Symbol* symbol_of(const Value& size) {
  return size.is(Kind::Symbolic) ? polynomial::as_symbol(*size.polynomial) : nullptr;
}

// How often a size mentions a symbol. One without a name that came after the inputs spoils it at once.
std::size_t mentions_in(const Polynomial& size, std::uint32_t last_input) {
  std::size_t count = 0;
  for (const Term& term : size.terms) {
    for (const Factor& factor : term.factors) {
      if (factor.symbol == nullptr) {
        count += mentions_in(*factor.numerator, last_input) + mentions_in(*factor.denominator, last_input);
      } else {
        count += factor.symbol->name.empty() && factor.symbol->order > last_input ? kUnwieldyMentions : 1;
      }
    }
  }
  return count;
}

class Search {
 public:
  Search(const Entry& base, const Questions& questions, std::int64_t& budget,
         FunctionRef<Value(Trial&, const Answers&)> action)
      : base_(base), questions_(questions), budget_(budget), action_(action), answers_(questions.size()) {}

  std::unique_ptr<Trial> run() {
    const bool has_choices =
        std::ranges::any_of(questions_, [](const Question& each) { return each.guesses.size() > 1; });
    if (!has_choices) return attempt(answers_, false);
    best_ = attempt(answers_, true);
    tried_.insert(answers_);
    floor_ =
        budget_ - std::clamp(budget_, kLeastSteps, best_->merit.is_complete ? kPolishSteps : kSearchSteps);
    vary_together();
    for (Answers before; before != answers_ && goes_on();) {
      before = answers_;
      vary_each();
    }
    if (best_->merit.is_unwieldy) return with_ordinary_image();
    // The code may be at fault, and what follows the fault is still worth seeing.
    return best_->merit.is_complete ? std::move(best_) : attempt(answers_, false);
  }

 private:
  bool goes_on() const {
    const bool is_dear = best_->merit.is_complete && std::cmp_greater(best_->entry.run.steps, kPolishSteps);
    return !best_->merit.is_perfect() && !is_dear && tried_.size() < kMaxTrials && budget_ > floor_;
  }

  std::unique_ptr<Trial> attempt(const Answers& answers, bool stops_at_failure, ImageSize image_size = {}) {
    auto trial =
        std::make_unique<Trial>(base_, std::clamp(budget_ / 2, kLeastSteps, kTrialSteps), stops_at_failure);
    trial->image_size = image_size;
    trial->perform([&] { return action_(*trial, answers); });
    budget_ -= static_cast<std::int64_t>(trial->entry.run.steps) + kSetUpSteps;
    return trial;
  }

  std::unique_ptr<Trial> with_ordinary_image() {
    for (const ImageSize& image_size : kOrdinaryImages) {
      std::unique_ptr<Trial> trial = attempt(answers_, true, image_size);
      if (trial->merit.is_unwieldy) break;
      if (trial->merit.is_perfect()) return trial;
    }
    return attempt(answers_, false);
  }

  void consider(const Answers& answers) {
    if (!goes_on() || !tried_.insert(answers).second) return;
    std::unique_ptr<Trial> trial = attempt(answers, true);
    if (!trial->merit.beats(best_->merit)) return;
    best_ = std::move(trial);
    answers_ = answers;
  }

  // Queries, keys and values change their rank together.
  void vary_together() {
    const auto lead = std::ranges::find_if(
        questions_, [](const Question& each) { return each.guesses.front().is_tensor(); });
    if (lead == questions_.end()) return;
    for (const Guess& wanted : lead->guesses) {
      Answers answers(questions_.size());
      for (std::size_t index = 0; index < answers.size() && wanted.is_tensor(); ++index) {
        const std::vector<Guess>& guesses = questions_[index].guesses;
        const auto found =
            std::ranges::find_if(guesses, [&](const Guess& each) { return each.is_like(wanted); });
        if (hint_of(questions_[index].name.text()) == hint_of(lead->name.text()) &&
            guesses.front().is_like(lead->guesses.front()) && found != guesses.end())
          answers[index] = static_cast<std::size_t>(found - guesses.begin());
      }
      consider(answers);
    }
  }

  void vary_each() {
    for (std::size_t index = 0; index < questions_.size(); ++index) {
      const std::vector<Guess>& guesses = questions_[index].guesses;
      for (std::size_t guess = 0; guess < guesses.size(); ++guess) {
        // Nothing fails on Unknown, but nothing is learned from it either.
        const bool gives_up = guesses[guess].form == Guess::Form::Open && guesses.front().is_tensor();
        if (gives_up && (best_->merit.is_complete || (index == 0 && best_->merit.bindings > 0))) continue;
        Answers answers = answers_;
        answers[index] = guess;
        consider(answers);
      }
    }
  }

  const Entry& base_;
  const Questions& questions_;
  std::int64_t& budget_;
  FunctionRef<Value(Trial&, const Answers&)> action_;
  Answers answers_;
  std::unique_ptr<Trial> best_;
  std::set<Answers> tried_;
  std::int64_t floor_ = 0;
};

}  // namespace

bool Merit::beats(const Merit& other) const {
  if (is_complete || other.is_complete) return is_complete && (!other.is_complete || doubts < other.doubts);
  // The same failure is met after slightly different numbers of steps.
  return bindings != other.bindings ? bindings > other.bindings : steps > other.steps + other.steps / 4;
}

Trial::Trial(const Entry& base, std::uint64_t step_limit, bool stops_at_failure)
    : entry(base, step_limit), stops_at_failure_(stops_at_failure) {
  wants_expressions = entry.collector.wants_expressions;
  entry.run.observer = this;
  entry.run.muted = 1;
  entry.run.world.inputs_invented = true;
}

void Trial::perform(FunctionRef<Value()> action) {
  result = entry.perform(action);
  if (!result.present() && !entry.run.abandoned) note_failure();
  merit.is_complete = !has_failed_;
  doubt_fixed_batch();
}

void Trial::value(Run& run, const Place& place, const Value& value, Use use) {
  if (begins_call(run, place)) note_visit(run.frame->function);
  if (use == Use::Bound && !has_failed_) {
    ++merit.bindings;
    doubt_fixed_batch();
    watch_sizes(value);
  }
  entry.collector.value(run, place, value, use);
}

void Trial::note_visit(const Object* function) {
  const auto [index, is_new] = visit_index_.try_emplace(&definition_of(function), visits.size());
  if (is_new) visits.push_back({function});
  Visit& visit = visits[index->second];
  if (visit.has_ranked_tensor) return;
  World& world = entry.run.world;
  visit.arguments.clear();
  for (const Node& parameter : function->function_info->parameters()) {
    const Value argument = world.heap.get(entry.run.frame->scope, parameter.name);
    visit.arguments.push_back(argument);
    const Value items = sequence_of(world, argument);
    const TensorType* tensor =
        tensor_of(world, items.present() && !items.items().empty() ? items.items().front() : argument);
    visit.has_ranked_tensor =
        visit.has_ranked_tensor || (tensor != nullptr && tensor->shape().sequence->exact());
  }
}

void Trial::failed() {
  if (entry.run.open_branches > 0) {
    ++merit.doubts;
    return;
  }
  note_failure();
  if (stops_at_failure_) entry.run.step_limit = 0;
}

void Trial::note_failure() {
  if (!std::exchange(has_failed_, true)) merit.steps = entry.run.steps;
}

// A convolution takes an image without a batch axis too, but that is seldom what is meant.
void Trial::doubt_fixed_batch() {
  if (has_doubted_batch_ || is_first_tensor_given_ || inputs_.empty() || inputs_.front().empty()) return;
  const Symbol* batch = symbol_of(inputs_.front().front());
  if (batch == nullptr || batch->name_strength == static_cast<std::uint8_t>(NameStrength::Declared)) return;
  const Symbol* now = symbol_of(resolve(entry.run.world, inputs_.front().front()));
  has_doubted_batch_ = now == nullptr || now->id != batch->id;
  merit.doubts += has_doubted_batch_ ? 1 : 0;
}

// Padding an image to whole windows, stage after stage, gives sizes that nobody can read.
void Trial::watch_sizes(const Value& value) {
  if (!stops_at_failure_ || is_first_tensor_given_ || inputs_.empty() || inputs_.front().size() != kImageRank)
    return;
  const TensorType* tensor = tensor_of(entry.run.world, value);
  const auto is_unwieldy = [&](const Value& size) {
    return size.is(Kind::Symbolic) && mentions_in(*size.polynomial, last_input_) >= kUnwieldyMentions;
  };
  if (tensor == nullptr || std::ranges::none_of(tensor->shape().items(), is_unwieldy)) return;
  merit.is_unwieldy = ++unwieldy_tensors_ > kMaxUnwieldyTensors;
  if (merit.is_unwieldy) entry.run.step_limit = 0;
}

void Trial::note_given_tensor() { is_first_tensor_given_ = is_first_tensor_given_ || inputs_.empty(); }

void Trial::add_input(std::vector<Value> axes) {
  inputs_.push_back(std::move(axes));
  last_input_ = entry.run.world.next_order();
}

// Each axis that is still free gets a name of its own.
void Trial::name_inputs() {
  World& world = entry.run.world;
  std::vector<const Symbol*> named;
  for (const std::vector<Value>& axes : inputs_) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      const Symbol* symbol = symbol_of(axes[axis]);
      if (symbol == nullptr || std::ranges::count(named, symbol) > 0) continue;
      const Symbol* equal = symbol_of(resolve(world, axes[axis]));
      if (equal == nullptr || equal->id != symbol->id) continue;
      name_size(world, axes[axis], Name(conventional_name(axes.size(), axis)), NameStrength::Convention);
      const std::string stem = symbol->name.str();
      for (int copy = 2; std::ranges::count(named, symbol->name, &Symbol::name) > 0; ++copy)
        symbol->name = Name(stem + std::to_string(copy));
      named.push_back(symbol);
    }
  }
}

EntryFacts Trial::finish() {
  name_inputs();
  return entry.finish();
}

bool is_unaffected_by_budget(std::int64_t spent, std::int64_t one, std::int64_t other) {
  return one == other || spent < std::max(kLeastSteps, std::min(one, other) / 3);
}

std::unique_ptr<Trial> best_trial(const Entry& base, const Questions& questions, std::int64_t& budget,
                                  FunctionRef<Value(Trial&, const Answers&)> action) {
  return Search(base, questions, budget, action).run();
}

}  // namespace tensorls
