#include "grammar/unit_lowering.h"

namespace tensorls::grammar {

void UnitLowering::definition(LineSpan& lines) {
  const Line first = outline_.lines[lines.next];
  LineSpan decorator_lines{lines.next, lines.next};
  const auto continues = [&] { return !lines.empty() && outline_.lines[lines.next].indent == first.indent; };
  while (continues() && outline_.text[outline_.lines[lines.next].range.begin] == '@')
    decorator_lines.end = ++lines.next;
  const TokenKind keyword =
      continues() ? statement_keyword(outline_.lines[lines.next]).kind : TokenKind::Invalid;
  if (keyword != TokenKind::Def && keyword != TokenKind::Class) {
    line_ = outline_.lines[lines.next - 1];
    report({line_.range, "expected 'def' or 'class' after this decorator"});
    nodes_.leaf(NodeKind::Error, {first.range.begin, line_.range.end});
    return;
  }

  const Header header = take_header(lines);
  const Mark mark = nodes_.mark();
  if (header.operands().empty() || !header.operands().front().is(TokenKind::Name) ||
      (header.operands().size() > 1 && header.operands()[1].is(TokenKind::Dot))) {
    report({header.tokens.front().range,
            keyword == TokenKind::Def ? "expected a name after 'def'" : "expected a name after 'class'"});
    nodes_.leaf(NodeKind::Error, header.whole());
    return;
  }
  const Token& name = header.operands().front();
  context_.identifier(name);
  decorators(decorator_lines, header.range.begin);
  if (keyword == TokenKind::Def ? function_rest(header, mark) : class_rest(header, mark)) {
    nodes_.last().name = Name(slice(outline_.text, name.range));
    return;
  }
  // Without its parameters or bases, all that is known of a definition is that it binds its name.
  nodes_.discard_since(mark);
  nodes_.leaf(NodeKind::Error, {name.range.end, header.whole().end});
  context_.identifier(name);
  nodes_.close(NodeKind::Assign, header.whole(), mark);
}

void UnitLowering::decorators(LineSpan lines, std::uint32_t definition_begin) {
  const Line definition_line = line_;
  const Mark mark = nodes_.mark();
  const std::uint32_t begin = lines.empty() ? definition_begin : outline_.lines[lines.next].range.begin;
  for (; !lines.empty(); ++lines.next) {
    line_ = outline_.lines[lines.next];
    Header decorator{.range = line_.range};
    tokenize(outline_.text, line_.range, decorator.tokens);
    condition(decorator, decorator.operands());
  }
  nodes_.close(NodeKind::Group, {begin, definition_begin}, mark);
  line_ = definition_line;
}

bool UnitLowering::function_rest(const Header& header, Mark mark) {
  if (!header_phrase(header, header.tokens, PhraseForm::Header, &PhraseLowering::read_signature))
    return false;
  bool is_generator = false;
  if (defer_body_) {
    check_header(header);
    const DeferredBody deferred = defer_body_({header.suite, header.range.end, context_.class_name, depth_});
    nodes_.leaf(NodeKind::BodyReference, header.suite.range).integer =
        static_cast<std::int64_t>(deferred.index);
    is_generator = deferred.is_generator;
  } else {
    const bool outer_saw_yield = std::exchange(context_.saw_yield, false);
    body(header);
    is_generator = std::exchange(context_.saw_yield, outer_saw_yield);
  }
  nodes_.close(NodeKind::FunctionDef, header.whole(), mark).flags =
      (header.is_async ? Node::kAsync : 0) | (is_generator ? Node::kGenerator : 0);
  return true;
}

bool UnitLowering::class_rest(const Header& header, Mark mark) {
  const Mark bases = nodes_.mark();
  if (!header_phrase(header, header.tokens, PhraseForm::Header, &PhraseLowering::read_class_header))
    return false;
  const ByteRange name = header.operands().front().range;
  nodes_.close(NodeKind::Group, {name.end, header.range.end}, bases);
  const Name outer_class = std::exchange(context_.class_name, Name(slice(outline_.text, name)));
  body(header);
  context_.class_name = outer_class;
  nodes_.close(NodeKind::ClassDef, header.whole(), mark);
  return true;
}

}  // namespace tensorls::grammar
