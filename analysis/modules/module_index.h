#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "analysis/values/heap.h"

namespace tensorls {

struct Guard {
  const Node* test;
  bool truth;
};

struct TopStatement {
  const Node* node;
  const Node* alias = nullptr;  // Of an import: the one name that is wanted.
  std::vector<Guard> guards;    // The `if` statements around it.
};

// Top-level statements that run together or not at all, because they bind or mutate the same names.
struct StatementGroup {
  enum class State : std::uint8_t { Waiting, Running, Done };

  std::vector<Name> names;
  std::vector<const TopStatement*> statements;
  State state = State::Waiting;
  std::vector<Slot> values;
};

// Which statements of a module's top level a name needs.
class ModuleIndex {
 public:
  explicit ModuleIndex(const SyntaxTree& tree);

  StatementGroup* group_of(Name name);
  const std::vector<TopStatement>& star_imports() const { return star_imports_; }
  // Whether `from module import *` gives the name, if the module has it.
  bool exports(Name name) const;

 private:
  void add_statements(std::span<const Node> statements, std::vector<Guard>& guards);
  void add_statement(const Node& statement, const std::vector<Guard>& guards);
  void note_exports(const Node& statement);
  void form_groups();

  std::deque<TopStatement> statements_;
  std::vector<std::vector<Name>> touched_;  // For each statement, what it binds or mutates.
  std::vector<TopStatement> star_imports_;
  std::deque<StatementGroup> groups_;
  std::unordered_map<Name, StatementGroup*> group_of_;
  std::unordered_map<Name, bool> imported_;
  std::vector<Name> listed_;  // In `__all__`.
  std::vector<Name> decorated_;
  bool lists_all_ = false;
};

// The name that an Alias binds.
Name bound_name(const Node& alias, bool is_from_import);
// Whether the text of a function in the file stores into, or adds to, the global container `name`.
bool functions_fill(const SyntaxTree& tree, Name name);

}  // namespace tensorls
