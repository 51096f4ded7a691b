#include "analysis/previews/scope.h"

#include <algorithm>

#include "analysis/entries/definitions.h"
#include "analysis/previews/call_customs.h"

namespace tensorls::previews {
namespace {

void add_bound_names(const Node& target, Names& names) {
  if (target.is(NodeKind::Identifier)) names.insert(target.name);
  if (!target.is(NodeKind::Tuple) && !target.is(NodeKind::List) && !target.is(NodeKind::Starred)) return;
  for (const Node& item : target.children()) add_bound_names(item, names);
}

// The targets of a node that binds names, and the value that they get all or part of.
std::pair<std::span<const Node>, const Node*> binding_of(const Node& node) {
  switch (node.kind) {
    case NodeKind::Assign:
      return {node.children().subspan(1), &node[0]};
    case NodeKind::AnnotatedAssign:
      return {node.children().first(1), &node[2]};
    case NodeKind::AugmentedAssign:
    case NodeKind::NamedExpression:
    case NodeKind::TypeAlias:
    case NodeKind::For:
    case NodeKind::Clause:
      return {node.children().first(1), &node[1]};
    case NodeKind::WithItem:
    case NodeKind::Handler:
      return {node.children().subspan(1, 1), &node[0]};
    default:
      return {};
  }
}

bool is_tensor(Sort sort) { return sort == Sort::Tensor || sort == Sort::Number; }

}  // namespace

Name bound_name(const Node& alias) {
  const std::string_view dotted = alias.name.text();
  return alias[0].present() ? alias[0].name : Name(dotted.substr(0, dotted.find('.')));
}

std::string imported_name(Scope& scope, const Node& expression) {
  if (expression.is(NodeKind::Attribute)) {
    const std::string owner = imported_name(scope, expression[0]);
    return owner.empty() ? owner : owner + "." + expression.name.str();
  }
  const Import* import = expression.is(NodeKind::Identifier) ? scope.import_of(expression.name) : nullptr;
  return import != nullptr ? import->dotted : "";
}

Scope::Scope(Program& program, const Statement* function) : program(program), function(function) {
  if (function != nullptr) {
    for (const Node& parameter : (*function->node)[2].children()) parameters_.insert(parameter.name);
  }
  locals_ = parameters_;
  for_each_in_scope(block(), [&](const Statement& statement) { declare(statement); });
  std::erase_if(imports_, [&](const auto& entry) { return locals_.contains(entry.first); });
  for (const auto& entry : imports_) locals_.insert(entry.first);
  for (const auto& entry : definitions_) locals_.insert(entry.first);
  if (function != nullptr) {
    for (const Name name : outer_) locals_.erase(name);
    return;
  }
  for (const Statement& statement : program.statements.all()) {
    if (!statement.is(NodeKind::Global)) continue;
    for (const Node& name : statement.node->children()) locals_.insert(name.name);
  }
}

const Block& Scope::block() const {
  return function != nullptr ? function->blocks.front() : program.statements.top_level();
}

void Scope::declare(const Statement& statement) {
  if (statement.is_definition()) definitions_[statement.node->name].push_back(&statement);
  for_each_own_node(*statement.node, [&](const Node& node) {
    using enum NodeKind;
    if (node.is(Alias)) declare_import(*statement.node, node);
    if (node.is(Identifier) && (statement.is(Global) || statement.is(Nonlocal))) outer_.insert(node.name);
    if (node.is(Identifier) && program.sort_of(node) != Sort::Immutable) mutables_.insert(node.name);
    if (node.is(MatchAs) || node.is(MatchStar)) add_bound_names(node.children().back(), locals_);
    if (node.is(Clause)) return;
    for (const Node& target : binding_of(node).first) add_bound_names(target, locals_);
  });
}

void Scope::declare_import(const Node& import, const Node& alias) {
  const Name name = bound_name(alias);
  Import made;
  if (import.is(NodeKind::Import)) {
    made.dotted = alias[0].present() ? alias.name.str() : name.str();
    if (!made.is_familiar()) made.program = program.imported(0, alias.name.str());
  } else {
    const std::string inner =
        import.name.empty() ? alias.name.str() : import.name.str() + "." + alias.name.str();
    made.dotted = std::string(static_cast<std::size_t>(import.integer), '.') + inner;
    if (import.integer > 0 || !made.is_familiar()) {
      made.program = program.imported(import.integer, inner);
      if (made.program == nullptr) {
        made.program = program.imported(import.integer, import.name.str());
        made.member = alias.name;
      }
    }
  }
  if (made.program == nullptr && !made.is_familiar()) program.has_random_layers = true;
  imports_[name] = std::move(made);
}

Scope* Scope::owner_of(Name name) {
  if (is_local(name)) return this;
  return function != nullptr ? program.scope_of(function->function()).owner_of(name) : nullptr;
}

const Import* Scope::import_of(Name name) {
  if (is_hidden_state(name)) return nullptr;
  Scope* owner = owner_of(name);
  if (owner == nullptr) {
    const std::string package = program.scope_of(nullptr).is_local("*"_name) ? "*." : "builtins.";
    return &imports_.try_emplace(name, Import{package + name.str()}).first->second;
  }
  const auto found = owner->imports_.find(name);
  return found != owner->imports_.end() ? &found->second : nullptr;
}

std::vector<Callable> Scope::definitions_of(Name name) {
  std::vector<Callable> found;
  Scope* owner = owner_of(name);
  if (const Import* import = import_of(name); import != nullptr && import->program != nullptr) {
    owner = &import->program->scope_of(nullptr);
    name = import->member;
  }
  if (owner == nullptr || !owner->definitions_.contains(name)) return found;
  for (const Statement* definition : owner->definitions_[name])
    found.push_back({&owner->program, definition});
  return found;
}

std::vector<Callable> Scope::callees_of(const Node& callee) {
  if (callee.is(NodeKind::Identifier)) return definitions_of(callee.name);
  const bool is_member = callee.is(NodeKind::Attribute) && callee[0].is(NodeKind::Identifier);
  const Import* import = is_member ? import_of(callee[0].name) : nullptr;
  if (import == nullptr || import->program == nullptr || !import->member.empty()) return {};
  return import->program->scope_of(nullptr).definitions_of(callee.name);
}

Name Scope::receiver_of_super(const Node& expression) const {
  const bool is_super = expression.is(NodeKind::Call) && expression[0].name == "super"_name;
  return is_super && function != nullptr && (*function->node)[2].child_count > 0
             ? (*function->node)[2][0].name
             : Name();
}

bool Scope::is_callers(Name object) {
  if (function == nullptr || is_hidden_state(object) || names_settings(object.text())) return false;
  if (is_local(object)) return is_parameter(object) && mutables_.contains(object);
  Scope* owner = owner_of(object);
  return owner != nullptr && owner->mutables_.contains(object) && import_of(object) == nullptr &&
         definitions_of(object).empty();
}

bool Scope::is_stream(Name object) {
  const Scope* owner = owner_of(object);
  const std::string_view name = object.text();
  return streams_.contains(object) || (owner != nullptr && owner->streams_.contains(object)) ||
         (is_parameter(object) && (name == "generator" || name == "rngs" || name.ends_with("iter")));
}

// A store goes into whatever its container may be, which a later assignment may add to.
void Scope::find_sharing() {
  for (int pass = 0; pass < 2; ++pass) {
    for_each_in_scope(block(), [&](const Statement& statement) {
      if (program.runs(statement))
        for_each_own_node(*statement.node, [&](const Node& node) { add_sharing(node); });
      if (!statement.is(NodeKind::Match)) return;
      for_each_own_node(*statement.node, [&](const Node& node) {
        if (node.is(NodeKind::MatchAs)) assign(node[1], sources_of((*statement.node)[0]));
      });
    });
  }
}

void Scope::add_sharing(const Node& node) {
  if (const auto [targets, value] = binding_of(node); value != nullptr) {
    Sources sources = sources_of(*value);
    const bool takes_items = node.is(NodeKind::For) || node.is(NodeKind::Clause);
    if (takes_items) add_all(sources.parts, sources.held);
    sources.is_stream = sources.is_stream && !takes_items;
    for (const Node& target : targets) {
      if (!node.is(NodeKind::AugmentedAssign)) {
        assign(target, sources);
      } else if (!is_tensor(program.sort_of(*value))) {
        store_in(target, sources);
      }
      // `a = b = []`
      if (&target != targets.data()) assign(target, sources_of(targets.front()));
    }
  }
  if (!node.is(NodeKind::Call)) return;
  const bool is_setattr = node[0].is(NodeKind::Identifier) && node[0].name == "setattr"_name;
  const bool is_method = node[0].is(NodeKind::Attribute);
  if (!is_setattr && !(is_method && keeps_arguments(node[0].name.text()))) return;
  for (const Node& argument : node.children().subspan(1))
    store_in(is_method ? node[0][0] : node[1], sources_of(argument));
}

void Scope::assign(const Node& target, const Sources& sources) {
  if (target.is(NodeKind::Identifier)) {
    if (program.sort_of(target) == Sort::Immutable) return;
    add_all(parts_[target.name], sources.parts);
    add_all(held_[target.name], sources.held);
    add_all(late_reads_[target.name], sources.late_reads);
    if (sources.is_stream) streams_.insert(target.name);
    reach_.clear();
  } else if (target.is(NodeKind::Attribute) || target.is(NodeKind::Subscript)) {
    if (!is_tensor(program.sort_of(target[0])) || target.is(NodeKind::Attribute))
      store_in(target[0], sources);
  } else {
    Sources items = sources;
    add_all(items.parts, items.held);
    items.is_stream = false;
    for (const Node& item : target.children()) assign(item, items);
  }
}

void Scope::store_in(const Node& container, const Sources& sources) {
  for (const Name variable : sources_of(container).parts) {
    for (const Name object : own_objects(variable)) {
      add_all(held_[object], sources.parts);
      add_all(held_[object], sources.held);
      add_all(late_reads_[object], sources.late_reads);
    }
  }
  reach_.clear();
}

const Names& Scope::reach(Name variable) {
  const auto [place, is_new] = reach_.try_emplace(variable, Names{variable});
  Names& reached = place->second;
  for (std::vector<Name> waiting(is_new ? 1 : 0, variable); !waiting.empty();) {
    const Name next = waiting.back();
    waiting.pop_back();
    for (const Names* edges : {&parts_[next], &held_[next]})
      std::ranges::copy_if(*edges, std::back_inserter(waiting),
                           [&](Name each) { return reached.insert(each).second; });
  }
  return reached;
}

Names Scope::own_objects(Name variable) {
  Names objects{variable};
  for (const Name whole : Names(parts_[variable])) add_all(objects, reach(whole));
  return objects;
}

Scope::Sources Scope::sources_of(const Node& expression) {
  Sources sources;
  add_sources(expression, false, sources);
  return sources;
}

void Scope::add_sources(const Node& node, bool is_held, Sources& sources) {
  using enum NodeKind;
  const Sort sort = program.sort_of(node);
  if (sort == Sort::Immutable) return;
  switch (node.kind) {
    case Identifier:
      if (const previews::Import* import = import_of(node.name); import == nullptr || !import->is_familiar())
        (is_held ? sources.held : sources.parts).insert(node.name);
      return;
    case Attribute:
    case Subscript:
      if (node.is(Subscript) || !is_plain_attribute(node.name.text())) add_sources(node[0], is_held, sources);
      return;
    case Call:
      if (const Name self = receiver_of_super(node); !self.empty()) sources.parts.insert(self);
      return add_call_sources(node, is_held, sources);
    case Unary:
    case Compare:
    case FormattedString:
      return;
    case Binary:
      // Only these join containers.
      if (is_tensor(sort) ||
          (node.op() != Operator::Add && node.op() != Operator::Multiply && node.op() != Operator::BitOr))
        return;
      break;
    case Lambda:
    case GeneratorExpression:
      sources.is_stream = sources.is_stream || node.is(GeneratorExpression);
      for_each_node(node, [&](const Node& each) {
        if (each.is(Identifier)) sources.late_reads.insert(each.name);
      });
      for_each_node(node, [&](const Node& each) {
        if (each.is(Parameter) || each.is(Clause))
          sources.late_reads.erase(each.is(Clause) ? each[0].name : each.name);
      });
      add_all(sources.held, sources.late_reads);
      return;
    default:
      break;
  }
  const bool passes_on = node.is(Conditional) || node.is(Logical) || node.is(NamedExpression) ||
                         node.is(Await) || node.is(Keyword) || node.is(Starred) || node.is(DoubleStarred);
  for (const Node& child : node.children()) add_sources(child, is_held || !passes_on, sources);
}

void Scope::add_call_sources(const Node& call, bool is_held, Sources& sources) {
  const Node& callee = call[0];
  const Sort sort = program.sort_of(call);
  const std::string dotted = imported_name(*this, callee);
  const std::string_view name =
      dotted.empty() ? callee.name.text() : std::string_view(dotted).substr(dotted.rfind('.') + 1);
  const auto add_arguments = [&](bool as_held) {
    const bool was_stream = sources.is_stream;
    for (const Node& argument : call.children().subspan(1))
      add_sources(argument, is_held || as_held, sources);
    sources.is_stream = was_stream || makes_stream(name);
  };
  const bool is_view = may_return_argument(name) && !(is_tensor(sort) && (name == "max" || name == "min"));
  if (const std::vector<Callable> callees = callees_of(callee); !callees.empty()) {
    for (const Callable& each : callees) {
      const Summary& summary = each.summary();
      Scope* inner =
          each.definition->is(NodeKind::ClassDef) ? nullptr : &each.program->scope_of(each.definition);
      sources.is_stream = sources.is_stream || summary.is_generator;
      if (inner == nullptr || summary.is_generator || sort == Sort::Object)
        add_sources(callee, true, sources);
      if (inner == nullptr || summary.is_generator) add_arguments(true);
      for (const Name returned : summary.returned) {
        if (inner->is_parameter(returned)) {
          add_arguments(false);
        } else {
          (is_held ? sources.held : sources.parts)
              .insert(each.program == &program ? returned : each.program->state());
        }
      }
    }
  } else if (!dotted.empty() && import_of(root_variable(callee)->name)->is_familiar()) {
    if (name == "deepcopy" || (is_tensor(sort) && !is_view)) return;
    add_arguments(!is_view);
  } else if (callee.is(NodeKind::Attribute) && dotted.empty()) {
    if (computes_new_value(name) || (is_tensor(program.sort_of(callee[0])) && !is_view)) return;
    if (is_tensor(sort) && callee[0].is(NodeKind::Identifier) && is_stream(callee[0].name)) return;
    add_sources(callee[0], is_held || name == "copy", sources);
    if (!is_tensor(program.sort_of(callee[0])) && sort != Sort::Number) add_arguments(true);
  } else if (sort != Sort::Number) {
    add_sources(callee, is_held || !dotted.empty(), sources);
    add_arguments(!name.empty() && name[0] >= 'A' && name[0] <= 'Z');
  }
}

const Effects& Scope::effects_of(const Statement& statement) {
  if (const auto known = effects_.find(&statement); known != effects_.end()) return known->second;
  Effects found = find_effects(*this, statement);
  return effects_[&statement] = std::move(found);
}

}  // namespace tensorls::previews
