#include "analysis/entries/invented_values.h"

#include <algorithm>

#include "analysis/entries/shape_notes.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/modules/module_loader.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

using Form = Guess::Form;

Value declared_framework(Session& session, std::string_view dotted_name) {
  const Module* package = session.loader.top_level(nullptr, dotted_name.substr(0, dotted_name.find('.')));
  if (package == nullptr || !package->is_framework) return {};
  const Value framework = imported_global(session, *package, "__framework__"_name, Lookup::Global);
  return has_layout(framework, Layout::Instance) ? framework : Value{};
}

Value open_value(Run& run, Name name) {
  return labelled(run, unknown(run.world, Reason::Parameter, name), name);
}

}  // namespace

Value framework_of(const Entry& top_level, const SyntaxTree& file) {
  std::vector<Name> packages;
  for (const Object* definition : top_level.collector.definitions()) {
    if (definition->layout != Layout::Class) continue;
    for (const Object* base : definition->class_info->mro) {
      if (base->class_info->module->is_framework) packages.push_back(base->class_info->module->name);
    }
  }
  for_each_node(file.body(0).block(), [&](const Node& node) {
    if (node.is(NodeKind::ImportFrom) && node.integer == 0) packages.push_back(node.name);
    if (node.is(NodeKind::Import))
      std::ranges::transform(node.children(), std::back_inserter(packages), &Node::name);
  });
  Entry lookups(top_level, 0);
  Value found;
  for (const Name package : packages) {
    const Value framework = declared_framework(lookups.run.session, package.text());
    if (!framework.present()) continue;
    if (class_member(lookups.run, framework.object->type, "has_layers"_name).is_true()) return framework;
    found = framework;
  }
  return found;
}

Value InventedValues::axis(const std::string& word) {
  World& world = run_.world;
  if (word == kAnyAxes) return gap(world, unknown(world, Reason::Parameter));
  if (const auto number = axis_number(word)) return Value::number(*number);
  if (!is_axis_name(word)) return fresh_size(world);
  Value& size = named_axes_[word];
  if (!size.present()) size = fresh_size(world, Name(word), NameStrength::Declared);
  return size;
}

Value InventedValues::tensor(const Guess& guess) {
  std::vector<Value> axes;
  axes.reserve(guess.words.size());
  for (const std::string& word : guess.words) axes.push_back(axis(word));
  if (const auto [first, side] = trial_.image_size; first != 0 && axes.size() == kImageRank) {
    axes[first] = labelled(run_, Value::number(side), "H"_name);
    axes[first + 1] = labelled(run_, Value::number(side), "W"_name);
  }
  const Value shape = tuple(run_.world, Values(axes).subspan(guess.lacks_batch ? 1 : 0));
  trial_.add_input(std::move(axes));
  return call(run_, get_attribute(run_, framework_, "invent"_name), {shape, Value::string(guess.dtype_kind)});
}

Value InventedValues::instance(const Object* type) {
  if (depth_ >= kMaxInventedObjectDepth) return unknown(run_.world, Reason::Parameter);
  const Scoped deeper(depth_, depth_ + 1);
  const Questions questions = guesser_.for_constructor(type);
  return call_with(Value::of(type), questions, Answers(questions.size()));
}

Value InventedValues::settings(const Guess& guess) {
  const Value made = call(run_, catalog_name(run_, "Settings"_name), {});
  if (!made.is(Kind::Object)) return made;
  for (const std::string& word : guess.words)
    run_.world.heap.set(made.object, Name(word), open_value(run_, Name(word)));
  return made;
}

Value InventedValues::make_one(const Guess& guess, Name name) {
  switch (guess.form) {
    case Form::Omitted:
      return {};
    case Form::Given:
    case Form::Seen:
      if (has_layout(guess.value, Layout::Tensor)) trial_.note_given_tensor();
      return guess.value;
    case Form::Size:
      return labelled(run_, fresh_size(run_.world, name, NameStrength::Declared), name);
    case Form::Flag:
      return undecided(run_.world);
    case Form::Real:
      return any(run_.world, Kind::AnyFloat);
    case Form::Tensor:
      return tensor(guess);
    case Form::Instance:
      return instance(guess.value.object);
    case Form::Settings:
      return settings(guess);
    default:
      return open_value(run_, name);
  }
}

Value InventedValues::make(const Guess& guess, Name name) {
  World& world = run_.world;
  if (guess.count == 0) return make_one(guess, name);
  if (guess.count == Guess::kAnyCount) {
    if (!guess.is_tensor()) return open_value(run_, name);
    const Value count = fresh_size(world, Name("len(" + name.str() + ")"));
    return container(world, Layout::List, tuple(world, {gap(world, make_one(guess, name), count)}));
  }
  std::vector<Value> items;
  items.reserve(static_cast<std::size_t>(guess.count));
  for (int index = 0; index < guess.count; ++index)
    items.push_back(make_one(guess, Name(name.str() + "[" + std::to_string(index) + "]")));
  return tuple(world, items);
}

Value InventedValues::call_with(const Value& callee, const Questions& questions, const Answers& answers) {
  std::vector<Value> positional;
  std::vector<Slot> keywords;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const Question& question = questions[index];
    const Value value = make(question.guesses[answers[index]], question.name);
    if (!value.present()) continue;
    if (question.is_positional) {
      positional.push_back(value);
    } else {
      keywords.push_back({question.name, value});
    }
  }
  return call(run_, callee, {positional, keywords});
}

}  // namespace tensorls
