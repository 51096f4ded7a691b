#include "grammar/phrase_parser.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "grammar/phrase_parts.h"

extern "C" const TSLanguage* tree_sitter_python();

namespace tensorls::grammar {
namespace {

constexpr std::size_t kLongestCommonPhrase = 40;

std::vector<Rule> make_rule_table() {
  using enum Rule;
  const std::unordered_map<std::string_view, Rule> by_name = {
      {"identifier", Atom},
      {"integer", Atom},
      {"attribute", Attribute},
      {"subscript", Subscript},
      {"slice", Slice},
      {"call", Call},
      {"argument_list", Arguments},
      {"keyword_argument", KeywordArgument},
      {"dictionary_splat", DoubleStarred},
      {"dictionary_splat_pattern", DoubleStarred},
      {"unary_operator", Unary},
      {"not_operator", Unary},
      {"binary_operator", Binary},
      {"boolean_operator", Logical},
      {"comparison_operator", Comparison},
      {"conditional_expression", Conditional},
      {"lambda", Lambda},
      {"yield", Yield},
      {"parenthesized_expression", Parenthesized},
      {"tuple", Parenthesized},
      {"tuple_pattern", Parenthesized},
      {"expression_statement", Sequence},
      {"expression_list", Sequence},
      {"pattern_list", Sequence},
      {"list", List},
      {"list_pattern", List},
      {"set", Set},
      {"dictionary", Dict},
      {"pair", Pair},
      {"list_comprehension", ListComprehension},
      {"set_comprehension", SetComprehension},
      {"dictionary_comprehension", DictComprehension},
      {"generator_expression", Generator},
      {"for_in_clause", ForClause},
      {"if_clause", IfClause},
      {"type", Annotation},
      {"parameters", Parameters},
      {"lambda_parameters", Parameters},
      {"typed_parameter", ParameterWithDetails},
      {"default_parameter", ParameterWithDetails},
      {"typed_default_parameter", ParameterWithDetails},
      {"keyword_separator", ParameterSeparator},
      {"assignment", Assignment},
      {"augmented_assignment", AugmentedAssignment},
      {"return_statement", Return},
      {"raise_statement", Raise},
      {"delete_statement", Delete},
      {"assert_statement", Assert},
      {"pass_statement", Pass},
      {"break_statement", Break},
      {"continue_statement", Continue},
      {"global_statement", Global},
      {"nonlocal_statement", Nonlocal},
      {"import_statement", Import},
      {"import_from_statement", ImportFrom},
      {"aliased_import", AliasedImport},
      {"dotted_name", DottedName},
      {"wildcard_import", Wildcard},
      {"for_statement", For},
      {"function_definition", FunctionDef},
      {"class_definition", ClassDef},
  };
  const TSLanguage* language = tree_sitter_python();
  std::vector<Rule> rules(ts_language_symbol_count(language), Other);
  for (std::size_t symbol = 0; symbol < rules.size(); ++symbol) {
    const auto found = by_name.find(ts_language_symbol_name(language, static_cast<TSSymbol>(symbol)));
    if (found != by_name.end()) rules[symbol] = found->second;
  }
  return rules;
}

// Walks without recursion: a chain of operators is as deep as it is long.
std::vector<ParseNode> flatten(TSNode statement) {
  static const auto& rules = *new std::vector<Rule>(make_rule_table());
  std::vector<ParseNode> nodes;
  std::vector<std::size_t> ancestors;
  TSTreeCursor cursor = ts_tree_cursor_new(statement);
  do {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    if (ts_node_is_named(node)) {
      if (!ancestors.empty()) ++nodes[ancestors.back()].child_count;
      nodes.push_back({rules[ts_node_symbol(node)], ts_node_start_byte(node), ts_node_end_byte(node)});
      if (!nodes.back().is(Rule::Atom) && ts_tree_cursor_goto_first_child(&cursor)) {
        ancestors.push_back(nodes.size() - 1);
        continue;
      }
    }
    while (!ancestors.empty() && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      nodes[ancestors.back()].subtree_size = static_cast<std::uint32_t>(nodes.size() - ancestors.back());
      ancestors.pop_back();
      ts_tree_cursor_goto_parent(&cursor);
    }
  } while (!ancestors.empty());
  ts_tree_cursor_delete(&cursor);
  return nodes;
}

std::uint32_t first_error_offset(TSNode root) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  TSNode node = root;
  while (!ts_node_is_error(node) && ts_tree_cursor_goto_first_child(&cursor)) {
    do {
      node = ts_tree_cursor_current_node(&cursor);
    } while (!ts_node_has_error(node) && ts_tree_cursor_goto_next_sibling(&cursor));
  }
  ts_tree_cursor_delete(&cursor);
  return ts_node_start_byte(node);
}

TSParser* thread_parser() {
  thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser = [] {
    TSParser* made = ts_parser_new();
    ts_parser_set_language(made, tree_sitter_python());
    return std::unique_ptr<TSParser, decltype(&ts_parser_delete)>(made, ts_parser_delete);
  }();
  return parser.get();
}

// Recovery from errors is slow, so it is cut short: then there is no tree, only the offset reached.
TSTree* run_tree_sitter(std::string_view spelling, const TSTree* old_tree, std::uint32_t& offset_reached) {
  const auto read = [](void* payload, std::uint32_t offset, TSPoint, std::uint32_t* size) {
    const auto& text = *static_cast<const std::string_view*>(payload);
    const std::string_view rest = text.substr(std::min<std::size_t>(offset, text.size()));
    *size = static_cast<std::uint32_t>(rest.size());
    return rest.data();
  };
  const auto should_stop = [](TSParseState* state) {
    *static_cast<std::uint32_t*>(state->payload) = state->current_byte_offset;
    return state->has_error;
  };
  TSParser* parser = thread_parser();
  TSTree* tree = ts_parser_parse_with_options(
      parser, old_tree, {&spelling, read, TSInputEncodingUTF8, nullptr}, {&offset_reached, should_stop});
  if (tree == nullptr) ts_parser_reset(parser);
  return tree;
}

bool is_one_statement(const TSTree* tree) {
  if (tree == nullptr) return false;
  const TSNode root = ts_tree_root_node(tree);
  return !ts_node_has_error(root) && ts_node_named_child_count(root) == 1;
}

constexpr std::size_t kRecentPhrases = 2048;
constexpr std::size_t kLongestRecentPhrase = 32;

class TreeCache {
 public:
  std::shared_ptr<const ParseTree> find(const std::string& spelling) {
    Shard& shard = shard_of(spelling);
    const std::lock_guard lock(shard.mutex);
    const auto found = shard.trees.find(spelling);
    return found == shard.trees.end() ? nullptr : found->second;
  }

  void add(const std::string& spelling, std::shared_ptr<const ParseTree> tree) {
    Shard& shard = shard_of(spelling);
    const std::lock_guard lock(shard.mutex);
    if (shard.bytes > kShardBytes) {
      shard.trees.clear();
      shard.bytes = 0;
    }
    shard.bytes += spelling.size();
    shard.trees.emplace(spelling, std::move(tree));
  }

 private:
  static constexpr std::size_t kShardBytes = std::size_t{64}
                                             << 10;  // Of spellings; trees take 20 times that.

  struct Shard {
    std::mutex mutex;
    std::unordered_map<std::string, std::shared_ptr<const ParseTree>> trees;
    std::size_t bytes = 0;
  };

  Shard& shard_of(const std::string& spelling) {
    return shards_[std::hash<std::string>{}(spelling) % shards_.size()];
  }

  std::array<Shard, 32> shards_;
};

}  // namespace

void PhraseParser::TreeDeleter::operator()(TSTree* tree) const { ts_tree_delete(tree); }

// Most phrases are among a few hundred, for which a thread takes no lock and counts references on its own.
std::shared_ptr<const ParseTree> PhraseParser::parse(const std::string& spelling) {
  struct Recent {
    std::string spelling;
    std::shared_ptr<const ParseTree> tree;
  };
  thread_local std::vector<std::shared_ptr<const Recent>> recent(kRecentPhrases);
  if (incremental_ || spelling.size() > kLongestRecentPhrase) return parse_shared(spelling);
  std::shared_ptr<const Recent>& known = recent[std::hash<std::string>{}(spelling) % kRecentPhrases];
  if (!known || known->spelling != spelling)
    known = std::make_shared<const Recent>(spelling, parse_shared(spelling));
  return {known, known->tree.get()};
}

std::shared_ptr<const ParseTree> PhraseParser::parse_shared(const std::string& spelling) {
  static auto* const cache = new TreeCache;  // Never destroyed, so that exit is quick.
  if (auto known = cache->find(spelling)) return known;

  auto result = std::make_shared<ParseTree>();
  if (std::optional<ParseTree> assembled = parse_in_parts(spelling, *this)) {
    *result = std::move(*assembled);
    if (spelling.size() <= kLongestCommonPhrase) cache->add(spelling, result);
    return result;
  }
  Tree tree = reparse(spelling);
  const bool is_fresh = tree == nullptr;
  std::uint32_t offset_reached = 0;
  if (is_fresh) tree.reset(run_tree_sitter(spelling, nullptr, offset_reached));
  if (is_one_statement(tree.get())) {
    result->nodes = flatten(ts_node_named_child(ts_tree_root_node(tree.get()), 0));
    if (incremental_) {
      last_tree_ = std::move(tree);
      last_spelling_ = spelling;
    }
  } else {
    result->error_offset = tree ? first_error_offset(ts_tree_root_node(tree.get())) : offset_reached;
  }
  // What others see of a phrase never depends on one document's history.
  if (is_fresh) cache->add(spelling, result);
  return result;
}

// Gives nothing when little could be reused, or after an error, whose place would depend on the old tree.
PhraseParser::Tree PhraseParser::reparse(const std::string& spelling) {
  if (!last_tree_) return nullptr;
  const std::string& old = last_spelling_;
  const auto prefix =
      std::mismatch(old.begin(), old.end(), spelling.begin(), spelling.end()).first - old.begin();
  const auto suffix =
      std::mismatch(old.rbegin(), old.rend() - prefix, spelling.rbegin(), spelling.rend() - prefix).first -
      old.rbegin();
  if (static_cast<std::size_t>(prefix + suffix) * 4 < spelling.size() * 3) return nullptr;

  const auto start = static_cast<std::uint32_t>(prefix);
  const auto old_end = static_cast<std::uint32_t>(std::ssize(old) - suffix);
  const auto new_end = static_cast<std::uint32_t>(std::ssize(spelling) - suffix);
  const TSInputEdit edit{start, old_end, new_end, {0, start}, {0, old_end}, {0, new_end}};
  const Tree edited(ts_tree_copy(last_tree_.get()));
  ts_tree_edit(edited.get(), &edit);
  std::uint32_t offset_reached = 0;
  Tree tree(run_tree_sitter(spelling, edited.get(), offset_reached));
  if (!is_one_statement(tree.get())) return nullptr;
  ++incremental_parse_count_;
  return tree;
}

}  // namespace tensorls::grammar
