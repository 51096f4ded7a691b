#include "analysis/queries/doc_blocks.h"

#include <algorithm>

#include "analysis/modules/text_search.h"
#include "grammar/characters.h"
#include "grammar/source_text.h"

namespace tensorls::queries {
namespace {

using Form = DocBlock::Form;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kLongestHeading = 24;
constexpr std::size_t kMaxLines = 400;

struct Line {
  std::size_t indent;
  std::string_view text;  // Without the blanks at either end.
};

// ``code`` and :role:`~target` become `code` and `target`.
std::string without_markup(std::string_view text) {
  std::string plain;
  for (std::size_t open = text.find('`'); open != kNowhere; open = text.find('`')) {
    const std::size_t start = text.find_first_not_of('`', open);
    const std::size_t close = start == kNowhere ? kNowhere : text.find('`', start);
    if (close == kNowhere) break;
    std::string_view before = text.substr(0, open);
    std::string_view code = text.substr(start, close - start);
    const std::size_t role =
        before.ends_with(':') ? before.find_last_not_of("abcdefghijklmnopqrstuvwxyz:_") + 1 : open;
    if (open - role > 2 && before[role] == ':') {
      before = before.substr(0, role);
      if (code.starts_with('~')) code.remove_prefix(1);
    }
    if (code.ends_with('>') && start == open + 1) code = code.substr(0, code.find('<', 1));
    plain.append(before).append("`").append(code.substr(0, code.find_last_not_of(' ') + 1)).append("`");
    text.remove_prefix(std::min(text.size(), text.find_first_not_of("`_", close)));
  }
  return plain.append(text);
}

bool is_underline(std::string_view text) {
  return text.size() > 2 && text.find_first_not_of("-=~^") == kNowhere;
}

// `dim (int): ...`, `*shape: ...` or `axis : int`.
bool describes_name(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of('*')));
  const std::string_view rest = text.substr(grammar::kNameCharacters.skip(text, 0));
  return rest.size() < text.size() &&
         (rest.starts_with(':') || rest.starts_with(" :") || rest.starts_with(" ("));
}

class Reader {
 public:
  explicit Reader(std::string_view text) : source_(std::string(text)) {
    for (std::uint32_t line = 0; line < std::min<std::size_t>(source_.line_count(), kMaxLines); ++line) {
      const std::string_view whole = source_.slice(source_.line_range(line));
      const std::size_t indent = grammar::kBlanks.skip(whole, 0);
      const std::string_view rest = whole.substr(indent);
      lines_.push_back({indent, rest.substr(0, rest.find_last_not_of(" \t") + 1)});
    }
    // The first line starts at the quotes, so it is indented as the least of the others is.
    std::size_t least = kNowhere;
    for (std::size_t line = 1; line < lines_.size(); ++line) {
      if (!lines_[line].text.empty()) least = std::min(least, lines_[line].indent);
    }
    if (least != kNowhere) lines_[0].indent = least;
  }

  Documentation read() {
    while (next_ < lines_.size()) read_line(lines_[next_++]);
    for (DocBlock& block : blocks_) {
      if (block.form != Form::Code) block.text = without_markup(block.text);
    }
    return std::move(blocks_);
  }

 private:
  void read_line(const Line& line) {
    const std::string_view text = line.text;
    if (text.empty() || is_underline(text) || text.starts_with(".. _")) {
      is_open_ = false;
    } else if (text.starts_with("```")) {
      read_code(next_, [](const Line& each) { return !each.text.starts_with("```"); });
      ++next_;
    } else if (text.starts_with(">>>")) {
      read_code(next_ - 1, [](const Line& each) { return !each.text.empty(); });
    } else if (text.starts_with(".. ") && text.find("::") != kNowhere) {
      read_directive(line);
    } else {
      read_prose(line);
    }
  }

  void read_prose(const Line& line) {
    std::string_view text = line.text;
    const bool leads_to_code = text.ends_with("::");
    if (leads_to_code) text.remove_suffix(1);
    const bool is_title =
        text.ends_with(':') && text.size() <= kLongestHeading && text[0] >= 'A' && text[0] <= 'Z';
    if ((is_title && !continues(line)) || (next_ < lines_.size() && is_underline(lines_[next_].text))) {
      add(Form::Heading, text.substr(0, text.find_last_not_of(':') + 1));
      is_open_ = false;
      item_indent_ = kNowhere;
      is_in_section_ = true;
    } else if (text.starts_with("- ") || text.starts_with("* ")) {
      add(Form::Item, text.substr(2));
    } else if (is_in_section_ && line.indent <= item_indent_ && describes_name(text)) {
      item_indent_ = line.indent;
      add(Form::Item, text);
    } else if (is_open_) {
      blocks_.back().text.append(" ").append(text);
    } else {
      add(Form::Paragraph, text);
    }
    if (leads_to_code) read_indented(line);
  }

  bool continues(const Line& line) const { return is_open_ && line.indent >= open_indent_; }

  void read_directive(const Line& line) {
    const std::size_t colons = line.text.find("::");
    std::string name(line.text.substr(3, colons - 3));
    const std::string_view rest = line.text.substr(grammar::kBlanks.skip(line.text, colons + 2));
    if (name == "math" && !rest.empty()) add(Form::Code, rest);
    if (name == "function") return add(Form::Code, rest), read_indented(line);
    if (!has_word("note warning seealso deprecated versionadded versionchanged tip", name))
      return read_indented(line);
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    add(Form::Paragraph, name + (rest.empty() ? ":" : ": ") + std::string(rest));
  }

  void read_indented(const Line& introduction) {
    const auto is_option = [](std::string_view text) { return text.empty() || text.starts_with(':'); };
    while (next_ < lines_.size() && is_option(lines_[next_].text)) ++next_;
    read_code(next_,
              [&](const Line& each) { return each.text.empty() || each.indent > introduction.indent; });
  }

  template <typename Belongs>
  void read_code(std::size_t first, Belongs belongs) {
    std::string code;
    for (next_ = first; next_ < lines_.size() && belongs(lines_[next_]); ++next_) {
      const Line& line = lines_[next_];
      if (!line.text.empty()) code.append(line.indent - std::min(line.indent, lines_[first].indent), ' ');
      code.append(line.text).append("\n");
    }
    code.resize(code.find_last_not_of('\n') + 1);
    is_open_ = false;
    if (code.empty()) return;
    if (blocks_.empty() || blocks_.back().form != Form::Code) return add(Form::Code, code);
    blocks_.back().text.append("\n\n").append(code);
  }

  void add(Form form, std::string_view text) {
    blocks_.push_back({form, std::string(text)});
    is_open_ = form != Form::Code;
    open_indent_ = lines_[std::min(next_, lines_.size()) - 1].indent;
  }

  SourceText source_;
  std::vector<Line> lines_;
  std::size_t next_ = 0;
  Documentation blocks_;
  bool is_open_ = false;  // The last block may go on.
  std::size_t open_indent_ = 0;
  bool is_in_section_ = false;
  std::size_t item_indent_ = kNowhere;
};

}  // namespace

Documentation read_docstring(std::string_view text) { return Reader(text).read(); }

}  // namespace tensorls::queries
