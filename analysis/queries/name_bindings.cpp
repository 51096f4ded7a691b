#include "analysis/queries/name_bindings.h"

#include <algorithm>

#include "analysis/modules/module_index.h"
#include "analysis/modules/text_search.h"

namespace tensorls::queries {
namespace {

bool is_comprehension(const Cursor& cursor) {
  return cursor->kind >= NodeKind::ListComprehension && cursor->kind <= NodeKind::GeneratorExpression;
}

bool is_definition(const Cursor& cursor) {
  return cursor.is(NodeKind::FunctionDef) || cursor.is(NodeKind::ClassDef);
}

// The node that assigns to the target, past any unpacking.
std::optional<Cursor> assigner_of(Cursor target) {
  Cursor parent = target.parent();
  while (parent.is(NodeKind::Tuple) || parent.is(NodeKind::List) || parent.is(NodeKind::Starred)) {
    target = parent;
    parent = target.parent();
  }
  switch (parent->kind) {
    case NodeKind::Assign:
    case NodeKind::WithItem:
    case NodeKind::Handler:
    case NodeKind::MatchAs:
      return target.index() > 0 ? std::optional(parent) : std::nullopt;
    case NodeKind::AnnotatedAssign:
    case NodeKind::TypeAlias:
    case NodeKind::For:
    case NodeKind::Clause:
    case NodeKind::NamedExpression:
    case NodeKind::MatchStar:
      return target.index() == 0 ? std::optional(parent) : std::nullopt;
    default:
      return std::nullopt;
  }
}

bool declares_outside(const Cursor& function, NodeKind declaration, Name name) {
  bool found = false;
  function.block().walk([&](const Cursor& each) {
    found = found || (each->name == name && each.is(NodeKind::Identifier) && each.parent().is(declaration));
    return !is_definition(each);
  });
  return found;
}

// The offset from which the binding holds. In `x = f(x)` that is after the argument.
std::uint32_t takes_effect(const Cursor& binding) {
  const std::optional<Cursor> assigner = assigner_of(binding);
  const bool waits = assigner && (assigner->is(NodeKind::Assign) || assigner->is(NodeKind::AnnotatedAssign));
  return waits ? assigner->range().end : binding.range().begin;
}

// Those before the use, back to the last one that every path to it passes.
Cursors reaching(const Cursors& bindings, std::uint32_t use) {
  Cursors found;
  for (auto binding = bindings.rbegin(); binding != bindings.rend(); ++binding) {
    if (takes_effect(*binding) > use) continue;
    found.insert(found.begin(), *binding);
    const std::optional<Cursor> assigner = assigner_of(*binding);
    const bool is_loops = assigner && assigner->is(NodeKind::For);
    const std::optional<Cursor> region = is_loops ? assigner : binding->enclosing(NodeKind::Block);
    if (region && !is_definition(*binding) && (region->is_top_level() || region->range().contains(use)))
      break;
  }
  return found.empty() ? bindings : found;
}

Cursors clause_targets(const Cursor& comprehension, Name name) {
  Cursors found;
  comprehension.walk([&](const Cursor& each) {
    if (each.is(NodeKind::Identifier) && each->name == name && assigner_of(each)) found.push_back(each);
    return !is_comprehension(each);
  });
  return found;
}

}  // namespace

Name bound_by(const Cursor& binding) {
  if (!binding.is(NodeKind::Alias)) return binding->name;
  return bound_name(binding.node(), binding.parent().is(NodeKind::ImportFrom));
}

std::string_view package_of(const Cursor& alias) {
  const Cursor import = alias.parent();
  if (import.is(NodeKind::ImportFrom) && import->integer != 0) return "";
  const std::string_view module = (import.is(NodeKind::ImportFrom) ? import : alias)->name.text();
  return module.substr(0, module.find('.'));
}

Cursors bindings_in(const Cursor& scope, Name name) {
  Cursors found;
  const auto visit = [&](const Cursor& each) {
    const bool is_name = each.is(NodeKind::Identifier);
    const bool binds = is_definition(each) || each.is(NodeKind::Alias) || each.is(NodeKind::Parameter);
    if ((is_name || binds) && (name.empty() || bound_by(each) == name) && (binds || assigner_of(each)))
      found.push_back(each);
    return !binds && !each.is(NodeKind::Lambda) && !each.is(NodeKind::Clause);
  };
  if (scope.is(NodeKind::Lambda) || scope.is(NodeKind::FunctionDef))
    scope[scope.is(NodeKind::Lambda) ? 0 : 2].walk(visit);
  scope.block().walk(visit);
  return found;
}

Cursors visible_bindings(const Cursor& use, Name name) {
  if (use.is(NodeKind::Identifier) && use->name == name && assigner_of(use)) return {use};
  bool runs_later = false;  // In a function, which sees the scopes around it as they are when it is called.
  const auto seen = [&](const Cursors& all) { return runs_later ? all : reaching(all, use.range().begin); };
  for (Cursor inner = use; !inner.is_top_level(); inner = inner.parent()) {
    const Cursor scope = inner.parent();
    if (is_comprehension(scope)) {
      if (Cursors targets = clause_targets(scope, name); !targets.empty()) return targets;
    }
    const bool is_function = scope.is(NodeKind::FunctionDef) || scope.is(NodeKind::Lambda);
    const bool is_in_body = inner.index() + 1 == scope->child_count;
    if (!is_in_body || (!is_function && (runs_later || !scope.is(NodeKind::ClassDef)))) continue;
    const bool is_global = declares_outside(scope, NodeKind::Global, name);
    if (!is_global && !declares_outside(scope, NodeKind::Nonlocal, name)) {
      if (const Cursors own = bindings_in(scope, name); !own.empty()) return seen(own);
    }
    runs_later = runs_later || is_function;
    if (is_global) break;
  }
  return seen(bindings_in(Cursor(use.file()), name));
}

std::optional<Cursor> class_of_receiver(const Cursor& expression) {
  if (!expression.is(NodeKind::Identifier)) return std::nullopt;
  const Cursors bindings = visible_bindings(expression, expression->name);
  if (bindings.size() != 1 || !bindings[0].is(NodeKind::Parameter) || bindings[0].index() != 0)
    return std::nullopt;
  const Cursor function = bindings[0].parent().parent();
  const bool is_bound = function.is(NodeKind::FunctionDef) && !has_decorator(function, "staticmethod");
  return is_bound ? class_around(function) : std::nullopt;
}

Cursors attribute_bindings(const Cursor& type, Name name) {
  Cursors found;
  for (const Cursor& method : bindings_in(type)) {
    if (!method.is(NodeKind::FunctionDef) || method.node()[2].child_count == 0) continue;
    if (!has_word(method.text(), name.text())) continue;
    const Name self = method.node()[2][0].name;
    Cursors own;
    method.block().walk([&](const Cursor& each) {
      const auto is_of_self = [&](const Node& owner) {
        return owner.is(NodeKind::Identifier) && owner.name == self;
      };
      if (each.is(NodeKind::Attribute) && each->name == name && is_of_self(each.node()[0]) &&
          assigner_of(each))
        own.push_back(each);
      const bool registers =
          each.is(NodeKind::Call) && each->child_count > 2 && each.node()[0].is(NodeKind::Attribute) &&
          is_of_self(each.node()[0][0]) &&
          has_word("register_buffer register_parameter add_module add_sublayer", each.node()[0].name.text());
      if (registers && each.node()[1].is(NodeKind::String) && each.node()[1].name == name)
        own.push_back(each[1]);
      return true;
    });
    if (!own.empty() && method->name == "__init__"_name) return own;
    found.insert(found.end(), own.begin(), own.end());
  }
  return found;
}

std::optional<Cursor> assigned_value(const Cursor& target) {
  const Cursor statement = target.parent();
  if (statement.is(NodeKind::Assign) && target.index() > 0) return statement[0];
  const bool is_given = statement.is(NodeKind::AnnotatedAssign) && statement.node()[2].present();
  return is_given && target.index() == 0 ? std::optional(statement[2]) : std::nullopt;
}

}  // namespace tensorls::queries
