#include <algorithm>

#include "analysis/entries/definitions.h"
#include "analysis/modules/text_search.h"
#include "analysis/previews/call_customs.h"
#include "analysis/previews/effect_finder.h"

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

}  // namespace

// `given` counts the parameters that no written argument is for.
void EffectFinder::apply(const Callable& callable, const Node& call, std::size_t given) {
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

bool EffectFinder::apply_methods(Name name, const Node& call) {
  std::vector<Callable> methods = program_.methods_named(name);
  // Every class has one, and few are the caller's bases.
  if (name == "__init__"_name && scope_.function != nullptr && scope_.function->parent != nullptr) {
    const std::string_view header = program_.statements.file().source().slice(
        {scope_.function->parent->range.begin, scope_.function->parent->blocks.front().front()->range.begin});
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

void EffectFinder::construct(const Callable& type, const Node& call) {
  for (const Statement* member : type.definition->blocks.front()) {
    if (member->is(NodeKind::FunctionDef) &&
        has_word("__init__ __post_init__ __new__", member->node->name.text()))
      apply({type.program, member}, call, 1);
  }
  if ((*type.definition->node)[2].child_count > 0) draw(kFrameworkRandom);
}

void EffectFinder::call(const Node& node) {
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

void EffectFinder::follow_name(const Node& call, const std::string& dotted) {
  const std::string_view name = std::string_view(dotted).substr(dotted.rfind('.') + 1);
  if (keyword_of(call, "generator"_name) == nullptr) draw(generators_drawn(dotted));
  if (writes_files(name) || (name == "open" && opens_for_writing(call))) use({files()});
  if (reads_files(name)) effects.globals_read.insert(files());
  if (reads_gradients(name)) effects.globals_read.insert(gradients());
  if (name == "backward") use({gradients()});
}

void EffectFinder::seed(const std::string& dotted, unsigned generators, bool is_familiar) {
  add_all(effects.changes, generator_states(generators));
  // A device's own seed, or another library's, may leave a generator as it was.
  const bool is_whole = is_familiar && generators != kAllRandom && dotted.find(".cuda.") == std::string::npos;
  if (is_whole) add_all(effects.replaces, generator_states(generators));
  if (!is_whole) add_all(effects.globals_read, generator_states(generators));
}

void EffectFinder::call_imported(const Node& call, const std::string& dotted) {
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
  int place = 0;
  for (const Node& argument : arguments_of(call)) {
    const bool is_worked_on = works_in_place(name) && name != "next" && &argument == &call[1];
    const bool is_output = place++ == output_place(dotted) && !argument.is(NodeKind::Keyword);
    if (has_no_other_use || is_output || is_worked_on ||
        (!is_familiar && !is_constructor && !is_tensor(argument)))
      change_all(argument);
  }
}

void EffectFinder::call_builtin(std::string_view name) {
  if (has_word("next iter list", name)) load_batches();
  if (name == "input") use({"<input>"_name});
  if (!sees_all_variables(name)) return;
  effects.reads.insert(every_variable());
  if (name == "exec" || (name == "globals" && discarded_ != nullptr)) effects.changes.insert(modes());
}

void EffectFinder::call_method(const Node& call) {
  const Node& receiver = call[0][0];
  const std::string_view name = call[0].name.text();
  const Sort sort = program_.sort_of(receiver);
  const bool is_discarded = &call == discarded_;
  if (sort == Sort::Immutable && program_.methods_named(call[0].name).empty() && !writes_files(name)) return;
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
void EffectFinder::change_hooked() {
  for_each_in_scope(scope_.block(), [&](const Statement& statement) {
    for_each_own_node(*statement.node, [&](const Node& node) {
      if (!node.is(NodeKind::Call) || !node[0].name.text().ends_with("hook")) return;
      for (const Node& argument : arguments_of(node)) change_all(argument);
    });
  });
}

void EffectFinder::call_layer(const Node& call) {
  for (const Name name : {"forward"_name, "call"_name, "__call__"_name}) apply_methods(name, call);
  if (program_.has_random_layers) draw(kAllRandom);
}

void EffectFinder::call_object(const Node& call) {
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
bool EffectFinder::works_in_place_itself(Name variable) const {
  bool found = false;
  if (!program_.mentions("inplace")) return false;
  for_each_in_scope(scope_.block(), [&](const Statement& statement) {
    const Node& node = *statement.node;
    found = found || (node.is(NodeKind::Assign) && node[1].name == variable && node[0].is(NodeKind::Call) &&
                      keyword_of(node[0], "inplace"_name) != nullptr);
  });
  return found;
}

}  // namespace tensorls::previews
