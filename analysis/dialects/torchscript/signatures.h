#pragma once

#include <span>

#include "analysis/dialects/torchscript/types.h"

// Fitting the arguments of a call to the parameters of a function or an operator.
namespace tensorls::torchscript {

struct Parameter {
  Name name;
  Type type;
  bool has_default = false;
  bool is_keyword_only = false;
  bool takes_one_number = false;  // In place of a list.
  bool is_unannotated = false;
};

struct Signature {
  std::vector<Parameter> parameters;
  Type result;
};

struct Argument {
  Name keyword;  // Empty for a positional one.
  Type type;
};

struct CallArguments {
  std::vector<Argument> given;
  bool is_exact = true;  // False after `*unknown`.

  // Of a positional argument; Unknown if there is none.
  Type at(std::size_t index) const {
    return is_exact && index < given.size() && given[index].keyword.empty() ? given[index].type : Type{};
  }
  Type get(std::size_t index, Name keyword) const {
    for (const Argument& argument : given) {
      if (argument.keyword == keyword) return argument.type;
    }
    return at(index);
  }
};

// Why the arguments certainly do not fit. Empty if they may.
std::string misfit(const Signature& signature, const CallArguments& arguments);
// The result of the overload that the compiler picks, or nothing if certainly none fits.
std::optional<Type> resolve_overloads(std::span<const Signature> overloads, const CallArguments& arguments);
std::string spell(const CallArguments& arguments);

}  // namespace tensorls::torchscript
