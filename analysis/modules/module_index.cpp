#include "analysis/modules/module_index.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "analysis/modules/text_search.h"

namespace tensorls {
namespace {

const Node& root_of(const Node& expression) {
  const Node* node = &expression;
  while (node->is(NodeKind::Attribute) || node->is(NodeKind::Subscript)) node = &(*node)[0];
  return *node;
}

bool is_type_checking(const Node& test) {
  return (test.is(NodeKind::Identifier) || test.is(NodeKind::Attribute)) && test.name == "TYPE_CHECKING"_name;
}

bool is_main_test(const Node& test) {
  return test.is(NodeKind::Compare) && test[0].name == "__name__"_name && test[1].op() == Operator::Equal &&
         test[1][0].name == "__main__"_name;
}

// The names that a statement binds, and those whose objects it may change.
class Effects {
 public:
  std::vector<Name> bound;
  std::vector<Name> mutated;

  void statement(const Node& node) {
    switch (node.kind) {
      case NodeKind::FunctionDef:
      case NodeKind::ClassDef:
      case NodeKind::TypeAlias:
        bound.push_back(node[0].name);
        return;
      case NodeKind::Import:
      case NodeKind::ImportFrom:
        for (const Node& alias : node.children())
          bound.push_back(bound_name(alias, node.is(NodeKind::ImportFrom)));
        return;
      case NodeKind::Assign:
        for (const Node& each : node.children().subspan(1)) target(each);
        return;
      case NodeKind::Delete:
        for (const Node& each : node.children()) {
          if (!each.is(NodeKind::Identifier)) target(each);
        }
        return;
      case NodeKind::AnnotatedAssign:
        if (node[2].present()) target(node[0]);
        return;
      case NodeKind::AugmentedAssign:
        target(node[0]);
        return;
      case NodeKind::ExpressionStatement:
        if (node[0].is(NodeKind::Call)) call(node[0]);
        return;
      case NodeKind::WithItem:
        target(node[1]);
        return;
      case NodeKind::For:
        target(node[0]);
        [[fallthrough]];
      case NodeKind::Block:
      case NodeKind::Group:
      case NodeKind::If:
      case NodeKind::While:
      case NodeKind::With:
      case NodeKind::Try:
      case NodeKind::Handler:
      case NodeKind::Match:
      case NodeKind::Case:
        for (const Node& child : node.children()) statement(child);
        return;
      default:
        return;
    }
  }

 private:
  void target(const Node& node) {
    if (node.is(NodeKind::Identifier)) {
      bound.push_back(node.name);
    } else if (node.is(NodeKind::Attribute) || node.is(NodeKind::Subscript)) {
      mutate(node);
    } else {
      for (const Node& child : node.children()) target(child);
    }
  }

  void call(const Node& node) {
    if (node[0].is(NodeKind::Attribute)) mutate(node[0]);
    if (node[0].name == "setattr"_name && node.child_count > 1) mutate(node[1]);
  }

  void mutate(const Node& node) {
    if (root_of(node).is(NodeKind::Identifier)) mutated.push_back(root_of(node).name);
  }
};

// A `try` that binds names only in its `else`, as when it tests for an optional dependency.
bool only_guards_else(const Node& statement) {
  if (!statement.is(NodeKind::Try)) return false;
  Effects effects;
  for (const std::size_t part : {0, 1, 3}) effects.statement(statement[part]);
  return effects.bound.empty() && effects.mutated.empty();
}

void collect_reads(const Node& node, std::vector<Name>& names) {
  if (node.is(NodeKind::Identifier)) names.push_back(node.name);
  for (const Node& child : node.children()) collect_reads(child, names);
}

bool fills(std::string_view after_name) {
  constexpr std::array<std::string_view, 7> kWrites = {"] = ",     ".append(",     ".add(",   ".update(",
                                                       ".extend(", ".setdefault(", ".insert("};
  const std::string_view line = after_name.substr(0, after_name.find('\n'));
  return std::ranges::any_of(kWrites, [&](std::string_view write) {
    return line.starts_with(write) || (line.starts_with('[') && line.find(write) != std::string_view::npos);
  });
}

}  // namespace

Name bound_name(const Node& alias, bool is_from_import) {
  if (alias[0].present()) return alias[0].name;
  const std::string_view dotted = alias.name.text();
  return is_from_import ? alias.name : Name(dotted.substr(0, dotted.find('.')));
}

bool functions_fill(const SyntaxTree& tree, Name name) {
  const std::string_view text = tree.source().text();
  for (std::size_t at = find_word(text, name.text()); at != std::string_view::npos;
       at = find_word(text, name.text(), at + 1)) {
    if (!fills(text.substr(at + name.text().size()))) continue;
    for (const Node& statement : tree.body(0).block().children()) {
      const bool is_definition = statement.is(NodeKind::FunctionDef) || statement.is(NodeKind::ClassDef);
      if (is_definition && tree.body(0).range(statement).contains(static_cast<std::uint32_t>(at)))
        return true;
    }
  }
  return false;
}

ModuleIndex::ModuleIndex(const SyntaxTree& tree) {
  std::vector<Guard> guards;
  add_statements(tree.body(0).block().children(), guards);
  form_groups();
}

StatementGroup* ModuleIndex::group_of(Name name) {
  const auto found = group_of_.find(name);
  return found == group_of_.end() ? nullptr : found->second;
}

bool ModuleIndex::exports(Name name) const {
  if (std::ranges::find(listed_, name) != listed_.end()) return true;
  // A decorator may add what it decorates to `__all__`.
  return lists_all_ ? std::ranges::find(decorated_, name) != decorated_.end() : !name.text().starts_with('_');
}

void ModuleIndex::add_statements(std::span<const Node> statements, std::vector<Guard>& guards) {
  for (const Node& statement : statements) {
    if (!statement.is(NodeKind::If)) {
      add_statement(statement, guards);
    } else if (is_type_checking(statement[0])) {
      // A lazy module tells only type checkers what it holds.
      for (const Node& declared : statement[1].children()) {
        add_statements(only_guards_else(declared) ? declared[2].children() : std::span(&declared, 1), guards);
      }
      add_statements(statement[2].children(), guards);
    } else if (!is_main_test(statement[0])) {
      guards.push_back({&statement[0], true});
      add_statements(statement[1].children(), guards);
      guards.back().truth = false;
      add_statements(statement[2].children(), guards);
      guards.pop_back();
    }
  }
}

void ModuleIndex::add_statement(const Node& statement, const std::vector<Guard>& guards) {
  if (statement.is(NodeKind::Import) || statement.is(NodeKind::ImportFrom)) {
    for (const Node& alias : statement.children()) {
      if (alias.name == "*"_name) {
        star_imports_.push_back({&statement, &alias, guards});
        continue;
      }
      statements_.push_back({&statement, &alias, guards});
      touched_.push_back({bound_name(alias, statement.is(NodeKind::ImportFrom))});
      imported_[touched_.back().front()] = true;
    }
    return;
  }
  note_exports(statement);
  Effects effects;
  effects.statement(statement);
  for (const Name name : effects.bound) imported_[name] = false;
  // What another module owns is frozen, so changing it would have no effect.
  std::ranges::copy_if(effects.mutated, std::back_inserter(effects.bound), [&](Name name) {
    const auto found = imported_.find(name);
    return found != imported_.end() && !found->second;
  });
  if (effects.bound.empty()) return;
  statements_.push_back({&statement, nullptr, guards});
  touched_.push_back(std::move(effects.bound));
}

void ModuleIndex::note_exports(const Node& statement) {
  const bool is_definition = statement.is(NodeKind::FunctionDef) || statement.is(NodeKind::ClassDef);
  if (is_definition && statement[1].child_count > 0) decorated_.push_back(statement.name);
  const bool assigns = statement.is(NodeKind::Assign) && statement[1].name == "__all__"_name;
  const bool extends = statement.is(NodeKind::AugmentedAssign) && statement[0].name == "__all__"_name;
  if (!assigns && !extends) return;
  const Node& names = statement[assigns ? 0 : 1];
  const bool is_literal =
      (names.is(NodeKind::List) || names.is(NodeKind::Tuple)) &&
      std::ranges::all_of(names.children(), [](const Node& item) { return item.is(NodeKind::String); });
  lists_all_ = is_literal && (assigns || lists_all_);
  for (const Node& item : names.children()) listed_.push_back(item.name);
}

void ModuleIndex::form_groups() {
  std::vector<std::size_t> parent(statements_.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto leader = [&](std::size_t index) {
    while (parent[index] != index) index = parent[index] = parent[parent[index]];
    return index;
  };
  std::unordered_map<Name, std::pair<std::size_t, std::size_t>> spans;  // First and last statement.
  bool any_name_changes = false;
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    for (const Name name : touched_[index]) {
      auto& [first, last] = spans.try_emplace(name, index, index).first->second;
      any_name_changes = any_name_changes || first != index;
      last = index;
      parent[leader(index)] = leader(first);
    }
  }
  // A statement that reads a name between two changes must see the value of that moment.
  std::vector<Name> reads;
  for (std::size_t index = 0; any_name_changes && index < statements_.size(); ++index) {
    reads.clear();
    if (statements_[index].alias == nullptr) collect_reads(*statements_[index].node, reads);
    for (const Name name : reads) {
      const auto span = spans.find(name);
      if (span == spans.end() || imported_[name]) continue;
      const auto [first, last] = span->second;
      if (first < index && index < last) parent[leader(index)] = leader(first);
    }
  }
  std::vector<StatementGroup*> groups(statements_.size(), nullptr);
  for (std::size_t index = 0; index < statements_.size(); ++index) {
    StatementGroup*& group = groups[leader(index)];
    if (group == nullptr) group = &groups_.emplace_back();
    group->statements.push_back(&statements_[index]);
    for (const Name name : touched_[index]) {
      if (group_of_.emplace(name, group).second) group->names.push_back(name);
    }
  }
}

}  // namespace tensorls
