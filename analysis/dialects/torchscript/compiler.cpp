#include "analysis/dialects/torchscript/compiler.h"

#include <algorithm>

#include "analysis/diagnostics/rule.h"
#include "analysis/dialects/torchscript/function_checker.h"
#include "analysis/interpreter/operations.h"
#include "analysis/interpreter/reading.h"

namespace tensorls::torchscript {
namespace {

constexpr std::uint32_t kMaxDepth = 32;

bool is_overload_of(const Node& statement, Name function) {
  return statement.is(NodeKind::FunctionDef) && statement.name == function &&
         std::ranges::any_of(statement[1].children(), [](const Node& decorator) {
           return decorator.name.text().starts_with("_overload");
         });
}

// Overloads stand beside the definition, in the block of `code` that holds it.
bool has_overload(const Node& code, const Node& definition) {
  const std::span<const Node> children = code.children();
  const bool holds_it =
      std::ranges::any_of(children, [&](const Node& child) { return &child == &definition; });
  return std::ranges::any_of(children, [&](const Node& child) {
    return holds_it ? is_overload_of(child, definition.name) : has_overload(child, definition);
  });
}

// Whether the compiler sees something other than the definition as it is written.
bool is_opaque_function(Run& run, const Object* function) {
  const FunctionInfo& info = *function->function_info;
  const Node& definition = *info.place.node;
  if (info.module->in_catalog() || !definition.is(NodeKind::FunctionDef) || definition.has(Node::kAsync))
    return true;
  read_whole_files(run, *info.module);
  const SyntaxTree& tree = *info.place.body->tree;
  const bool may_be_overloaded = has_overload(info.place.body->block(), definition) ||
                                 tree.source().text().find("__overloads__") != std::string_view::npos;
  return may_be_overloaded || read_has_syntax_errors(run, info.place) ||
         !has_only_transparent_decorators(definition) || modifier_of(run, function) == "opaque"_name ||
         run.world.heap.get(function, "__wrapped__"_name).present();
}

}  // namespace

void Compiler::compile(const Value& target) {
  if (has_layout(target, Layout::Function)) compile_function(Type::of(Form::Function, target.object));
  if (has_layout(target, Layout::Class)) compile_class(target.object);
  if (has_layout(target, Layout::Instance) && is_module_class(run_, target.object->type))
    compile_module(target.object);
}

void Compiler::compile_module(const Object* module) {
  if (depth_ == kMaxDepth || !modules_.insert(module).second || is_opaque_module(run_, module)) return;
  const Scoped deeper(depth_, depth_ + 1);
  for (const Slot& child : submodules(run_, module)) {
    if (class_lists(run_, module->type, "__jit_ignored_attributes__"_name, child.name) == Truth::False)
      compile_module(child.value.object);
  }
  compile_members(module->type, Type::of(Form::Module, module));
}

void Compiler::compile_class(const Object* type) {
  if (!is_plain_class(run_, type) || !classes_.try_emplace(type).second) return;
  const Type self = Type::of(Form::Instance, type);
  const Member constructor = bound_member(run_, run_.world.heap.get(type, "__init__"_name), self);
  if (constructor.type.is(Form::Function)) compile_function(constructor.type);
  compile_members(type, self);
}

// Every method of a class is compiled; of a module, only those that can be called from outside.
void Compiler::compile_members(const Object* type, const Type& self) {
  for (const Object* base : type->class_info->mro) {
    const Module* home = base->class_info->module;
    if (home == nullptr || home->role != Role::Project) continue;
    for (const Slot& slot : run_.world.heap.slots(base)) {
      const Member member = bound_member(run_, class_member(run_, type, slot.name), self);
      if (!member.type.is(Form::Function) ||
          class_lists(run_, type, "__jit_unused_properties__"_name, slot.name) != Truth::False ||
          class_lists(run_, type, "__jit_ignored_attributes__"_name, slot.name) != Truth::False)
        continue;
      if (self.is(Form::Instance) || member.is_property || slot.name == "forward"_name ||
          modifier_of(run_, member.type.object) == "export"_name)
        compile_function(member.type);
    }
  }
}

Compiler::FunctionKey Compiler::key_of(const Type& function) {
  return {function.object, function.items.empty() ? nullptr : function.items[0].object};
}

const Signature* Compiler::compile_function(const Type& function) {
  if (depth_ == kMaxDepth) return nullptr;
  const auto [entry, is_new] = functions_.try_emplace(key_of(function));
  Compiled& compiled = entry->second;
  if (is_new) {
    const Scoped deeper(depth_, depth_ + 1);
    if (!is_opaque_function(run_, function.object))
      compiled.signature = FunctionChecker(*this, function).check();
    compiled.is_finished = true;
  }
  return compiled.signature ? &*compiled.signature : nullptr;
}

bool Compiler::is_being_compiled(const Type& function) const {
  const auto found = functions_.find(key_of(function));
  return found != functions_.end() && !found->second.is_finished;
}

void Compiler::report(const Place& place, std::string_view rule_code, std::string message) {
  if (!reported_.insert(place.node).second) return;
  run_.observer->fault({find_rule(rule_code), std::move(message), place, {{origin_, "it is compiled here"}}});
}

}  // namespace tensorls::torchscript
