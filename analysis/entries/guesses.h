#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/entries/definitions.h"

namespace tensorls {

// What to pass for one parameter. It is a recipe, so that each run can make the value afresh.
struct Guess {
  enum class Form : std::uint8_t {
    Omitted,
    Given,  // The class `value` itself.
    Seen,   // `value`, which an earlier call was given.
    Open,   // Unknown; a size named after the parameter if it is used as one.
    Size,
    Flag,
    Real,
    Tensor,
    Instance,  // Of the class `value`.
    Settings,  // An object with an open attribute for each of `words`.
  };
  static constexpr int kAnyCount = -1;

  Form form = Form::Open;
  Value value;
  std::vector<std::string> words;  // For a tensor, one for each axis; empty where nothing names it.
  Name dtype_kind;                 // "float", "int", "bool", or empty.
  int count = 0;                   // Unless 0, a sequence of so many such values.
  bool lacks_batch = false;        // The first axis is left out.

  bool is_tensor() const { return form == Form::Tensor; }
  bool is_like(const Guess& other) const {
    return form == other.form && words == other.words && dtype_kind == other.dtype_kind;
  }
};

// A parameter, with what might be passed for it, likeliest first.
struct Question {
  Name name;
  bool is_positional = false;
  std::vector<Guess> guesses;
};
using Questions = std::vector<Question>;

// Reads what a file says of its parameters: annotations, defaults, names, comments and uses.
class Guesser {
 public:
  Guesser(const Entry& top_level, const SyntaxTree& file, const Value& framework);

  // For the parameters after the first `given`.
  Questions for_call(const Object* function, std::size_t given, const Object* type);
  Questions for_constructor(const Object* type);
  // The tensors and numbers that might be passed for an optional parameter.
  std::vector<Guess> in_place_of_none(const Object* function, const Node& parameter, const Object* type);

 private:
  struct Subject;

  Subject subject_of(const Object* function, const Node& parameter, const Object* type) const;
  Questions for_fields(const Object* type);
  Question question(const Subject& subject);
  std::vector<Guess> annotated(const Subject& subject, const Node& annotation);
  std::vector<Guess> unannotated(const Subject& subject);
  std::optional<std::vector<std::string>> documented_axes_of(const Subject& subject) const;
  bool is_used_as_tensor(const Subject& subject);
  std::vector<Guess> tensors(const Subject& subject, std::string_view annotation) const;
  std::vector<Guess> settings(const Subject& subject) const;
  std::vector<Guess> classes_passed(const Subject& subject) const;
  Value global(Name name) const;

  Entry lookups_;
  const SyntaxTree& file_;
  const Object* globals_ = nullptr;
  const Object* tensor_class_ = nullptr;
  bool needs_evidence_ = false;  // The framework's arrays are seldom what a parameter holds.
  bool is_about_sequences_;
};

// The method through which a layer is called.
bool is_layer_call(Name method);

}  // namespace tensorls
