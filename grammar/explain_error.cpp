#include "grammar/explain_error.h"

#include <algorithm>

#include "grammar/characters.h"
#include "grammar/syntax_failure.h"

namespace tensorls::grammar {
namespace {

constexpr std::size_t kLongestQuotedToken = 40;

// The start in UTF-8 of what text editors put in: no-break spaces, curly quotes and dashes, wide punctuation.
bool has_typographic_character(std::string_view name) {
  constexpr std::array<std::string_view, 4> kStarts = {"\xC2\xA0", "\xE2\x80", "\xE3\x80", "\xEF\xBC"};
  return std::ranges::any_of(
      kStarts, [&](std::string_view start) { return name.find(start) != std::string_view::npos; });
}

void check_characters(std::string_view text, Tokens tokens) {
  for (const Token& token : tokens) {
    if (token.is(TokenKind::Name) && has_typographic_character(slice(text, token.range))) {
      fail(token.range, "Python does not allow typographic quotes, dashes, commas or spaces outside strings");
    }
    if (token.is(TokenKind::UnterminatedString)) fail(token.range, "this string has no closing quote");
    if (!token.is(TokenKind::Invalid)) continue;
    const char c = text[token.range.begin];
    if (c == '\\') fail(token.range, "a backslash that continues a line must be its last character");
    fail(token.range,
         c > ' ' && c <= '~' ? "invalid character " + describe(text, token) : "invalid control character");
  }
}

void check_brackets(std::string_view text, Tokens tokens) {
  std::vector<const Token*> open;
  for (const Token& token : tokens) {
    if (token.is(TokenKind::Open)) open.push_back(&token);
    if (!token.is(TokenKind::Close)) continue;
    if (open.empty()) fail(token.range, describe(text, token) + " has no opening bracket");
    if (std::string_view("([{").find(text[open.back()->range.begin]) !=
        std::string_view(")]}").find(text[token.range.begin])) {
      fail(token.range,
           describe(text, token) + " does not match the opening " + describe(text, *open.back()));
    }
    open.pop_back();
  }
  if (!open.empty()) fail(open.back()->range, describe(text, *open.back()) + " is never closed");
}

bool needs_operand_after(const Token& token) {
  using enum TokenKind;
  switch (token.kind) {
    case Operator:
      return token.op != tensorls::Operator::Multiply && token.op != tensorls::Operator::Divide;
    case Equals:
    case AugmentedAssign:
    case Walrus:
    case Arrow:
    case And:
    case Or:
    case Not:
    case In:
    case Is:
    case If:
    case Else:
    case Await:
      return true;
    default:
      return false;
  }
}

// `next` is null at the end.
void check_neighbours(std::string_view text, const Token& token, const Token* next, bool is_import) {
  if (token.is(TokenKind::Dot) && !is_import && (next == nullptr || !next->is(TokenKind::Name))) {
    fail(token.range, "expected a name after '.'");
  }
  if (next == nullptr) {
    if (token.ends_operand() || token.is(TokenKind::Comma)) return;
    const bool wants_name = is_import || token.is(TokenKind::Def) || token.is(TokenKind::Class) ||
                            token.is(TokenKind::As) || token.is(TokenKind::Global) ||
                            token.is(TokenKind::Nonlocal);
    fail(token.range,
         (wants_name ? "expected a name after " : "expected an expression after ") + describe(text, token));
  }
  if (needs_operand_after(token) && (next->is(TokenKind::Close) || next->is(TokenKind::Comma))) {
    fail(token.range, "expected an expression after " + describe(text, token));
  }
  if (token.is(TokenKind::Comma) && next->is(TokenKind::Comma))
    fail(next->range, "expected an expression before ','");
  if (!token.ends_operand() || !next->is_atom()) return;
  if (slice(text, token.range) == "print") fail(token.range, "print is a function: write print(...)");
  if (token.is(TokenKind::Number) && token.range.end == next->range.begin) {
    fail({token.range.begin, next->range.end}, "invalid number");
  }
  fail(next->range, "expected a comma or an operator before " + describe(text, *next));
}

}  // namespace

std::string describe(std::string_view text, const Token& token) {
  if (token.is(TokenKind::Text) || token.is(TokenKind::String)) return "this string";
  const std::string_view written = slice(text, token.range);
  if (written.size() > kLongestQuotedToken || !std::ranges::all_of(written, is_ascii)) return "this text";
  return std::string("'").append(written).append("'");
}

void explain_error(std::string_view text, Tokens tokens, std::size_t suspect) {
  check_characters(text, tokens);
  check_brackets(text, tokens);
  const Token& culprit = tokens[std::min(suspect, tokens.size() - 1)];

  const bool is_import = tokens.front().is(TokenKind::From) || tokens.front().is(TokenKind::Import);
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    check_neighbours(text, tokens[index], index + 1 < tokens.size() ? &tokens[index + 1] : nullptr,
                     is_import);
  }
  const auto expect = [&](TokenKind opener, TokenKind needed, const char* message) {
    if (tokens.front().is(opener) && std::ranges::find(tokens, needed, &Token::kind) == tokens.end()) {
      fail(tokens.back().range, message);
    }
  };
  expect(TokenKind::From, TokenKind::Import, "expected 'import' after the module's name");
  expect(TokenKind::For, TokenKind::In, "expected 'in' after the loop's variable");
  expect(TokenKind::Def, TokenKind::Open, "expected '(' after the function's name");
  const std::size_t equals = find_outermost(tokens, TokenKind::Equals);
  if (equals > 0 && equals < tokens.size() && suspect < equals && tokens[equals - 1].is(TokenKind::Close)) {
    fail(range_of(tokens.first(equals)), "cannot assign to this expression");
  }
  fail(culprit.range, "invalid syntax near " + describe(text, culprit));
}

}  // namespace tensorls::grammar
