#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/interpreter/run.h"

namespace tensorls {

// Which compiler compiles each place of one run. The catalog's wrappers say so with `mark_compiled`.
class CompilerNotes {
 public:
  // The running code is compiled if the function that it lies in, or one that led there, is marked.
  void note_running(Run& run, const Place& place, const Value& value);
  void note_definition(Run& run, const Object* definition);
  std::vector<PlacedNote> finish() const;

 private:
  struct Mark {
    Place place;
    Name compiler;
    Name about_tracing;  // Empty unless the value there is a traced tensor.
  };

  void add(const Place& place, const Value& mark, bool is_traced);

  std::unordered_map<const Node*, Mark> marks_;
};

}  // namespace tensorls
