#include "grammar/unit_lowering.h"

#include <algorithm>

#include "grammar/characters.h"

namespace tensorls::grammar {
namespace {

bool is_bracket(std::string_view text, const Token& token, char bracket) {
  return token.is(TokenKind::Open) && text[token.range.begin] == bracket;
}

}  // namespace

UnitLowering::UnitLowering(const Outline& outline, const UnitPlan& plan, PhraseParser& parser,
                           std::vector<SyntaxError>& errors, const DeferBody& defer_body)
    : outline_(outline),
      context_{outline.text, parser, NodeBuilder(plan.suite.range.begin), plan.class_name},
      nodes_(context_.nodes),
      errors_(errors),
      defer_body_(defer_body),
      depth_(plan.depth) {}

LoweredUnit UnitLowering::lower(const Outline& outline, const UnitPlan& plan, PhraseParser& parser,
                                std::vector<SyntaxError>& errors, const DeferBody& defer_body) {
  UnitLowering lowering(outline, plan, parser, errors, defer_body);
  lowering.block(plan.suite, 2);
  return {lowering.nodes_.finish(), lowering.context_.saw_yield};
}

void UnitLowering::report(SyntaxError error) {
  if (std::exchange(last_faulty_line_, line_.range.begin) == line_.range.begin) return;
  if (line_.is_magic) {
    if (outline_.is_notebook) return;
    error = {line_.range, "magics and shell commands work only in notebooks"};
  }
  if (errors_.size() < kMaxErrors) errors_.push_back(std::move(error));
}

void UnitLowering::check_length(Tokens tokens) const {
  if (tokens.size() <= kMaxStatementTokens) return;
  fail_at_limit(tokens.front().range, "this statement is longer than the limit of " +
                                          std::to_string(kMaxStatementTokens) +
                                          " tokens, and is not analysed");
}

bool UnitLowering::is_word(const Token& token, std::string_view word) const {
  return token.is(TokenKind::Name) && slice(outline_.text, token.range) == word;
}

void UnitLowering::block(const Suite& suite, std::uint32_t levels_down) {
  const Mark mark = nodes_.mark();
  const bool is_module = depth_ == 0;
  depth_ += levels_down;
  if (depth_ > kMaxBlockDepth) {
    line_ = {.range = {suite.range.begin, kLineBreaks.find(outline_.text, suite.range.begin)}};
    attempt([&] { fail_too_deep(line_.range); });
  } else if (suite.is_inline) {
    simple_line({.range = suite.range, .is_magic = line_.is_magic});
  } else {
    statements(suite.lines);
  }
  if (nodes_.count_since(mark) == 0 && !is_module) nodes_.leaf(NodeKind::Error, suite.range);
  depth_ -= levels_down;
  nodes_.close(NodeKind::Block, suite.range, mark);
}

void UnitLowering::statements(LineSpan lines) {
  if (lines.empty()) return;
  const bool is_module = lines.next == 0;
  const std::uint32_t block_indent = is_module ? 0 : outline_.lines[lines.next].indent;
  for (std::uint32_t indent = block_indent; !lines.empty();) {
    line_ = outline_.lines[lines.next];
    if (line_.indent != indent && line_.indent != block_indent) {
      report({{line_.range.begin, std::max(first_word(line_).range.end, line_.range.begin + 1)},
              line_.indent > indent ? "unexpected indent" : "this indentation matches no enclosing block"});
    }
    indent = line_.indent;
    statement(lines);
  }
}

Suite UnitLowering::take_indented(LineSpan& lines, std::uint32_t indent, std::uint32_t header_end) const {
  const std::uint32_t first = lines.next;
  while (!lines.empty() && outline_.lines[lines.next].indent > indent) ++lines.next;
  if (lines.next == first) return {.range = {header_end, header_end}};
  return {{outline_.lines[first].range.begin, outline_.lines[lines.next - 1].range.end}, {first, lines.next}};
}

// `match` is also an ordinary name.
bool UnitLowering::starts_match(const Line& line) {
  if (!is_word(first_word(line), "match")) return false;
  tokenize(outline_.text, line.range, line_tokens_);
  return line_tokens_.size() > 1 && (line_tokens_.back().is(TokenKind::Colon) || line_tokens_[1].is_atom());
}

// The first word, or the one after `async`.
Token UnitLowering::statement_keyword(const Line& line) const {
  const Token first = first_word(line);
  if (!first.is(TokenKind::Async)) return first;
  const std::string_view text = outline_.text.substr(0, line.range.end);
  const Token next = word_at(text, skip_trivia(text, first.range.end));
  return next.is(TokenKind::Def) || next.is(TokenKind::For) || next.is(TokenKind::With) ? next : first;
}

void UnitLowering::statement(LineSpan& lines) {
  const Line& line = outline_.lines[lines.next];
  switch (statement_keyword(line).kind) {
    case TokenKind::If:
      if_statement(lines);
      return;
    case TokenKind::While:
    case TokenKind::For:
      return loop(lines);
    case TokenKind::With:
      return with_statement(lines);
    case TokenKind::Try:
      return try_statement(lines);
    case TokenKind::Def:
    case TokenKind::Class:
      return definition(lines);
    case TokenKind::Elif:
    case TokenKind::Else:
    case TokenKind::Except:
    case TokenKind::Finally:
      return stray_clause(lines);
    default:
      break;
  }
  if (outline_.text[line.range.begin] == '@') return definition(lines);
  if (starts_match(line)) return match_statement(lines);
  ++lines.next;
  simple_line(line);
  if (!nodes_.last().is(NodeKind::Error)) return;
  // It may be a header that is still being typed.
  const Suite suite = take_indented(lines, line.indent, line.range.end);
  if (!suite.lines.empty()) unreadable_compound({line.range.end, line.range.end}, suite);
}

void UnitLowering::simple_line(const Line& line) {
  line_ = line;
  if (line.is_magic && outline_.is_notebook && !kNameCharacters.contains(outline_.text[line.range.begin])) {
    nodes_.leaf(NodeKind::Pass, line.range);
    return;
  }
  tokenize(outline_.text, line.range, line_tokens_);
  Tokens rest = line_tokens_;
  if (rest.size() > kMaxStatementTokens) line_tokens_.back().range.end = line.range.end;
  if (rest.size() > kMaxStatementTokens || line.is_magic) return simple_statement(rest);
  while (!rest.empty()) {
    const std::size_t size = std::max<std::size_t>(find_outermost(rest, TokenKind::Semicolon), 1);
    simple_statement(rest.first(size));
    rest = rest.subspan(std::min(size + 1, rest.size()));
  }
}

void UnitLowering::simple_statement(Tokens tokens) {
  if (tokens.size() == 1 && tokens[0].is(TokenKind::Text)) {
    nodes_.leaf(NodeKind::Docstring, tokens[0].range);
    return;
  }
  const bool is_alias = tokens.size() > 3 && tokens[1].is(TokenKind::Name) && is_word(tokens[0], "type") &&
                        (tokens[2].is(TokenKind::Equals) || is_bracket(outline_.text, tokens[2], '['));
  const bool is_read = attempt([&] {
    check_length(tokens);
    if (!is_alias)
      return PhraseLowering::lower(context_, tokens, PhraseForm::Statement, &PhraseLowering::read_statement);
    const Mark mark = nodes_.mark();
    PhraseLowering::lower(context_, tokens.subspan(1), PhraseForm::TypeAlias,
                          &PhraseLowering::read_type_alias);
    nodes_.close(NodeKind::TypeAlias, range_of(tokens), mark);
  });
  if (!is_read) salvage(tokens);
}

// Keeps what an unreadable statement surely does: leave the function, or give its target some value.
void UnitLowering::salvage(Tokens tokens) {
  const Mark mark = nodes_.mark();
  const ByteRange range = range_of(tokens);
  if (std::ranges::find(tokens, TokenKind::Yield, &Token::kind) != tokens.end()) context_.saw_yield = true;
  if (tokens[0].is(TokenKind::Return) || tokens[0].is(TokenKind::Raise)) {
    nodes_.leaf(NodeKind::Error, {tokens[0].range.end, range.end});
    if (tokens[0].is(TokenKind::Raise)) nodes_.absent();
    nodes_.close(tokens[0].is(TokenKind::Raise) ? NodeKind::Raise : NodeKind::Return, range, mark);
    return;
  }
  const std::size_t sign =
      std::min(find_outermost(tokens, TokenKind::Equals), find_outermost(tokens, TokenKind::AugmentedAssign));
  const Tokens target = tokens.first(std::min(sign, find_outermost(tokens, TokenKind::Colon)));
  if (sign < tokens.size() && !target.empty()) {
    nodes_.leaf(NodeKind::Error, {tokens[sign].range.end, range.end});
    if (attempt([&] {
          PhraseLowering::lower(context_, target, PhraseForm::Statement, &PhraseLowering::read_target);
        })) {
      nodes_.close(NodeKind::Assign, range, mark);
      return;
    }
    nodes_.discard_since(mark);
  }
  nodes_.leaf(NodeKind::Error, range);
}

}  // namespace tensorls::grammar
