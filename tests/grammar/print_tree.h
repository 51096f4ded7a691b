#pragma once

#include <string>

#include "grammar/syntax_tree.h"

namespace tensorls {

enum class Detail : std::uint8_t { Structure, Ranges };

// The tree as `Kind:value@begin-end(children)`, with `-` for Absent and function bodies in place.
std::string print_tree(const SyntaxTree& tree, Detail detail = Detail::Structure);

// Shorter: no outer Block, and identifiers as their bare names.
std::string print_statements(const SyntaxTree& tree);

}  // namespace tensorls
