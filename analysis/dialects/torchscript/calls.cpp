// Calls of functions, modules, classes and methods.

#include "analysis/dialects/torchscript/function_checker.h"
#include "analysis/dialects/torchscript/operators.h"
#include "analysis/interpreter/operations.h"

namespace tensorls::torchscript {
namespace {

constexpr std::uint32_t kMaxNesting = 16;

Type module_dict_view(Run& run, const Object* module, Name view) {
  const std::optional<std::vector<Slot>> entries = container_entries(run, module);
  if (!entries) return {};
  Type unrolled = Type::of(Form::Unrolled);
  for (const Slot& entry : *entries) {
    const Type key = Type::of(Form::Str);
    const Type value = Type::of(Form::Module, entry.value.object);
    unrolled.items.push_back(view == "items"_name ? Type::of(Form::Tuple, {key, value})
                                                  : (view == "keys"_name ? key : value));
  }
  return unrolled;
}

Type dict_method(const Type& dict, Name name, const CallArguments& given) {
  if (name == "keys"_name) return Type::of(Form::List, {dict.items[0]});
  if (name == "values"_name) return Type::of(Form::List, {dict.items[1]});
  if (name == "items"_name) return Type::of(Form::List, {Type::of(Form::Tuple, dict.items)});
  return name == "get"_name && given.given.size() == 1 ? Type::optional(dict.items[1]) : Type{};
}

}  // namespace

Type FunctionChecker::call(const Node& node) {
  const Type callee = expression(node[0]);
  if (callee.is(Form::Builtin)) return call_builtin(node, callee.name.text());
  // What is not known may be a special form, whose arguments are not values.
  const bool is_method = node[0].is(NodeKind::Attribute) && node[0].name != "isinstance"_name;
  if (callee.is(Form::Unknown) && !is_method) return {};
  const CallArguments given = arguments(node);
  if (has_stopped_) return {};
  switch (callee.form) {
    case Form::Function:
      return call_function(node, callee, given);
    case Form::Module:
      return call_module(node, callee.object, given);
    case Form::Class:
      return call_class(node, callee.object, given);
    case Form::Method:
      return call_method(node, callee, given);
    case Form::None:
      return refuse_none(node, callee);
    default:
      return {};
  }
}

CallArguments FunctionChecker::arguments(const Node& call) {
  CallArguments result;
  for (const Node& written : call.children().subspan(1)) {
    if (written.is(NodeKind::Keyword)) {
      result.given.push_back({written.name, expression(written[0])});
    } else if (std::optional<std::vector<Type>> types = elements({&written, 1})) {
      for (Type& type : *types) result.given.push_back({Name(), std::move(type)});
    } else {
      result.is_exact = false;
    }
  }
  return result;
}

Type FunctionChecker::call_function(const Node& node, const Type& function, const CallArguments& given) {
  const std::string name = function.object->function_info->place.node->name.str();
  const bool is_of_class = !function.items.empty() && function.items[0].is(Form::Instance);
  if (!is_of_class && function.object == function_.object && compiler_.is_being_compiled(function))
    return refuse(node, kUnsupported, "TorchScript does not support recursion; use a loop");
  const Signature* signature = compiler_.compile_function(function);
  if (signature == nullptr) return {};
  if (const std::string why = misfit(*signature, given); !why.empty())
    return refuse(node, kType, name + ": in TorchScript " + why);
  return stored(signature->result);
}

Type FunctionChecker::call_module(const Node& node, const Object* module, const CallArguments& given) {
  const Member forward = module_member(run_, module, "forward"_name);
  // A hook may change the arguments and the result.
  if (run_.world.heap.get(module, "_hook_tables"_name).present()) return {};
  if (forward.type.is(Form::Function)) return call_function(node, forward.type, given);
  if (const Type input = given.at(0);
      is_tensor_layer(run_, module) && !converts(input, Type::of(Form::Tensor))) {
    if (input.may_be_none()) return refuse_none(node, input);
    return refuse(
        node, kType,
        module->type->class_info->name.str() + " takes a Tensor in TorchScript, not " + spell(input));
  }
  return module_result(module, 0);
}

Type FunctionChecker::module_result(const Object* module, std::uint32_t depth) {
  if (depth == kMaxNesting || run_.world.heap.get(module, "_hook_tables"_name).present()) return {};
  if (is_tensor_layer(run_, module)) return Type::of(Form::Tensor);
  if (const Member forward = module_member(run_, module, "forward"_name); forward.type.is(Form::Function)) {
    const Signature* signature = compiler_.compile_function(forward.type);
    return signature != nullptr ? signature->result : Type{};
  }
  const std::optional<std::vector<Slot>> layers = container_entries(run_, module);
  return layers && !layers->empty() ? module_result(layers->back().value.object, depth + 1) : Type{};
}

Type FunctionChecker::call_class(const Node& node, const Object* type, const CallArguments& given) {
  if (is_module_class(run_, type))
    return refuse(node, kUnsupported, "TorchScript cannot construct a module; build it in __init__");
  if (is_named_tuple_class(run_, type)) return call_named_tuple(node, type, given);
  if (is_enum_class(run_, type))
    return refuse(node, kUnsupported, "TorchScript cannot call an enum; name one of its members");
  if (!is_plain_class(run_, type)) return {};
  compiler_.compile_class(type);
  Type instance = Type::of(Form::Instance, type);
  const Member constructor = bound_member(run_, class_member(run_, type, "__init__"_name), instance);
  if (constructor.type.is(Form::Function)) call_function(node, constructor.type, given);
  return instance;
}

Type FunctionChecker::call_named_tuple(const Node& node, const Object* type, const CallArguments& given) {
  Signature signature{{}, named_tuple_type(run_, type)};
  for (const Node* field : named_tuple_fields(type)) {
    const Type& declared = signature.result.items[signature.parameters.size()];
    signature.parameters.push_back({(*field)[0].name, declared, (*field)[2].present()});
  }
  if (const std::string why = misfit(signature, given); !why.empty())
    return refuse(node, kType, spell(signature.result) + ": in TorchScript " + why);
  return signature.result;
}

Type FunctionChecker::call_method(const Node& node, const Type& method, const CallArguments& given) {
  const Type& owner = method.items[0];
  const Name name = method.name;
  if (owner.is(Form::Module)) return module_dict_view(run_, owner.object, name);
  if (owner.is(Form::Dict)) return dict_method(owner, name, given);
  if (owner.is(Form::List)) {
    if (name == "append"_name) store_item(node, owner, given.at(0));
    return name == "pop"_name ? owner.items[0] : Type{};
  }
  const TensorOperator& entry = tensor_operator(name);
  if (owner.is(Form::Generator)) return call_operator(node, entry.as_generator_method, given);
  if (entry.is_cast || name == "type"_name) return Type::of(Form::Tensor);
  if (name == "tolist"_name && !has_hint_) {
    return refuse(
        node, kType,
        "TorchScript needs the type of tolist(); assign it to a variable that is annotated, as List[int]");
  }
  return call_operator(node, entry.as_method, given);
}

Type FunctionChecker::call_operator(const Node& node, std::span<const Signature> overloads,
                                    const CallArguments& given) {
  if (overloads.empty()) return {};
  if (const std::optional<Type> result = resolve_overloads(overloads, given)) return stored(*result);
  std::string message = node[0].name.str() + ": TorchScript has no form of it that takes " + spell(given);
  // The first parameter is nearly always meant to be a tensor.
  const Node* first = info_.parameters().data();
  for (const Node& written : node.children().subspan(1)) {
    for (const Node& parameter : info_.parameters()) {
      if (written.is(NodeKind::Identifier) && parameter.name == written.name && &parameter != first &&
          !parameter[0].present() && !has_type_comment_)
        return refuse(node, kType, message + "; a parameter without an annotation is a Tensor");
    }
  }
  return refuse(node, kType, std::move(message));
}

}  // namespace tensorls::torchscript
