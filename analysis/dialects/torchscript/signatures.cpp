#include "analysis/dialects/torchscript/signatures.h"

#include <algorithm>

namespace tensorls::torchscript {
namespace {

using Fit = bool (*)(const Type&, const Type&);

bool accepts(const Parameter& parameter, const Type& type, Fit fits) {
  if (fits(type, parameter.type)) return true;
  const Type& wanted = parameter.type.is(Form::Optional) ? parameter.type.items[0] : parameter.type;
  if (!wanted.is(Form::List)) return false;
  if (parameter.takes_one_number) return type.is_number();
  // Operators that index take a plain list of tensors too.
  return type.is(Form::List) && wanted.items[0].is(Form::Optional) &&
         is_subtype(type.items[0], wanted.items[0]);
}

// A list that is the last positional parameter may be given item by item, as in `view(2, 3)`.
bool takes_rest(std::span<const Parameter> parameters, std::size_t index, std::span<const Argument> rest,
                Fit fits) {
  const Parameter& parameter = parameters[index];
  const bool is_last = index + 1 == parameters.size() || parameters[index + 1].is_keyword_only;
  return is_last && parameter.type.is(Form::List) && std::ranges::all_of(rest, [&](const Argument& argument) {
           return fits(argument.type, parameter.type.items[0]);
         });
}

std::string wrong_type(const Parameter& parameter, const Type& type) {
  const std::string text =
      parameter.name.str() + " is " + spell(parameter.type) + ", but is given " + spell(type);
  return parameter.is_unannotated ? text + "; a parameter without an annotation is a Tensor" : text;
}

std::string misfit(const Signature& signature, const CallArguments& arguments, Fit fits) {
  if (!arguments.is_exact) return "";
  const auto first_keyword =
      std::ranges::find_if(arguments.given, [](const Argument& each) { return !each.keyword.empty(); });
  std::span<const Argument> positional(arguments.given.begin(), first_keyword);
  const std::span<const Argument> keywords(first_keyword, arguments.given.end());
  std::size_t keywords_used = 0;
  for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
    const Parameter& parameter = signature.parameters[index];
    if (!positional.empty() && !parameter.is_keyword_only) {
      if (takes_rest(signature.parameters, index, positional, fits)) {
        positional = {};
        continue;
      }
      if (!accepts(parameter, positional.front().type, fits))
        return wrong_type(parameter, positional.front().type);
      positional = positional.subspan(1);
      continue;
    }
    const auto keyword = std::ranges::find_if(keywords, [&](const Argument& each) {
      return each.keyword == parameter.name ||
             (each.keyword == "input"_name && parameter.name == "self"_name);
    });
    if (keyword == keywords.end()) {
      if (!parameter.has_default) return parameter.name.str() + " is not given";
      continue;
    }
    if (!accepts(parameter, keyword->type, fits)) return wrong_type(parameter, keyword->type);
    ++keywords_used;
  }
  return positional.empty() && keywords_used == keywords.size()
             ? ""
             : "it is given arguments that it does not take";
}

std::vector<Type> results(std::span<const Signature> overloads, const CallArguments& arguments, Fit fits) {
  std::vector<Type> found;
  for (const Signature& overload : overloads) {
    if (misfit(overload, arguments, fits).empty()) found.push_back(overload.result);
  }
  return found;
}

}  // namespace

std::string misfit(const Signature& signature, const CallArguments& arguments) {
  return misfit(signature, arguments, converts);
}

std::optional<Type> resolve_overloads(std::span<const Signature> overloads, const CallArguments& arguments) {
  std::vector<Type> found;
  if (std::ranges::all_of(arguments.given, is_fully_known, &Argument::type))
    found = results(overloads, arguments, is_subtype);
  if (found.empty()) found = results(overloads, arguments, converts);
  return found.empty() ? std::nullopt : std::optional(common_type(found));
}

std::string spell(const CallArguments& arguments) {
  std::string text;
  for (const Argument& argument : arguments.given) {
    if (!text.empty()) text += ", ";
    if (!argument.keyword.empty()) text += argument.keyword.str() + "=";
    text += spell(argument.type);
  }
  return "(" + text + ")";
}

}  // namespace tensorls::torchscript
