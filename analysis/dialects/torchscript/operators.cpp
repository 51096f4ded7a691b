#include "analysis/dialects/torchscript/operators.h"

#include <algorithm>
#include <unordered_map>

namespace tensorls::torchscript {
namespace {

// Sorted, so a name's `function` line comes before its `operator` lines.
constexpr std::string_view kLines[] = {
#include "analysis/dialects/torchscript/operators.inc"
};

// Removes and returns the text before the first of the separators, which stays.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(taken.size());
  return taken;
}

bool skip(std::string_view& text, char character) {
  const bool is_there = text.starts_with(character);
  if (is_there) text.remove_prefix(1);
  return is_there;
}

Type read_type(std::string_view& text) {
  static const std::unordered_map<std::string_view, Form> forms{
      {"NoneType", Form::None},      {"bool", Form::Bool},     {"int", Form::Int},
      {"float", Form::Float},        {"number", Form::Number}, {"str", Form::Str},
      {"Device", Form::Device},      {"Tensor", Form::Tensor}, {"List", Form::List},
      {"Sized", Form::List},         {"Tuple", Form::Tuple},   {"Optional", Form::Optional},
      {"Generator", Form::Generator}};
  const auto form = forms.find(take_until(text, "[],;"));
  std::vector<Type> items;
  if (skip(text, '[')) {
    items.push_back(read_type(text));
    while (skip(text, ',')) items.push_back(read_type(text));
    skip(text, ']');
  }
  if (form == forms.end()) return {};
  return form->second == Form::Optional ? Type::optional(items[0]) : Type::of(form->second, std::move(items));
}

Signature read_signature(std::string_view text) {
  Signature signature{{}, read_type(text)};
  while (skip(text, ';')) {
    Parameter& parameter = signature.parameters.emplace_back();
    parameter.is_keyword_only = skip(text, '*');
    parameter.has_default = skip(text, '=');
    parameter.name = Name(take_until(text, ":"));
    skip(text, ':');
    parameter.takes_one_number = text.starts_with("Sized") || text.starts_with("Optional[Sized");
    parameter.type = read_type(text);
  }
  return signature;
}

void add_method(TensorOperator& entry, Signature signature) {
  const auto self = std::ranges::find(signature.parameters, "self"_name, &Parameter::name);
  if (self == signature.parameters.end()) return;
  const bool is_generators = self->type.is(Form::Generator);
  if (!is_generators && !is_subtype(Type::of(Form::Tensor), self->type)) return;
  signature.parameters.erase(self);
  (is_generators ? entry.as_generator_method : entry.as_method).push_back(std::move(signature));
}

std::unordered_map<Name, TensorOperator> read_table() {
  std::unordered_map<Name, TensorOperator> table;
  std::unordered_map<Name, bool> is_function;
  for (std::string_view line : kLines) {
    const std::string_view kind = take_until(line, ";");
    skip(line, ';');
    const Name name(take_until(line, ";"));
    skip(line, ';');
    TensorOperator& entry = table[name];
    if (kind == "absent") entry.is_eager_only = true;
    if (kind == "lacking") entry.lacks_function = true;
    if (kind == "cast") entry.is_cast = true;
    if (kind == "function") is_function[name] = true;
    if (kind == "property") entry.property = read_type(line);
    if (kind != "operator") continue;
    Signature signature = read_signature(line);
    if (is_function[name]) entry.as_function.push_back(signature);
    add_method(entry, std::move(signature));
  }
  return table;
}

}  // namespace

const TensorOperator& tensor_operator(Name name) {
  static const std::unordered_map<Name, TensorOperator> table = read_table();
  static const TensorOperator nothing;
  const auto found = table.find(name);
  return found != table.end() ? found->second : nothing;
}

}  // namespace tensorls::torchscript
