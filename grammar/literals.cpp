#include "grammar/literals.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "grammar/characters.h"
#include "grammar/syntax_failure.h"

namespace tensorls::grammar {
namespace {

int base_of(std::string_view written) {
  if (written.size() < 2 || written[0] != '0') return 10;
  const char letter = to_lower(written[1]);
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

std::string without_underscores(std::string_view written, int base, ByteRange range) {
  std::string digits;
  for (std::size_t index = base == 10 ? 0 : 2; index < written.size(); ++index) {
    const char next = char_at(written, index + 1);
    if (written[index] != '_') {
      digits += to_lower(written[index]);
    } else if (!is_digit(next) && (base != 16 || next == '_' || next == '\0')) {
      fail(range, "an underscore in a number must stand between digits");
    }
  }
  return digits;
}

void read_real(std::string_view digits, Node& node) {
  node.kind = digits.ends_with('j') ? NodeKind::Imaginary : NodeKind::Float;
  double value = 0;
  if (std::from_chars(digits.begin(), digits.end(), value).ec == std::errc::result_out_of_range) {
    value = digits.find("e-") == std::string_view::npos ? std::numeric_limits<double>::infinity() : 0;
  }
  node.real = value;
}

}  // namespace

void read_number(std::string_view text, ByteRange range, Node& node) {
  const int base = base_of(slice(text, range));
  const std::string digits = without_underscores(slice(text, range), base, range);
  if (base == 10 && !std::ranges::all_of(digits, is_digit)) return read_real(digits, node);
  if (base == 10 && digits.front() == '0' && digits.find_first_not_of('0') != std::string::npos) {
    fail(range, "an integer cannot start with 0; write 0o before an octal number");
  }
  node.kind = NodeKind::Integer;
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, node.integer, base);
  if (digits.empty() || result.ptr != end)
    fail(range, "invalid digits for a number in base " + std::to_string(base));
  if (result.ec == std::errc::result_out_of_range) node.flags = Node::kOverflow;
}

void StringValue::append(std::string_view text, ByteRange part, const StringLiteral& literal) {
  static constexpr CharacterSet kSpecial("\\\r");
  text = text.substr(0, part.end);
  if (literal.bytes && !std::ranges::all_of(slice(text, part), is_ascii)) {
    fail(literal.range, "a bytes literal can hold only ASCII characters");
  }
  for (std::uint32_t offset = part.begin; offset < part.end;) {
    const std::uint32_t special = kSpecial.find(text, offset);
    value_ += slice(text, {offset, special});
    if (special == part.end) break;
    if (text[special] == '\\' && !literal.raw) {
      offset = append_escape(text, special, literal.bytes);
    } else {
      value_ += text[special] == '\r' ? '\n' : '\\';
      offset = step_over(text, special);
    }
  }
}

// Returns the offset after the escape.
std::uint32_t StringValue::append_escape(std::string_view text, std::uint32_t backslash, bool bytes) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  const char letter = char_at(text, backslash + 1);
  if (kLineBreaks.contains(letter)) return step_over(text, backslash + 1);
  if (const std::size_t index = kLetters.find(letter); index != std::string_view::npos) {
    value_ += kMeanings[index];
    return backslash + 2;
  }
  if (letter == 'N' && !bytes) {
    const std::size_t close = text.find('}', backslash);
    if (char_at(text, backslash + 2) != '{' || close == std::string_view::npos) {
      fail({backslash, backslash + 2},
           "expected a character's name in braces after \\N; for a path, use a raw string");
    }
    is_known_ = false;
    return static_cast<std::uint32_t>(close + 1);
  }
  const bool is_octal = letter >= '0' && letter <= '7';
  const std::size_t width = is_octal        ? 3
                            : letter == 'x' ? 2
                            : bytes         ? 0
                            : letter == 'u' ? 4
                            : letter == 'U' ? 8
                                            : 0;
  if (width == 0) {
    value_ += '\\';
    return backslash + 1;
  }
  const std::string_view digits = text.substr(backslash + (is_octal ? 1 : 2), width);
  std::uint32_t code = 0;
  const char* end = std::from_chars(digits.begin(), digits.end(), code, is_octal ? 8 : 16).ptr;
  if (!is_octal && (static_cast<std::size_t>(end - digits.data()) != width || code > 0x10FFFF)) {
    fail({backslash, backslash + 2}, "expected a character's code in " + std::to_string(width) +
                                         " hexadecimal digits after \\" + letter +
                                         "; for a path, use a raw string");
  }
  append_character(code, bytes);
  return static_cast<std::uint32_t>(end - text.data());
}

void StringValue::append_character(std::uint32_t code, bool bytes) {
  if (bytes || code < 0x80) {
    value_ += static_cast<char>(code);
    return;
  }
  if (code >= 0xD800 && code <= 0xDFFF) is_known_ = false;
  const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  value_ += static_cast<char>(0xFF80U >> trailing | code >> (6 * trailing));
  for (int index = trailing - 1; index >= 0; --index)
    value_ += static_cast<char>(0x80 | (code >> (6 * index) & 0x3F));
}

void StringValue::store_in(Node& node) const {
  if (is_known_ && value_.size() <= kMaxStringBytes) {
    node.name = Name(value_);
  } else {
    node.flags |= Node::kOverflow;
  }
}

}  // namespace tensorls::grammar
