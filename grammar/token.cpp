#include "grammar/token.h"

#include <array>

#include "grammar/characters.h"
#include "grammar/string_scanner.h"
#include "grammar/syntax_failure.h"

namespace tensorls::grammar {
namespace {

struct Keyword {
  std::string_view text;
  TokenKind kind = TokenKind::Name;
};

constexpr std::size_t kKeywordSlots = 256;

constexpr std::size_t slot_of(std::string_view word) {
  return (static_cast<std::size_t>(word.front()) * 7 + static_cast<std::size_t>(word.back()) * 3 +
          word.size() * 29) %
         kKeywordSlots;
}

constexpr auto kKeywords = [] {
  using enum TokenKind;
  constexpr auto kAll = std::to_array<Keyword>({{"None", None},
                                                {"True", True},
                                                {"False", False},
                                                {"assert", Assert},
                                                {"break", Break},
                                                {"class", Class},
                                                {"continue", Continue},
                                                {"def", Def},
                                                {"del", Del},
                                                {"elif", Elif},
                                                {"except", Except},
                                                {"finally", Finally},
                                                {"global", Global},
                                                {"import", Import},
                                                {"nonlocal", Nonlocal},
                                                {"pass", Pass},
                                                {"raise", Raise},
                                                {"return", Return},
                                                {"try", Try},
                                                {"while", While},
                                                {"with", With},
                                                {"and", And},
                                                {"as", As},
                                                {"async", Async},
                                                {"await", Await},
                                                {"else", Else},
                                                {"for", For},
                                                {"from", From},
                                                {"if", If},
                                                {"in", In},
                                                {"is", Is},
                                                {"lambda", Lambda},
                                                {"not", Not},
                                                {"or", Or},
                                                {"yield", Yield}});
  std::array<Keyword, kKeywordSlots> table{};
  for (const Keyword& keyword : kAll) {
    std::size_t slot = slot_of(keyword.text);
    while (!table[slot].text.empty()) slot = (slot + 1) % kKeywordSlots;
    table[slot] = keyword;
  }
  return table;
}();

TokenKind classify_word(std::string_view word) {
  if (word.empty()) return TokenKind::Name;
  std::size_t slot = slot_of(word);
  while (!kKeywords[slot].text.empty() && kKeywords[slot].text != word) slot = (slot + 1) % kKeywordSlots;
  return kKeywords[slot].kind;
}

constexpr CharacterSet kDecimal("0123456789_");
constexpr CharacterSet kHexadecimal("0123456789abcdefABCDEF_");

Token number_at(std::string_view text, std::uint32_t begin) {
  const auto lower = [&](std::uint32_t offset) { return to_lower(char_at(text, offset)); };
  const char base = text[begin] == '0' ? lower(begin + 1) : '\0';
  if (base == 'x' || base == 'o' || base == 'b') {
    return {{begin, (base == 'x' ? kHexadecimal : kDecimal).skip(text, begin + 2)}, TokenKind::Number};
  }
  std::uint32_t end = kDecimal.skip(text, begin);
  if (lower(end) == '.') end = is_digit(lower(end + 1)) ? kDecimal.skip(text, end + 1) : end + 1;
  if (lower(end) == 'e') {
    const std::uint32_t digits = end + (lower(end + 1) == '+' || lower(end + 1) == '-' ? 2 : 1);
    if (is_digit(lower(digits))) end = kDecimal.skip(text, digits);
  }
  return {{begin, lower(end) == 'j' ? end + 1 : end}, TokenKind::Number};
}

Token string_at(std::string_view text, std::uint32_t begin, std::uint32_t quote) {
  const StringLiteral literal = scan_string(text, quote);
  const ByteRange range{begin, literal.range.end};
  if (!literal.terminated) return {range, TokenKind::UnterminatedString};
  return {range, literal.bytes || literal.formatted ? TokenKind::String : TokenKind::Text};
}

Token punctuation_at(std::string_view text, std::uint32_t begin) {
  const char c = text[begin];
  const char next = char_at(text, begin + 1);
  const auto token = [&](std::uint32_t size, TokenKind kind, Operator op = Operator::Add) {
    return Token{{begin, begin + size}, kind, op};
  };
  const auto plain = [&](std::uint32_t size, Operator op) { return token(size, TokenKind::Operator, op); };
  const auto arithmetic = [&](std::uint32_t size, Operator op) {
    return char_at(text, begin + size) == '=' ? token(size + 1, TokenKind::AugmentedAssign, op)
                                              : plain(size, op);
  };
  switch (c) {
    case '(':
    case '[':
    case '{':
      return token(1, TokenKind::Open);
    case ')':
    case ']':
    case '}':
      return token(1, TokenKind::Close);
    case ',':
      return token(1, TokenKind::Comma);
    case ';':
      return token(1, TokenKind::Semicolon);
    case ':':
      return next == '=' ? token(2, TokenKind::Walrus) : token(1, TokenKind::Colon);
    case '.':
      return text.substr(begin).starts_with("...") ? token(3, TokenKind::Ellipsis) : token(1, TokenKind::Dot);
    case '=':
      return next == '=' ? plain(2, Operator::Equal) : token(1, TokenKind::Equals);
    case '!':
      return next == '=' ? plain(2, Operator::NotEqual) : token(1, TokenKind::Invalid);
    case '~':
      return plain(1, Operator::Invert);
    case '+':
      return arithmetic(1, Operator::Add);
    case '-':
      return next == '>' ? token(2, TokenKind::Arrow) : arithmetic(1, Operator::Subtract);
    case '*':
      return next == c ? arithmetic(2, Operator::Power) : arithmetic(1, Operator::Multiply);
    case '/':
      return next == c ? arithmetic(2, Operator::FloorDivide) : arithmetic(1, Operator::Divide);
    case '%':
      return arithmetic(1, Operator::Modulo);
    case '@':
      return arithmetic(1, Operator::MatrixMultiply);
    case '&':
      return arithmetic(1, Operator::BitAnd);
    case '|':
      return arithmetic(1, Operator::BitOr);
    case '^':
      return arithmetic(1, Operator::BitXor);
    case '<':
      if (next == c) return arithmetic(2, Operator::LeftShift);
      return next == '=' ? plain(2, Operator::LessEqual) : plain(1, Operator::Less);
    case '>':
      if (next == c) return arithmetic(2, Operator::RightShift);
      return next == '=' ? plain(2, Operator::GreaterEqual) : plain(1, Operator::Greater);
    default:
      return token(1, TokenKind::Invalid);
  }
}

Token token_at(std::string_view text, std::uint32_t begin) {
  const char c = text[begin];
  if (!kNameCharacters.contains(c)) {
    if (is_quote(c)) return string_at(text, begin, begin);
    return c == '.' && is_digit(char_at(text, begin + 1)) ? number_at(text, begin)
                                                          : punctuation_at(text, begin);
  }
  if (is_digit(c)) return number_at(text, begin);
  const Token word = word_at(text, begin);
  const bool is_prefix = is_quote(char_at(text, word.range.end)) && find_opening_quote(text, begin);
  return is_prefix ? string_at(text, begin, word.range.end) : word;
}

bool is_string(const Token& token) { return token.is(TokenKind::Text) || token.is(TokenKind::String); }

}  // namespace

Token word_at(std::string_view text, std::uint32_t offset) {
  const std::uint32_t ascii_end = kAsciiNameCharacters.skip(text, offset);
  if (!is_ascii(char_at(text, ascii_end)))
    return {{offset, kNameCharacters.skip(text, ascii_end)}, TokenKind::Name};
  const TokenKind kind = classify_word({text.data() + offset, ascii_end - offset});
  return {.range = {offset, ascii_end}, .kind = kind, .is_plain_name = kind == TokenKind::Name};
}

[[gnu::flatten]] void tokenize(std::string_view text, ByteRange range, std::vector<Token>& tokens) {
  text = text.substr(0, range.end);
  tokens.clear();
  std::uint32_t offset = range.begin;
  while ((offset = skip_trivia(text, offset)) < range.end && tokens.size() <= kMaxStatementTokens) {
    const Token token = token_at(text, offset);
    offset = token.range.end;
    if (is_string(token) && !tokens.empty() && is_string(tokens.back())) {
      tokens.back().range.end = offset;
      if (token.is(TokenKind::String)) tokens.back().kind = token.kind;
    } else {
      tokens.push_back(token);
    }
  }
}

std::size_t find_outermost(Tokens tokens, TokenKind kind) {
  int brackets = 0;
  int lambdas = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.is(TokenKind::Open)) ++brackets;
    if (token.is(TokenKind::Close) && brackets > 0) --brackets;
    if (brackets > 0) continue;
    if (lambdas == 0 && token.is(kind)) return index;
    if (token.is(TokenKind::Lambda)) ++lambdas;
    if (token.is(TokenKind::Colon) && lambdas > 0) --lambdas;
  }
  return tokens.size();
}

std::size_t find_closing(Tokens tokens, std::size_t open) {
  int brackets = 0;
  for (std::size_t index = open; index < tokens.size(); ++index) {
    if (tokens[index].is(TokenKind::Open)) ++brackets;
    if (tokens[index].is(TokenKind::Close) && --brackets == 0) return index;
  }
  return tokens.size();
}

}  // namespace tensorls::grammar
