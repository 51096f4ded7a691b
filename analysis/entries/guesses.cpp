#include "analysis/entries/guesses.h"

#include <algorithm>

#include "analysis/entries/name_hints.h"
#include "analysis/entries/shape_notes.h"
#include "analysis/interpreter/contracts.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/reading.h"
#include "analysis/modules/text_search.h"

namespace tensorls {
namespace {

using Form = Guess::Form;
using Guesses = std::vector<Guess>;

constexpr std::uint64_t kLookupSteps = 200'000;
constexpr std::size_t kMaxSettingsClasses = 2;
constexpr std::size_t kOptionalTensorGuesses = 1;

bool mentions(std::string_view text, std::string_view piece) {
  return text.find(piece) != std::string_view::npos;
}
bool is_name(const Node& node, Name name) { return node.is(NodeKind::Identifier) && node.name == name; }

const Node& root_of(const Node& callee) {
  return callee.is(NodeKind::Attribute) ? root_of(callee[0]) : callee;
}

bool is_frameworks(const Value& value) {
  if (has_layout(value, Layout::Function)) return value.object->function_info->module->is_framework;
  return has_layout(value, Layout::Module) && value.object->module->is_framework;
}

// What a function does with one parameter.
struct Uses {
  std::vector<Name> attributes;
  std::vector<const Node*> callees;  // Those that take it by position.
  bool is_called = false;
  bool is_matrix = false;  // Indexed on several axes, or multiplied with `@`.
  bool is_keyed = false;

  Uses(const Session& session, const Object* function, Name name) {
    if (function == nullptr) return;
    for_each_node(current_block(session, function), [&](const Node& node) {
      const bool is_first = node.child_count > 0 && is_name(node[0], name);
      const bool is_second = node.child_count > 1 && is_name(node[1], name);
      if (node.is(NodeKind::Attribute) && is_first) attributes.push_back(node.name);
      const auto is_it = [&](const Node& argument) { return is_name(argument, name); };
      if (node.is(NodeKind::Call) && std::ranges::any_of(node.children().subspan(1), is_it))
        callees.push_back(&node[0]);
      is_called = is_called || (node.is(NodeKind::Call) && is_first);
      is_keyed = is_keyed || (node.is(NodeKind::Subscript) && is_first && node[1].is(NodeKind::String));
      is_matrix =
          is_matrix || (node.is(NodeKind::Subscript) && is_first && node[1].is(NodeKind::Tuple)) ||
          (node.is(NodeKind::Binary) && node.op() == Operator::MatrixMultiply && (is_first || is_second));
    });
  }
};

Guess tensor_of_rank(int rank, Name dtype_kind) {
  return {.form = Form::Tensor,
          .words = std::vector<std::string>(static_cast<std::size_t>(rank)),
          .dtype_kind = dtype_kind};
}

Name annotated_kind(std::string_view annotation) {
  if (mentions(annotation, "Long") || mentions(annotation, "Int")) return "int"_name;
  if (mentions(annotation, "Bool")) return "bool"_name;
  return mentions(annotation, "Float") ? "float"_name : Name();
}

Guesses customary_tensors(NameHint hint) {
  switch (hint) {
    case NameHint::Indices:
      return {tensor_of_rank(2, "int"_name), tensor_of_rank(1, "int"_name)};
    case NameHint::Labels:
      return {tensor_of_rank(1, "int"_name), tensor_of_rank(2, "int"_name), tensor_of_rank(3, "int"_name)};
    case NameHint::Mask:
      return {tensor_of_rank(2, {}), tensor_of_rank(4, {}), tensor_of_rank(3, {})};
    case NameHint::Vector:
      return {tensor_of_rank(1, {})};
    case NameHint::Image:
      return {tensor_of_rank(4, "float"_name)};
    default:
      return {};
  }
}

bool takes_only_variadics(const FunctionInfo& function) {
  const std::span<const Node> parameters = function.parameters();
  return parameters.size() > 1 && std::ranges::all_of(parameters.subspan(1), [](const Node& each) {
           return each.parameter_kind() == ParameterKind::Variadic ||
                  each.parameter_kind() == ParameterKind::Keywords;
         });
}

std::size_t shared_prefix(std::string_view left, std::string_view right) {
  return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

}  // namespace

// A parameter, or a field of a dataclass.
struct Guesser::Subject {
  Name name;
  Place annotation;
  const Object* globals;
  const Object* type;                // The class that it belongs to, or null.
  const Object* function = nullptr;  // Null for a field.
  const Node* parameter = nullptr;
  bool has_default = false;
  bool is_none_by_default = false;

  NameHint hint() const { return hint_of(name.text()); }
  bool is_constructors() const {
    return function == nullptr || definition_of(function).name == "__init__"_name;
  }
};

bool is_layer_call(Name method) {
  return method == "forward"_name || method == "call"_name || method == "__call__"_name;
}

Guesser::Guesser(const Entry& top_level, const SyntaxTree& file, const Value& framework)
    : lookups_(top_level, kLookupSteps),
      file_(file),
      is_about_sequences_(speaks_of_sequences(file.source().text())) {
  Run& run = lookups_.run;
  run.observer = nullptr;
  lookups_.perform([&] {
    globals_ = run.frame->globals;
    const Value type = get_attribute(run, framework, "tensor"_name);
    tensor_class_ = has_layout(type, Layout::Class) ? type.object : nullptr;
    needs_evidence_ = get_attribute(run, framework, "has_layers"_name).is_false();
    return Value{};
  });
}

Value Guesser::global(Name name) const { return lookups_.run.world.heap.get(globals_, name); }

Guesser::Subject Guesser::subject_of(const Object* function, const Node& parameter,
                                     const Object* type) const {
  const FunctionInfo& info = *function->function_info;
  return {parameter.name,         {info.place.body, &parameter[0]}, info.globals, type, function, &parameter,
          parameter[1].present(), parameter[1].is(NodeKind::None)};
}

std::optional<std::vector<std::string>> Guesser::documented_axes_of(const Subject& subject) const {
  if (subject.function == nullptr) return std::nullopt;
  const Session& session = lookups_.run.session;
  const FunctionInfo& info = *subject.function->function_info;
  return documented_axes(current_function(session, info),
                         *current_place(session, {info.place.body, subject.parameter}).node);
}

Guesses Guesser::tensors(const Subject& subject, std::string_view annotation) const {
  Guesses guesses = customary_tensors(subject.hint());
  const Place code =
      subject.type != nullptr ? subject.type->class_info->place : subject.function->function_info->place;
  const std::string_view text = code ? source_of(current_place(lookups_.run.session, code)) : "";
  const bool lacks_batch =
      subject.type != nullptr && std::ranges::any_of(subject.type->class_info->mro, [&](const Object* base) {
        return lookups_.run.world.heap.get(base, "__unbatched__"_name).is_true();
      });
  for (const int rank : likely_ranks(text, lacks_batch ? speaks_of_sequences(text) : is_about_sequences_))
    guesses.push_back(tensor_of_rank(rank, "float"_name));
  for (const int rank : {2, 1}) guesses.insert(guesses.end() - 2, tensor_of_rank(rank, "int"_name));
  for (Guess& guess : guesses) guess.lacks_batch = lacks_batch;

  const auto axes = documented_axes_of(subject);
  if (axes) {
    const Name likely = guesses.front().dtype_kind;
    for (const Name kind : {likely == "int"_name ? "float"_name : "int"_name, likely})
      guesses.insert(guesses.begin(), {.form = Form::Tensor, .words = *axes, .dtype_kind = kind});
  }
  const Name stated = annotated_kind(annotation);
  Guesses distinct;
  for (Guess& guess : guesses) {
    if (!stated.empty()) guess.dtype_kind = stated;
    const auto is_same = [&](const Guess& other) { return other.is_like(guess); };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(std::move(guess));
  }
  return distinct;
}

// The file's configuration classes, those named like the layer first, and then a stand-in for any other.
Guesses Guesser::settings(const Subject& subject) const {
  Guesses guesses;
  for (const Slot& slot : lookups_.run.world.heap.slots(globals_)) {
    if (has_layout(slot.value, Layout::Class) && !slot.value.object->class_info->module->in_catalog() &&
        names_settings_class(slot.name.text()))
      guesses.push_back({Form::Instance, slot.value});
  }
  const std::string_view owner = subject.type != nullptr ? subject.type->class_info->name.text() : "";
  std::ranges::stable_sort(guesses, std::greater(), [&](const Guess& guess) {
    const ClassInfo& info = *guess.value.object->class_info;
    return std::pair(shared_prefix(info.name.text(), owner), info.module->is_main);
  });
  guesses.resize(std::min(guesses.size(), kMaxSettingsClasses));
  Guess& stand_in = guesses.emplace_back(Guess{Form::Settings});
  for (std::size_t index = 0; index < file_.body_count(); ++index) {
    for_each_node(file_.body(index).block(), [&](const Node& node) {
      if (node.is(NodeKind::Attribute) && node[0].name == subject.name)
        stand_in.words.push_back(node.name.str());
    });
  }
  return guesses;
}

// The classes that the file itself passes for a constructor's parameter.
Guesses Guesser::classes_passed(const Subject& subject) const {
  Guesses guesses;
  if (subject.type == nullptr || subject.function == nullptr) return guesses;
  const auto position =
      static_cast<std::size_t>(subject.parameter - subject.function->function_info->parameters().data());
  for (std::size_t index = 0; index < file_.body_count() && guesses.empty(); ++index) {
    for_each_node(file_.body(index).block(), [&](const Node& node) {
      if (!node.is(NodeKind::Call) || !is_name(node[0], subject.type->class_info->name)) return;
      for (std::size_t at = 1; at < node.child_count && guesses.empty(); ++at) {
        const bool is_keyword = node[at].is(NodeKind::Keyword);
        const Node& argument = is_keyword ? node[at][0] : node[at];
        const bool is_for_it = is_keyword ? node[at].name == subject.name : at == position;
        if (is_for_it && argument.is(NodeKind::Identifier) &&
            has_layout(global(argument.name), Layout::Class))
          guesses.push_back({Form::Given, global(argument.name)});
      }
    });
  }
  return guesses;
}

// Empty when the annotation says nothing of use.
Guesses Guesser::annotated(const Subject& subject, const Node& annotation) {
  if (annotation.is(NodeKind::Binary)) {
    Guesses first = annotated(subject, annotation[0]);
    return first.empty() ? annotated(subject, annotation[1]) : first;
  }
  const Place place{subject.annotation.body, &annotation};
  const bool is_generic = annotation.is(NodeKind::Subscript);
  const std::string_view head = (is_generic ? annotation[0] : annotation).name.text();
  if (is_generic && has_word("Optional Union Annotated Type type Tuple tuple List list Sequence", head)) {
    const std::span<const Node> members =
        annotation[1].is(NodeKind::Tuple) ? annotation[1].children() : std::span(&annotation[1], 1);
    Guesses guesses = members.empty() ? Guesses{} : annotated(subject, members.front());
    if (has_word("Optional Union Annotated", head)) return guesses;
    const bool is_class = has_word("Type type", head);
    const bool is_counted =
        has_word("Tuple tuple", head) && members.size() > 1 && !members.back().is(NodeKind::Ellipsis);
    std::erase_if(guesses, [&](const Guess& guess) {
      return guess.count != 0 || is_class != (guess.form == Form::Instance);
    });
    for (Guess& guess : guesses) {
      if (is_class) guess.form = Form::Given;
      if (!is_class) guess.count = is_counted ? static_cast<int>(members.size()) : Guess::kAnyCount;
    }
    return guesses;
  }
  if (head == "int") return {{Form::Size}};
  if (head == "bool") return {{Form::Flag}};
  if (head == "float") return {{Form::Real}};
  if (!annotation.present() || has_word("Callable Dict dict Mapping", head)) return {};
  const std::string_view text = source_of(place);
  const Value type = is_generic ? Value{}
                     : annotation.is(NodeKind::String)
                         ? global(annotation.name)
                         : lookups_.perform([&] {
                             return evaluate_annotation(lookups_.run, place, subject.globals, nullptr);
                           });
  // A class that the lookup itself made would not last as long as the runs that use it.
  const bool is_class =
      has_layout(type, Layout::Class) && type.object->owner != lookups_.run.world.heap.owner();
  const ClassInfo* info = is_class ? type.object->class_info : nullptr;
  if (info != nullptr && !info->module->in_catalog()) return {{Form::Instance, type}};
  if (info != nullptr && info->instance_layout == Layout::Tensor) {
    const bool is_own = tensor_class_ != nullptr && std::ranges::count(info->mro, tensor_class_) > 0;
    return is_own ? tensors(subject, text) : Guesses{};
  }
  return mentions(text, "Tensor") || mentions(text, "Array") ? tensors(subject, text) : Guesses{};
}

bool Guesser::is_used_as_tensor(const Subject& subject) {
  const Uses uses(lookups_.run.session, subject.function, subject.name);
  if (uses.is_called || uses.is_keyed || tensor_class_ == nullptr) return false;
  Run& run = lookups_.run;
  const auto has = [&](const Value& type, Name member) {
    return has_layout(type, Layout::Class) && class_member(run, type.object, member).present();
  };
  const auto is_tensors = [&](Name member) { return has(Value::of(tensor_class_), member); };
  const auto is_tensors_alone = [&](Name member) {
    return is_tensors(member) && member != "to"_name && member != "device"_name &&
           std::ranges::none_of(std::array{"str"_name, "list"_name, "dict"_name},
                                [&](Name other) { return has(builtin(run, other), member); });
  };
  if (!std::ranges::all_of(uses.attributes, is_tensors)) return false;
  if (subject.hint() != NameHint::Size && documented_axes_of(subject)) return true;
  if (needs_evidence_) return false;
  if (uses.is_matrix || std::ranges::any_of(uses.attributes, is_tensors_alone)) return true;
  const NameHint hint = subject.hint();
  if (subject.is_constructors() || hint == NameHint::Size || hint == NameHint::Flag ||
      hint == NameHint::Settings)
    return false;
  if (is_layer_call(definition_of(subject.function).name) && subject.type != nullptr &&
      std::ranges::any_of(subject.type->class_info->mro,
                          [](const Object* base) { return base->class_info->module->is_framework; }))
    return !subject.has_default || hint != NameHint::None || !uses.callees.empty();
  return hint != NameHint::None && std::ranges::any_of(uses.callees, [&](const Node* callee) {
           return is_name(root_of(*callee), "self"_name) || is_frameworks(global(root_of(*callee).name));
         });
}

Guesses Guesser::unannotated(const Subject& subject) {
  if (!subject.annotation.node->present() && is_used_as_tensor(subject)) return tensors(subject, "");
  if (subject.has_default) return subject.hint() == NameHint::Size ? Guesses{{Form::Size}} : Guesses{};
  const Uses uses(lookups_.run.session, subject.function, subject.name);
  if (subject.hint() == NameHint::Settings && !uses.is_keyed) return settings(subject);
  if (subject.hint() == NameHint::Size) return {{Form::Size}};
  return subject.is_constructors() ? classes_passed(subject) : Guesses{};
}

Question Guesser::question(const Subject& subject) {
  Question question{subject.name};
  question.is_positional =
      subject.parameter != nullptr && subject.parameter->parameter_kind() == ParameterKind::PositionalOnly;
  if (subject.has_default && !subject.is_none_by_default) {
    question.guesses = {{Form::Omitted}};
    return question;
  }
  Guesses& guesses = question.guesses = annotated(subject, *subject.annotation.node);
  if (guesses.empty()) guesses = unannotated(subject);
  if (!subject.has_default) {
    if (guesses.empty() || guesses.back().form != Form::Settings) guesses.push_back({Form::Open});
  } else {
    // An optional object is rarely what a failure calls for, and costs much to make.
    std::erase_if(guesses,
                  [&](const Guess& guess) { return !guess.is_tensor() && !subject.is_constructors(); });
    guesses.insert(guesses.begin(), {Form::Omitted});
  }
  return question;
}

Guesses Guesser::in_place_of_none(const Object* function, const Node& parameter, const Object* type) {
  const Subject subject = subject_of(function, parameter, type);
  Guesses guesses = parameter[0].present() ? annotated(subject, parameter[0]) : unannotated(subject);
  std::erase_if(guesses, [](const Guess& guess) { return guess.form == Form::Instance; });
  if (guesses.empty() && !parameter[0].present()) guesses.push_back({Form::Size});
  return guesses;
}

Questions Guesser::for_call(const Object* function, std::size_t given, const Object* type) {
  Questions questions;
  bool has_tensor = definition_of(function).name == "__init__"_name;
  const std::span<const Node> parameters = function->function_info->parameters();
  for (const Node& parameter : parameters.subspan(std::min(given, parameters.size()))) {
    const ParameterKind kind = parameter.parameter_kind();
    if (kind == ParameterKind::Variadic || kind == ParameterKind::Keywords) continue;
    Question& next = questions.emplace_back(question(subject_of(function, parameter, type)));
    // A layer's own `__call__` may not know the name of its first input.
    next.is_positional = next.is_positional || (questions.size() == 1 && kind == ParameterKind::Ordinary &&
                                                !parameter[1].present());
    Guesses& guesses = next.guesses;
    if (guesses.size() > 1 && guesses[0].form == Form::Omitted && guesses[1].is_tensor()) {
      // Where every input is optional, the first is the usual one.
      if (!has_tensor) std::rotate(guesses.begin(), guesses.begin() + 1, guesses.end());
      if (has_tensor) guesses.resize(1 + kOptionalTensorGuesses);
    }
    has_tensor = has_tensor || guesses.front().is_tensor();
  }
  return questions;
}

Questions Guesser::for_fields(const Object* type) {
  Questions questions;
  std::vector<Name> seen;
  for (const Object* owner : type->class_info->mro) {
    const ClassInfo& info = *owner->class_info;
    if (info.module->in_catalog() || !info.place) continue;
    for (const Node& field : (*info.place.node)[3].children()) {
      if (!field.is(NodeKind::AnnotatedAssign) || std::ranges::count(seen, field[0].name) > 0) continue;
      seen.push_back(field[0].name);
      // A size of -1 waits to be filled in.
      const bool is_placeholder =
          field[2].is(NodeKind::Unary) && hint_of(field[0].name.text()) == NameHint::Size;
      const Place annotation{info.place.body, &field[1]};
      if ((!field[2].present() || is_placeholder) && !mentions(source_of(annotation), "ClassVar"))
        questions.push_back(question({field[0].name, annotation, info.globals, type}));
    }
  }
  return questions;
}

Questions Guesser::for_constructor(const Object* type) {
  for (const Object* owner : type->class_info->mro) {
    const Value initialiser = lookups_.run.world.heap.get(owner, "__init__"_name);
    if (!initialiser.present()) continue;
    const bool is_function = has_layout(initialiser, Layout::Function);
    if (is_function && !takes_only_variadics(*initialiser.object->function_info) &&
        (owner->class_info->module->in_catalog() || !initialiser.object->function_info->module->in_catalog()))
      return for_call(initialiser.object, 1, type);
    // A decorator or a base class has made it from the fields.
    if (!is_function || initialiser.object->function_info->module->in_catalog()) break;
  }
  return for_fields(type);
}

}  // namespace tensorls
