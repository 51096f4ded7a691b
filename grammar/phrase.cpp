#include "grammar/phrase.h"

#include <algorithm>

#include "grammar/characters.h"
#include "grammar/explain_error.h"
#include "grammar/syntax_failure.h"

namespace tensorls::grammar {
namespace {

constexpr CharacterSet kOperatorCharacters("+*<=&|^~:.->");

// One operator stands for all of its precedence.
std::string_view spelling_of_operator(Operator op) {
  switch (op) {
    case Operator::Add:
    case Operator::Subtract:
      return "+";
    case Operator::Multiply:
    case Operator::MatrixMultiply:
    case Operator::Divide:
    case Operator::FloorDivide:
    case Operator::Modulo:
      return "*";
    case Operator::Power:
      return "**";
    case Operator::LeftShift:
    case Operator::RightShift:
      return "<<";
    case Operator::BitAnd:
      return "^";  // The grammar has the precedences of these two exchanged.
    case Operator::BitXor:
      return "&";
    case Operator::BitOr:
      return "|";
    case Operator::Invert:
      return "~";
    default:
      return "<";
  }
}

bool would_merge(char left, char right) {
  return (kNameCharacters.contains(left) && kNameCharacters.contains(right)) ||
         (kOperatorCharacters.contains(left) && kOperatorCharacters.contains(right));
}

bool starts_operand(const Token& token) {
  return token.is_atom() || token.is(TokenKind::Open) || token.is(TokenKind::Await) ||
         token.is(TokenKind::Not) || token.is(TokenKind::Lambda) || token.is(Operator::Add) ||
         token.is(Operator::Subtract) || token.is(Operator::Invert);
}

}  // namespace

Phrase::Phrase(std::string_view text, Tokens tokens, PhraseForm form, PhraseParser& parser)
    : text_(text), tokens_(tokens) {
  spell(form);
  tree_ = parser.parse(spelling_);
  if (const auto offset = tree_->error_offset) {
    explain_error(text_, tokens_, token_at_[std::min<std::size_t>(*offset, token_at_.size() - 1)].first);
  }
}

const Token& Phrase::token(std::size_t index) const {
  static constexpr Token kNothing;
  return index < tokens_.size() ? tokens_[index] : kNothing;
}

[[gnu::flatten]] void Phrase::spell(PhraseForm form) {
  const bool is_import = tokens_.front().is(TokenKind::From) || tokens_.front().is(TokenKind::Import);
  bool saw_parameters = tokens_.front().is(TokenKind::Def);
  std::size_t brackets = 0;
  for (std::size_t index = 0; index < tokens_.size(); ++index) {
    if (tokens_[index].is(TokenKind::Comma)) {
      add(',', {static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(index)});
      continue;
    }
    index += omit(index, form, brackets > 0 && !saw_parameters);
    if (index >= tokens_.size()) break;
    const Token& current = tokens_[index];
    if (current.kind >= TokenKind::UnterminatedString || current.is(TokenKind::Semicolon) ||
        (current.is(TokenKind::Close) && brackets-- == 0)) {
      explain_error(text_, tokens_, index);
    }
    if (current.is(TokenKind::Open) && ++brackets > kMaxBracketDepth) {
      fail_at_limit(current.range, "brackets are nested beyond the limit of " +
                                       std::to_string(kMaxBracketDepth) +
                                       " levels; this statement is not analysed");
    }
    saw_parameters = saw_parameters || current.is(TokenKind::Lambda);
    const std::size_t first = index;
    if (current.is_atom() && !is_import && !token(index - 1).is(TokenKind::Dot))
      index = end_of_dotted_name(index);
    append(spelling_of(index, form, brackets > 0),
           {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(index)});
  }
  if (brackets > 0) explain_error(text_, tokens_, tokens_.size() - 1);
  const auto last = static_cast<std::uint32_t>(tokens_.size() - 1);
  append(form == PhraseForm::Header ? ":\n" : "\n", {last, last});
}

std::size_t Phrase::end_of_dotted_name(std::size_t index) const {
  if (!token(index + 1).is(TokenKind::Dot) || !is_plain_name(index)) return index;
  while (token(index + 1).is(TokenKind::Dot) && is_plain_name(index + 2)) index += 2;
  return index;
}

// How many tokens from `index` on are left out of the spelling.
std::size_t Phrase::omit(std::size_t index, PhraseForm form, bool may_be_argument) {
  const Token& current = tokens_[index];
  if (current.is(TokenKind::Open)) {
    const bool follows_defined_name =
        form == PhraseForm::TypeAlias
            ? index == 1
            : form == PhraseForm::Header && index == 2 && !tokens_[0].is(TokenKind::For);
    if (!follows_defined_name || text_[current.range.begin] != '[') return 0;
    const std::size_t close = find_closing(tokens_, index);
    if (close == tokens_.size() || close == index + 1) explain_error(text_, tokens_, index + 1);
    return close + 1 - index;
  }
  std::size_t count = 0;
  if (current.is(TokenKind::Name) && token(index + 1).is(TokenKind::Walrus)) count = 2;
  if (may_be_argument && token(index + 1).is(TokenKind::Equals) && is_plain_name(index)) count = 2;
  if (current.is(Operator::Multiply) && !token(index - 1).ends_operand()) count = 1;
  if (count == 0 || !starts_operand(token(index + count))) return 0;
  prefixes_.push_back({static_cast<std::uint32_t>(index + count - 1)});
  return count;
}

std::string_view Phrase::spelling_of(std::size_t index, PhraseForm form, bool in_brackets) const {
  const Token& current = tokens_[index];
  const std::string_view written(text_.data() + current.range.begin, current.range.end - current.range.begin);
  if (current.is(TokenKind::Ellipsis) && tokens_.front().is(TokenKind::From)) return ".";
  if (current.is(TokenKind::Name) && !is_plain_name(index)) return written;
  if (current.is_atom()) {
    // An annotation that starts with `x[` would be read by the grammar's narrower rules for types.
    const bool may_start_annotation = spelling_.ends_with(':') || spelling_.ends_with('>');
    const Token& next = token(index + 1);
    return may_start_annotation && next.is(TokenKind::Open) && text_[next.range.begin] == '[' ? "0" : "x";
  }
  switch (current.kind) {
    case TokenKind::Operator:
      return spelling_of_operator(current.op);
    case TokenKind::AugmentedAssign:
      return "+=";
    case TokenKind::Await:
      return "~";
    case TokenKind::As:
      if (form == PhraseForm::Pattern) return "or";
      return form == PhraseForm::Items && !in_brackets ? "," : written;
    default:
      return written;
  }
}

void Phrase::add(char c, TokenRun run) {
  spelling_.push_back(c);
  token_at_.push_back(run);
}

void Phrase::append(std::string_view spelling, TokenRun run) {
  if (!spelling_.empty() && would_merge(spelling_.back(), spelling.front())) add(' ', run);
  for (const char c : spelling) add(c, run);
}

const Token* Phrase::claim_prefix(const ParseNode& node) {
  if (prefixes_.empty()) return nullptr;
  const std::uint32_t index = token_at_[node.begin].first - 1;
  const auto found = std::ranges::lower_bound(prefixes_, index, {}, &Prefix::token_index);
  if (found == prefixes_.end() || found->token_index != index) return nullptr;
  found->claimed = true;
  return &tokens_[index];
}

void Phrase::check_prefixes_claimed() const {
  for (const Prefix& prefix : prefixes_) {
    if (prefix.claimed) continue;
    const Token& unclaimed = tokens_[prefix.token_index];
    if (unclaimed.is(TokenKind::Equals))
      fail(unclaimed.range, "'=' is not allowed here; did you mean '==' or ':'?");
    fail(unclaimed.range, unclaimed.is(TokenKind::Walrus)
                              ? "':=' needs a plain name before it and parentheses around it"
                              : "a starred expression is not allowed here");
  }
}

}  // namespace tensorls::grammar
