// `value.field` and `value[index]`.

#include <algorithm>

#include "analysis/dialects/torchscript/function_checker.h"
#include "analysis/dialects/torchscript/operators.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/operations.h"

namespace tensorls::torchscript {
namespace {

std::optional<std::size_t> literal_position(const Node& index, std::size_t count) {
  const bool is_negative = index.is(NodeKind::Unary) && index.op() == Operator::Negate;
  const Node& digits = is_negative ? index[0] : index;
  if (!digits.is(NodeKind::Integer)) return std::nullopt;
  const auto distance = static_cast<std::size_t>(digits.integer);
  const std::size_t position = is_negative ? count - distance : distance;
  return position < count ? std::optional(position) : std::nullopt;
}

std::string class_name(const Type& owner) {
  return (owner.is(Form::Module) ? owner.object->type : owner.object)->class_info->name.str();
}

bool is_member_of_enum(const Value& value, const Object* type) {
  return value.is(Kind::Object) && value.object->type == type;
}

Type enum_value_type(Run& run, const Object* type) {
  std::vector<Type> types;
  for (const Slot& slot : run.world.heap.slots(type)) {
    if (is_member_of_enum(slot.value, type))
      types.push_back(scalar_type(run.world.heap.get(slot.value.object, "value"_name)));
  }
  return common_type(types);
}

Type device_member(Name name) {
  if (name == "index"_name) return Type::optional(Type::of(Form::Int));
  return name == "type"_name ? Type::of(Form::Str) : Type{};
}

}  // namespace

Type FunctionChecker::member(const Node& node, const Type& owner) {
  switch (owner.form) {
    case Form::Tensor:
      return tensor_member(node);
    case Form::None:
    case Form::Optional:
      return refuse_none(node, owner);
    case Form::List:
    case Form::Dict:
      return Type::named(Form::Method, node.name, {stored(owner)});
    case Form::Namespace:
      return namespace_member(owner.object, node.name);
    case Form::Module:
    case Form::Instance:
      return object_member(node, owner);
    case Form::Device:
      return device_member(node.name);
    case Form::Tuple:
      return owner.object != nullptr ? tuple_member(node, owner) : Type{};
    case Form::Await:
      return member(node, owner.items[0]);
    case Form::Interface:
      return interface_member(node, owner);
    case Form::Enum:
      return enum_member(node, owner);
    case Form::Class:
      return is_enum_class(run_, owner.object) &&
                     is_member_of_enum(class_member(run_, owner.object, node.name), owner.object)
                 ? Type::of(Form::Enum, owner.object)
                 : Type{};
    case Form::Generator:
      if (tensor_operator(node.name).as_generator_method.empty())
        return refuse_member(node, owner, "it has only manual_seed, initial_seed and seed");
      return Type::named(Form::Method, node.name, {owner});
    case Form::Union:
    case Form::Any:
      return refuse_member(node, owner, "narrow it with isinstance() first");
    default:
      return {};
  }
}

Type FunctionChecker::refuse_member(const Node& node, const Type& owner, const std::string& advice) {
  // The compiler finds `type`, and operators such as `__is__`, on a value of any type.
  if (node.name == "type"_name || node.name.text().starts_with("__")) return {};
  return refuse(node, kMember,
                "in TorchScript " + spell(owner) + " has no member " + node.name.str() + "; " + advice);
}

Type FunctionChecker::tuple_member(const Node& node, const Type& owner) {
  const std::vector<const Node*> fields = named_tuple_fields(owner.object);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if ((*fields[index])[0].name == node.name) return stored(owner.items[index]);
  }
  return refuse_member(node, owner, "a named tuple has only its fields");
}

Type FunctionChecker::enum_member(const Node& node, const Type& owner) {
  if (node.name == "name"_name) return Type::of(Form::Str);
  if (node.name == "value"_name) return enum_value_type(run_, owner.object);
  return refuse_member(node, owner, "a member of an enum has only name and value");
}

Type FunctionChecker::interface_member(const Node& node, const Type& owner) {
  const Value declared = class_member(run_, owner.object, node.name);
  if (!declared.present()) return refuse_member(node, owner, "declare it as a method of the interface");
  const Member method = bound_member(run_, declared, owner);
  return method.is_property ? Type{} : method.type;
}

// The compiler tries casts, then properties, then operators that have a `self`.
Type FunctionChecker::tensor_member(const Node& node) {
  const TensorOperator& entry = tensor_operator(node.name);
  if (entry.property) return *entry.property;
  if (!entry.is_eager_only) return Type::named(Form::Method, node.name, {Type::of(Form::Tensor)});
  const std::string name = node.name.str();
  const bool is_dtype = name == "bool" || name == "bfloat16";
  return refuse(
      node, kMember,
      "in TorchScript a Tensor has no member " + name + (is_dtype ? "; use to(torch." + name + ")" : ""));
}

Type FunctionChecker::namespace_member(const Object* module, Name name) {
  const Value value = module_attribute(run_, module, name);
  // Unlike a function's own globals, those of another module are constants.
  if (Type constant = scalar_type(value); constant.known())
    return constant.is(Form::Bool) ? Type::boolean(Truth::MayBeFolded) : std::move(constant);
  const Module& home = *module->module;
  const bool is_module_layer = has_layout(value, Layout::Class) && is_module_class(run_, value.object);
  if (!home.in_catalog() || is_module_layer || has_layout(value, Layout::Module))
    return reference_to(run_, value, name);
  if (value.is(Kind::Object) && is_subclass_of(run_, value.object->type, "torch"_name, "dtype"_name))
    return Type::of(Form::Int);
  return Type::named(Form::Builtin, Name(home.name.str() + "." + name.str()));
}

Member FunctionChecker::find_member(const Type& owner, Name name) {
  if (owner.is(Form::Module)) return module_member(run_, owner.object, name);
  compiler_.compile_class(owner.object);
  const ClassAttributes& attributes = compiler_.attributes_of(owner.object);
  const Value declared = class_member(run_, owner.object, name);
  if (const auto found = attributes.types.find(name.text()); found != attributes.types.end())
    return {found->second};
  if (declared.is(Kind::Object)) return bound_member(run_, declared, owner);
  return {{}, attributes.is_complete ? "only what __init__ assigns is an attribute" : ""};
}

Type FunctionChecker::object_member(const Node& node, const Type& owner) {
  const Name name = node.name;
  if (owner.is(Form::Module) && is_module_dict(run_, owner.object) &&
      (name == "items"_name || name == "values"_name || name == "keys"_name))
    return Type::named(Form::Method, name, {owner});
  const Member found = find_member(owner, name);
  if (!found.absence.empty())
    return refuse(
        node, kMember,
        "in TorchScript " + class_name(owner) + " has no member " + name.str() + ": " + found.absence);
  if (!found.is_property) return found.type;
  const Signature* getter = compiler_.compile_function(found.type);
  return getter != nullptr ? getter->result : Type{};
}

void FunctionChecker::store_member(const Node& target, const Type& type) {
  const Type owner = expression(target[0]);
  if (owner.is(Form::Tuple))
    refuse(target, kMember, "TorchScript cannot assign a field of a tuple; build a new one");
  if (!owner.is(Form::Module) && !owner.is(Form::Instance)) return;
  const std::string name = target.name.str();
  if (owner.is(Form::Instance) && info_.place.node->name == "__init__"_name &&
      compiler_.attributes_of(owner.object).types.try_emplace(target.name.text(), stored(type)).second)
    return;
  const Member found = find_member(owner, target.name);
  if (!found.absence.empty()) {
    refuse(target, kMember, "TorchScript cannot assign " + name + ": " + found.absence);
  } else if (found.is_constant) {
    refuse(target, kMember, "TorchScript cannot assign " + name + ", which is a constant");
  } else if (!converts(type, found.type)) {
    const bool needs_annotation = found.type.is(Form::None) && owner.is(Form::Module);
    refuse(target, kType,
           "the attribute " + name + " is " + spell(found.type) + ", but is assigned " + spell(type) +
               (needs_annotation ? "; annotate it in the class body as " + spell(Type::optional(type)) : ""));
  }
}

Type FunctionChecker::subscript(const Node& node) {
  Type owner = expression(node[0]);
  if (!owner.known() && !owner.is(Form::Module)) return {};
  const Type index = expression(node[1]);
  const bool is_slice = node[1].is(NodeKind::Slice);
  switch (owner.form) {
    case Form::Tensor:
    case Form::Str:
      return owner;
    case Form::List:
      return stored(is_slice ? owner : owner.items[0]);
    case Form::Dict:
      return stored(owner.items[1]);
    case Form::Tuple: {
      const std::optional<std::size_t> position = literal_position(node[1], owner.items.size());
      return position ? stored(owner.items[*position]) : Type{};
    }
    case Form::None:
    case Form::Optional:
      return refuse_none(node, owner);
    case Form::Any:
    case Form::Union:
      return refuse_unnarrowed(node, owner);
    case Form::Module:
      return module_entry(node, owner.object, index);
    default:
      return {};
  }
}

Type FunctionChecker::module_entry(const Node& node, const Object* container, const Type& index) {
  const bool is_dict = is_module_dict(run_, container);
  if (!is_dict && !is_module_sequence(run_, container)) return {};
  const Node& written = node[1];
  const auto is_variable = [&](const Node& part) {
    return part.is(NodeKind::Identifier) && find_variable(part.name.text()) != nullptr;
  };
  const bool varies = is_variable(written) ||
                      (written.is(NodeKind::Binary) && std::ranges::any_of(written.children(), is_variable));
  // An annotation may declare that the entries share an interface.
  if (varies && index.known() && &node != annotated_value_) {
    return refuse(node, kUnsupported,
                  std::string("TorchScript indexes a container of modules only with a literal; loop over ") +
                      (is_dict ? "its items()" : "it, with enumerate() for the index"));
  }
  const std::vector<Slot> entries = container_entries(run_, container).value_or(std::vector<Slot>());
  if (is_dict) {
    const auto found = std::ranges::find(entries, written.name, &Slot::name);
    return written.is(NodeKind::String) && found != entries.end()
               ? Type::of(Form::Module, found->value.object)
               : Type{};
  }
  const std::optional<std::size_t> position = literal_position(written, entries.size());
  return position ? Type::of(Form::Module, entries[*position].value.object) : Type{};
}

void FunctionChecker::store_item(const Node& node, const Type& container, const Type& type) {
  const bool is_slice = node.is(NodeKind::Subscript) && node[1].is(NodeKind::Slice);
  if (is_slice || (!container.is(Form::List) && !container.is(Form::Dict))) return;
  if (converts(type, container.items.back())) return;
  const bool may_be_default = container.items.back().is(Form::Tensor);
  refuse(
      node, kType,
      spell(container) + " cannot hold " + spell(type) +
          (may_be_default ? "; in TorchScript an empty container holds tensors unless it is annotated" : ""));
}

}  // namespace tensorls::torchscript
