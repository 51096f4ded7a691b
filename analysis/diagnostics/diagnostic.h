#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/diagnostics/rule.h"
#include "grammar/syntax_tree.h"

namespace tensorls {

struct Location {
  std::shared_ptr<const SyntaxTree> file;
  ByteRange range;
};

struct RelatedNote {
  Location location;
  std::string message;
};

struct Fix {
  std::string title;
  ByteRange range;  // In the diagnostic's file.
  std::string replacement;
};

struct Diagnostic {
  const Rule* rule = nullptr;
  Severity severity = Severity::Error;
  Location location;  // In the user's code, though not always in the file that was analysed.
  std::string message;
  std::vector<RelatedNote> related;  // Where sizes came from, then the calls that led here.
  std::vector<Fix> fixes;
};

}  // namespace tensorls
