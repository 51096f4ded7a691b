#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/entries/invented_values.h"
#include "analysis/previews/plan.h"
#include "analysis/previews/scope.h"

namespace tensorls::previews {

// What all the invented calls of one plan go by.
struct Invention {
  const PlanRequest& request;
  const Entry& top_level;
  Guesser& guesser;
  Value framework;
  bool has_arrays = true;     // The file imports a framework.
  Names guards;               // The names in the tests that lead to the selection.
  bool flips_guards = false;  // Constructors get the opposite of their defaults for those.
  bool leaves_sizes_open = false;
  std::map<std::string, std::shared_ptr<const SyntaxTree>> expressions{};

  std::string package() const;  // Of the framework.
  // The questions with only those guesses that can be written down. `function` may be null.
  Questions writable(Questions questions, const Object* function, const Object* type);
  Questions for_constructor(const Object* type);
};

// Python source with gaps for the sizes that are chosen once the run is over.
struct Draft {
  std::string text;  // Each gap is a NUL.
  std::vector<Value> sizes;

  void append(const Draft& other);
};

struct DraftSize {
  Value size;
  Name name;  // Empty for an axis, whose symbol gets one from the code.
  std::int64_t wish = 0;
  std::int64_t in_photo = 0;  // Of an image's axis: its size in the input of a usual vision model.
};

struct Drafts {
  std::vector<std::pair<std::string, Draft>> inputs;
  Draft arguments;
  std::vector<DraftSize> sizes;
  bool is_blind = false;  // Nothing in the code suggested one of the values.
};

// Makes arguments twice over: as abstract values for a trial, and as the source that makes the real ones.
class InputWriter {
 public:
  InputWriter(Invention& invention, Trial& trial)
      : invention_(invention),

        run_(trial.entry.run),
        values_(trial, invention.guesser, invention.framework) {}

  // With `names_inputs`, each argument is an input of its own.
  Value call_with(const Value& callee, const Questions& questions, const Answers& answers, bool names_inputs);
  Value evaluated(const std::string& expression);
  std::string name_of(const Object* type) const;

  Drafts drafts;

 private:
  Value call_with(const Value& callee, const Questions& questions, const Answers& answers, bool names_inputs,
                  Draft& written);
  Value make(const Guess& guess, Name name, Draft& draft);
  Value make_one(const Guess& guess, Name name, Draft& draft);
  Value identity(bool is_made);
  Value size(Name name, Draft& draft);
  Value tensor(Guess guess, Name name, Draft& draft);
  Value instance(const Object* type, Draft& draft);
  Value settings(const Guess& guess, Draft& draft);

  Invention& invention_;

  Run& run_;
  InventedValues values_;
  int depth_ = 0;
};

// A guess that is Python source.
Guess written(std::string_view expression);

}  // namespace tensorls::previews
