#include "analysis/previews/script_slicer.h"

#include <algorithm>

#include "analysis/entries/guesses.h"
#include "analysis/modules/text_search.h"
#include "analysis/previews/slice.h"

namespace tensorls::previews {
namespace {

const Statement& outermost_definition(const Statement& statement) {
  const Statement* found = &statement;
  for (const Statement* outer = &statement; outer != nullptr; outer = outer->parent) {
    if (outer->is_definition()) found = outer;
  }
  return *found;
}

bool is_main_guard(const Statement& statement) {
  const Node& test = (*statement.node)[0];
  return statement.is(NodeKind::If) && test.is(NodeKind::Compare) && test[0].name == "__name__"_name;
}

// The statements that name it, as a variable or as an attribute.
Block users_of(const Statements& statements, const Statement& definition) {
  Block users;
  for (const Statement& statement : statements.all()) {
    for_each_own_node(*statement.node, [&](const Node& node) {
      const bool is_use = node.is(NodeKind::Identifier) || node.is(NodeKind::Attribute);
      if (is_use && node.name == definition.node->name && &node != &(*definition.node)[0])
        users.push_back(&statement);
    });
  }
  return users;
}

// A framework calls these, so their names appear nowhere.
bool is_called_by_protocol(const Statement& function) {
  const std::string_view name = function.node->name.text();
  return function.parent != nullptr && function.parent->is(NodeKind::ClassDef) &&
         (is_layer_call(function.node->name) || name.starts_with("__") || name.starts_with("on_") ||
          name.ends_with("_step") || has_word("setup build backward update_state result run", name));
}

}  // namespace

// What a function reads and changes is less once it has been cut.
Scope& ScriptSlicer::fresh_scope(const Statement* function, const Names& variables) {
  project_.summaries.clear();
  for (;;) {
    project_.needs_another_round = false;
    project_.programs.clear();
    program_ = std::make_unique<Program>(project_, module_, statements_, left_out_);
    Scope& scope = program_->scope_of(function);
    for_each_in_scope(scope.block(), [&](const Statement& statement) { scope.effects_of(statement); });
    effects_of_reading(scope, variables);
    if (!project_.needs_another_round) return scope;
  }
}

bool ScriptSlicer::is_called_once(const Statement* function) const {
  StatementSet seen;
  for (; function != nullptr && seen.insert(function).second;) {
    const Block users = users_of(statements_, *function);
    if (users.size() != 1 || (*function->node)[1].child_count > 0 || is_called_by_protocol(*function))
      return false;
    const Statement& user = *users.front();
    const Node& node = *user.node;
    if (!user.blocks.empty() || node.child_count == 0 || !node[0].is(NodeKind::Call) ||
        node[0][0].name != function->node->name)
      return false;
    function = user.function();
    for (const Statement* outer = user.parent; outer != function; outer = outer->parent) {
      if (outer->is_loop()) return false;
    }
  }
  return function == nullptr;
}

// A pass on shapes alone shows no values, so the program must be able to go on from it.
bool ScriptSlicer::may_be_traced(const Statement& function) const {
  const std::string& text = statements_.file().source().text();
  const bool traces = std::ranges::any_of(std::array{"jax", "keras", "tensorflow"},
                                          [&](const char* name) { return has_word(text, name); });
  return traces && !is_called_once(&function);
}

// `arrives` if the first run of the targets comes to the selection. Gives the same for their function.
bool ScriptSlicer::cut(const Block& targets, bool arrives, bool is_once) {
  const Statement* function = targets.front()->function();
  const bool is_first_call_last =
      function == nullptr || (arrives && always_comes_to(*function, *targets.front()));
  const bool may_stop = function == nullptr || is_once || (is_first_call_last && !may_be_traced(*function));
  slice(fresh_scope(function), {targets, arrives, !may_stop, {}}, left_out_);
  return is_first_call_last && may_stop;
}

std::string ScriptSlicer::through(const Block& selected, const std::vector<Place>& callers) {
  left_out_.clear();
  std::vector<Block> steps;
  if (!selected.empty()) steps.push_back(selected);
  for (const Place& place : callers) {
    const Statement* call = place.body->tree == &statements_.file()
                                ? statements_.innermost_at(place.body->range(*place.node).begin)
                                : nullptr;
    if (call == nullptr) continue;
    const auto same = std::ranges::find(steps, call->function(),
                                        [](const Block& each) { return each.front()->function(); });
    (same != steps.end() ? *same : steps.emplace_back()).push_back(call);
  }
  bool arrives = !selected.empty();
  for (const Block& targets : steps) {
    const bool is_whole = &targets == steps.data() ? targets.size() == selected.size() : targets.size() == 1;
    arrives = cut(targets, arrives && is_whole, is_called_once(targets.front()->function()));
  }
  return without(statements_, left_out_);
}

std::string ScriptSlicer::through_any_use(const Block& selected) {
  left_out_.clear();
  const Statement& function = *selected.front()->function();
  if (!is_called_by_protocol(function) && users_of(statements_, function).empty()) return "";
  // A call in another process would never be seen.
  if (has_word(statements_.file().source().text(), "spawn")) return "";
  const Name used = outermost_definition(function).node->name;
  Scope& scope = fresh_scope(nullptr);
  Block targets;
  for_each_in_scope(scope.block(), [&](const Statement& statement) {
    bool calls = false;
    for_each_own_node(*statement.node, [&](const Node& node) { calls = calls || node.is(NodeKind::Call); });
    if ((calls || statement.is_loop()) && !statement.is_definition() &&
        scope.effects_of(statement).globals_read.contains(used))
      targets.push_back(&statement);
  });
  if (targets.empty()) return "";
  cut(targets, false, false);
  return without(statements_, left_out_);
}

std::string ScriptSlicer::for_globals(const Block& selected, const Names& globals) {
  left_out_.clear();
  const Statement* function = selected.front()->function();
  cut(selected, true,
      users_of(statements_, *function).empty() && !is_called_by_protocol(*function) &&
          !may_be_traced(*function));
  slice(fresh_scope(nullptr, globals), {.variables = globals}, left_out_);
  return without(statements_, left_out_);
}

bool ScriptSlicer::needs_main_block() const {
  Scope& scope = program_->scope_of(nullptr);
  Names inside;
  Names outside;
  for (const Statement* top : scope.block()) {
    for_each_in_scope({top}, [&](const Statement& statement) {
      if (!left_out_.contains(&statement))
        add_all(top->is(NodeKind::If) && is_main_guard(*top) ? inside : outside,
                scope.effects_of(statement).binds);
    });
  }
  return std::ranges::any_of(inside, [&](Name name) { return !outside.contains(name); });
}

}  // namespace tensorls::previews
