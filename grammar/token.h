#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "grammar/source_text.h"
#include "grammar/syntax.h"

namespace tensorls::grammar {

// The order matters: the functions below test ranges of it.
enum class TokenKind : std::uint8_t {
  // Atoms. Adjacent string literals are one token.
  Name,
  Number,
  Text,  // Strings that are neither bytes nor formatted.
  String,
  None,
  True,
  False,
  Ellipsis,

  // Keywords that never occur inside brackets.
  Assert,
  Break,
  Class,
  Continue,
  Def,
  Del,
  Elif,
  Except,
  Finally,
  Global,
  Import,
  Nonlocal,
  Pass,
  Raise,
  Return,
  Try,
  While,
  With,

  And,
  As,
  Async,
  Await,
  Else,
  For,
  From,
  If,
  In,
  Is,
  Lambda,
  Not,
  Or,
  Yield,

  Open,
  Close,
  Comma,
  Colon,
  Semicolon,
  Dot,
  Arrow,
  Equals,
  Walrus,
  Operator,
  AugmentedAssign,

  UnterminatedString,
  Invalid,
};

struct Token {
  ByteRange range;
  TokenKind kind = TokenKind::Invalid;
  Operator op = Operator::Add;  // Of an Operator or AugmentedAssign, read as binary.
  bool is_plain_name = false;   // A Name in ASCII.

  bool is(TokenKind other) const { return kind == other; }
  bool is(Operator other) const { return kind == TokenKind::Operator && op == other; }
  bool is_atom() const { return kind <= TokenKind::Ellipsis; }
  bool is_keyword() const { return kind >= TokenKind::Assert && kind <= TokenKind::Yield; }
  bool ends_operand() const { return is_atom() || kind == TokenKind::Close; }
};

using Tokens = std::span<const Token>;

inline bool only_starts_statement(TokenKind kind) {
  return kind >= TokenKind::Assert && kind <= TokenKind::With;
}
inline ByteRange range_of(Tokens tokens) { return {tokens.front().range.begin, tokens.back().range.end}; }

// The name or keyword at `offset`; an empty Name if there is none.
Token word_at(std::string_view text, std::uint32_t offset);

// Replaces `tokens`. Stops once there are more than kMaxStatementTokens.
void tokenize(std::string_view text, ByteRange range, std::vector<Token>& tokens);

// The index of the first such token outside brackets and lambda parameters, or the size.
std::size_t find_outermost(Tokens tokens, TokenKind kind);

// The index of the bracket that closes the one at `open`, or the size.
std::size_t find_closing(Tokens tokens, std::size_t open);

}  // namespace tensorls::grammar
