#include "analysis/dialects/torchscript/module_attributes.h"

#include <algorithm>

#include "analysis/interpreter/operations.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls::torchscript {
namespace {

bool is_module(Run& run, const Value& value) {
  return has_layout(value, Layout::Instance) && is_module_class(run, value.object->type);
}

bool in_catalog(const Object* type) {
  return type->class_info->module == nullptr || type->class_info->module->in_catalog();
}

// The framework's layers declare constants and annotations that the catalog does not repeat.
bool has_undeclared_members(Run& run, const Object* type) {
  const ClassInfo& info = *type->class_info;
  return info.has_unknown_base || std::ranges::any_of(info.mro, [&](const Object* base) {
           return in_catalog(base) && base->class_info->name != "Module"_name && is_module_class(run, base);
         });
}

bool is_spoiled(Run& run, const Object* module) {
  return run.world.heap.get(module, "__spoiled__"_name).present();
}

// The catalog's containers keep a list or a dict. Only the entries of a dict have names here.
std::optional<std::vector<Slot>> held_entries(Run& run, const Object* module) {
  const Value held = run.world.heap.get(module, "_entries"_name);
  if (!is_module_sequence(run, module) && !is_module_dict(run, module)) return std::nullopt;
  if (!has_layout(held, Layout::List) && !has_layout(held, Layout::Dict)) return std::nullopt;
  const Value content = run.world.heap.content(held.object);
  std::vector<Slot> entries;
  if (has_layout(held, Layout::List)) {
    for (const Value& item : content.items()) entries.push_back({Name(), item});
    return entries;
  }
  for (const auto& [key, value] : dict_entries(content)) {
    if (!key.is(Kind::Str)) return std::nullopt;
    entries.push_back({key.name(), value});
  }
  return entries;
}

struct Declaration {
  const Node* annotation = nullptr;
  Surroundings surroundings{};
  bool is_hidden = false;  // By the annotations of a subclass, or not, depending on the version.
};

Declaration find_declaration(const Object* type, Name name) {
  bool is_hidden = false;
  for (const Object* base : type->class_info->mro) {
    const ClassInfo& info = *base->class_info;
    if (!info.place || in_catalog(base)) continue;
    bool has_annotations = false;
    for (const Node& statement : (*info.place.node)[3].children()) {
      if (!statement.is(NodeKind::AnnotatedAssign)) continue;
      if (statement[0].name == name) return {&statement[1], {info.globals, info.closure}, is_hidden};
      has_annotations = true;
    }
    is_hidden = is_hidden || has_annotations;
  }
  return {};
}

bool is_final(Run& run, const Declaration& declaration) {
  const Node& annotation = *declaration.annotation;
  const Value generic = find_dotted(run, declaration.surroundings,
                                    annotation.is(NodeKind::Subscript) ? annotation[0] : annotation);
  return identical(generic, library_name(run, "typing"_name, "Final"_name));
}

Member constant_member(const Value& value) {
  Member member{scalar_type(value), "", true};
  if (member.type.is(Form::Bool))
    member.type.truth = value.is(Kind::Bool) ? truth_of(value.is_true()) : Truth::MayBeFolded;
  return member;
}

Member unconvertible(const std::string& reason) { return {{}, "the compiler cannot convert it: " + reason}; }

Type plain_type(Run& run, const Value& value) {
  if (has_layout(value, Layout::Tensor))
    return is_subclass_of(run, value.object->type, "torch"_name, "Tensor"_name) ? Type::of(Form::Tensor)
                                                                                : Type{};
  return scalar_type(value);
}

std::vector<Type> plain_types(Run& run, Values values) {
  std::vector<Type> types;
  for (const Value& value : values) types.push_back(plain_type(run, value));
  return types;
}

Member list_member(Run& run, const Value& content) {
  if (!content.is(Kind::Tuple) || !content.sequence->exact()) return {};
  if (std::ranges::any_of(content.items(), [&](const Value& item) { return is_module(run, item); }))
    return unconvertible("it is a plain list of modules; use nn.ModuleList");
  if (content.items().empty()) return unconvertible("it is an empty list; annotate it in the class body");
  const Type element = common_type(plain_types(run, content.items()));
  return {element.known() ? Type::of(Form::List, {element}) : Type{}};
}

bool is_numpy_value(Run& run, const Value& value) {
  if (!has_layout(value, Layout::Tensor) || value.object->type == nullptr) return false;
  const Module* home = value.object->type->class_info->module;
  const Value content = run.world.heap.content(value.object);
  if (home == nullptr || !home->name.text().starts_with("numpy") || !content.is(Kind::TensorType))
    return false;
  // A float64 scalar is a Python float too.
  const Value& dtype = (*content.tensor_type)[TensorField::DType];
  const Sequence& shape = *content.tensor_type->shape().sequence;
  return (dtype.is(Kind::Str) && dtype.name() != "float64"_name) || (shape.exact() && shape.size > 0);
}

Member inferred_member(Run& run, const Value& value) {
  if (value.provenance() > Provenance::Default) return {};
  if (has_layout(value, Layout::Set)) return unconvertible("it is a set; use a list");
  if (has_layout(value, Layout::List)) return list_member(run, run.world.heap.content(value.object));
  if (is_numpy_value(run, value))
    return unconvertible("it is a NumPy value; store a Python number or a tensor");
  if (value.is(Kind::Tuple) && value.tuple_class() == nullptr && value.sequence->exact()) {
    const Type tuple = Type::of(Form::Tuple, plain_types(run, value.items()));
    return {is_fully_known(tuple) ? tuple : Type{}};
  }
  if (!has_layout(value, Layout::Function)) return {plain_type(run, value)};
  const FunctionInfo& info = *value.object->function_info;
  if (info.module->in_catalog()) return {};
  if (info.place.node->is(NodeKind::Lambda)) return unconvertible("it is a lambda; define a function");
  return {Type::of(Form::Function, value.object)};
}

Member class_level_member(Run& run, const Object* module, Name name) {
  const Object* type = module->type;
  const Value value = class_member(run, type, name);
  if (value.is(Kind::Object)) return bound_member(run, value, Type::of(Form::Module, module));
  const bool may_have_more = has_undeclared_members(run, type) || is_spoiled(run, module) ||
                             class_member(run, type, "__getattr__"_name).present() || run.caller_invented ||
                             name.text().starts_with('_');
  if (may_have_more) return {};
  if (!value.present()) return {{}, "nothing has set it when the module is compiled"};
  if (!scalar_type(value).known()) return {};
  return {{}, "it belongs to the class; set it in __init__, or annotate it as Final"};
}

}  // namespace

Member module_member(Run& run, const Object* module, Name name) {
  if (name == "training"_name) return {Type::of(Form::Bool)};
  const Object* type = module->type;
  if (is_opaque_module(run, module) ||
      class_lists(run, type, "__jit_ignored_attributes__"_name, name) != Truth::False)
    return {};
  const Value own = run.world.heap.get(module, name);
  const Declaration declaration = find_declaration(type, name);
  if (is_module(run, own)) return {Type::of(Form::Module, own.object)};
  if (declaration.is_hidden || (own.is(Kind::None) && is_spoiled(run, module))) return {};

  const Truth listed = class_lists(run, type, "__constants__"_name, name);
  if (listed == Truth::MayBeFolded) return {};
  if (listed == Truth::True || (declaration.annotation != nullptr && is_final(run, declaration))) {
    const Member constant = constant_member(own.present() ? own : class_member(run, type, name));
    return constant.type.known() ? constant : Member{};
  }
  if (declaration.annotation != nullptr) {
    if (declaration.annotation->is(NodeKind::String)) return {};
    std::optional<Refusal> ignored;
    const Type declared = annotated_type(run, declaration.surroundings, *declaration.annotation, ignored);
    // A parameter or buffer that is None may count as either.
    return {own.present() && (!own.is(Kind::None) || declared.is(Form::Optional)) ? declared : Type{}};
  }
  if (!own.present()) return class_level_member(run, module, name);
  if (has_undeclared_members(run, type) && (name != "weight"_name || own.is(Kind::None))) return {};
  return inferred_member(run, own);
}

Member bound_member(Run& run, const Value& member, const Type& self) {
  const bool is_property = has_layout(member, Layout::Property);
  const Value function = is_property ? run.world.heap.get(member.object, "fget"_name) : member;
  if (!has_layout(function, Layout::Function) || function.object->function_info->module->in_catalog())
    return {};
  Type bound = Type::of(Form::Function, function.object);
  bound.items.push_back(self);
  return {bound, "", false, is_property};
}

Truth class_lists(Run& run, const Object* type, Name list, Name name) {
  const auto declaring = std::ranges::find_if(type->class_info->mro, [&](const Object* base) {
    return !in_catalog(base) && run.world.heap.get(base, list).present();
  });
  if (declaring == type->class_info->mro.end()) return Truth::False;
  Value names = run.world.heap.get(*declaring, list);
  if (has_layout(names, Layout::List) || has_layout(names, Layout::Set))
    names = run.world.heap.content(names.object);
  if (!names.is(Kind::Tuple)) return Truth::MayBeFolded;
  Truth listed = Truth::False;
  for (const Value& item : names.items()) {
    if (!item.is(Kind::Str)) listed = Truth::MayBeFolded;
    if (item.is(Kind::Str) && item.name() == name) return Truth::True;
  }
  return listed;
}

bool is_opaque_module(Run& run, const Object* module) {
  const Heap& heap = run.world.heap;
  return heap.get(module, "_c"_name).present() || heap.get(module, "forward"_name).present() ||
         module->type->class_info->has_unknown_base ||
         class_member(run, module->type, "__prepare_scriptable__"_name).present() ||
         is_subclass_of(run, module->type, "torch.jit"_name, "ScriptModule"_name);
}

std::vector<Slot> submodules(Run& run, const Object* module) {
  const auto slots = run.world.heap.slots(module);
  std::vector<Slot> children(slots.begin(), slots.end());
  std::ranges::copy(held_entries(run, module).value_or(std::vector<Slot>()), std::back_inserter(children));
  std::erase_if(children, [&](const Slot& slot) { return !is_module(run, slot.value); });
  return children;
}

bool is_module_sequence(Run& run, const Object* module) {
  return is_subclass_of(run, module->type, "torch.nn"_name, "ModuleList"_name) ||
         is_subclass_of(run, module->type, "torch.nn"_name, "Sequential"_name);
}

bool is_module_dict(Run& run, const Object* module) {
  return is_subclass_of(run, module->type, "torch.nn"_name, "ModuleDict"_name);
}

std::optional<std::vector<Slot>> container_entries(Run& run, const Object* module) {
  if (is_opaque_module(run, module) || is_spoiled(run, module)) return std::nullopt;
  std::optional<std::vector<Slot>> entries = held_entries(run, module);
  const auto is_known = [&](const Slot& entry) { return is_module(run, entry.value); };
  return entries && std::ranges::all_of(*entries, is_known) ? std::move(entries) : std::nullopt;
}

bool is_tensor_layer(Run& run, const Object* module) {
  const Value indices = run.world.heap.get(module, "return_indices"_name);
  if (!in_catalog(module->type) || is_opaque_module(run, module) ||
      (indices.present() && !indices.is_false()))
    return false;
  const std::string_view name = module->type->class_info->name.text();
  return std::ranges::none_of(
      std::initializer_list<std::string_view>{"RNN", "LSTM", "GRU", "Attention", "WithLoss", "Module",
                                              "Parallel", "Parameter", "Sequential"},
      [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

}  // namespace tensorls::torchscript
