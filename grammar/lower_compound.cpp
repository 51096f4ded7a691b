#include <algorithm>

#include "grammar/explain_error.h"
#include "grammar/unit_lowering.h"

namespace tensorls::grammar {
namespace {

// In `with (a as b, c):` the parentheses only group the items.
Tokens without_item_parentheses(std::string_view text, Tokens tokens) {
  if (tokens.size() < 3 || text[tokens.front().range.begin] != '(' ||
      text[tokens.back().range.begin] != ')' || find_closing(tokens, 0) != tokens.size() - 1) {
    return tokens;
  }
  const Tokens inner = tokens.subspan(1, tokens.size() - 2);
  for (const TokenKind kind : {TokenKind::For, TokenKind::Yield, TokenKind::Walrus}) {
    if (find_outermost(inner, kind) < inner.size()) return tokens;
  }
  for (std::size_t item = 0; item < inner.size();
       item += find_outermost(inner.subspan(item), TokenKind::Comma) + 1) {
    if (inner[item].is(Operator::Multiply)) return tokens;
  }
  return inner;
}

}  // namespace

UnitLowering::Header UnitLowering::take_header(LineSpan& lines) {
  line_ = outline_.lines[lines.next++];
  tokenize(outline_.text, line_.range, line_tokens_);
  Header header{.indent = line_.indent,
                .is_async = line_tokens_.size() > 1 && line_tokens_[0].is(TokenKind::Async)};
  const Tokens tokens = Tokens(line_tokens_).subspan(header.is_async ? 1 : 0);
  const std::size_t colon = 1 + find_outermost(tokens.subspan(1), TokenKind::Colon);
  header.tokens.assign(tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(colon));
  header.has_colon = colon < tokens.size();
  header.range = {line_.range.begin, header.has_colon ? tokens[colon].range.end : line_.range.end};
  if (colon + 1 < tokens.size()) {
    header.suite = {.range = {tokens[colon + 1].range.begin, line_.range.end}, .is_inline = true};
  } else {
    header.suite = take_indented(lines, header.indent, header.range.end);
  }
  return header;
}

std::optional<UnitLowering::Header> UnitLowering::take_clause(LineSpan& lines, std::uint32_t indent,
                                                              TokenKind keyword) {
  if (lines.empty()) return std::nullopt;
  const Line& line = outline_.lines[lines.next];
  if (line.indent != indent || !first_word(line).is(keyword)) return std::nullopt;
  return take_header(lines);
}

bool UnitLowering::header_phrase(const Header& header, Tokens tokens, PhraseForm form,
                                 PhraseLowering::Reader reader) {
  return attempt([&] {
    check_length(header.tokens);
    const Token& last = header.tokens.back();
    if (tokens.empty()) fail(last.range, "expected an expression after " + describe(outline_.text, last));
    PhraseLowering::lower(context_, tokens, form, reader);
  });
}

void UnitLowering::condition(const Header& header, Tokens tokens) {
  if (!header_phrase(header, tokens, PhraseForm::Statement, &PhraseLowering::read_condition)) {
    nodes_.leaf(NodeKind::Error, header.range);
  }
}

void UnitLowering::check_header(const Header& header) {
  if (!header.has_colon) report({header.tokens.back().range, "expected ':' at the end of this line"});
  if (!header.suite.is_inline && header.suite.lines.empty()) {
    report({header.tokens.front().range,
            "expected an indented block after " + describe(outline_.text, header.tokens.front())});
  }
}

void UnitLowering::body(const Header& header, std::uint32_t levels_down) {
  check_header(header);
  block(header.suite, levels_down);
}

// Adds the Block of an `else` or `finally`, or Absent.
bool UnitLowering::plain_clause(LineSpan& lines, std::uint32_t indent, TokenKind keyword, ByteRange& whole) {
  const auto clause = take_clause(lines, indent, keyword);
  if (!clause) {
    nodes_.absent();
    return false;
  }
  if (!clause->operands().empty()) {
    const Token& extra = clause->operands().front();
    report({extra.range, extra.is(TokenKind::If) ? "write 'elif' for 'else if'" : "expected ':'"});
  }
  body(*clause);
  whole.end = clause->whole().end;
  return true;
}

// Statements under an unreadable header may or may not run.
void UnitLowering::unreadable_compound(ByteRange header, const Suite& suite) {
  const Mark mark = nodes_.mark();
  nodes_.leaf(NodeKind::Error, header);
  block(suite, 2);
  nodes_.absent();
  nodes_.close(NodeKind::If, {header.begin, suite.range.end}, mark);
}

void UnitLowering::stray_clause(LineSpan& lines) {
  const Header header = take_header(lines);
  const Token& keyword = header.tokens.front();
  report({keyword.range,
          describe(outline_.text, keyword) + " does not continue a statement with this indentation"});
  unreadable_compound(header.range, header.suite);
}

ByteRange UnitLowering::if_statement(LineSpan& lines) {
  const Header header = take_header(lines);
  const Mark mark = nodes_.mark();
  ByteRange whole = header.whole();
  condition(header, header.operands());
  body(header);
  const Line* next = lines.empty() ? nullptr : &outline_.lines[lines.next];
  if (next != nullptr && next->indent == header.indent && first_word(*next).is(TokenKind::Elif)) {
    const Mark rest = nodes_.mark();
    depth_ += 2;
    const ByteRange range = depth_ + 2 > kMaxBlockDepth ? skip_long_chain(lines) : if_statement(lines);
    depth_ -= 2;
    nodes_.close(NodeKind::Block, range, rest);
    whole.end = range.end;
  } else {
    plain_clause(lines, header.indent, TokenKind::Else, whole);
  }
  nodes_.close(NodeKind::If, whole, mark);
  return whole;
}

ByteRange UnitLowering::skip_long_chain(LineSpan& lines) {
  const Header first = take_header(lines);
  attempt([&] { fail_too_deep(first.range); });
  ByteRange range = first.whole();
  while (const auto clause = take_clause(lines, first.indent, TokenKind::Elif))
    range.end = clause->whole().end;
  if (const auto clause = take_clause(lines, first.indent, TokenKind::Else)) range.end = clause->whole().end;
  nodes_.leaf(NodeKind::Error, range);
  return range;
}

void UnitLowering::loop(LineSpan& lines) {
  const Header header = take_header(lines);
  const Mark mark = nodes_.mark();
  const bool is_while = header.tokens.front().is(TokenKind::While);
  if (is_while) {
    condition(header, header.operands());
  } else if (!header_phrase(header, header.tokens, PhraseForm::Header, &PhraseLowering::read_loop_header)) {
    const Tokens target = header.operands().first(find_outermost(header.operands(), TokenKind::In));
    if (!header_phrase(header, target, PhraseForm::Statement, &PhraseLowering::read_target)) {
      nodes_.leaf(NodeKind::Error, header.range);
    }
    nodes_.leaf(NodeKind::Error, {header.range.end, header.range.end});
  }
  body(header);
  ByteRange whole = header.whole();
  plain_clause(lines, header.indent, TokenKind::Else, whole);
  nodes_.close(is_while ? NodeKind::While : NodeKind::For, whole, mark).flags =
      header.is_async ? Node::kAsync : 0;
}

void UnitLowering::with_statement(LineSpan& lines) {
  const Header header = take_header(lines);
  const Mark mark = nodes_.mark();
  const Tokens items = without_item_parentheses(outline_.text, header.operands());
  if (!header_phrase(header, items, PhraseForm::Items, &PhraseLowering::read_with_items)) {
    nodes_.leaf(NodeKind::Error, header.range);
    nodes_.absent();
    nodes_.close(NodeKind::WithItem, header.range, mark);
  } else if (header.tokens.back().is(TokenKind::Comma)) {
    report({header.tokens.back().range, "expected an expression after ','"});
  }
  nodes_.close(NodeKind::Group, header.range, mark);
  body(header);
  nodes_.close(NodeKind::With, header.whole(), mark).flags = header.is_async ? Node::kAsync : 0;
}

void UnitLowering::try_statement(LineSpan& lines) {
  const Line line = outline_.lines[lines.next];
  const Mark mark = nodes_.mark();
  ByteRange whole = line.range;
  plain_clause(lines, line.indent, TokenKind::Try, whole);
  const Mark handlers = nodes_.mark();
  const std::uint32_t handlers_begin = whole.end;
  while (const auto clause = take_clause(lines, line.indent, TokenKind::Except)) {
    handler(*clause);
    whole.end = clause->whole().end;
  }
  const bool has_handlers =
      nodes_.close(NodeKind::Group, {handlers_begin, whole.end}, handlers).child_count > 0;
  const bool has_else = plain_clause(lines, line.indent, TokenKind::Else, whole);
  const bool has_finally = plain_clause(lines, line.indent, TokenKind::Finally, whole);
  if (!has_handlers && (has_else || !has_finally)) {
    line_ = line;
    report({first_word(line).range, has_else ? "this 'try' needs an 'except' before its 'else'"
                                             : "this 'try' needs an 'except' or a 'finally'"});
  }
  nodes_.close(NodeKind::Try, whole, mark);
}

void UnitLowering::handler(const Header& header) {
  const Mark mark = nodes_.mark();
  const bool has_star = !header.operands().empty() && header.operands().front().is(Operator::Multiply);
  if (header.operands().empty()) {
    nodes_.absent();
    nodes_.absent();
  } else if (!header_phrase(header, header.operands().subspan(has_star ? 1 : 0), PhraseForm::Items,
                            &PhraseLowering::read_handler)) {
    nodes_.leaf(NodeKind::Error, header.range);
    nodes_.absent();
  }
  body(header, 4);
  nodes_.close(NodeKind::Handler, header.whole(), mark).flags = has_star ? Node::kStar : 0;
}

void UnitLowering::match_statement(LineSpan& lines) {
  const Header header = take_header(lines);
  const Mark mark = nodes_.mark();
  if (!header_phrase(header, header.operands(), PhraseForm::Statement, &PhraseLowering::read_subject)) {
    nodes_.leaf(NodeKind::Error, header.range);
  }
  check_header(header);
  if (header.suite.is_inline) report({header.suite.range, "expected 'case' on a new line"});
  for (LineSpan cases = header.suite.lines; !cases.empty();) match_case(take_header(cases));
  nodes_.close(NodeKind::Match, header.whole(), mark);
}

void UnitLowering::match_case(const Header& header) {
  const Mark mark = nodes_.mark();
  const bool is_case = is_word(header.tokens.front(), "case");
  if (!is_case) report({header.tokens.front().range, "expected 'case'"});
  const Tokens operands = header.operands();
  const std::size_t guard = find_outermost(operands, TokenKind::If);
  if (is_case &&
      header_phrase(header, operands.first(guard), PhraseForm::Pattern, &PhraseLowering::read_pattern)) {
    guard < operands.size() ? condition(header, operands.subspan(guard + 1)) : nodes_.absent();
  } else {
    // Anything may match: `case _ if <error>`.
    nodes_.absent();
    nodes_.absent();
    nodes_.close(NodeKind::MatchAs, header.range, mark);
    nodes_.leaf(NodeKind::Error, header.range);
  }
  body(header, 3);
  nodes_.close(NodeKind::Case, header.whole(), mark);
}

}  // namespace tensorls::grammar
