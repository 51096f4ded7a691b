#include <algorithm>

#include "analysis/modules/module_loader.h"
#include "analysis/previews/call_customs.h"
#include "analysis/previews/scope.h"

namespace tensorls::previews {
namespace {

constexpr std::size_t kMaxPrograms = 24;

// `self.config.steps = ...`
bool stores_in_settings(const Node& statement) {
  const bool assigns = statement.is(NodeKind::Assign) || statement.is(NodeKind::AugmentedAssign);
  if (!assigns) return false;
  const Node& target = statement[statement.is(NodeKind::Assign) ? 1 : 0];
  return target.child_count > 0 && target[0].is(NodeKind::Attribute) && names_settings(target[0].name.text());
}

// Whether it grew.
bool extend(Summary& summary, const Summary& more) {
  bool has_grown = false;
  const auto add = [&](Names& names, const Names& others) {
    for (const Name name : others) has_grown = names.insert(name).second || has_grown;
  };
  for (const auto part : {&Effects::reads, &Effects::globals_read, &Effects::binds, &Effects::changes})
    add(summary.effects.*part, more.effects.*part);
  add(summary.returned, more.returned);
  summary.is_generator = more.is_generator;
  return has_grown;
}

}  // namespace

Names generator_states(unsigned generators) {
  Names names;
  if ((generators & kPythonRandom) != 0) names.insert("<random>"_name);
  if ((generators & kNumPyRandom) != 0) names.insert("<numpy random>"_name);
  if ((generators & kFrameworkRandom) != 0) names.insert("<framework random>"_name);
  return names;
}

const Summary& Callable::summary() const { return program->summary_of(*definition); }

bool Import::is_familiar() const {
  return program == nullptr && is_familiar_package(std::string_view(dotted).substr(0, dotted.find('.')));
}

Program::Program(Project& project, const Module& module, const Statements& statements,
                 const StatementSet& left_out)
    : statements(statements),
      has_random_layers(previews::has_random_layers(statements.file().source().text())),
      project_(project),
      module_(module),
      left_out_(left_out) {
  for (const Statement& statement : statements.all()) {
    const bool is_member = statement.parent != nullptr && statement.parent->is(NodeKind::ClassDef);
    if (is_member && statement.is(NodeKind::FunctionDef))
      methods_[statement.node->name].push_back(&statement);
    writes_settings = writes_settings || stores_in_settings(*statement.node);
  }
}

bool Program::mentions(std::string_view text) const {
  return statements.file().source().text().find(text) != std::string::npos;
}

bool Program::imports_seeding() const {
  return std::ranges::any_of(project_.programs,
                             [](const auto& each) { return each.second->mentions("seed"); });
}

Scope& Program::scope_of(const Statement* function) {
  std::unique_ptr<Scope>& scope = scopes_[function];
  if (scope == nullptr) {
    scope = std::make_unique<Scope>(*this, function);
    scope->find_sharing();
  }
  return *scope;
}

Program* Program::imported(std::int64_t dots, const std::string& dotted_name) {
  static const StatementSet kNone;
  const Module* module = project_.loader.resolve(&module_, dots, dotted_name);
  if (module == nullptr || module->role != Role::Project || module->path.empty()) return nullptr;
  if (!project_.programs.contains(module->path)) {
    if (project_.programs.size() >= kMaxPrograms) return nullptr;
    auto& read = project_.statements[module->path];
    if (read == nullptr) read = std::make_unique<Statements>(project_.loader.tree(*module));
    project_.programs[module->path] = std::make_unique<Program>(project_, *module, *read, kNone);
  }
  Program* program = project_.programs[module->path].get();
  if (std::ranges::count(imports_, program) == 0) imports_.push_back(program);
  has_random_layers = has_random_layers || program->has_random_layers;
  return program;
}

std::vector<Callable> Program::methods_named(Name name) {
  std::vector<Callable> found;
  for (const Statement* method : methods_[name]) found.push_back({this, method});
  for (Program* other : imports_) {
    for (const Statement* method : other->methods_[name]) found.push_back({other, method});
  }
  return found;
}

const Summary& Program::summary_of(const Statement& definition) {
  Summary& summary = project_.summaries[&definition];
  if (!begun_.insert(&definition).second) {
    used_.insert(&definition);
    return summary;
  }
  const Summary found =
      definition.is(NodeKind::ClassDef) ? summarize_class(definition) : summarize_function(definition);
  if (extend(summary, found) && used_.contains(&definition)) project_.needs_another_round = true;
  return summary;
}

Summary Program::summarize_function(const Statement& function) {
  Scope& scope = scope_of(&function);
  Summary summary;
  const auto add_visible = [&](Names& names, const Names& more, bool with_parameters) {
    for (const Name name : more) {
      if (!scope.is_local(name) || (with_parameters && scope.is_parameter(name))) names.insert(name);
    }
  };
  for_each_in_scope(scope.block(), [&](const Statement& statement) {
    if (!runs(statement)) return;
    const Effects& effects = scope.effects_of(statement);
    add_visible(summary.effects.reads, effects.reads, false);
    add_all(summary.effects.globals_read, effects.globals_read);
    add_visible(summary.effects.binds, effects.binds, false);
    add_visible(summary.effects.changes, effects.changes, true);
    for_each_own_node(*statement.node, [&](const Node& node) {
      if (!node.is(NodeKind::Return) && !node.is(NodeKind::Yield) && !node.is(NodeKind::YieldFrom)) return;
      Scope::Sources sources = scope.sources_of(node[0]);
      add_all(sources.parts, sources.held);
      for (const Name name : sources.parts) add_visible(summary.returned, scope.reach(name), true);
    });
  });
  // A closure that it returns goes on to change them.
  add_visible(summary.returned, summary.effects.changes, false);
  std::erase_if(summary.returned, is_hidden_state);
  summary.is_generator = function.node->has(Node::kGenerator);
  return summary;
}

// Only what its methods read. What they change is charged to their calls.
Summary Program::summarize_class(const Statement& type) {
  Summary summary;
  for_each_in_scope(type.blocks.front(), [&](const Statement& member) {
    if (!member.is_definition()) return;
    const Effects& effects = summary_of(member).effects;
    add_all(summary.effects.reads, effects.reads);
    add_all(summary.effects.globals_read, effects.globals_read);
  });
  std::erase_if(summary.effects.reads, is_hidden_state);
  std::erase_if(summary.effects.globals_read, is_hidden_state);
  for (const Node& base : (*type.node)[2].children()) {
    if (base.is(NodeKind::Identifier)) summary.effects.reads.insert(base.name);
  }
  return summary;
}

}  // namespace tensorls::previews
