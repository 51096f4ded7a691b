#include "analysis/dialects/torchscript/python_names.h"

#include <algorithm>
#include <array>

#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/operations.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/join.h"

namespace tensorls::torchscript {
namespace {

const Module* home_of(const Value& value) {
  if (has_layout(value, Layout::Function)) return value.object->function_info->module;
  return has_layout(value, Layout::Class) ? value.object->class_info->module : nullptr;
}

}  // namespace

Value find_name(Run& run, const Surroundings& surroundings, Name name) {
  for (const Object* scope = surroundings.closure; scope != nullptr; scope = scope->scope_parent) {
    if (const Value value = run.world.heap.get(scope, name); value.present()) return value;
  }
  const Value global = find_global(run, surroundings.globals, name);
  return global.present() ? global : builtin(run, name);
}

Value find_dotted(Run& run, const Surroundings& surroundings, const Node& node) {
  if (node.is(NodeKind::Identifier)) return find_name(run, surroundings, node.name);
  if (!node.is(NodeKind::Attribute)) return {};
  const Value owner = find_dotted(run, surroundings, node[0]);
  return has_layout(owner, Layout::Module) ? module_attribute(run, owner.object, node.name) : Value{};
}

Value library_name(Run& run, Name module, Name name) {
  const Value found = import_module(run, module);
  return has_layout(found, Layout::Module) ? find_global(run, found.object, name) : Value{};
}

bool is_named(Run& run, const Value& value, std::string_view module, std::string_view name) {
  return value.is(Kind::Object) && identical(value, library_name(run, Name(module), Name(name)));
}

bool is_subclass_of(Run& run, const Object* type, Name module, Name name) {
  const Value base = library_name(run, module, name);
  return type != nullptr && has_layout(base, Layout::Class) && derives_from(type, base.object);
}

bool is_module_class(Run& run, const Object* type) {
  return is_subclass_of(run, type, "torch.nn"_name, "Module"_name);
}

bool is_plain_class(Run& run, const Object* type) {
  const ClassInfo& info = *type->class_info;
  return info.place && info.module != nullptr && info.module->role == Role::Project && info.mro.size() == 2 &&
         !info.has_unknown_base && has_only_transparent_decorators(*info.place.node) &&
         modifier_of(run, type).empty();
}

bool is_named_tuple_class(Run& run, const Object* type) {
  const ClassInfo& info = *type->class_info;
  return info.place && info.module != nullptr && !info.module->in_catalog() && info.bases.size() == 1 &&
         is_named(run, Value::of(info.bases[0]), "typing", "NamedTuple") &&
         has_only_transparent_decorators(*info.place.node);
}

std::vector<const Node*> named_tuple_fields(const Object* type) {
  std::vector<const Node*> fields;
  for (const Node& statement : (*type->class_info->place.node)[3].children()) {
    if (statement.is(NodeKind::AnnotatedAssign)) fields.push_back(&statement);
  }
  return fields;
}

bool is_enum_class(Run& run, const Object* type) {
  const Module* home = type->class_info->module;
  return home != nullptr && !home->in_catalog() && is_subclass_of(run, type, "enum"_name, "Enum"_name);
}

bool has_only_transparent_decorators(const Node& definition) {
  static constexpr std::array<std::string_view, 9> kTransparent{
      "script", "export", "ignore", "unused", "property", "setter", "staticmethod", "script_if_tracing",
      "no_grad"};
  return std::ranges::all_of(definition[1].children(), [](const Node& decorator) {
    const Name name = decorator.is(NodeKind::Call) ? decorator[0].name : decorator.name;
    return std::ranges::find(kTransparent, name.text()) != kTransparent.end();
  });
}

Name modifier_of(Run& run, const Object* definition) {
  const Value modifier = run.world.heap.get(definition, "_torchscript_modifier"_name);
  if (!modifier.present()) return {};
  return modifier.is(Kind::Str) ? modifier.name() : "opaque"_name;
}

Type reference_to(Run& run, const Value& value, Name written) {
  if (has_layout(value, Layout::Module)) return Type::of(Form::Namespace, value.object);
  const Module* home = home_of(value);
  if (home != nullptr && !home->in_catalog())
    return Type::of(has_layout(value, Layout::Class) ? Form::Class : Form::Function, value.object);
  if (has_layout(value, Layout::Class) && is_module_class(run, value.object))
    return Type::of(Form::Class, value.object);
  for (const char* module : {"builtins", "torch", "torch.nn.functional", "torch.jit"}) {
    const Value namesake = library_name(run, Name(module), written);
    if (namesake.present() && !namesake.is_opaque() && identical(value, namesake))
      return Type::named(Form::Builtin, Name(module + ("." + written.str())));
  }
  return {};
}

Type scalar_type(const Value& value) {
  if (value.provenance() > Provenance::Default) return {};
  switch (value.kind()) {
    case Kind::None:
      return Type::of(Form::None);
    case Kind::Bool:
    case Kind::Test:
      return Type::of(Form::Bool);
    case Kind::Int:
    case Kind::Symbolic:
      return Type::of(Form::Int);
    case Kind::Float:
    case Kind::AnyFloat:
      return Type::of(Form::Float);
    case Kind::Str:
    case Kind::AnyStr:
      return Type::of(Form::Str);
    default:
      return {};
  }
}

Form form_of_class(Run& run, const Value& type) {
  static constexpr std::array<std::pair<std::string_view, Form>, 7> kBuiltins{{{"bool", Form::Bool},
                                                                               {"int", Form::Int},
                                                                               {"float", Form::Float},
                                                                               {"str", Form::Str},
                                                                               {"list", Form::List},
                                                                               {"tuple", Form::Tuple},
                                                                               {"dict", Form::Dict}}};
  for (const auto& [name, form] : kBuiltins) {
    if (is_named(run, type, "builtins", name)) return form;
  }
  if (is_named(run, type, "torch", "Generator")) return Form::Generator;
  if (is_named(run, type, "torch", "device")) return Form::Device;
  return is_named(run, type, "torch", "Tensor") ? Form::Tensor : Form::Unknown;
}

}  // namespace tensorls::torchscript
