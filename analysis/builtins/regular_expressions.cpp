#include <array>
#include <boost/regex.hpp>

#include "analysis/builtins/strings.h"

namespace tensorls::builtins {
namespace {

// What Boost reads otherwise than Python does. Line breaks in the text are left out for the same reason.
constexpr std::string_view kDialectDifferences[] = {"\\<", "\\>", "\\'", "\\`", "\\v", "\\u",
                                                    "\\U", "\\N", "{,",  "[:",  "[=",  "[."};

bool is_comparable(const Value& pattern, const Value& text) {
  if (!pattern.is(Kind::Str) || !text.is(Kind::Str) || !is_ascii(pattern.text()) || !is_ascii(text.text()))
    return false;
  const auto occurs = [&](std::string_view part) {
    const std::size_t found = pattern.text().find(part);
    // `[.` and its like are special only inside another bracket.
    return found != std::string_view::npos && (part[0] != '[' || pattern.text().find('[') < found);
  };
  return text.text().find_first_of("\n\r\f") == std::string_view::npos &&
         std::ranges::none_of(kDialectDifferences, occurs);
}

Value spans_of(World& world, const boost::cmatch& match, const char* text) {
  std::vector<Value> spans;
  for (const boost::csub_match& group : match) {
    spans.push_back(tuple(world, {Value::number(group.matched ? group.first - text : -1),
                                  Value::number(group.matched ? group.second - text : -1)}));
  }
  return tuple(world, spans);
}

std::vector<Value> find_matches(World& world, const boost::regex& pattern, std::string_view text,
                                std::string_view mode) {
  const char* begin = text.empty() ? "" : text.data();
  const char* end = begin + text.size();
  std::vector<Value> matches;
  boost::cmatch match;
  if (mode == "all") {
    for (boost::cregex_iterator next(begin, end, pattern); next != boost::cregex_iterator(); ++next) {
      matches.push_back(spans_of(world, *next, begin));
    }
  } else if (mode == "fullmatch"
                 ? boost::regex_match(begin, end, match, pattern)
                 : boost::regex_search(begin, end, match, pattern,
                                       mode == "match" ? boost::match_continuous : boost::match_default)) {
    matches.push_back(spans_of(world, match, begin));
  }
  return matches;
}

// The pieces between the matches, and the groups of each.
std::vector<Value> split(World& world, const boost::regex& pattern, std::string_view text) {
  const char* rest = text.data();
  const char* end = rest + text.size();
  std::vector<Value> pieces;
  for (boost::cregex_iterator next(rest, end, pattern); next != boost::cregex_iterator(); ++next) {
    const boost::cmatch& match = *next;
    pieces.push_back(text_value(world, {rest, match[0].first}));
    for (auto group = match.begin() + 1; group != match.end(); ++group)
      pieces.push_back(group->matched ? text_value(world, {group->first, group->second}) : Value::none());
    rest = match[0].second;
  }
  pieces.push_back(text_value(world, {rest, end}));
  return pieces;
}

// A loop asks for the same few patterns again and again.
const boost::regex& compiled(Name source) {
  thread_local std::array<std::pair<Name, boost::regex>, 16> recent;
  auto& [known, pattern] = recent[source.id() % recent.size()];
  if (known != source || pattern.empty()) {
    pattern = boost::regex(source.str());
    known = source;
  }
  return pattern;
}

// regex_spans(pattern, text, mode): for each match, the start and end of each group.
// `mode` is "search", "match", "fullmatch" or "all". With "split" it gives what `re.split` does instead.
Value regex_spans(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value text = unboxed(world, arguments[1]);
  if (!is_comparable(arguments[0], text) || !spend(run, 20 + text.text().size())) return derived(world, text);
  try {
    const boost::regex& pattern = compiled(arguments[0].name());
    if (arguments[2].text() == "split") return tuple(world, split(world, pattern, text.text()));
    return tuple(world, find_matches(world, pattern, text.text(), arguments[2].text()));
  } catch (const std::runtime_error&) {  // The pattern is not valid, or backtracks too much.
    return unknown(world, Reason::TooComplex);
  }
}

constexpr Native kNatives[] = {{"regex_spans", pure<regex_spans>, 3}};

}  // namespace

NativeTable regex_natives() { return kNatives; }

}  // namespace tensorls::builtins
