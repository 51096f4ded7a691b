#include "grammar/characters.h"
#include "grammar/literals.h"
#include "grammar/phrase_lowering.h"

namespace tensorls::grammar {
namespace {

// Adds the children of one FormattedString, joining adjacent text.
class FormatLowering {
 public:
  explicit FormatLowering(LoweringContext& context) : context_(context), mark_(context.nodes.mark()) {}

  void add_literal(const StringLiteral& literal) {
    if (!literal.formatted) return add_text(literal.content, literal);
    const auto pieces = split_format(context_.text, literal);
    if (!pieces)
      fail(literal.range, "the braces in this f-string do not match; write '{{' or '}}' for a brace");
    add_pieces(*pieces, literal);
  }

  Node& close(ByteRange range) {
    end_text();
    return context_.nodes.close(NodeKind::FormattedString, range, mark_);
  }

 private:
  void add_pieces(const std::vector<FormatPiece>& pieces, const StringLiteral& literal) {
    for (const FormatPiece& piece : pieces) {
      if (piece.expression) {
        add_field(piece, *piece.expression, literal);
      } else {
        add_text(piece.range, literal);
      }
    }
  }

  void add_text(ByteRange range, const StringLiteral& literal) {
    text_range_ = {text_.empty() ? range.begin : text_range_.begin, range.end};
    text_.append(context_.text, range, literal);
  }

  // Python prints the code as written, but without its comments.
  void add_echo(ByteRange range) {
    std::vector<Token> tokens;
    tokenize(context_.text, range, tokens);
    tokens.push_back({{range.end, range.end}});
    const std::string_view text = context_.text.substr(0, range.end);
    for (const Token& token : tokens) {
      for (std::size_t comment = 0;
           (comment = text.substr(0, token.range.begin).find('#', range.begin)) != std::string_view::npos;) {
        add_text({range.begin, static_cast<std::uint32_t>(comment)}, {.raw = true});
        range.begin = kLineBreaks.find(text, static_cast<std::uint32_t>(comment));
      }
      add_text({range.begin, token.range.end}, {.raw = true});
      range.begin = token.range.end;
    }
  }

  void end_text() {
    if (!text_.empty()) text_.store_in(context_.nodes.leaf(NodeKind::String, text_range_));
    text_ = {};
  }

  void add_field(const FormatPiece& field, ByteRange expression, const StringLiteral& literal) {
    if (field.echo) add_echo(*field.echo);
    end_text();
    std::vector<Token> tokens;
    tokenize(context_.text, expression, tokens);
    if (tokens.empty()) fail(field.range, "expected an expression between the braces");
    if (field.conversion != 0 && std::string_view("rsa").find(field.conversion) == std::string_view::npos) {
      fail(field.range, "the conversion after '!' must be r, s or a");
    }
    const NodeBuilder::Mark mark = context_.nodes.mark();
    PhraseLowering::lower(context_, tokens, PhraseForm::Statement, &PhraseLowering::read_field);
    if (field.spec_range) {
      FormatLowering spec(context_);
      spec.add_pieces(field.spec, literal);
      spec.close(*field.spec_range);
    } else {
      context_.nodes.absent();
    }
    const bool echoes_repr = field.echo && !field.spec_range && field.conversion == 0;
    context_.nodes.close(NodeKind::Interpolation, field.range, mark).integer =
        static_cast<unsigned char>(echoes_repr ? 'r' : field.conversion);
  }

  LoweringContext& context_;
  NodeBuilder::Mark mark_;
  StringValue text_;
  ByteRange text_range_;
};

std::vector<StringLiteral> adjacent_literals(std::string_view text, ByteRange range) {
  text = text.substr(0, range.end);
  std::vector<StringLiteral> literals;
  for (std::uint32_t offset = range.begin; const auto quote = find_opening_quote(text, offset);) {
    const StringLiteral& literal = literals.emplace_back(scan_string(text, *quote));
    if (literal.bytes != literals.front().bytes) fail(range, "bytes and strings cannot be joined");
    if (literal.templated != literals.front().templated)
      fail(range, "a t-string can be joined only to a t-string");
    offset = skip_trivia(text, literal.range.end);
  }
  return literals;
}

}  // namespace

void lower_string(LoweringContext& context, const Token& token) {
  const std::vector<StringLiteral> literals = adjacent_literals(context.text, token.range);
  if (token.is(TokenKind::Text) || literals.front().bytes) {
    StringValue value;
    for (const StringLiteral& literal : literals) value.append(context.text, literal.content, literal);
    return value.store_in(
        context.nodes.leaf(literals.front().bytes ? NodeKind::Bytes : NodeKind::String, token.range));
  }
  FormatLowering format(context);
  for (const StringLiteral& literal : literals) format.add_literal(literal);
  format.close(token.range).flags = literals.front().templated ? Node::kTemplate : 0;
}

}  // namespace tensorls::grammar
