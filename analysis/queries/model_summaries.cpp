#include "analysis/queries/model_summaries.h"

#include <algorithm>
#include <set>

#include "analysis/entries/invented_values.h"
#include "analysis/interpreter/faults.h"
#include "analysis/modules/text_search.h"
#include "analysis/queries/file_run.h"
#include "analysis/queries/layers.h"
#include "analysis/values/join.h"

namespace tensorls::queries {
namespace {

constexpr std::int64_t kStepsPerModel = 4'000'000;
constexpr std::int64_t kInventionSteps = 40'000'000;  // For them all.
constexpr int kMaxFruitlessFactories = 8;

struct Candidate {
  const Object* layer;
  std::string name;
  Location location;
  std::uint32_t depth = UINT32_MAX;  // Of the frame that named it.
};

bool has_rank(const TensorSummary& tensor) {
  return tensor.shape && std::ranges::count(*tensor.shape, AxisSize("...")) == 0;
}

bool is_own(const Object* type) { return type->class_info->module->is_main; }

// For a container of the framework, whose `forward` says nothing of its input.
Questions any_input() {
  Question question{"input"_name, true};
  for (const auto& [rank, kind] : {std::pair{2, "float"_name},
                                   {4, "float"_name},
                                   {3, "float"_name},
                                   {2, "int"_name},
                                   {5, "float"_name},
                                   {1, "float"_name}}) {
    question.guesses.push_back(
        {.form = Guess::Form::Tensor, .words = std::vector<std::string>(rank), .dtype_kind = kind});
  }
  return {question};
}

class Summarizer {
 public:
  Summarizer(Workspace& workspace, const File& file, std::string_view wanted)
      : file_(file), wanted_(wanted), script_(workspace.project(), file, {}) {}

  std::vector<ModelSummary> run() {
    Entry& top_level = script_.top_level;
    recorder_.record(top_level.run);
    top_level.run_top_level();
    definitions_ = ordered_definitions(top_level);
    framework_ = framework_of(top_level, *file_);
    if (framework_.present()) guesser_ = std::make_unique<Guesser>(top_level, *file_, framework_);
    for (const Candidate& built : outermost(top_level, candidates_of(top_level))) {
      if (wanted_.empty() || built.name == wanted_ || built.layer->type->class_info->name.text() == wanted_)
        add(top_level, built, false);
    }
    for (const Definition& definition : definitions_) {
      if (guesser_ && steps_left_ > 0 && (wanted_.empty() || models_.empty())) try_uncalled(definition);
    }
    // A class without methods is not among the definitions.
    for (const Object* type : top_level.collector.definitions()) {
      const bool is_left =
          type->layout == Layout::Class && std::ranges::count(definitions_, type, &Definition::type) == 0;
      if (is_left && guesser_ && steps_left_ > 0 && (wanted_.empty() || models_.empty()))
        try_uncalled({type});
    }
    return std::move(models_);
  }

 private:
  std::vector<Candidate> candidates_of(const Entry& entry) {
    std::vector<Candidate> found;
    std::unordered_map<const Object*, std::size_t> index_of;
    for (const CallLog::Product& product : recorder_.log_of(entry.run).products) {
      if (!product.place) continue;
      const ByteRange range = product.place.body->range(*product.place.node);
      const auto [index, is_new] = index_of.try_emplace(product.layer, found.size());
      if (is_new)
        found.push_back({product.layer, product.layer->type->class_info->name.str(), {file_, range}});
      Candidate& candidate = found[index->second];
      const Cursor statement = Cursor::at(file_, range.end - 1).parent();
      const bool is_assigned = statement.is(NodeKind::Assign) || statement.is(NodeKind::AnnotatedAssign);
      if (!is_assigned || product.depth >= candidate.depth) continue;
      const Cursor target = statement[statement.is(NodeKind::Assign) ? 1 : 0];
      candidate = {product.layer, std::string(target.text()), {file_, target.range()}, product.depth};
    }
    return found;
  }

  LayerSummary summarize(const Entry& entry, const Object* layer, std::unordered_set<const Object*>& inner) {
    const CallLog& log = recorder_.log_of(entry.run);
    if (const auto copy = log.stand_ins.find(layer); copy != log.stand_ins.end()) layer = copy->second;
    Entry reader(entry, kStepsPerModel);
    recorder_.record(reader.run);
    LayerSummary summary;
    reader.perform([&] {
      summary = summarize_layer(reader.run, layer, &log, &inner);
      return Value::none();
    });
    // What was cut short may have gone on to change the model.
    if (entry.run.abandoned && &entry != &script_.top_level) summary.parameters.is_exact = false;
    return summary;
  }

  // Without the parts of others, the framework's single layers beside a real model, and repeats from a loop.
  std::vector<Candidate> outermost(const Entry& entry, std::vector<Candidate> candidates) {
    std::unordered_set<const Object*> inner;
    std::unordered_set<const Object*> single;
    for (auto each = candidates.rbegin(); each != candidates.rend(); ++each) {
      if (inner.contains(each->layer)) continue;
      const LayerSummary summary = summarize(entry, each->layer, inner);
      if (summary.layers.empty() && each->layer->type->class_info->module->in_catalog())
        single.insert(each->layer);
    }
    std::erase_if(candidates, [&](const Candidate& each) { return inner.contains(each.layer); });
    const auto is_single = [&](const Candidate& each) { return single.contains(each.layer); };
    if (wanted_.empty() && !std::ranges::all_of(candidates, is_single)) std::erase_if(candidates, is_single);
    std::set<std::pair<ByteRange, const Object*>> places;
    std::erase_if(candidates, [&](const Candidate& each) {
      return !places.emplace(each.location.range, each.layer->type).second;
    });
    return candidates;
  }

  std::unique_ptr<Trial> invent(const Entry& base, const Questions& questions,
                                FunctionRef<Value(Run&)> callee) {
    std::int64_t budget = kStepsPerModel;
    const auto producers = recorder_.log_of(base.run).producers;
    std::unique_ptr<Trial> best =
        best_trial(base, questions, budget, [&](Trial& trial, const Answers& answers) {
          recorder_.record(trial.entry.run).producers = producers;
          return InventedValues(trial, *guesser_, framework_)
              .call_with(callee(trial.entry.run), questions, answers);
        });
    steps_left_ -= kStepsPerModel - budget;
    best->finish();
    return best;
  }

  std::unique_ptr<Trial> call_on_invented_input(const Entry& entry, const Object* layer) {
    const Object* method = call_method_of(script_.top_level, definitions_, layer->type);
    const Questions questions = method != nullptr ? guesser_->for_call(method, 1, layer->type) : any_input();
    std::unique_ptr<Trial> trial =
        invent(entry, questions, [&](Run& run) { return starter_of(run, Value::of(layer)); });
    // After a failure, the guess is likelier to be wrong than the model.
    const bool has_run = method != nullptr || !tensors_in(trial->entry.run.world, trial->result).empty();
    return trial->merit.is_complete && has_run ? std::move(trial) : nullptr;
  }

  // Gives whether the model was listed.
  bool add(const Entry& entry, const Candidate& candidate, bool is_invented) {
    std::unordered_set<const Object*> layers{candidate.layer};
    ModelSummary model{summarize(entry, candidate.layer, layers), candidate.location, is_invented};
    std::unique_ptr<Trial> trial;
    if (guesser_ && std::ranges::none_of(model.root.inputs, has_rank))
      trial = call_on_invented_input(entry, candidate.layer);
    if (trial) {
      model.root = summarize(trial->entry, candidate.layer, layers);
      model.has_invented_inputs = true;
    }
    model.root.name = candidate.name;
    bool shows_new_class = false;
    for (const Object* layer : layers)
      shows_new_class |=
          (is_own(layer->type) || layer == candidate.layer) && shown_.insert(layer->type).second;
    const bool is_empty = model.root.layers.empty() && model.root.parameters == ParameterCount{0, true};
    const bool is_repeat =
        is_invented && !candidate.layer->type->class_info->module->in_catalog() && !shows_new_class;
    if (wanted_.empty() && (is_empty || is_repeat)) return false;
    models_.push_back(std::move(model));
    return true;
  }

  bool may_build_models(const Object* function) const {
    const std::string_view code = source_of(function->function_info->place);
    const auto is_named = [&](const Definition& other) {
      return other.functions.front() != function && has_word(code, name_of(other).text());
    };
    return !needs_arguments(function) && !definition_of(function).name.text().starts_with('_') &&
           !script_.top_level.collector.has_entered(&definition_of(function)) &&
           fruitless_ < kMaxFruitlessFactories &&
           (has_word(code, "Sequential") || has_word(code, "Model") ||
            std::ranges::any_of(definitions_, is_named));
  }

  void try_uncalled(const Definition& definition) {
    const Object* type = definition.type;
    const Object* callee = type != nullptr ? type : definition.functions.front();
    const Place& place = type != nullptr ? type->class_info->place : callee->function_info->place;
    const bool is_due = !wanted_.empty()  ? name_of(definition).text() == wanted_
                        : type != nullptr ? !shown_.contains(type)
                                          : may_build_models(callee);
    if (!is_due || !place || (type != nullptr && !is_layer_class(type))) return;
    const Questions questions =
        type != nullptr ? guesser_->for_constructor(type) : guesser_->for_call(callee, 0, nullptr);
    const std::unique_ptr<Trial> trial =
        invent(script_.top_level, questions, [&](Run&) { return Value::of(callee); });
    std::vector<Candidate> made;
    // Where a setting decides what a factory gives, the file is about its own class.
    std::vector<Value> results;
    std::ranges::copy_if(alternatives_of(trial->result), std::back_inserter(results),
                         [](const Value& each) { return is_layer(each); });
    std::ranges::stable_partition(results, [](const Value& each) { return is_own(each.object->type); });
    if (!results.empty()) {
      made = {
          {results.front().object, name_of(definition).str(), {file_, place.body->range((*place.node)[0])}}};
    } else if (type == nullptr) {
      made = outermost(trial->entry, candidates_of(trial->entry));
    }
    bool is_fruitful = false;
    for (const Candidate& candidate : made) is_fruitful |= add(trial->entry, candidate, true);
    fruitless_ = is_fruitful ? 0 : fruitless_ + (type == nullptr ? 1 : 0);
  }

  File file_;
  std::string_view wanted_;
  CallRecorder recorder_;
  FileRun script_;
  std::vector<Definition> definitions_;
  Value framework_;
  std::unique_ptr<Guesser> guesser_;         // Null if the file imports no framework.
  std::unordered_set<const Object*> shown_;  // The file's classes, and those of whole models.
  std::int64_t steps_left_ = kInventionSteps;
  int fruitless_ = 0;  // Factories in a row that showed nothing new.
  std::vector<ModelSummary> models_;
};

}  // namespace

std::vector<ModelSummary> summarize_models(Workspace& workspace, const File& file, std::string_view name) {
  return Summarizer(workspace, file, name).run();
}

}  // namespace tensorls::queries
