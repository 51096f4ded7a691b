#include "grammar/string_scanner.h"

#include "grammar/characters.h"
#include "grammar/syntax_failure.h"

namespace tensorls::grammar {
namespace {

constexpr CharacterSet kPlainStops("\"'\\\r\n");
constexpr CharacterSet kFormatStops("\"'\\\r\n{}");
constexpr CharacterSet kFieldStops("\"'#()[]{}:!=<>");
constexpr CharacterSet kPrefixLetters("rbuftRBUFT");

bool is_prefix(std::string_view word) {
  if (word.empty() || word.size() > 2 || kPrefixLetters.skip(word, 0) != word.size()) return false;
  if (word.size() == 1) return true;
  const char first = to_lower(word[0]);
  const char second = to_lower(word[1]);
  return (first == 'r') != (second == 'r') && first != 'u' && second != 'u';
}

StringLiteral read_opening(std::string_view text, std::uint32_t quote_offset) {
  StringLiteral literal;
  std::uint32_t begin = quote_offset;
  while (begin > 0 && quote_offset - begin < 3 && kNameCharacters.contains(text[begin - 1])) --begin;
  if (!is_prefix(slice(text, {begin, quote_offset}))) begin = quote_offset;
  for (const char c : slice(text, {begin, quote_offset})) {
    const char letter = to_lower(c);
    literal.raw |= letter == 'r';
    literal.bytes |= letter == 'b';
    literal.templated |= letter == 't';
    literal.formatted |= letter == 'f' || letter == 't';
  }
  literal.range.begin = begin;
  literal.quote = text[quote_offset];
  literal.triple =
      char_at(text, quote_offset + 1) == literal.quote && char_at(text, quote_offset + 2) == literal.quote;
  literal.content.begin = quote_offset + (literal.triple ? 3 : 1);
  return literal;
}

bool closes(std::string_view text, std::uint32_t offset, const StringLiteral& literal) {
  const char quote = literal.quote;
  return text[offset] == quote &&
         (!literal.triple || (char_at(text, offset + 1) == quote && char_at(text, offset + 2) == quote));
}

void close_at(std::uint32_t offset, StringLiteral& literal) {
  literal.content.end = offset;
  literal.range.end = offset + (literal.triple ? 3 : 1);
  literal.terminated = true;
}

// Quotes are rare in a long docstring, so this jumps from one to the next.
bool scan_triple(std::string_view text, StringLiteral& literal) {
  for (std::size_t offset = literal.content.begin;
       (offset = text.find(literal.quote, offset)) != std::string_view::npos; ++offset) {
    const std::size_t backslashes = offset - 1 - text.find_last_not_of('\\', offset - 1);
    if (backslashes % 2 == 1 || !closes(text, static_cast<std::uint32_t>(offset), literal)) continue;
    close_at(static_cast<std::uint32_t>(offset), literal);
    return true;
  }
  literal.range.end = literal.content.end = kLineBreaks.find(text, literal.content.begin);
  return false;
}

bool scan_plain(std::string_view text, StringLiteral& literal) {
  if (literal.triple) return scan_triple(text, literal);
  std::uint32_t offset = literal.content.begin;
  while ((offset = kPlainStops.find(text, offset)) < text.size() && !kLineBreaks.contains(text[offset])) {
    if (closes(text, offset, literal)) {
      close_at(offset, literal);
      return true;
    }
    offset = text[offset] == '\\' ? step_over(text, offset + 1) : offset + 1;
  }
  literal.range.end = literal.content.end = offset;
  return false;
}

// Walks an f-string, whose fields may hold any code, strings with the same quotes included.
class FormatScanner {
 public:
  FormatScanner(std::string_view text, const StringLiteral& literal, std::size_t depth)
      : text_(text), literal_(literal), offset_(literal.content.begin), depth_(depth) {}

  std::uint32_t offset() const { return offset_; }

  // Stops at the closing quote, or at the brace that ends a format spec. `out` may be null.
  bool scan_pieces(std::vector<FormatPiece>* out, bool in_spec) {
    std::uint32_t text_begin = offset_;
    const auto end_text = [&](std::uint32_t end) {
      if (out != nullptr && end > text_begin) out->push_back({.range = {text_begin, end}});
    };
    while ((offset_ = kFormatStops.find(text_, offset_)) < text_.size()) {
      const char c = text_[offset_];
      const bool is_brace = c == '{' || c == '}';
      if (closes(text_, offset_, literal_) || (c == '}' && in_spec)) {
        end_text(offset_);
        return in_spec == is_brace;
      }
      if (is_brace && !in_spec && peek(1) == c) {
        end_text(offset_ + 1);
        text_begin = offset_ += 2;
      } else if (c == '{') {
        end_text(offset_);
        if (!scan_field(out)) return false;
        text_begin = offset_;
      } else if (c == '}' || (kLineBreaks.contains(c) && !literal_.triple)) {
        return false;
      } else if (c == '\\') {
        skip_escape();
      } else {
        ++offset_;
      }
    }
    return false;
  }

 private:
  char peek(std::uint32_t ahead = 0) const { return char_at(text_, offset_ + ahead); }

  void skip_escape() {
    ++offset_;
    if (!literal_.raw && peek() == 'N' && peek(1) == '{') {
      offset_ = kFormatStops.find(text_, offset_ + 2);
      if (peek() == '}') ++offset_;
    } else if (peek() != '{' && peek() != '}') {
      offset_ = step_over(text_, offset_);
    }
  }

  bool scan_field(std::vector<FormatPiece>* out) {
    FormatPiece field;
    field.range.begin = offset_++;
    if (++depth_ > kMaxFormatDepth || !skip_expression()) return false;
    field.expression = {field.range.begin + 1, offset_};
    if (peek() == '=') {
      offset_ = skip_trivia(text_, offset_ + 1);
      field.echo = {field.range.begin + 1, offset_};
    }
    if (peek() == '!' && kNameCharacters.contains(peek(1))) {
      field.conversion = peek(1);
      offset_ = skip_trivia(text_, offset_ + 2);
    }
    if (peek() == ':') {
      const std::uint32_t colon = offset_++;
      if (!scan_pieces(out != nullptr ? &field.spec : nullptr, true)) return false;
      field.spec_range = {colon, offset_};
    }
    if (peek() != '}') return false;
    field.range.end = ++offset_;
    --depth_;
    if (out != nullptr) out->push_back(std::move(field));
    return true;
  }

  bool skip_expression() {
    int brackets = 0;
    while ((offset_ = kFieldStops.find(text_, offset_)) < text_.size()) {
      const char c = text_[offset_];
      if (is_quote(c)) {
        if (!skip_nested_string()) return false;
      } else if (c == '#') {
        offset_ = kLineBreaks.find(text_, offset_);
      } else if (peek(1) == '=' && (c == '=' || c == '!' || c == '<' || c == '>')) {
        offset_ += 2;
      } else if (brackets == 0 && (c == '}' || c == ':' || c == '!' || c == '=')) {
        return true;
      } else {
        if (c == '(' || c == '[' || c == '{') ++brackets;
        if ((c == ')' || c == ']' || c == '}') && --brackets < 0) return false;
        ++offset_;
      }
    }
    return false;
  }

  bool skip_nested_string() {
    StringLiteral nested = read_opening(text_, offset_);
    if (nested.formatted) {
      FormatScanner scanner(text_, nested, depth_);
      if (!scanner.scan_pieces(nullptr, false)) return false;
      close_at(scanner.offset(), nested);
    } else if (!scan_plain(text_, nested)) {
      return false;
    }
    offset_ = nested.range.end;
    return true;
  }

  std::string_view text_;
  const StringLiteral& literal_;
  std::uint32_t offset_;
  std::size_t depth_;
};

// Bounds the search for the end of a field that was left open, which many lines could each repeat.
constexpr std::size_t kFormatLookahead = 8192;

}  // namespace

StringLiteral scan_string(std::string_view text, std::uint32_t quote_offset) {
  StringLiteral literal = read_opening(text, quote_offset);
  scan_plain(text, literal);
  if (literal.formatted) {
    // When the fields are malformed, the plain reading stands and keeps the damage within its quotes.

    FormatScanner scanner(text.substr(0, literal.range.end + kFormatLookahead), literal, 0);
    if (scanner.scan_pieces(nullptr, false)) close_at(scanner.offset(), literal);
  }
  return literal;
}

std::optional<std::uint32_t> find_opening_quote(std::string_view text, std::uint32_t offset) {
  std::uint32_t quote = offset;
  while (quote < offset + 2 && kPrefixLetters.contains(char_at(text, quote))) ++quote;
  if (!is_quote(char_at(text, quote))) return std::nullopt;
  if (quote != offset && !is_prefix(slice(text, {offset, quote}))) return std::nullopt;
  return quote;
}

std::optional<std::vector<FormatPiece>> split_format(std::string_view text, const StringLiteral& literal) {
  std::vector<FormatPiece> pieces;
  if (!FormatScanner(text.substr(0, literal.range.end), literal, 0).scan_pieces(&pieces, false)) {
    return std::nullopt;
  }
  return pieces;
}

}  // namespace tensorls::grammar
