#include <algorithm>

#include "analysis/entries/definitions.h"
#include "analysis/modules/text_search.h"
#include "analysis/previews/call_customs.h"
#include "analysis/previews/scope.h"

namespace tensorls::previews {
namespace {

using Nodes = std::span<const Node>;

Nodes arguments_of(const Node& call) { return call.children().subspan(1); }

const Node* keyword_of(const Node& call, Name name) {
  for (const Node& argument : arguments_of(call)) {
    if (argument.is(NodeKind::Keyword) && argument.name == name) return &argument[0];
  }
  return nullptr;
}

bool opens_for_writing(const Node& call) {
  const Node* mode =
      call.child_count > 2 && call[2].is(NodeKind::String) ? &call[2] : keyword_of(call, "mode"_name);
  return mode != nullptr && mode->name.text().find_first_of("wax+") != std::string_view::npos;
}

class EffectFinder {
 public:
  explicit EffectFinder(Scope& scope) : scope_(scope), program_(scope.program) {}

  void statement(const Statement& statement) {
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

  void read(Name variable) {
    if (std::ranges::count(shadowed_, variable) > 0 || !effects.reads.insert(variable).second) return;
    for (const Name object : Names(scope_.reach(variable))) {
      for (const Name late : Names(scope_.late_reads(object))) read(late);
      if (scope_.is_stream(object) && (object == variable || !is_tensor_read_))
        effects.changes.insert(object);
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

  Effects effects;

 private:
  bool is_tensor(const Node& node) const {
    const Sort sort = program_.sort_of(node.is(NodeKind::Keyword) ? node[0] : node);
    return sort == Sort::Tensor || sort == Sort::Number;
  }

  void use(const Names& states) {
    add_all(effects.globals_read, states);
    add_all(effects.changes, states);
  }
  void draw(unsigned generators) { use(generator_states(generators)); }

  void read_through(const Callable& callable) {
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

  void visit(const Node& node) {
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

  void visit_with_own_variables(const Node& node) {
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

  void iterate(const Node& iterable) {
    visit(iterable);
    const Sort sort = program_.sort_of(iterable);
    const bool is_range = iterable.is(NodeKind::Call) && iterable[0].name == "range"_name;
    if (!is_range && sort != Sort::Immutable && !is_tensor(iterable)) load_batches();
  }

  void load_batches() {
    if (program_.mentions("oader") || program_.mentions("shuffle")) draw(kAllRandom);
  }

  void store(const Node& target) {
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

  void change_itself(const Node& expression) {
    for (const Name variable : scope_.sources_of(expression).parts) {
      // `self.items` is not `self` but something that it holds.
      change_objects(variable, expression.is(NodeKind::Identifier) ? scope_.own_objects(variable)
                                                                   : scope_.reach(variable));
    }
  }

  void change_all(const Node& expression) {
    const Scope::Sources sources = scope_.sources_of(expression);
    for (const Names* variables : {&sources.parts, &sources.held}) {
      for (const Name variable : *variables) change_variable(variable);
    }
  }

  void change_variable(Name variable) {
    const Names reached = scope_.reach(variable);
    change_objects(variable, reached);
    for (const Name object : reached) {
      for (const Callable& each : scope_.definitions_of(object)) apply_to_globals(each);
    }
  }

  void change_objects(Name variable, const Names& objects) {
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

  void apply_to_globals(const Callable& callable) {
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

  // `given` counts the parameters that no written argument is for.
  void apply(const Callable& callable, const Node& call, std::size_t given) {
    apply_to_globals(callable);
    const Names changed = callable.summary().effects.changes;
    const Nodes parameters = (*callable.definition->node)[2].children();
    const Nodes arguments = arguments_of(call);
    for (std::size_t index = given; index < parameters.size(); ++index) {
      if (!changed.contains(parameters[index].name)) continue;
      // A default lives as long as its function.
      if (const Node& usual = parameters[index][1];
          usual.child_count > 0 || usual.is(NodeKind::List) || usual.is(NodeKind::Dict))
        effects.changes.insert(callable.definition->node->name);
      const ParameterKind kind = parameters[index].parameter_kind();
      for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Node& argument = arguments[at];
        const bool is_spread = kind == ParameterKind::Variadic || kind == ParameterKind::Keywords ||
                               argument.is(NodeKind::Starred) || argument.is(NodeKind::DoubleStarred);
        const bool is_for_it =
            argument.is(NodeKind::Keyword) ? argument.name == parameters[index].name : at + given == index;
        if (is_spread || is_for_it) change_all(argument);
      }
    }
  }

  bool apply_methods(Name name, const Node& call) {
    std::vector<Callable> methods = program_.methods_named(name);
    // Every class has one, and few are the caller's bases.
    if (name == "__init__"_name && scope_.function != nullptr && scope_.function->parent != nullptr) {
      const std::string_view header = program_.statements.file().source().slice(
          {scope_.function->parent->range.begin,
           scope_.function->parent->blocks.front().front()->range.begin});
      std::erase_if(methods, [&](const Callable& each) {
        return each.definition == scope_.function ||
               !has_word(header, each.definition->parent->node->name.text());
      });
    }
    for (const Callable& method : methods) {
      const Nodes decorators = (*method.definition->node)[1].children();
      apply(method, call, std::ranges::count(decorators, "staticmethod"_name, &Node::name) > 0 ? 0 : 1);
    }
    return !methods.empty();
  }

  void construct(const Callable& type, const Node& call) {
    for (const Statement* member : type.definition->blocks.front()) {
      if (member->is(NodeKind::FunctionDef) &&
          has_word("__init__ __post_init__ __new__", member->node->name.text()))
        apply({type.program, member}, call, 1);
    }
    if ((*type.definition->node)[2].child_count > 0) draw(kFrameworkRandom);
  }

  void call(const Node& node) {
    const Node& callee = node[0];
    if (const Name self = scope_.receiver_of_super(node); !self.empty()) return read(self);
    for (const Node& child : node.children()) visit(child);
    if (const Node* out = keyword_of(node, "out"_name)) change_all(*out);
    if (keyword_of(node, "inplace"_name) != nullptr && node.child_count > 1) change_all(node[1]);
    const std::string dotted = imported_name(scope_, callee);
    if (const std::vector<Callable> callees = scope_.callees_of(callee); !callees.empty()) {
      for (const Callable& each : callees)
        each.definition->is(NodeKind::ClassDef) ? construct(each, node) : apply(each, node, 0);
    } else if (!dotted.empty()) {
      call_imported(node, dotted);
    } else if (callee.is(NodeKind::Attribute)) {
      call_method(node);
    } else {
      call_object(node);
    }
  }

  void follow_name(const Node& call, const std::string& dotted) {
    const std::string_view name = std::string_view(dotted).substr(dotted.rfind('.') + 1);
    if (keyword_of(call, "generator"_name) == nullptr) draw(generators_drawn(dotted));
    if (writes_files(name) || (name == "open" && opens_for_writing(call))) use({files()});
    if (reads_files(name)) effects.globals_read.insert(files());
    if (reads_gradients(name)) effects.globals_read.insert(gradients());
    if (name == "backward") use({gradients()});
  }

  void seed(const std::string& dotted, unsigned generators, bool is_familiar) {
    add_all(effects.changes, generator_states(generators));
    // A device's own seed, or another library's, may leave a generator as it was.
    const bool is_whole =
        is_familiar && generators != kAllRandom && dotted.find(".cuda.") == std::string::npos;
    if (is_whole) add_all(effects.replaces, generator_states(generators));
    if (!is_whole) add_all(effects.globals_read, generator_states(generators));
  }

  void call_imported(const Node& call, const std::string& dotted) {
    const Node& root = *root_variable(call[0]);
    const bool is_familiar = scope_.import_of(root.name)->is_familiar();
    const bool is_discarded = &call == discarded_;
    const std::string_view name = std::string_view(dotted).substr(dotted.rfind('.') + 1);
    if (const unsigned generators = generators_seeded(dotted)) return seed(dotted, generators, is_familiar);
    if (only_reports(dotted) && !dotted.starts_with("warnings.filter") && name != "simplefilter") return;
    if (is_discarded && sets_mode(dotted) && !works_in_place(name)) effects.changes.insert(modes());
    follow_name(call, dotted);
    if (dotted.starts_with("builtins.")) call_builtin(name);
    if (writes_files(name)) return;
    const bool is_constructor = name[0] >= 'A' && name[0] <= 'Z';
    if (!is_familiar) {
      draw(kAllRandom);
      effects.globals_read.insert({files(), gradients()});
      if (is_discarded) change_variable(root.name);
    }
    const bool has_no_other_use = is_discarded && !(is_familiar && is_tensor(call) && !works_in_place(name));
    for (const Node& argument : arguments_of(call)) {
      const bool is_worked_on = works_in_place(name) && name != "next" && &argument == &call[1];
      if (has_no_other_use || is_worked_on || (!is_familiar && !is_constructor && !is_tensor(argument)))
        change_all(argument);
    }
  }

  void call_builtin(std::string_view name) {
    if (has_word("next iter list", name)) load_batches();
    if (name == "input") use({"<input>"_name});
    if (!sees_all_variables(name)) return;
    effects.reads.insert(every_variable());
    if (name == "exec" || (name == "globals" && discarded_ != nullptr)) effects.changes.insert(modes());
  }

  void call_method(const Node& call) {
    const Node& receiver = call[0][0];
    const std::string_view name = call[0].name.text();
    const Sort sort = program_.sort_of(receiver);
    const bool is_discarded = &call == discarded_;
    if (sort == Sort::Immutable && program_.methods_named(call[0].name).empty() && !writes_files(name))
      return;
    follow_name(call, "." + std::string(name));
    if (name == "backward") {
      if (program_.mentions("hook")) change_hooked();
      return;
    }
    if (is_tensor(receiver)) {
      if (works_in_place(name) || (is_discarded && !only_reads_receiver(name))) change_itself(receiver);
      return;
    }
    if (name == "get" && call.child_count == 1) change_itself(receiver);
    const bool is_defined_here = sort != Sort::Container && apply_methods(call[0].name, call);
    if (!is_defined_here) {
      if (only_reads_receiver(name) || (converts_receiver(name) && !is_discarded && sort == Sort::Unknown))
        return;
      if (changes_container(name) || sort == Sort::Container) return change_itself(receiver);
      for (const Node& argument : arguments_of(call)) {
        const bool is_left_alone =
            is_tensor(argument) ? name != "shuffle" : keeps_arguments(name) && name != "update";
        if (!is_left_alone && !writes_files(name)) change_all(argument);
      }
    }
    // It may be a layer that the receiver holds.
    if (!is_discarded || name == "fit") call_layer(call);
    change_all(receiver);
  }

  // Which hooks a backward pass calls is not known.
  void change_hooked() {
    for_each_in_scope(scope_.block(), [&](const Statement& statement) {
      for_each_own_node(*statement.node, [&](const Node& node) {
        if (!node.is(NodeKind::Call) || !node[0].name.text().ends_with("hook")) return;
        for (const Node& argument : arguments_of(node)) change_all(argument);
      });
    });
  }

  void call_layer(const Node& call) {
    for (const Name name : {"forward"_name, "call"_name, "__call__"_name}) apply_methods(name, call);
    if (program_.has_random_layers) draw(kAllRandom);
  }

  void call_object(const Node& call) {
    call_layer(call);
    change_all(call[0]);
    const Scope::Sources sources = scope_.sources_of(call[0]);
    bool is_unknown = &call == discarded_;
    for (const Names* variables : {&sources.parts, &sources.held}) {
      for (const Name variable : *variables) {
        is_unknown = is_unknown || works_in_place_itself(variable);
        for (const Name object : Names(scope_.reach(variable))) {
          for (const Callable& each : scope_.definitions_of(object)) {
            if (each.definition->is(NodeKind::FunctionDef)) apply(each, call, 0);
          }
        }
      }
    }
    if (!is_unknown) return;
    for (const Node& argument : arguments_of(call)) change_all(argument);
  }

  // `act = nn.ReLU(inplace=True)`
  bool works_in_place_itself(Name variable) const {
    bool found = false;
    if (!program_.mentions("inplace")) return false;
    for_each_in_scope(scope_.block(), [&](const Statement& statement) {
      const Node& node = *statement.node;
      found = found || (node.is(NodeKind::Assign) && node[1].name == variable && node[0].is(NodeKind::Call) &&
                        keyword_of(node[0], "inplace"_name) != nullptr);
    });
    return found;
  }

  void import(const Node& statement, const Node& alias) {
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

  void define(const Statement& statement) {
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

  void decorate(const Node& decorator) {
    visit(decorator);
    const Node& callee = decorator.is(NodeKind::Call) ? decorator[0] : decorator;
    const std::string dotted = imported_name(scope_, callee);
    if (dotted.find("register") != std::string::npos) effects.changes.insert(modes());
    if (dotted.empty() && callee.is(NodeKind::Attribute)) change_all(callee[0]);
  }

  Scope& scope_;
  Program& program_;
  const Node* discarded_ = nullptr;
  bool is_tensor_read_ = false;  // A tensor that came out of a stream does not advance it.
  std::vector<Name> shadowed_;
  StatementSet applied_;
};

}  // namespace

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
