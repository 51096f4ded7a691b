#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grammar/phrase_parser.h"
#include "grammar/recycled.h"
#include "grammar/token.h"

namespace tensorls::grammar {

enum class PhraseForm : std::uint8_t {
  Statement,  // A simple statement, or expressions.
  Header,     // `for`, `def` or `class`, up to the colon.
  TypeAlias,  // After `type`; reads as an assignment.
  Items,      // After `with` or `except`; `as` reads as a comma.
  Pattern,    // Reads as an expression, with `or` for `as`.
};

// One simple statement or one header, parsed on its own so that an error in it damages nothing else.
//
// tree-sitter is given a short spelling of the tokens: `self.w = f(2, k=n)` is `x=x(x,x)`. That is quick to
// parse, is shared by many statements, and avoids the grammar's faults. A literal or dotted name is one atom.
// Type parameters and the prefixes `*`, `name :=` and `keyword=` are left out; lowering finds them in the
// tokens.
class Phrase {
 public:
  // Throws a SyntaxFailure. `tokens` is not empty, and outlives the phrase.
  Phrase(std::string_view text, Tokens tokens, PhraseForm form, PhraseParser& parser);

  const ParseNode& root() const { return tree_->nodes.front(); }
  Tokens tokens() const { return tokens_; }
  const Token& first(const ParseNode& node) const { return tokens_[token_at_[node.begin].first]; }
  const Token& last(const ParseNode& node) const { return tokens_[token_at_[node.end - 1].last]; }
  ByteRange range(const ParseNode& node) const { return {first(node).range.begin, last(node).range.end}; }

  bool is_dotted_name(const ParseNode& node) const {
    return node.is(Rule::Atom) && &first(node) != &last(node);
  }

  // Invalid tokens at the ends of the phrase.
  const Token& before(const ParseNode& node) const {
    return token(token_at_[node.begin].first - std::size_t{1});
  }
  const Token& after(const ParseNode& node) const {
    return token(token_at_[node.end - 1].last + std::size_t{1});
  }

  // The `*`, `:=` or `=` that was left out before a node, if any. Each must be claimed.
  const Token* claim_prefix(const ParseNode& node);
  void check_prefixes_claimed() const;

 private:
  struct TokenRun {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };
  struct Prefix {
    std::uint32_t token_index = 0;
    bool claimed = false;
  };

  const Token& token(std::size_t index) const;
  void spell(PhraseForm form);
  // Names beyond ASCII are spelt out, for tree-sitter to check.
  bool is_plain_name(std::size_t index) const { return token(index).is_plain_name; }
  std::size_t end_of_dotted_name(std::size_t index) const;
  std::size_t omit(std::size_t index, PhraseForm form, bool may_be_argument);
  std::string_view spelling_of(std::size_t index, PhraseForm form, bool in_brackets) const;
  void add(char c, TokenRun run);
  void append(std::string_view spelling, TokenRun run);

  std::string_view text_;
  Tokens tokens_;
  Recycled<std::string> spelling_;
  Recycled<std::vector<TokenRun>> token_at_;  // For each byte of the spelling.
  Recycled<std::vector<Prefix>> prefixes_;
  std::shared_ptr<const ParseTree> tree_;
};

}  // namespace tensorls::grammar
