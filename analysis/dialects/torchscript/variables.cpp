// Local variables: their blocks, and what is left of them after branches.

#include <algorithm>

#include "analysis/dialects/torchscript/function_checker.h"

namespace tensorls::torchscript {
namespace {

bool may_exit(const Node& code) {
  return code.is(NodeKind::Return) || code.is(NodeKind::Raise) || code.is(NodeKind::Break) ||
         code.is(NodeKind::Continue) || (code.is(NodeKind::Assert) && code[0].is(NodeKind::False)) ||
         std::ranges::any_of(code.children(), may_exit);
}

bool is_data(const Value& value) {
  const Type scalar = scalar_type(value);
  return (scalar.known() && !scalar.is(Form::None)) || has_layout(value, Layout::List) ||
         has_layout(value, Layout::Dict) || has_layout(value, Layout::Tensor) || value.is(Kind::Tuple);
}

}  // namespace

const Type* FunctionChecker::find_variable(std::string_view name, std::size_t skipped_blocks) const {
  for (std::size_t index = blocks_.size() - skipped_blocks; index-- > 0;) {
    const auto found = blocks_[index].variables.find(name);
    if (found != blocks_[index].variables.end()) return &found->second;
  }
  return nullptr;
}

Type FunctionChecker::load(const Node& identifier) {
  const Name name = identifier.name;
  if (const Type* local = find_variable(name.text())) return *local;
  const Value global = find_name(run_, surroundings_, name);
  if (const auto lost = lost_variables_.find(name.text()); lost != lost_variables_.end())
    return global.present() && !is_data(global) ? Type{}
                                                : refuse(identifier, kType, name.str() + lost->second);
  if (is_data(global)) {
    return refuse(identifier, kUnsupported,
                  "TorchScript cannot read the Python variable " + name.str() +
                      "; pass it as an argument, or make it an attribute of the module");
  }
  return reference_to(run_, global, name);
}

void FunctionChecker::store(const Node& identifier, const Type& type) {
  const std::string_view name = identifier.name.text();
  Type held = stored(type);
  if (const Type* outer = find_variable(name, 1)) {
    if (!converts(type, *outer) && name != "_") {
      const std::string advice = outer->is(Form::None)
                                     ? "annotate its first assignment as " + spell(Type::optional(type))
                                     : "in TorchScript a block cannot change its type";
      refuse(identifier, kType,
             std::string(name) + " is " + spell(*outer) + ", but is assigned " + spell(type) + "; " + advice);
    }
    // It may have been converted.
    if (!outer->known() || !is_subtype(held, *outer)) held = outer->is(Form::Optional) ? Type{} : *outer;
  }
  show(identifier, held);
  blocks_.back().variables[name] = std::move(held);
}

void FunctionChecker::assign(const Node& target, const Type& type) {
  switch (target.kind) {
    case NodeKind::Identifier:
      return store(target, type);
    case NodeKind::Attribute:
      return store_member(target, type);
    case NodeKind::Subscript:
      return store_item(target, expression(target[0]), type);
    case NodeKind::Tuple:
    case NodeKind::List:
      return unpack(target, type);
    default:
      return forget_names(target);
  }
}

void FunctionChecker::unpack(const Node& targets, const Type& type) {
  if (type.may_be_none()) refuse_none(targets, type);
  if (type.is(Form::Tensor))
    refuse(targets, kType, "TorchScript cannot unpack a Tensor; call unbind() on it");
  const bool has_star =
      std::ranges::find(targets.children(), NodeKind::Starred, &Node::kind) != targets.children().end();
  const bool is_matched = type.is(Form::Tuple) && !has_star && type.items.size() == targets.child_count;
  for (std::size_t index = 0; index < targets.child_count; ++index)
    assign(targets[index], is_matched ? type.items[index] : type.is(Form::List) ? type.items[0] : Type{});
}

void FunctionChecker::refine(const Variables& refinements) {
  for (const auto& [name, type] : refinements) blocks_.back().variables[name] = type;
}

void FunctionChecker::merge(const Block& first, const Block& second) {
  if (first.has_exited || second.has_exited) {
    blocks_.back().has_exited = first.has_exited && second.has_exited;
    return refine((first.has_exited ? second : first).variables);
  }
  Variables merged = first.variables;
  merged.insert(second.variables.begin(), second.variables.end());
  for (const auto& variable : merged) {
    const std::string_view name = variable.first;
    const Type* outer = find_variable(name);
    const auto type_in = [&](const Block& block) {
      const auto found = block.variables.find(name);
      return found != block.variables.end() ? &found->second : outer;
    };
    const Type* left = type_in(first);
    const Type* right = type_in(second);
    if (left == nullptr || right == nullptr) {
      if (variable.second.known())
        lost_variables_[name] =
            " is assigned in only one branch; TorchScript needs it in both, or before the `if`";
    } else if (const std::optional<Type> both = unify(*left, *right); both || outer != nullptr) {
      blocks_.back().variables[name] = stored(both.value_or(Type{}));
    } else {
      lost_variables_[name] = " is " + spell(*left) + " in one branch and " + spell(*right) +
                              " in the other; TorchScript needs one type";
    }
  }
}

void FunctionChecker::forget_names(const Node& code) {
  if (code.is(NodeKind::Identifier)) blocks_.back().variables[code.name.text()] = Type{};
  if (code.is(NodeKind::Attribute) || code.is(NodeKind::Subscript)) return;
  for (const Node& child : code.children().subspan(code.is(NodeKind::Call) ? 1 : 0)) forget_names(child);
}

// Passes over code that may or may not be compiled, forgetting what it could assign or refine.
void FunctionChecker::skip(const Node& statement) {
  const bool is_constructor = info_.place.node->name == "__init__"_name;
  if (is_constructor || may_exit(statement)) has_stopped_ = true;
  switch (statement.kind) {
    case NodeKind::Assign:
      for (const Node& target : statement.children().subspan(1)) forget_names(target);
      return;
    case NodeKind::WithItem:
      return forget_names(statement[1]);
    case NodeKind::AugmentedAssign:
    case NodeKind::AnnotatedAssign:
    case NodeKind::For:
    case NodeKind::If:
    case NodeKind::Assert:
      forget_names(statement[0]);
      break;
    default:
      break;
  }
  for (const Node& child : statement.children()) skip(child);
}

}  // namespace tensorls::torchscript
