// Binding the arguments of a call to a function's parameters.

#include <algorithm>

#include "analysis/diagnostics/spelling.h"
#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"

namespace tensorls {
namespace {

bool takes_keyword(const Node& parameter) {
  return parameter.parameter_kind() == ParameterKind::Ordinary ||
         parameter.parameter_kind() == ParameterKind::KeywordOnly;
}

template <typename ValueAt>
const Object* scope_with(Run& run, const FunctionInfo& function, const ValueAt& value_at) {
  const std::span<const Name> parameters = function.parameter_names.names;
  Heap& heap = run.world.heap;
  Object* scope = heap.allocate(Layout::Scope, nullptr, static_cast<std::uint32_t>(parameters.size() + 2));
  scope->scope_parent = function.closure;
  Value* const values = Heap::initialise(*scope, function.parameter_names);
  for (std::size_t index = 0; index < parameters.size(); ++index) values[index] = value_at(index);
  if (function.in_catalog) return scope;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (takes_label(values[index])) values[index] = labelled(run, values[index], parameters[index]);
  }
  return scope;
}

// The common case: the arguments fill the first parameters in order, and defaults the rest.
bool binds_in_order(const FunctionInfo& function, const Arguments& arguments) {
  if (!arguments.keywords.empty() || arguments.more_keywords || arguments.size() < function.fewest_in_order ||
      arguments.size() > function.most_in_order)
    return false;
  for (const Value& value : arguments.positional) {
    if (value.is(Kind::Gap) || may_be_absent(value)) return false;
  }
  return true;
}

class Binder {
 public:
  Binder(Run& run, const Object* function, const Arguments& arguments)
      : run_(run),
        world_(run.world),
        function_(function),
        info_(*function->function_info),
        parameters_(info_.parameters()),
        arguments_(arguments) {
    for (std::size_t index = 0; index < parameters_.size(); ++index) values_.push_back({});
  }

  const Object* bind() {
    if (!bind_positional() || !bind_keywords() || !fill_defaults()) return nullptr;
    return scope_with(run_, info_, [&](std::size_t index) -> const Value& { return values_[index]; });
  }

 private:
  bool bind_positional() {
    Values rest = arguments_.positional;
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
      const ParameterKind kind = parameters_[index].parameter_kind();
      if (kind == ParameterKind::Variadic) {
        // What follows a gap may have been taken by a parameter before this one.
        values_[index] =
            past_gap_ ? tuple(world_, {gap(world_, any_item(world_, rest))}) : tuple(world_, rest);
        return true;
      }
      if (kind > ParameterKind::Variadic || rest.empty()) continue;
      if (rest.front().is(Kind::Gap)) {
        past_gap_ = true;
      } else {
        values_[index] = rest.front();
        rest = rest.subspan(1);
      }
    }
    if (rest.empty() || std::ranges::find(rest, Kind::Gap, &Value::kind) != rest.end()) return true;
    return refuse(rest.size() == 1 ? "one positional argument too many"
                                   : std::to_string(rest.size()) + " positional arguments too many");
  }

  Value* slot_for(Name keyword) {
    const std::span<const Name> names = info_.parameter_names.names;
    const auto index = static_cast<std::size_t>(std::ranges::find(names, keyword) - names.begin());
    return index < names.size() && takes_keyword(parameters_[index]) ? &values_[index] : nullptr;
  }

  // Frameworks accept one another's spellings of some keywords.
  Value* slot_for_alias(Name keyword) {
    if (!info_.in_catalog) return nullptr;
    for (const Value& aliases : {world_.heap.get(function_, "__aliases__"_name),
                                 find_global(run_, info_.globals, "__aliases__"_name)}) {
      if (!has_layout(aliases, Layout::Dict)) continue;
      const Value name = dict_find(world_, world_.heap.content(aliases.object), Value::string(keyword));
      if (Value* slot = name.is(Kind::Str) ? slot_for(name.name()) : nullptr) return slot;
    }
    return nullptr;
  }

  bool bind_keywords() {
    const bool collects =
        !parameters_.empty() && parameters_.back().parameter_kind() == ParameterKind::Keywords;
    ShortList<Value, 16> collected;
    for (const Slot& keyword : arguments_.keywords) {
      Value* slot = slot_for(keyword.name);
      if (slot == nullptr) slot = slot_for_alias(keyword.name);
      const bool is_certain = !may_be_absent(keyword.value);
      if (slot != nullptr && slot->present()) {
        if (is_certain) return refuse("argument `" + keyword.name.str() + "` is given twice");
      } else if (slot != nullptr) {
        *slot = keyword.value;
      } else if (collects) {
        collected.append(std::array{Value::string(keyword.name), keyword.value});
      } else if (is_certain) {
        return refuse_keyword(keyword.name);
      }
    }
    if (!collects) return true;
    if (arguments_.more_keywords) collected.append(std::array{Value{}, unknown(world_, Reason::Parameter)});
    values_.back() = container(world_, Layout::Dict, tuple(world_, collected));
    return true;
  }

  bool fill_defaults() {
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
      Value& value = values_[index];
      if (!may_be_absent(value)) continue;
      const Node& parameter = parameters_[index];
      const bool may_be_given = (arguments_.more_keywords && takes_keyword(parameter)) ||
                                (past_gap_ && parameter.parameter_kind() < ParameterKind::Variadic);
      if (value.present()) {
        value = or_else(world_, value, info_.defaults[index]);
      } else {
        value = may_be_given ? unknown(world_, Reason::Parameter, parameter.name) : info_.defaults[index];
      }
      if (value.is(Kind::Choice)) value = if_present(world_, value);
      if (!value.present()) return refuse("argument `" + parameter.name.str() + "` is missing");
    }
    return true;
  }

  bool refuse_keyword(Name keyword) {
    std::vector<std::string_view> accepted;
    for (const Node& parameter : parameters_) {
      if (takes_keyword(parameter)) accepted.push_back(parameter.name.text());
    }
    const std::string_view near = nearest_name(keyword.text(), accepted);
    return refuse("there is no argument `" + keyword.str() + "`" +
                  (near.empty() ? "" : "; did you mean `" + std::string(near) + "`?"));
  }

  // Only calls of a framework are reported: the rest is the work of a general type checker.
  bool refuse(const std::string& problem) {
    const bool is_forwarded = run_.frame->in_catalog() && !forwards_arguments();
    // No type checker sees the arguments that a layer's `__call__` passes on.
    const bool is_layer_call = run_.frame->module->is_framework && info_.place.node->name == "forward"_name;
    if ((info_.module->is_framework || is_layer_call) && !is_forwarded) {
      fail(run_, "invalid-argument", problem);
    } else {
      raise_builtin(run_, "TypeError"_name);
    }
    return false;
  }

  // Whether the catalog is passing on the user's arguments, as a layer's `__call__` does.
  bool forwards_arguments() const {
    const Node* node = run_.frame->node;
    if (node == nullptr || !node->is(NodeKind::Call)) return false;
    const Name callee = info_.place.node->name;
    const bool is_starred = std::ranges::any_of(
        node->children(), [](const Node& argument) { return argument.is(NodeKind::DoubleStarred); });
    return is_starred &&
           (callee == "forward"_name || (run_.frame->caller != nullptr && !run_.frame->caller->in_catalog()));
  }

  Run& run_;
  World& world_;
  const Object* function_;
  const FunctionInfo& info_;
  std::span<const Node> parameters_;
  const Arguments& arguments_;
  ShortList<Value, 16> values_;
  bool past_gap_ = false;
};

[[gnu::noinline]] const Object* bind_any(Run& run, const Object* function, const Arguments& arguments) {
  return Binder(run, function, arguments).bind();
}

}  // namespace

void note_parameters(Arena& arena, FunctionInfo& function) {
  const std::span<const Node> parameters = function.parameters();
  Name* const names = arena.array<Name>(parameters.size());
  std::ranges::transform(parameters, names, &Node::name);
  function.parameter_names = Heap::slot_names({names, parameters.size()});
  function.fewest_in_order = 0;
  for (std::uint32_t index = 0; index < parameters.size(); ++index) {
    if (parameters[index].parameter_kind() < ParameterKind::Variadic) function.most_in_order = index + 1;
    if (may_be_absent(function.defaults[index])) function.fewest_in_order = index + 1;
  }
}

const Object* bind_arguments(Run& run, const Object* function, const Arguments& arguments) {
  const FunctionInfo& info = *function->function_info;
  if (!binds_in_order(info, arguments)) return bind_any(run, function, arguments);
  return scope_with(run, info, [&](std::size_t index) -> const Value& {
    return index < arguments.size() ? arguments[index] : info.defaults[index];
  });
}

}  // namespace tensorls
