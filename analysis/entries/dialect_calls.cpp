#include "analysis/entries/dialect_calls.h"

#include <algorithm>

#include "analysis/entries/invented_values.h"
#include "analysis/entries/name_hints.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/modules/module_loader.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

using Form = Guess::Form;

constexpr std::uint64_t kStepsPerCall = 4'000'000;
constexpr std::int64_t kStepsPerFile = 24'000'000;

Form form_of(const Question& question) { return question.guesses.front().form; }

// Left to its default, or a number or flag.
bool is_setting(const Question& question) {
  const Form form = form_of(question);
  return form == Form::Omitted || form == Form::Size || form == Form::Flag || form == Form::Real;
}

bool is_one_tensor(const Question& question) {
  return form_of(question) == Form::Tensor && question.guesses.front().count == 0;
}

bool names_tensor(Name parameter) {
  const NameHint hint = hint_of(parameter.text());
  return hint != NameHint::None && hint != NameHint::Size && hint != NameHint::Flag &&
         hint != NameHint::Settings;
}

// Faults are reported here, so a later parameter is a tensor only if its name or annotation says so.
Questions without_doubtful_tensors(Questions questions, const Object* function) {
  const std::span<const Node> parameters = function->function_info->parameters();
  for (std::size_t index = 1; index < questions.size(); ++index) {
    Question& question = questions[index];
    const bool is_annotated = (*std::ranges::find(parameters, question.name, &Node::name))[0].present();
    if (form_of(question) == Form::Tensor && !is_annotated && !names_tensor(question.name))
      question.guesses = {{Form::Open}};
  }
  return questions;
}

bool returns_something(const Node& block) {
  bool found = false;
  for_each_node(block,
                [&](const Node& node) { found = found || (node.is(NodeKind::Return) && node[0].present()); });
  return found;
}

const Node& first_mention(const Node& block, Name name) {
  const Node* found = nullptr;
  for_each_node(block, [&](const Node& node) {
    if (found == nullptr && node.is(NodeKind::Identifier) && node.name == name) found = &node;
  });
  return found != nullptr ? *found : block;
}

// `positional` holds the arguments that come first.
Value call_answering(Run& run, const Value& callee, std::vector<Value> positional, const Questions& questions,
                     FunctionRef<Value()> make_tensor) {
  std::vector<Slot> keywords;
  for (const Question& question : questions) {
    if (form_of(question) == Form::Omitted) continue;
    const Value value =
        is_one_tensor(question) ? make_tensor() : unknown(run.world, Reason::Parameter, question.name);
    if (question.is_positional) {
      positional.push_back(value);
    } else {
      keywords.push_back({question.name, value});
    }
  }
  return call(run, callee, {positional, keywords});
}

}  // namespace

DialectCalls::DialectCalls(const Entry& top_level, const SyntaxTree& file,
                           const std::vector<Definition>& definitions, std::string_view dialect)
    : top_level_(top_level),
      definitions_(definitions),

      lookups_(top_level, kStepsPerCall),
      budget_(kStepsPerFile) {
  const Value framework = framework_of(top_level, file);
  if (!framework.present()) return;
  Run& run = lookups_.run;
  dialect_ = lookups_.perform([&] {
    globals_ = run.frame->globals;
    return call(run, catalog_name(run, "find_dialect"_name), {Value::string(Name(dialect)), framework});
  });
  if (!has_layout(dialect_, Layout::Instance)) return;
  guesser_.emplace(top_level, file, framework);
  for (const Definition& definition : definitions) {
    for (const Object* function : definition.functions) {
      if (definition_of(function).name != "__init__"_name) continue;
      for_each_node(current_block(run.session, function), [&](const Node& node) {
        if (node.is(NodeKind::Call) && node[0].is(NodeKind::Identifier))
          called_by_constructors_.insert(node[0].name);
      });
    }
  }
}

// What importers get under the definition's name, decorators applied. Absent if it is private.
Value DialectCalls::exported(const Definition& definition) const {
  const Name name = name_of(definition);
  return name.text().starts_with('_') ? Value{} : top_level_.run.world.heap.get(globals_, name);
}

Value DialectCalls::ask(Run& run, Name method, const Arguments& arguments) const {
  return call(run, get_attribute(run, dialect_, method), arguments);
}

void DialectCalls::spend(const Entry& entry) { budget_ -= static_cast<std::int64_t>(entry.run.steps); }

std::uint64_t DialectCalls::steps() const { return static_cast<std::uint64_t>(kStepsPerFile - budget_); }

void DialectCalls::compile(const Entry& base, Name name, const Value& target, const Questions& questions) {
  Entry entry(base, kStepsPerCall);
  Run& run = entry.run;
  run.muted = 0;
  const Node* origin = nullptr;
  entry.perform([&] {
    origin = &first_mention(run.frame->body->block(), name);
    const AtNode at(run, *origin);
    return call_answering(run, get_attribute(run, dialect_, "check"_name), {target}, questions,
                          [&] { return ask(run, "tensor"_name, {}); });
  });
  entry.collector.look_for_compilers(run, top_level_.collector.definitions());
  EntryFacts facts = entry.finish();
  for (const Place& definition : facts.entered) reached_.insert(definition.node);
  // The call itself is not the user's.
  std::erase_if(facts.faults, [&](const Fault& fault) { return fault.place.node == origin; });
  facts.sites.clear();
  facts.results.clear();
  findings.push_back(std::make_shared<const SharedFacts>(std::move(facts), Witness::Open));
  spend(entry);
}

bool DialectCalls::compile_model(const Entry& base, Name name, const Value& model) {
  if (!has_layout(model, Layout::Instance)) return false;
  Entry listing(base, kStepsPerCall);
  const Value layers = listing.perform([&] { return ask(listing.run, "layers"_name, {Values(&model, 1)}); });
  spend(listing);
  if (!layers.is(Kind::Tuple) || layers.items().empty()) return false;
  for (const Value& layer : layers.items()) {
    if (!has_layout(layer, Layout::Instance)) continue;
    const std::span<const Object* const> classes = layer.object->type->class_info->mro;
    compiled_classes_.insert(classes.begin(), classes.end());
  }
  const Object* type = model.object->type;
  const Object* method = call_method_of(top_level_, definitions_, type);
  // A container of the framework takes one input.
  compile(base, name, model,
          method != nullptr ? without_doubtful_tensors(guesser_->for_call(method, 1, type), method)
                            : Questions{{"input"_name, true, {{Form::Tensor}}}});
  return true;
}

void DialectCalls::build(Name name, const Value& maker, const Questions& questions) {
  Entry made(top_level_, kStepsPerCall);
  made.run.muted = 1;
  const Value product = made.perform([&] {
    return call_answering(made.run, maker, {}, questions, [&] { return unknown(made.run.world); });
  });
  spend(made);
  if (made.run.abandoned || !compile_model(made, name, product)) return;
  for (const Definition& definition : definitions_) {
    const Node* function = &definition_of(definition.functions.front());
    if (definition.type == nullptr && made.collector.has_entered(function)) reached_.insert(function);
  }
}

void DialectCalls::compile_global_models() {
  if (!is_active()) return;
  for (const Slot& slot : top_level_.run.world.heap.slots(globals_)) {
    if (is_active()) compile_model(top_level_, slot.name, slot.value);
  }
}

void DialectCalls::compile_product(const Definition& factory) {
  const Object* function = factory.functions.front();
  if (!is_active() || factory.type != nullptr || needs_arguments(function) ||
      !returns_something(current_block(top_level_.run.session, function)))
    return;
  if (const Value maker = exported(factory); maker.present()) build(name_of(factory), maker, {});
}

void DialectCalls::compile_class(const Definition& definition) {
  if (!is_active() || definition.type == nullptr || compiled_classes_.contains(definition.type)) return;
  const Object* method = call_method_of(top_level_, definitions_, definition.type);
  if (method == nullptr || reached_.contains(&definition_of(method)) || !exported(definition).present())
    return;
  const Questions questions = guesser_->for_constructor(definition.type);
  if (std::ranges::all_of(questions, is_setting))
    build(name_of(definition), Value::of(definition.type), questions);
}

void DialectCalls::compile_function(const Definition& definition) {
  const Object* function = definition.functions.front();
  if (!is_active() || definition.type != nullptr || reached_.contains(&definition_of(function)) ||
      called_by_constructors_.contains(name_of(definition)))
    return;
  const Value target = exported(definition);
  const Questions questions = guesser_->for_call(function, 0, nullptr);
  const auto is_plain = [](const Question& each) {
    return is_setting(each) || form_of(each) == Form::Tensor;
  };
  if (target.present() && !std::ranges::all_of(questions, is_setting) &&
      std::ranges::all_of(questions, is_plain))
    compile(top_level_, name_of(definition), target, without_doubtful_tensors(questions, function));
}

}  // namespace tensorls
