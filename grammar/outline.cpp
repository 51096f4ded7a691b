#include "grammar/outline.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "grammar/characters.h"
#include "grammar/string_scanner.h"
#include "grammar/token.h"

namespace tensorls::grammar {
namespace {

constexpr CharacterSet kStops("\"'#\\\r\n()[]{}%!?");
constexpr CharacterSet kSpace(" ");
constexpr CharacterSet kMagicStarts("%!?");
constexpr CharacterSet kClosers(")]}");
constexpr std::uint32_t kTabWidth = 8;

class OutlineScanner {
 public:
  explicit OutlineScanner(Outline& outline) : outline_(outline), text_(outline.text) {}

  void scan() {
    if (text_.starts_with(kByteOrderMark)) offset_ = kByteOrderMark.size();
    while (offset_ < text_.size()) {
      const std::uint32_t indent = read_indent();
      if (peek() == '#') read_comment();
      if (offset_ < text_.size() && !kLineBreaks.contains(peek())) read_line(indent);
      offset_ = step_over(text_, offset_);
    }
  }

 private:
  char peek() const { return char_at(text_, offset_); }

  std::uint32_t read_indent() {
    const std::uint32_t begin = std::exchange(offset_, kSpace.skip(text_, offset_));
    std::uint32_t indent = offset_ - begin;
    for (;; ++offset_) {
      const char c = peek();
      if (c == ' ') {
        ++indent;
      } else if (c == '\t') {
        indent += kTabWidth - indent % kTabWidth;
      } else if (c == '\f') {
        indent = 0;
      } else if (c == '\\' && kLineBreaks.contains(char_at(text_, offset_ + 1))) {
        offset_ = step_over(text_, offset_ + 1) - 1;
        if (indent > 0) offset_ = kBlanks.skip(text_, offset_ + 1) - 1;
      } else {
        return indent;
      }
    }
  }

  void read_comment() {
    const std::uint32_t begin = offset_;
    offset_ = kLineBreaks.find(text_, offset_);
    outline_.comments.push_back({begin, offset_});
  }

  // Leaves the offset at the line break that ends the logical line.
  void read_line(std::uint32_t indent) {
    constexpr std::string_view kTimed = "%time ";  // Runs the rest of its line as ordinary code.
    if (outline_.is_notebook && text_.substr(offset_).starts_with(kTimed)) {
      const std::uint32_t code = kBlanks.skip(text_, offset_ + static_cast<std::uint32_t>(kTimed.size()));
      if (kNameCharacters.contains(char_at(text_, code))) offset_ = code;
    }
    line_ = {.range = {offset_, offset_}, .indent = indent};
    brackets_.clear();
    fallback_.reset();
    for (;;) {
      advance_to(kStops.find(text_, offset_));
      if (offset_ < text_.size() && !kLineBreaks.contains(peek())) {
        read_stop();
      } else if (brackets_.empty() || !continue_in_brackets()) {
        break;
      }
    }
    outline_.lines.push_back(line_);
  }

  // Moves over code, which extends the line up to its last character that is no blank.
  void advance_to(std::uint32_t end) {
    std::uint32_t last = end;
    while (last > offset_ && kBlanks.contains(text_[last - 1])) --last;
    if (last > offset_) line_.range.end = last;
    offset_ = end;
  }

  void read_stop() {
    const char c = peek();
    if (c == '#') return read_comment();
    if (is_quote(c)) return advance_to(scan_string(text_, offset_).range.end);
    if (c == '\\' && kLineBreaks.contains(char_at(text_, offset_ + 1))) {
      offset_ = step_over(text_, offset_ + 1);
      return;
    }
    if (kMagicStarts.contains(c) && starts_magic()) return read_magic();
    if (c == '(' || c == '[' || c == '{') brackets_.push_back(offset_);
    if (kClosers.contains(c) && !brackets_.empty()) brackets_.pop_back();
    advance_to(offset_ + 1);
  }

  bool starts_magic() const {
    if (!brackets_.empty()) return false;
    if (offset_ == line_.range.begin || text_[line_.range.end - 1] == '=') return true;
    const std::uint32_t next = kBlanks.skip(text_, offset_ + 1);
    return peek() == '?' && (next == text_.size() || kLineBreaks.contains(text_[next]));
  }

  void read_magic() {
    line_.is_magic = true;
    std::uint32_t end = kLineBreaks.find(text_, offset_);
    while (end < text_.size() && text_[end - 1] == '\\') end = kLineBreaks.find(text_, step_over(text_, end));
    advance_to(end);
  }

  // At a line break inside brackets: moves to the next physical line, or ends the logical one.
  bool continue_in_brackets() {
    const Ending here{offset_, line_.range.end, outline_.comments.size()};
    if (offset_ >= text_.size()) return abandon_brackets(here);
    offset_ = step_over(text_, offset_);
    const std::uint32_t indent = read_indent();
    if (offset_ >= text_.size() || peek() == '#' || kLineBreaks.contains(peek())) return true;
    if (indent <= line_.indent && !kClosers.contains(peek())) {
      if (std::binary_search(unclosed_.begin(), unclosed_.end(), brackets_.front())) return end_at(here);
      if (!fallback_) fallback_ = here;
    }
    return !only_starts_statement(word_at(text_, offset_).kind) || abandon_brackets(here);
  }

  struct Ending {
    std::uint32_t line_break = 0;
    std::uint32_t code_end = 0;
    std::size_t comment_count = 0;
  };

  bool abandon_brackets(const Ending& here) {
    if (unclosed_.empty() || brackets_.back() > unclosed_.back()) unclosed_ = brackets_;
    return end_at(fallback_.value_or(here));
  }

  bool end_at(const Ending& ending) {
    offset_ = ending.line_break;
    line_.range.end = ending.code_end;
    outline_.comments.resize(ending.comment_count);
    return false;
  }

  Outline& outline_;
  std::string_view text_;
  std::uint32_t offset_ = 0;
  Line line_;
  std::vector<std::uint32_t> brackets_;  // The offsets of those now open.
  std::optional<Ending> fallback_;       // Before the first physical line that is indented like a statement.
  std::vector<std::uint32_t> unclosed_;  // Known never to close, which spares searching again.
};

}  // namespace

Outline scan_outline(std::string_view text, bool is_notebook) {
  Outline outline{.text = text, .is_notebook = is_notebook};
  OutlineScanner(outline).scan();
  return outline;
}

}  // namespace tensorls::grammar
