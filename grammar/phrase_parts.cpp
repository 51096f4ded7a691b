#include "grammar/phrase_parts.h"

#include <algorithm>

#include "grammar/characters.h"
#include "grammar/source_text.h"

namespace tensorls::grammar {
namespace {

constexpr CharacterSet kOpeners("([{");
constexpr CharacterSet kClosers(")]}");
constexpr CharacterSet kListStops(",lfy");  // A comma, or the start of `lambda`, `for` or `yield`.

constexpr std::size_t kUsualItems = 16;

// What makes a phrase of one item.
struct Surroundings {
  std::string_view before;
  std::string_view after;
};

constexpr Surroundings kArgument{"x(", ")\n"};
constexpr Surroundings kParameter{"def x(", "):\n"};
constexpr Surroundings kImported{"from x import(", ")\n"};
constexpr Surroundings kElement{"[", "]\n"};
constexpr Surroundings kEntry{"{", "}\n"};

struct List {
  const Surroundings* surroundings = nullptr;
  ByteRange inside;
  std::vector<ByteRange> items;
  std::vector<ParseNode> nodes;  // The trees of the items, one after another.
  ByteRange stand_in;            // In the shortened phrase.
  std::uint32_t shift = 0;       // From the shortened phrase to the whole, for what follows the list.
};

// Null for a subscript, and for what may be a target: the grammar has other rules for those.
const Surroundings* surroundings_of(std::string_view spelling, ByteRange inside) {
  const std::string_view before = spelling.substr(0, inside.begin - 1);
  const char opener = spelling[inside.begin - 1];
  if (opener == '{') return &kEntry;
  std::size_t start = before.size();
  while (start > 0 && kNameCharacters.contains(before[start - 1])) --start;
  const std::string_view word = before.substr(start);
  if (!std::ranges::all_of(word, is_ascii)) return nullptr;
  if (word == "x" || word == "0" || (!before.empty() && kClosers.contains(before.back()))) {
    if (opener == '[') return nullptr;
    return before == "def x" ? &kParameter : &kArgument;
  }
  if (word == "import") return &kImported;
  const std::string_view after = spelling.substr(inside.end);
  const bool may_be_target =
      after.find('=') != std::string_view::npos || after.find("in") != std::string_view::npos;
  return may_be_target ? nullptr : &kElement;
}

// Nothing unless commas part the inside of the bracket into several items.
std::optional<List> list_at(std::string_view spelling, std::uint32_t open) {
  List list;
  std::uint32_t depth = 0;
  std::uint32_t begin = open + 1;
  std::uint32_t offset = begin;
  for (; offset < spelling.size() && (depth > 0 || !kClosers.contains(spelling[offset])); ++offset) {
    const char c = spelling[offset];
    depth = depth + (kOpeners.contains(c) ? 1 : 0) - (kClosers.contains(c) ? 1 : 0);
    if (depth > 0 || !kListStops.contains(c)) continue;
    const std::string_view rest = spelling.substr(offset);
    if (rest.starts_with("lambda") || rest.starts_with("for") || rest.starts_with("yield")) return {};
    if (c != ',') continue;
    if (begin == offset) return {};
    list.items.reserve(kUsualItems);
    list.items.push_back({begin, offset});
    begin = offset + 1;
  }
  if (begin < offset) list.items.push_back({begin, offset});
  if (offset == spelling.size() || list.items.size() < 2) return {};
  list.inside = {open + 1, offset};
  list.surroundings = surroundings_of(spelling, list.inside);
  if (list.surroundings == nullptr) return {};
  return list;
}

std::vector<List> outermost_lists(std::string_view spelling) {
  std::vector<List> lists;
  for (std::uint32_t offset = kOpeners.find(spelling, 0); offset < spelling.size();) {
    std::optional<List> list = list_at(spelling, offset);
    offset = kOpeners.find(spelling, list ? list->inside.end : offset + 1);
    if (list) lists.push_back(std::move(*list));
  }
  return lists;
}

bool lies_at(const ParseNode& node, ByteRange range) {
  return node.begin == range.begin && node.end == range.end;
}

bool parse_item(std::string_view spelling, ByteRange item, List& list, PhraseParser& parser) {
  const std::string_view text = spelling.substr(item.begin, item.end - item.begin);
  if (text == "x" && list.surroundings != &kImported) {
    list.nodes.push_back({Rule::Atom, item.begin, item.end});
    return true;
  }
  const auto& [before, after] = *list.surroundings;
  const auto tree = parser.parse(std::string(before).append(text).append(after));
  const auto begin = static_cast<std::uint32_t>(before.size());
  const auto root = std::ranges::find_if(tree->nodes, [&](const ParseNode& node) {
    return lies_at(node, {begin, begin + item.end - item.begin});
  });
  if (root == tree->nodes.end()) return false;
  for (ParseNode node : std::ranges::subrange(root, root + root->subtree_size)) {
    node.begin += item.begin - begin;
    node.end += item.begin - begin;
    list.nodes.push_back(node);
  }
  return true;
}

bool is_entry(const ParseNode& node) { return node.is(Rule::Pair) || node.is(Rule::DoubleStarred); }

bool parse_items(std::string_view spelling, List& list, PhraseParser& parser) {
  list.nodes.reserve(list.inside.end - list.inside.begin);
  return std::ranges::all_of(list.items, [&](ByteRange item) {
    const std::size_t root = list.nodes.size();
    return parse_item(spelling, item, list, parser) &&
           (list.surroundings != &kEntry || is_entry(list.nodes[root]) == is_entry(list.nodes.front()));
  });
}

std::string shortened(std::string_view spelling, std::vector<List>& lists) {
  std::string text;
  const auto size = [&] { return static_cast<std::uint32_t>(text.size()); };
  std::uint32_t copied = 0;
  for (List& list : lists) {
    text += spelling.substr(copied, list.inside.begin - copied);
    list.stand_in.begin = size();
    text += list.surroundings == &kEntry && is_entry(list.nodes.front()) ? "x:x" : "x";
    list.stand_in.end = size();
    if (list.surroundings == &kElement) text += ',';
    copied = list.inside.end;
    list.shift = copied - size();
  }
  return text += spelling.substr(copied);
}

std::uint32_t whole_offset(std::uint32_t offset, const std::vector<List>& lists) {
  const auto next =
      std::ranges::upper_bound(lists, offset, {}, [](const List& list) { return list.stand_in.end; });
  return next == lists.begin() ? offset : offset + std::prev(next)->shift;
}

// The tree of the shortened phrase, with each list's items in the place of their stand-in.
std::optional<ParseTree> assemble(const std::vector<ParseNode>& outline, const std::vector<List>& lists) {
  struct Ancestor {
    std::size_t position;
    std::size_t outline_end;
  };
  std::vector<Ancestor> ancestors;
  std::vector<ParseNode> nodes;
  ancestors.reserve(outline.size());
  nodes.reserve(outline.size() + lists.front().nodes.size());
  auto list = lists.begin();
  for (std::size_t index = 0; index < outline.size();) {
    ParseNode node = outline[index];
    if (list != lists.end() && lies_at(node, list->stand_in)) {
      nodes.insert(nodes.end(), list->nodes.begin(), list->nodes.end());
      nodes[ancestors.back().position].child_count += static_cast<std::uint32_t>(list->items.size() - 1);
      index += node.subtree_size;
      ++list;
    } else {
      node.begin = whole_offset(node.begin, lists);
      node.end = whole_offset(node.end, lists);
      ancestors.push_back({nodes.size(), index + node.subtree_size});
      nodes.push_back(node);
      ++index;
    }
    for (; !ancestors.empty() && ancestors.back().outline_end == index; ancestors.pop_back()) {
      const std::size_t position = ancestors.back().position;
      nodes[position].subtree_size = static_cast<std::uint32_t>(nodes.size() - position);
    }
  }
  if (list != lists.end()) return {};
  return ParseTree{std::move(nodes), {}};
}

}  // namespace

std::optional<ParseTree> parse_in_parts(std::string_view spelling, PhraseParser& parser) {
  std::vector<List> lists = outermost_lists(spelling);
  if (lists.empty()) return {};
  for (List& list : lists) {
    if (!parse_items(spelling, list, parser)) return {};
  }
  return assemble(parser.parse(shortened(spelling, lists))->nodes, lists);
}

}  // namespace tensorls::grammar
