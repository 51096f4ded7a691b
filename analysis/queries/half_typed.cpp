#include "analysis/queries/half_typed.h"

#include <algorithm>

#include "grammar/characters.h"
#include "grammar/outline.h"
#include "grammar/token.h"

namespace tensorls::queries {
namespace {

using grammar::Token;
using grammar::TokenKind;

// Every tensor and every container has it, so it neither fails nor suggests that its owner is a tensor.
constexpr std::string_view kNeutralMember = "__getitem__";

// The logical line around an offset.
struct Statement {
  std::vector<Token> tokens;      // Before the offset.
  std::vector<std::size_t> open;  // The indices of the brackets still open there.
  std::uint32_t end = 0;
};

Statement statement_before(const SyntaxTree& file, std::uint32_t offset) {
  const std::string& text = file.source().text();
  const grammar::Outline outline = grammar::scan_outline(text, file.path().ends_with(".ipynb"));
  const auto after = std::ranges::partition_point(
      outline.lines, [&](const grammar::Line& line) { return line.range.begin < offset; });
  Statement statement;
  if (after == outline.lines.begin() || std::prev(after)->is_magic) return statement;
  const ByteRange line = std::prev(after)->range;
  statement.end = std::max(line.end, offset);
  grammar::tokenize(text, {line.begin, offset}, statement.tokens);
  for (std::size_t index = 0; index < statement.tokens.size(); ++index) {
    if (statement.tokens[index].is(TokenKind::Open)) statement.open.push_back(index);
    if (statement.tokens[index].is(TokenKind::Close) && !statement.open.empty()) statement.open.pop_back();
  }
  return statement;
}

std::string closing_brackets(std::string_view text, const Statement& statement, std::uint32_t before) {
  std::string brackets;
  for (const std::size_t index : statement.open) {
    const std::uint32_t at = statement.tokens[index].range.begin;
    if (at < before) brackets.insert(0, 1, text[at] == '(' ? ')' : text[at] == '[' ? ']' : '}');
  }
  return brackets;
}

// The first child of the node of this kind that holds the character, if that child ends before it.
std::optional<Cursor> operand_before(const File& file, std::uint32_t character, NodeKind kind) {
  const Cursor found = Cursor::at(file, character);
  return found.is(kind) && found[0].range().end <= character ? std::optional(found[0]) : std::nullopt;
}

// Ends the statement after the dot or bracket at `character`, as an expression or as the head of a block.
std::optional<Cursor> with_rest_dropped(const SyntaxTree& file, const Statement& statement,
                                        std::uint32_t character, std::string_view insertion, NodeKind kind) {
  const std::string& text = file.source().text();
  const std::string head =
      text.substr(0, character + 1).append(insertion) + closing_brackets(text, statement, character + 1);
  for (const char* ending : {"", ":", ": pass", " else None"}) {
    const File mended = parse(file.path(), head + ending + text.substr(statement.end));
    if (auto operand = operand_before(mended, character, kind)) return operand;
  }
  return std::nullopt;
}

void read_arguments(const SourceText& source, grammar::Tokens tokens, TypedCall& call) {
  for (;;) {
    const bool is_keyword =
        tokens.size() > 1 && tokens[0].is(TokenKind::Name) && tokens[1].is(TokenKind::Equals);
    const std::string keyword(is_keyword ? source.slice(tokens[0].range) : "");
    const std::size_t comma = grammar::find_outermost(tokens, TokenKind::Comma);
    if (comma == tokens.size()) {
      call.keyword = keyword;
      return;
    }
    is_keyword ? call.keywords.push_back(keyword) : void(++call.positional_count);
    tokens = tokens.subspan(comma + 1);
  }
}

bool opens_call(std::string_view text, grammar::Tokens tokens, std::size_t index) {
  if (index == 0 || text[tokens[index].range.begin] != '(' || !tokens[index - 1].ends_operand()) return false;
  return index < 2 || (!tokens[index - 2].is(TokenKind::Def) && !tokens[index - 2].is(TokenKind::Class));
}

}  // namespace

std::optional<ByteRange> name_after_dot(std::string_view text, std::uint32_t offset) {
  ByteRange name{offset, grammar::kNameCharacters.skip(text, offset)};
  while (name.begin > 0 && grammar::kNameCharacters.contains(text[name.begin - 1])) --name.begin;
  return name.begin > 0 && text[name.begin - 1] == '.' ? std::optional(name) : std::nullopt;
}

std::optional<TypedMember> member_being_typed(const File& file, std::uint32_t offset) {
  const std::string& text = file->source().text();
  const std::optional<ByteRange> name = name_after_dot(text, offset);
  if (!name) return std::nullopt;
  const std::uint32_t dot = name->begin - 1;
  const Statement statement = statement_before(*file, name->begin);
  const std::vector<Token>& tokens = statement.tokens;
  // Not in a comment or a number. In a string, only a field that parses counts.
  const bool is_code =
      !tokens.empty() && tokens.back().is(TokenKind::Dot) && tokens.back().range.begin == dot;
  if (tokens.empty() || tokens.back().range.end <= dot) return std::nullopt;
  const File renamed =
      parse(file->path(), text.substr(0, name->begin).append(kNeutralMember) + text.substr(name->end));
  std::optional<Cursor> owner = operand_before(renamed, dot, NodeKind::Attribute);
  if (!owner && is_code)
    owner = with_rest_dropped(*file, statement, dot, kNeutralMember, NodeKind::Attribute);
  return owner ? std::optional(TypedMember{*owner, *name}) : std::nullopt;
}

std::optional<TypedCall> call_being_typed(const File& file, std::uint32_t offset) {
  const Statement statement = statement_before(*file, offset);
  const auto open = std::find_if(statement.open.rbegin(), statement.open.rend(), [&](std::size_t index) {
    return opens_call(file->source().text(), statement.tokens, index);
  });
  if (open == statement.open.rend()) return std::nullopt;
  const std::uint32_t bracket = statement.tokens[*open].range.begin;
  std::optional<Cursor> callee = operand_before(file, bracket, NodeKind::Call);
  if (!callee) callee = with_rest_dropped(*file, statement, bracket, "", NodeKind::Call);
  if (!callee) return std::nullopt;
  TypedCall call{*callee};
  read_arguments(file->source(), grammar::Tokens(statement.tokens).subspan(*open + 1), call);
  return call;
}

}  // namespace tensorls::queries
