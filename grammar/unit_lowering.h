#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "grammar/outline.h"
#include "grammar/phrase_lowering.h"

namespace tensorls::grammar {

// Indices into Outline::lines.
struct LineSpan {
  std::uint32_t next = 0;
  std::uint32_t end = 0;

  bool empty() const { return next >= end; }
};

// The statements under a header.
struct Suite {
  ByteRange range;
  LineSpan lines;
  bool is_inline = false;  // On the header's own line; `lines` is then empty.
};

// All that lowering a unit depends on, besides its text.
struct UnitPlan {
  Suite suite;
  std::uint32_t header_end = 0;
  Name class_name;
  std::uint32_t depth = 0;
};

struct LoweredUnit {
  std::shared_ptr<Unit> unit;
  bool is_generator = false;
};

struct DeferredBody {
  std::size_t index = 0;
  bool is_generator = false;
};

// Builds the blocks of one unit from the outline, and has each statement and header parsed on its own.
class UnitLowering {
 public:
  // Takes the body of an outermost function. Without one, bodies are lowered in place.
  using DeferBody = std::function<DeferredBody(const UnitPlan&)>;

  static LoweredUnit lower(const Outline& outline, const UnitPlan& plan, PhraseParser& parser,
                           std::vector<SyntaxError>& errors, const DeferBody& defer_body = {});

 private:
  using Mark = NodeBuilder::Mark;
  static constexpr std::uint32_t kMaxBlockDepth = kMaxSyntaxDepth - 20;

  struct Header {
    std::vector<Token> tokens;  // Up to the colon, without `async`. Never empty.
    ByteRange range;            // From `async` to the colon.
    std::uint32_t indent = 0;
    bool is_async = false;
    bool has_colon = false;
    Suite suite;

    ByteRange whole() const { return {range.begin, suite.range.end}; }
    Tokens operands() const { return Tokens(tokens).subspan(1); }
  };

  UnitLowering(const Outline& outline, const UnitPlan& plan, PhraseParser& parser,
               std::vector<SyntaxError>& errors, const DeferBody& defer_body);

  // unit_lowering.cpp
  void block(const Suite& suite, std::uint32_t levels_down);
  void statements(LineSpan lines);
  void statement(LineSpan& lines);
  void simple_line(const Line& line);
  void simple_statement(Tokens tokens);
  void salvage(Tokens tokens);
  Suite take_indented(LineSpan& lines, std::uint32_t indent, std::uint32_t header_end) const;
  Token first_word(const Line& line) const { return word_at(outline_.text, line.range.begin); }
  Token statement_keyword(const Line& line) const;
  bool is_word(const Token& token, std::string_view word) const;
  bool starts_match(const Line& line);
  void report(SyntaxError error);
  void check_length(Tokens tokens) const;

  // Runs `lower`. If that fails, reports why, drops its nodes and returns false.
  template <typename Lower>
  bool attempt(const Lower& lower) {
    constexpr std::uint32_t kHeaderLevels = 4;  // At most this many nodes lie between a block and a phrase.
    const Mark mark = nodes_.mark();
    try {
      lower();
      if (depth_ + kHeaderLevels + nodes_.height_since(mark) > kMaxSyntaxDepth) fail_too_deep(line_.range);
      return true;
    } catch (SyntaxFailure& failure) {
      nodes_.discard_since(mark);
      report(std::move(failure.error));
      return false;
    }
  }

  // lower_compound.cpp
  Header take_header(LineSpan& lines);
  std::optional<Header> take_clause(LineSpan& lines, std::uint32_t indent, TokenKind keyword);
  bool header_phrase(const Header& header, Tokens tokens, PhraseForm form, PhraseLowering::Reader reader);
  void condition(const Header& header, Tokens tokens);
  void check_header(const Header& header);
  void body(const Header& header, std::uint32_t levels_down = 2);
  bool plain_clause(LineSpan& lines, std::uint32_t indent, TokenKind keyword, ByteRange& whole);
  void unreadable_compound(ByteRange header, const Suite& suite);
  void stray_clause(LineSpan& lines);
  ByteRange if_statement(LineSpan& lines);
  ByteRange skip_long_chain(LineSpan& lines);
  void loop(LineSpan& lines);
  void with_statement(LineSpan& lines);
  void try_statement(LineSpan& lines);
  void handler(const Header& header);
  void match_statement(LineSpan& lines);
  void match_case(const Header& header);

  // lower_definition.cpp
  void definition(LineSpan& lines);
  void decorators(LineSpan lines, std::uint32_t definition_begin);
  bool function_rest(const Header& header, Mark mark);
  bool class_rest(const Header& header, Mark mark);

  const Outline& outline_;
  LoweringContext context_;
  NodeBuilder& nodes_;
  std::vector<SyntaxError>& errors_;
  const DeferBody& defer_body_;
  std::uint32_t depth_;                            // Of the statements being read, within the file.
  Line line_;                                      // The one being read.
  std::optional<std::uint32_t> last_faulty_line_;  // Its offset. A line gets one error.
  Recycled<std::vector<Token>> line_tokens_;
};

}  // namespace tensorls::grammar
