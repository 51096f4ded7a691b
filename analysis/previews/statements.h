#pragma once

#include <deque>
#include <string>
#include <unordered_set>
#include <vector>

#include "analysis/interpreter/function_ref.h"
#include "grammar/syntax_tree.h"

namespace tensorls::previews {

struct Statement;
using Block = std::vector<const Statement*>;
using StatementSet = std::unordered_set<const Statement*>;

// A statement with its place among the others, across the bodies that the syntax tree stores apart.
struct Statement {
  const Body* body = nullptr;
  const Node* node = nullptr;
  ByteRange range;  // Decorators included.
  const Statement* parent = nullptr;
  std::vector<Block> blocks;  // In the order of the text.

  bool is(NodeKind kind) const { return node->is(kind); }
  bool is_loop() const { return is(NodeKind::For) || is(NodeKind::While); }
  bool is_definition() const { return is(NodeKind::FunctionDef) || is(NodeKind::ClassDef); }
  bool holds(const Statement& other) const { return range.contains(other.range.begin); }
  const Statement* function() const;  // The innermost that encloses it, or null.
};

class Statements {
 public:
  explicit Statements(const SyntaxTree& file);
  Statements(const Statements&) = delete;
  Statements& operator=(const Statements&) = delete;

  const SyntaxTree& file() const { return file_; }
  const Block& top_level() const { return top_level_; }
  const std::deque<Statement>& all() const { return all_; }  // In the order of the text.
  const Statement* innermost_at(std::uint32_t offset) const;

 private:
  Block read_block(const Body& body, const Node& block, const Statement* parent);
  void read_blocks(const Body& body, const Node& node, Statement& owner);

  const SyntaxTree& file_;
  std::deque<Statement> all_;
  Block top_level_;
};

// The statements of a block and of those inside it, but not inside its functions and classes.
void for_each_in_scope(const Block& block, FunctionRef<void(const Statement&)> visit);
// The nodes of a statement that lie in none of its blocks.
void for_each_own_node(const Node& statement, FunctionRef<void(const Node&)> visit);
// The variable that an expression such as `a.b[0].c()` starts from, or null.
const Node* root_variable(const Node& expression);

// The text with a statement that does nothing in place of each of these. No other byte moves.
std::string without(const Statements& statements, const StatementSet& left_out);
// The text without magics and shell lines.
std::string as_plain_python(const SyntaxTree& file);

}  // namespace tensorls::previews
