#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct TSTree;

namespace tensorls::grammar {

// The rules of tree-sitter's Python grammar, with those that lower alike merged.
enum class Rule : std::uint8_t {
  Other,
  Atom,
  Attribute,
  Subscript,
  Slice,
  Call,
  Arguments,
  KeywordArgument,
  DoubleStarred,
  Unary,
  Binary,
  Logical,
  Comparison,
  Conditional,
  Lambda,
  Yield,
  Parenthesized,  // One expression, or a tuple.
  Sequence,       // Expressions with commas between them and no brackets around; or just one.
  List,
  Set,
  Dict,
  Pair,
  ListComprehension,
  SetComprehension,
  DictComprehension,
  Generator,
  ForClause,
  IfClause,
  Annotation,
  Parameters,
  ParameterWithDetails,  // name, Annotation and/or default
  ParameterSeparator,
  Assignment,
  AugmentedAssignment,
  Return,
  Raise,
  Delete,
  Assert,
  Pass,
  Break,
  Continue,
  Global,
  Nonlocal,
  Import,
  ImportFrom,
  AliasedImport,
  DottedName,
  Wildcard,
  For,
  FunctionDef,
  ClassDef,
};

// A named node of tree-sitter's tree. Nodes lie in preorder, so a node is only valid in place.
struct ParseNode {
  Rule rule = Rule::Other;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t subtree_size = 1;
  std::uint32_t child_count = 0;

  struct Iterator {
    const ParseNode* node;

    const ParseNode& operator*() const { return *node; }
    void operator++() { node += node->subtree_size; }
    bool operator==(const Iterator&) const = default;
  };
  struct Children {
    Iterator first, last;

    Iterator begin() const { return first; }
    Iterator end() const { return last; }
  };

  Children children(std::uint32_t skipped = 0) const {
    Iterator first{this + 1};
    for (; skipped > 0; --skipped) ++first;
    return {first, {this + subtree_size}};
  }
  const ParseNode& operator[](std::uint32_t index) const { return *children(index).first; }
  const ParseNode& back() const { return (*this)[child_count - 1]; }
  bool is(Rule other) const { return rule == other; }
};

struct ParseTree {
  std::vector<ParseNode> nodes;  // The first is the statement. Empty after an error.
  std::optional<std::uint32_t> error_offset;
};

// The only user of tree-sitter. Most phrases are spelt like an earlier one, so trees are remembered for the
// whole process.
class PhraseParser {
 public:
  // An incremental parser keeps tree-sitter's last tree, and edits it when the next phrase is similar.
  explicit PhraseParser(bool incremental = false) : incremental_(incremental) {}

  // `spelling` is one line, with its line break.
  std::shared_ptr<const ParseTree> parse(const std::string& spelling);

  std::size_t incremental_parse_count() const { return incremental_parse_count_; }

 private:
  struct TreeDeleter {
    void operator()(TSTree* tree) const;
  };
  using Tree = std::unique_ptr<TSTree, TreeDeleter>;

  std::shared_ptr<const ParseTree> parse_shared(const std::string& spelling);
  Tree reparse(const std::string& spelling);

  bool incremental_;
  Tree last_tree_;
  std::string last_spelling_;
  std::size_t incremental_parse_count_ = 0;
};

}  // namespace tensorls::grammar
