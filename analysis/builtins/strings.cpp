#include "analysis/builtins/strings.h"

#include <cctype>

#include "analysis/builtins/sequences.h"

namespace tensorls::builtins {
namespace {

constexpr std::string_view kWhitespace = " \t\n\r\v\f\x1c\x1d\x1e\x1f";
constexpr std::size_t kNowhere = std::string_view::npos;

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::string_view trimmed(std::string_view text, std::string_view unwanted, bool at_start, bool at_end) {
  if (at_start) text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  if (at_end) text = text.substr(0, text.find_last_not_of(unwanted) + 1);
  return text;
}

Value argument_of(Run& run, const Arguments& arguments, std::size_t index, Name name = {}) {
  return unboxed(world_of(run), arguments.get(index, name));
}

bool is_ascii_text(const Value& value) { return value.is(Kind::Str) && is_ascii(value.text()); }

Value some_text(Run& run, std::string_view method, const Arguments& arguments) {
  World& world = world_of(run);
  return Value::of(Kind::AnyStr,
                   opaque_with_id(world, operation_id(method, arguments.positional), arguments[0]));
}

Value some_test(Run& run, std::string_view method, const Arguments& arguments) {
  return decide(world_of(run), undecided(world_of(run), operation_id(method, arguments.positional)));
}

template <bool Upper>
Value change_case(Run& run, const Arguments& arguments) {
  const Value self = argument_of(run, arguments, 0);
  if (!is_ascii_text(self)) return some_text(run, Upper ? "upper" : "lower", arguments);
  std::string text(self.text());
  for (char& letter : text) letter = static_cast<char>(Upper ? std::toupper(letter) : std::tolower(letter));
  return text_value(world_of(run), text);
}

template <bool AtStart, bool AtEnd>
Value strip(Run& run, const Arguments& arguments) {
  const Value self = argument_of(run, arguments, 0);
  const Value unwanted = argument_of(run, arguments, 1);
  if (is_given(unwanted) ? !self.is(Kind::Str) || !is_ascii_text(unwanted) : !is_ascii_text(self)) {
    return some_text(run, AtStart ? (AtEnd ? "strip" : "lstrip") : "rstrip", arguments);
  }
  return text_value(world_of(run),
                    trimmed(self.text(), is_given(unwanted) ? unwanted.text() : kWhitespace, AtStart, AtEnd));
}

// An empty separator means runs of whitespace. A negative limit is none.
std::vector<std::string> split_forwards(std::string_view text, std::string_view separator,
                                        std::int64_t limit) {
  std::vector<std::string> parts;
  for (;; --limit) {
    if (separator.empty()) text = trimmed(text, kWhitespace, true, false);
    if (separator.empty() && text.empty()) return parts;
    const std::size_t end = separator.empty() ? text.find_first_of(kWhitespace) : text.find(separator);
    parts.emplace_back(text.substr(0, limit == 0 ? kNowhere : end));
    if (limit == 0 || end == kNowhere) return parts;
    text.remove_prefix(end + separator.size());
  }
}

std::string backwards(std::string_view text) { return {text.rbegin(), text.rend()}; }

template <bool FromEnd>
Value split(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value self = argument_of(run, arguments, 0);
  const Value separator = argument_of(run, arguments, 1, "sep"_name);
  const Value limit = argument_of(run, arguments, 2, "maxsplit"_name);
  const bool has_separator = is_given(separator);
  const bool is_known = has_separator ? self.is(Kind::Str) && separator.is(Kind::Str) : is_ascii_text(self);
  if (!is_known || (limit.present() && !limit.is(Kind::Int))) {
    return container(world, Layout::List, tuple(world, {gap(world, any(world, Kind::AnyStr))}));
  }
  if (has_separator && separator.name().empty()) return value_error(run);
  const std::string_view cut = has_separator ? separator.text() : "";
  const std::int64_t cuts = limit.present() ? std::max<std::int64_t>(limit.integer, -1) : -1;
  std::vector<Value> parts;
  for (const std::string& part : FromEnd ? split_forwards(backwards(self.text()), backwards(cut), cuts)
                                         : split_forwards(self.text(), cut, cuts)) {
    parts.push_back(text_value(world, FromEnd ? backwards(part) : part).weakened(self.provenance()));
  }
  if (FromEnd) std::ranges::reverse(parts);
  return container(world, Layout::List, tuple(world, parts));
}

Value join_texts(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value separator = argument_of(run, arguments, 0);
  const Value items = iterate(run, arguments[1]);
  const bool is_unordered = has_layout(arguments[1], Layout::Set);
  if (!alive(run) || !separator.is(Kind::Str) || is_unordered) return any(world, Kind::AnyStr);
  std::string text;
  Provenance provenance = items.provenance();
  for (const Value& item : items.items()) {
    const Value part = unboxed(world, resolve(world, item));
    if (!part.is(Kind::Str) || text.size() > kMaxStringBytes) return any(world, Kind::AnyStr);
    if (&item != items.items().data()) text += separator.text();
    text += part.text();
    provenance = std::max(provenance, part.provenance());
  }
  return text_value(world, text).weakened(provenance);
}

Value replace(Run& run, const Arguments& arguments) {
  const Value self = argument_of(run, arguments, 0);
  const Value old_part = argument_of(run, arguments, 1);
  const Value new_part = argument_of(run, arguments, 2);
  const Value limit = argument_of(run, arguments, 3, "count"_name);
  if (!self.is(Kind::Str) || !old_part.is(Kind::Str) || old_part.name().empty() || !new_part.is(Kind::Str) ||
      (limit.present() && !limit.is(Kind::Int))) {
    return some_text(run, "replace", arguments);
  }
  const std::int64_t cuts = limit.present() ? std::max<std::int64_t>(limit.integer, -1) : -1;
  const std::vector<std::string> parts = split_forwards(self.text(), old_part.text(), cuts);
  std::string text = parts.front();
  for (std::size_t i = 1; i < parts.size() && text.size() <= kMaxStringBytes; ++i) {
    text.append(new_part.text()).append(parts[i]);
  }
  return text_value(world_of(run), text);
}

struct Window {
  std::string_view text;
  std::size_t offset;
};

// The part of `self` that the optional start and end, from argument 2 on, leave to search.
std::optional<Window> window_of(Run& run, const Arguments& arguments) {
  const Value self = argument_of(run, arguments, 0);
  if (!self.is(Kind::Str)) return std::nullopt;
  if (arguments.size() == 2) return Window{self.text(), 0};
  const Value bounds = tuple(
      world_of(run), {arguments[2], arguments.size() > 3 ? arguments[3] : Value::none(), Value::none()});
  const std::optional<Stride> stride = stride_of(run, bounds, self.text().size());
  if (!stride || !is_ascii(self.text())) return std::nullopt;
  return Window{self.text().substr((*stride)[0], stride->count), (*stride)[0]};
}

template <bool AtEnd>
Value has_affix(Run& run, const Arguments& arguments) {
  const std::optional<Window> window = window_of(run, arguments);
  const Value affixes = argument_of(run, arguments, 1);
  bool is_decided = window.has_value();
  for (const Value& affix : affixes.is(Kind::Tuple) ? affixes.items() : Values(&affixes, 1)) {
    if (!window || !affix.is(Kind::Str)) {
      is_decided = false;
    } else if (AtEnd ? window->text.ends_with(affix.text()) : window->text.starts_with(affix.text())) {
      return Value::boolean(true);
    }
  }
  return is_decided ? Value::boolean(false) : some_test(run, AtEnd ? "endswith" : "startswith", arguments);
}

template <bool FromEnd>
Value find(Run& run, const Arguments& arguments) {
  const std::optional<Window> window = window_of(run, arguments);
  const Value part = argument_of(run, arguments, 1);
  if (!window || !part.is(Kind::Str)) {
    return int_with_id(world_of(run), operation_id(FromEnd ? "rfind" : "find", arguments.positional));
  }
  const std::size_t found = FromEnd ? window->text.rfind(part.text()) : window->text.find(part.text());
  if (found == kNowhere) return Value::number(-1);
  return Value::number(
      static_cast<std::int64_t>(window->offset + character_count(window->text.substr(0, found))));
}

// str_consists_of(text, letters): whether it is not empty and has no other letters. Undecided beyond ASCII.
Value consists_of(Run& run, const Arguments& arguments) {
  const Value self = argument_of(run, arguments, 0);
  if (!is_ascii_text(self)) return some_test(run, "consists_of", arguments);
  return Value::boolean(!self.name().empty() &&
                        self.text().find_first_not_of(arguments[1].text()) == kNowhere);
}

Value builtin_ord(Run& run, const Arguments& arguments) {
  const Value letter = argument_of(run, arguments, 0);
  if (is_ascii_text(letter) && letter.text().size() == 1) return Value::number(letter.text()[0]);
  return size_with_id(world_of(run), operation_id("ord", {letter}));
}

Value builtin_chr(Run& run, const Arguments& arguments) {
  const Value& code = arguments[0];
  if (!code.is(Kind::Int) || code.integer < 0 || code.integer > 127) return some_text(run, "chr", arguments);
  return text_value(world_of(run), std::string(1, static_cast<char>(code.integer)));
}

Value repeated_text(World& world, const Value& text, const Value& count) {
  if (!text.is(Kind::Str) || !count.is(Kind::Int) || count.integer > std::int64_t{kMaxStringBytes}) {
    return opaque_result(world, Kind::AnyStr, "*", {text, count});
  }
  std::string result;
  for (std::int64_t i = 0; i < count.integer && result.size() <= kMaxStringBytes; ++i) result += text.text();
  return text_value(world, result);
}

constexpr Native kNatives[] = {
    {"str_lower", pure<change_case<false>>, 1},
    {"str_upper", pure<change_case<true>>, 1},
    {"str_strip", pure<strip<true, true>>, 1},
    {"str_lstrip", pure<strip<true, false>>, 1},
    {"str_rstrip", pure<strip<false, true>>, 1},
    {"str_split", split<false>, 1},
    {"str_rsplit", split<true>, 1},
    {"str_join", pure<join_texts>, 2},
    {"str_replace", pure<replace>, 3},
    {"str_startswith", pure<has_affix<false>>, 2},
    {"str_endswith", pure<has_affix<true>>, 2},
    {"str_find", pure<find<false>>, 2},
    {"str_rfind", pure<find<true>>, 2},
    {"str_consists_of", pure<consists_of>, 2},
    {"builtin_ord", pure<builtin_ord>, 1},
    {"builtin_chr", pure<builtin_chr>, 1},
};

}  // namespace

NativeTable string_natives() { return kNatives; }

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80U; });
}

std::string_view stripped(std::string_view text) { return trimmed(text, kWhitespace, true, true); }

std::size_t character_count(std::string_view text) { return std::ranges::count_if(text, starts_character); }

Value text_length(World& world, const Value& text) {
  if (!text.is(Kind::Str)) return size_with_id(world, operation_id("len", {text}));
  return Value::number(static_cast<std::int64_t>(character_count(text.text())));
}

Value text_characters(World& world, const Value& text) {
  if (!text.is(Kind::Str))
    return tuple(world, {gap(world, any(world, Kind::AnyStr), text_length(world, text))});
  std::vector<Value> characters;
  for (std::string_view rest = text.text(); !rest.empty();) {
    std::size_t size = 1;
    while (size < rest.size() && !starts_character(rest[size])) ++size;
    characters.push_back(text_value(world, rest.substr(0, size)).weakened(text.provenance()));
    rest.remove_prefix(size);
  }
  return tuple(world, characters);
}

Value text_item(Run& run, const Value& text, const Value& index) {
  World& world = world_of(run);
  const Value position = index.is(Kind::Slice) ? index : as_index(run, index);
  if (!position.present()) return {};
  if (!text.is(Kind::Str) || position.is(Kind::Symbolic))
    return opaque_result(world, Kind::AnyStr, "[]", {text, index});
  if (!spend(run, text.text().size() / 8)) return text;
  const Value characters = text_characters(world, text);
  if (!index.is(Kind::Slice)) return item_at(run, characters, position);
  std::string result;
  for (const Value& character : slice_of(run, characters, index).items()) {
    if (!character.is(Kind::Str)) return opaque_result(world, Kind::AnyStr, "[]", {text, index});
    result += character.text();
  }
  return text_value(world, result);
}

Value text_contains(World& world, const Value& text, const Value& part) {
  if (text.is(Kind::Str) && part.is(Kind::Str))
    return Value::boolean(text.text().find(part.text()) != kNowhere);
  return decide(world, undecided(world, operation_id("in", {text, part})));
}

Value text_binary(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  const Value& other = is_text(left) ? right : left;
  if (op == Operator::Multiply && is_integral(other)) {
    return repeated_text(world, is_text(left) ? left : right, as_size(world, other));
  }
  if (op != Operator::Add || !is_text(other)) return {};
  if (left.is(Kind::Str) && right.is(Kind::Str))
    return text_value(world, left.name().str().append(right.text()));
  return opaque_result(world, Kind::AnyStr, "+", {left, right});
}

}  // namespace tensorls::builtins
