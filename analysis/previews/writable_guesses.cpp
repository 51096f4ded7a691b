#include <algorithm>

#include "analysis/entries/name_hints.h"
#include "analysis/interpreter/faults.h"
#include "analysis/previews/input_writer.h"
#include "analysis/previews/usual_values.h"

namespace tensorls::previews {
namespace {

using Form = Guess::Form;
using Guesses = std::vector<Guess>;

constexpr std::int64_t kWidestKept = 1024;
constexpr std::int64_t kShrunkWidth = 256;
constexpr std::int64_t kShrunkLayers = 2;
constexpr int kListedSizes = 4;
constexpr int kLongList = 12;

void append(Guesses& guesses, const Guesses& more) {
  guesses.insert(guesses.end(), more.begin(), more.end());
}

Guesses sizes(std::string_view name) {
  Guesses guesses{{Form::Size}, {.form = Form::Size, .count = 2}, written("2"), written("1")};
  for (const int count : {3, kListedSizes, kLongList})
    guesses.push_back({.form = Form::Size, .count = count});
  if (names_list_of_sizes(name)) guesses.insert(guesses.begin(), {.form = Form::Size, .count = kListedSizes});
  return guesses;
}

Guesses tensors() {
  Guesses guesses;
  for (const int rank : {2, 3, 4, 1})
    guesses.push_back(
        {Form::Tensor, {}, std::vector<std::string>(static_cast<std::size_t>(rank)), "float"_name});
  guesses.push_back({Form::Tensor, {}, {""}, "int"_name});
  guesses.push_back({Form::Tensor, {}, {"", "", ""}, "float"_name, 2});
  return guesses;
}

// For a parameter of which the guesser knows nothing.
Guesses by_name(std::string_view name, std::string_view annotation, bool takes_arrays) {
  if (annotation == "str") return {written("\"text\"")};
  if (name.ends_with("_layer") && !counts_layers(name) && !name.starts_with("num") && annotation != "int")
    return {written("invent.identity"), written("invent.identity()"), {Form::Size}};
  if (annotation.find("Module") != annotation.npos || annotation.find("Callable") != annotation.npos ||
      annotation.find("Layer") != annotation.npos)
    return {written("invent.identity()"), written("invent.identity")};
  Guesses guesses;
  if (!usual_expression(name).empty()) guesses.push_back(written(usual_expression(name)));
  const bool is_size = usual_size(name) && hint_of(name) != NameHint::Tensor;
  if (is_size || names_list_of_sizes(name)) append(guesses, sizes(name));
  const std::size_t suggested = hint_of(name) == NameHint::None ? guesses.size() : ~std::size_t{0};
  if (takes_arrays || name.find("tensor") != name.npos) append(guesses, tensors());
  if (!is_size) append(guesses, sizes(name));
  append(guesses, {written("invent.identity()"), written("invent.identity"), written("None")});
  for (std::size_t index = suggested; index < guesses.size(); ++index)
    guesses[index].value = Value::boolean(true);
  return guesses;
}

struct Default {
  Name name;
  const Node* value;
};

// Of a class's constructor, or of its fields.
std::vector<Default> defaults_of(const Object* type) {
  std::vector<Default> found;
  const auto add = [&](Name name, const Node& value) {
    if (value.present() && std::ranges::count(found, name, &Default::name) == 0)
      found.push_back({name, &value});
  };
  for (const Object* owner : type->class_info->mro) {
    const ClassInfo& info = *owner->class_info;
    if (info.module->in_catalog() || !info.place) continue;
    const std::span<const Node> members = (*info.place.node)[3].children();
    if (const auto made = std::ranges::find(members, "__init__"_name, &Node::name); made != members.end()) {
      for (const Node& parameter : (*made)[2].children()) add(parameter.name, parameter[1]);
      break;
    }
    for (const Node& member : members) {
      if (member.is(NodeKind::AnnotatedAssign)) add(member[0].name, member[2]);
    }
  }
  return found;
}

// Settings describe a model of full size, which may not even fit in memory.
std::optional<std::int64_t> shrunk(const Default& setting, const std::vector<Default>& all) {
  if (!setting.value->is(NodeKind::Integer)) return std::nullopt;
  const std::int64_t number = setting.value->integer;
  if (counts_layers(setting.name.text()) && number > kShrunkLayers) return kShrunkLayers;
  const auto width = std::ranges::find_if(all, [](const Default& each) {
    return is_model_width(each.name.text()) && each.value->is(NodeKind::Integer);
  });
  if (width == all.end() || width->value->integer <= kWidestKept || !grows_with_width(setting.name.text()))
    return std::nullopt;
  // Heads keep their size, so the divisor must divide their count.
  const auto heads = std::ranges::find_if(all, [](const Default& each) {
    return each.name.text().find("head") != std::string_view::npos && grows_with_width(each.name.text()) &&
           each.value->is(NodeKind::Integer);
  });
  std::int64_t divisor = width->value->integer / kShrunkWidth;
  while (width->value->integer % divisor != 0 || (heads != all.end() && heads->value->integer % divisor != 0))
    --divisor;
  return std::max<std::int64_t>(number / divisor, 1);
}

const Node* parameter_named(const Object* function, Name name) {
  if (function == nullptr) return nullptr;
  const std::span<const Node> parameters = function->function_info->parameters();
  const auto found = std::ranges::find(parameters, name, &Node::name);
  return found != parameters.end() ? &*found : nullptr;
}

// The strings that the function compares a parameter with.
Guesses strings_tested(const Object* function, Name name) {
  Guesses guesses;
  if (function == nullptr) return guesses;
  for_each_node(block_of(function), [&](const Node& test) {
    if (!test.is(NodeKind::Compare) || test[0].name != name || test[0].is(NodeKind::String)) return;
    for_each_node(test[1], [&](const Node& each) {
      if (each.is(NodeKind::String) && each.name.text().find_first_of("\"\\\n\r") == std::string_view::npos)
        guesses.push_back(written('"' + each.name.str() + '"'));
    });
  });
  return guesses;
}

Guesses opposite_of(const Node& value) {
  if (value.is(NodeKind::True)) return {written("False")};
  return value.is(NodeKind::False) ? Guesses{written("True")} : Guesses{};
}

}  // namespace

Guess written(std::string_view expression) { return {Form::Given, {}, {std::string(expression)}}; }

Questions Invention::writable(Questions questions, const Object* function, const Object* type) {
  const bool is_constructor = function == nullptr || definition_of(function).name == "__init__"_name;
  for (Question& question : questions) {
    const std::string name = question.name.str();
    const Node* parameter = parameter_named(function, question.name);
    Guesses offered = std::exchange(question.guesses, {});
    if (parameter != nullptr && !is_constructor && guards.contains(question.name)) {
      append(offered, opposite_of((*parameter)[1]));
      if ((*parameter)[1].is(NodeKind::None))
        append(offered, guesser.in_place_of_none(function, *parameter, type));
    }
    if (parameter != nullptr && (guards.contains(question.name) || !(*parameter)[1].present()))
      append(offered, strings_tested(function, question.name));
    const bool is_annotated = parameter != nullptr && (*parameter)[0].present();
    const std::string_view annotation =
        is_annotated ? source_of({function->function_info->place.body, &(*parameter)[0]}) : "";
    for (const Guess& guess : offered) {
      if (guess.form == Form::Flag) {
        append(question.guesses, {written("False"), written("True")});
      } else if (guess.form == Form::Size && guess.count == 0) {
        append(question.guesses, sizes(name));
        if (!is_constructor) question.guesses.push_back(written("0"));
      } else if (guess.form != Form::Open) {
        question.guesses.push_back(guess);
      }
    }
    // In JAX a `key` is seldom attention's.
    const bool is_key = usual_expression(name) == "invent.key()" &&
                        std::ranges::count(questions, "value"_name, &Question::name) == 0;
    if (is_key && !question.guesses.empty() && question.guesses.front().is_tensor()) question.guesses.clear();
    if (question.guesses.empty()) question.guesses = by_name(name, annotation, has_arrays && !is_constructor);
    if (request.sizes.contains(name)) question.guesses = {{Form::Size}};
    if (const auto given = request.inputs.find(name); given != request.inputs.end())
      question.guesses = {written(given->second)};
  }
  return questions;
}

Questions Invention::for_constructor(const Object* type) {
  Questions questions = guesser.for_constructor(type);
  const std::vector<Default> defaults = defaults_of(type);
  const bool is_settings = names_settings_class(type->class_info->name.text());
  for (const Default& each : defaults) {
    auto question = std::ranges::find(questions, each.name, &Question::name);
    if (question == questions.end())
      question = questions.insert(question, {each.name, false, {{Form::Omitted}}});
    Guesses first;
    if (const auto number = is_settings ? shrunk(each, defaults) : std::nullopt)
      first = {written(std::to_string(*number))};
    if (flips_guards && guards.contains(each.name)) {
      first = opposite_of(*each.value);
      if (each.value->is(NodeKind::None)) first = by_name(each.name.text(), "", false);
    }
    if (!first.empty()) question->guesses = first;
  }
  const Object* constructor = nullptr;
  for (const Object* owner : type->class_info->mro) {
    const Value member = top_level.run.world.heap.get(owner, "__init__"_name);
    if (constructor == nullptr && has_layout(member, Layout::Function)) constructor = member.object;
  }
  return writable(std::move(questions), constructor, type);
}

}  // namespace tensorls::previews
