#include <algorithm>

#include "analysis/entries/definitions.h"
#include "analysis/modules/text_search.h"
#include "analysis/previews/call_customs.h"
#include "analysis/previews/effect_finder.h"

namespace tensorls::previews {

void EffectFinder::statement(const Statement& statement) {
  const Node& node = *statement.node;
  switch (node.kind) {
    case NodeKind::ExpressionStatement:
      discarded_ = &node[0];
      return visit(node[0]);
    case NodeKind::Assign:
      visit(node[0]);
      for (const Node& each : node.children().subspan(1)) store(each);
      return;
    case NodeKind::AnnotatedAssign:
      visit(node[1]);
      visit(node[2]);
      if (node[2].present()) store(node[0]);
      return;
    case NodeKind::AugmentedAssign:
      visit(node);
      change_itself(node[0]);
      return store(node[0]);
    case NodeKind::Delete:
      visit(node);
      for (const Node& each : node.children()) store(each);
      return;
    case NodeKind::TypeAlias:
    case NodeKind::For:
      iterate(node[1]);
      return store(node[0]);
    case NodeKind::Import:
    case NodeKind::ImportFrom:
      for (const Node& alias : node.children()) import(node, alias);
      return;
    case NodeKind::FunctionDef:
    case NodeKind::ClassDef:
      return define(statement);
    case NodeKind::Error:
      effects.changes.insert(modes());
      return;
    default:
      return visit(node);
  }
}

void EffectFinder::read(Name variable) {
  if (std::ranges::count(shadowed_, variable) > 0 || !effects.reads.insert(variable).second) return;
  for (const Name object : Names(scope_.reach(variable))) {
    for (const Name late : Names(scope_.late_reads(object))) read(late);
    if (scope_.is_stream(object) && (object == variable || !is_tensor_read_)) effects.changes.insert(object);
    const Import* import = scope_.import_of(object);
    if (import != nullptr && import->program != nullptr)
      effects.globals_read.insert(import->program->state());
    for (const Callable& each : scope_.definitions_of(object)) {
      effects.globals_read.insert(object);
      read_through(each);
      if (scope_.is_stream(variable)) apply_to_globals(each);
    }
  }
}

bool EffectFinder::is_tensor(const Node& node) const {
  const Sort sort = program_.sort_of(node.is(NodeKind::Keyword) ? node[0] : node);
  return sort == Sort::Tensor || sort == Sort::Number;
}

void EffectFinder::use(const Names& states) {
  add_all(effects.globals_read, states);
  add_all(effects.changes, states);
}

void EffectFinder::draw(unsigned generators) { use(generator_states(generators)); }

void EffectFinder::read_through(const Callable& callable) {
  const Effects inner = callable.summary().effects;
  const bool is_closure = scope_.function != nullptr && callable.definition->function() == scope_.function;
  for (const Names* names : {&inner.reads, &inner.globals_read}) {
    for (const Name name : *names) {
      if (callable.program != &program_ && (!is_hidden_state(name) || name == every_variable())) continue;
      if (is_hidden_state(name) || (scope_.function != nullptr && (!is_closure || names != &inner.reads))) {
        effects.globals_read.insert(name);
      } else {
        const Scoped unshadowed(shadowed_, {});
        read(name);
      }
    }
  }
}

void EffectFinder::visit(const Node& node) {
  switch (node.kind) {
    case NodeKind::Identifier: {
      const Scoped as_tensor(is_tensor_read_, is_tensor(node));
      read(node.name);
      // Whatever is handed a function may call it.
      for (const Callable& each : scope_.definitions_of(node.name)) apply_to_globals(each);
      return;
    }
    case NodeKind::Block:
    case NodeKind::BodyReference:
      return;
    case NodeKind::Call:
      return call(node);
    case NodeKind::Attribute:
      if (reads_gradients(node.name.text())) effects.globals_read.insert(gradients());
      break;
    case NodeKind::NamedExpression:
      effects.binds.insert(node[0].name);
      return visit(node[1]);
    case NodeKind::WithItem:
      visit(node[0]);
      if (!node[0].is(NodeKind::Call)) change_all(node[0]);
      return store(node[1]);
    case NodeKind::Handler:
    case NodeKind::MatchAs:
      if (node[1].present()) effects.binds.insert(node[1].name);
      return visit(node[0]);
    case NodeKind::MatchStar:
      if (node[0].present()) effects.binds.insert(node[0].name);
      return;
    case NodeKind::Lambda:
    case NodeKind::ListComprehension:
    case NodeKind::SetComprehension:
    case NodeKind::DictComprehension:
    case NodeKind::GeneratorExpression:
      return visit_with_own_variables(node);
    default:
      break;
  }
  for (const Node& child : node.children()) visit(child);
}

void EffectFinder::visit_with_own_variables(const Node& node) {
  const Scoped outer(shadowed_, shadowed_);
  if (node.is(NodeKind::Lambda)) {
    visit(node[0]);
    for (const Node& parameter : node[0].children()) shadowed_.push_back(parameter.name);
    return visit(node[1]);
  }
  for (const Node& clause : node.children().subspan(1)) {
    iterate(clause[1]);
    for_each_node(clause[0], [&](const Node& each) { shadowed_.push_back(each.name); });
    for (const Node& condition : clause.children().subspan(2)) visit(condition);
  }
  visit(node[0]);
}

void EffectFinder::iterate(const Node& iterable) {
  visit(iterable);
  const Sort sort = program_.sort_of(iterable);
  const bool is_range = iterable.is(NodeKind::Call) && iterable[0].name == "range"_name;
  if (!is_range && sort != Sort::Immutable && !is_tensor(iterable)) load_batches();
}

void EffectFinder::load_batches() {
  if (program_.mentions("oader") || program_.mentions("shuffle")) draw(kAllRandom);
}

void EffectFinder::store(const Node& target) {
  if (target.is(NodeKind::Identifier)) {
    effects.binds.insert(target.name);
    effects.replaces.insert(target.name);
  } else if (target.is(NodeKind::Attribute) || target.is(NodeKind::Subscript)) {
    visit(target);
    change_itself(target[0]);
    const Node* root = root_variable(target);
    if (root != nullptr && scope_.import_of(root->name) != nullptr && root->name != "super"_name &&
        std::ranges::count(shadowed_, root->name) == 0)
      effects.changes.insert(modes());
  } else {
    for (const Node& item : target.children()) store(item);
  }
}

void EffectFinder::change_itself(const Node& expression) {
  for (const Name variable : scope_.sources_of(expression).parts) {
    // `self.items` is not `self` but something that it holds.
    change_objects(variable, expression.is(NodeKind::Identifier) ? scope_.own_objects(variable)
                                                                 : scope_.reach(variable));
  }
}

void EffectFinder::change_all(const Node& expression) {
  const Scope::Sources sources = scope_.sources_of(expression);
  for (const Names* variables : {&sources.parts, &sources.held}) {
    for (const Name variable : *variables) change_variable(variable);
  }
}

void EffectFinder::change_variable(Name variable) {
  const Names reached = scope_.reach(variable);
  change_objects(variable, reached);
  for (const Name object : reached) {
    for (const Callable& each : scope_.definitions_of(object)) apply_to_globals(each);
  }
}

void EffectFinder::change_objects(Name variable, const Names& objects) {
  for (const Name object : objects) {
    // Layers share their settings and their classes, and leave both alone.
    const bool is_shared = (names_settings(object.text()) && !program_.writes_settings) ||
                           !scope_.definitions_of(object).empty() || scope_.import_of(object) != nullptr;
    if (object != variable && is_shared) continue;
    effects.changes.insert(object);
    const Import* import = scope_.import_of(object);
    if (import != nullptr && import->program != nullptr) effects.changes.insert(import->program->state());
  }
}

void EffectFinder::apply_to_globals(const Callable& callable) {
  if (callable.definition->is(NodeKind::ClassDef) || !applied_.insert(callable.definition).second) return;
  const Effects inner = callable.summary().effects;
  const Scope& callee = callable.program->scope_of(callable.definition);
  const bool is_here = callable.program == &program_;
  for (const Names* names : {&inner.reads, &inner.globals_read})
    std::ranges::copy_if(
        *names, std::inserter(effects.globals_read, effects.globals_read.end()),
        [&](Name name) { return is_hidden_state(name) && (is_here || name != every_variable()); });
  if (is_here) add_all(effects.binds, inner.binds);
  for (const Names* names : {&inner.changes, &inner.binds}) {
    for (const Name name : *names) {
      if (callee.is_parameter(name)) continue;
      if (is_hidden_state(name) || !is_here) {
        effects.changes.insert(is_hidden_state(name) ? name : callable.program->state());
      } else if (names == &inner.changes) {
        change_variable(name);
      }
    }
  }
}

void EffectFinder::import(const Node& statement, const Node& alias) {
  const Name name = bound_name(alias);
  effects.binds.insert(name);
  const Import* import = scope_.import_of(name);
  const std::string_view text = program_.statements.file().source().text();
  // An import that nothing uses is there for what it does.
  const bool is_unused =
      find_word(text, name.text(), find_word(text, name.text()) + 1) == std::string_view::npos;
  const bool is_plain = statement.is(NodeKind::Import) && !alias[0].present();
  if (name == "*"_name || statement.name == "__future__"_name ||
      (import != nullptr && is_unused && !import->is_familiar() && !only_reports(import->dotted) &&
       (is_plain || import->program != nullptr)))
    effects.changes.insert(modes());
  if (import == nullptr || import->program == nullptr || import->program == &program_) return;
  for (const Statement* each : import->program->statements.top_level()) {
    if (!each->is(NodeKind::ExpressionStatement) && !each->is(NodeKind::Assign)) continue;
    for (const Name changed : import->program->scope_of(nullptr).effects_of(*each).changes) {
      if (is_hidden_state(changed)) use({changed});
    }
  }
}

void EffectFinder::define(const Statement& statement) {
  const Node& node = *statement.node;
  for (const Node& decorator : node[1].children()) decorate(decorator);
  for (const Node& part : node.children().subspan(2)) visit(part);
  if (node.is(NodeKind::ClassDef)) {
    for_each_in_scope(statement.blocks.front(), [&](const Statement& member) {
      const Effects inner = find_effects(scope_, member);
      add_all(effects.reads, inner.reads);
      add_all(effects.globals_read, inner.globals_read);
      add_all(effects.changes, inner.changes);
    });
    for (const Callable& hook : program_.methods_named("__init_subclass__"_name)) {
      apply_to_globals(hook);
      for (const Node& base : node[2].children()) change_all(base);
    }
  }
  store(node[0]);
}

void EffectFinder::decorate(const Node& decorator) {
  visit(decorator);
  const Node& callee = decorator.is(NodeKind::Call) ? decorator[0] : decorator;
  const std::string dotted = imported_name(scope_, callee);
  if (dotted.find("register") != std::string::npos) effects.changes.insert(modes());
  if (dotted.empty() && callee.is(NodeKind::Attribute)) change_all(callee[0]);
}

Effects find_effects(Scope& scope, const Statement& statement) {
  EffectFinder finder(scope);
  finder.statement(statement);
  return std::move(finder.effects);
}

Effects effects_of_reading(Scope& scope, const Names& variables) {
  EffectFinder finder(scope);
  for (const Name variable : variables) finder.read(variable);
  return std::move(finder.effects);
}

}  // namespace tensorls::previews
