#pragma once

#include <string>
#include <vector>

#include "grammar/syntax_tree.h"

// What previews ask of the syntax tree.
namespace tensorls::server {

struct FunctionPlace {
  Name name;
  ByteRange name_range;
  ByteRange statements;
  bool is_method = false;
};

// Functions and methods, but not those that lie inside one.
std::vector<FunctionPlace> outermost_functions(const SyntaxTree& file);

// Whether the name at `use` still holds what it held when the selected statements had run.
bool holds_selected_value(const SyntaxTree& file, ByteRange selection, ByteRange use);

}  // namespace tensorls::server
