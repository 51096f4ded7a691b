#pragma once

#include "analysis/entries/trial.h"

namespace tensorls {

inline constexpr int kMaxInventedObjectDepth = 3;

// The `Framework` of the catalog whose tensors the file works with, or Absent.
Value framework_of(const Entry& top_level, const SyntaxTree& file);

// Makes the values that guesses describe, within one trial.
class InventedValues {
 public:
  InventedValues(Trial& trial, Guesser& guesser, const Value& framework)
      : trial_(trial), run_(trial.entry.run), guesser_(guesser), framework_(framework) {}

  Value call_with(const Value& callee, const Questions& questions, const Answers& answers);
  Value make(const Guess& guess, Name name);

 private:
  Value make_one(const Guess& guess, Name name);
  Value tensor(const Guess& guess);
  Value axis(const std::string& word);
  Value instance(const Object* type);
  Value settings(const Guess& guess);

  Trial& trial_;
  Run& run_;
  Guesser& guesser_;
  Value framework_;
  std::unordered_map<std::string, Value> named_axes_;
  int depth_ = 0;
};

}  // namespace tensorls
