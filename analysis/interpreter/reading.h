#pragma once

#include <any>
#include <memory>
#include <stop_token>

#include "analysis/interpreter/reads.h"
#include "analysis/interpreter/run.h"
#include "analysis/modules/edition.h"
#include "analysis/workspace/workspace.h"

// Objects outlive edits, so the places that they hold may lie in an older version of a file.
namespace tensorls {

struct Inspection {
  ByteRange range;
  const Inspector& inspector;
  std::stop_source answered;
  std::any answer;
};

// Which versions of the project's files a session reads.
struct Reading {
  std::shared_ptr<const Editions> imported;
  const Module* own_module = nullptr;  // The file under analysis, if it has an edition.
  std::shared_ptr<const Edition> own;
  bool depends_on_syntax_errors = false;
  Inspection* inspection = nullptr;
};

// What a run executes when it calls the function. The run then depends on it.
const Body& read_body(Run& run, const FunctionInfo& function);
const Node& read_block(Run& run, const FunctionInfo& function);  // Of a lambda, its expression.
Place read_definition(Run& run, const FunctionInfo& function);   // For its whole text.
bool read_has_syntax_errors(Run& run, const Place& place);
void read_whole_files(Run& run, const Module& module);  // Before a search of its text, or of its neighbours'.

// For ranges and for the text around a place.
Place current_place(const Session& session, const Place& place);
FunctionInfo current_function(const Session& session, const FunctionInfo& function);

}  // namespace tensorls
