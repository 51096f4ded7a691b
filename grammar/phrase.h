#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grammar/phrase_parser.h"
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
// tree-sitter is given a short spelling of the tokens: `self.w = f(2)` is `x.x=x(x)`. That is quick to parse,
// is shared by many statements, and avoids the grammar's faults. For the same reason a prefix `*`, a `name
// :=` and type parameters are left out; lowering finds them in the tokens.
class Phrase {
 public:
  // Throws a SyntaxFailure. `tokens` is not empty, and outlives the phrase.
  Phrase(std::string_view text, Tokens tokens, PhraseForm form, PhraseParser& parser);

  const ParseNode& root() const { return tree_->nodes.front(); }
  Tokens tokens() const { return tokens_; }
  const Token& first(const ParseNode& node) const { return tokens_[token_at_[node.begin]]; }
  const Token& last(const ParseNode& node) const { return tokens_[token_at_[node.end - 1]]; }
  ByteRange range(const ParseNode& node) const { return {first(node).range.begin, last(node).range.end}; }

  // Invalid tokens at the ends of the phrase.
  const Token& before(const ParseNode& node) const { return token(token_at_[node.begin] - std::size_t{1}); }
  const Token& after(const ParseNode& node) const { return token(token_at_[node.end - 1] + std::size_t{1}); }

  // The `*` or `:=` that was left out before a node, if any. Each must be claimed.
  const Token* claim_prefix(const ParseNode& node);
  void check_prefixes_claimed() const;

 private:
  struct Prefix {
    std::uint32_t token_index = 0;
    bool claimed = false;
  };

  const Token& token(std::size_t index) const;
  void spell(PhraseForm form);
  std::size_t omit(std::size_t index, PhraseForm form);
  std::string_view spelling_of(std::size_t index, PhraseForm form, bool in_brackets) const;
  void append(std::string_view spelling, std::size_t index);

  std::string_view text_;
  Tokens tokens_;
  std::string spelling_;
  std::vector<std::uint32_t> token_at_;  // For each byte of the spelling.
  std::vector<Prefix> prefixes_;
  std::shared_ptr<const ParseTree> tree_;
};

}  // namespace tensorls::grammar
