// Calls of what Python, torch and other libraries provide.

#include <algorithm>

#include "analysis/dialects/torchscript/function_checker.h"
#include "analysis/dialects/torchscript/operators.h"

namespace tensorls::torchscript {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

Type numbered(Type passes) {
  for (Type& item : passes.items) item = Type::of(Form::Tuple, {Type::of(Form::Int), std::move(item)});
  return passes;
}

bool gives_tensor(std::string_view functional) {
  return !functional.starts_with('_') && functional.find("max_pool") == std::string_view::npos &&
         functional != "multi_head_attention_forward" && !functional.starts_with("has_torch_function");
}

}  // namespace

Type FunctionChecker::call_builtin(const Node& node, std::string_view qualified_name) {
  const std::size_t dot = qualified_name.rfind('.');
  const std::string_view module = qualified_name.substr(0, dot);
  const std::string_view name = qualified_name.substr(dot + 1);
  if (name == "is_scripting") return Type::boolean(Truth::True);
  if (name == "is_tracing") return Type::of(Form::Bool);
  if (qualified_name == "torch.jit.annotate" && node.child_count == 3) {
    const Type given = hinted_expression(node[2]);
    Type declared = annotation(node[1]);
    // Unlike an annotated assignment, this may leave a value its narrower type.
    const bool widens = declared.needs_narrowing() || declared.is(Form::Interface) ||
                        (declared.is(Form::Optional) && !given.may_be_none());
    return widens ? Type{} : std::move(declared);
  }
  if (module.starts_with("numpy") || module == "random" ||
      (module == "torch" && tensor_operator(Name(name)).lacks_function)) {
    return refuse(node, kUnsupported,
                  "TorchScript cannot call " + std::string(qualified_name) +
                      "; use an operator of torch, or compute it outside the compiled code");
  }
  if (module == "builtins" && !is_one_of(name, {"isinstance", "hasattr", "getattr"}))
    return call_python_builtin(node, name, arguments(node));
  if (module == "torch") return call_torch(node, name, arguments(node));
  if (module != "torch.nn.functional" && module != "math") return {};
  const CallArguments given = arguments(node);
  const Type input = given.at(0);
  if (name.starts_with('_') || name.starts_with("has_torch_function")) return {};
  if (input.may_be_none()) return refuse_none(node, input);
  if (module == "math")
    return is_one_of(name, {"sqrt", "log", "exp"}) && input.is_number() && !input.is(Form::Number)
               ? Type::of(Form::Float)
               : Type{};
  if (name.starts_with("dropout") && given.get(1, "p"_name).is(Form::Int))
    return refuse(node, kType, "in TorchScript the probability is a float, but it is given an int");
  return gives_tensor(name) ? Type::of(Form::Tensor) : Type{};
}

Type FunctionChecker::call_python_builtin(const Node& node, std::string_view name,
                                          const CallArguments& given) {
  const Type first = given.at(0);
  if (is_one_of(name, {"super", "map", "filter", "set", "iter", "next", "open"}) ||
      (is_one_of(name, {"reversed", "tuple"}) && (first.is(Form::List) || first.is(Form::Loop)))) {
    return refuse(node, kUnsupported,
                  "TorchScript does not support this use of " + std::string(name) + "()" +
                      (name == "reversed" ? "; slice with [::-1]" : ""));
  }
  if (name == "print" && !given.given.empty() && !given.given.back().keyword.empty())
    return refuse(node, kUnsupported, "in TorchScript print() takes no keywords");
  if (first.may_be_none() && is_one_of(name, {"len", "int", "float", "range"}))
    return refuse_none(node, first);
  if (is_one_of(name, {"len", "int"})) return Type::of(Form::Int);
  if (name == "float") return Type::of(Form::Float);
  if (name == "str") return Type::of(Form::Str);
  if (name == "bool") return Type::boolean(first.is(Form::Tensor) ? Truth::AtRunTime : Truth::MayBeFolded);
  if (name == "range") return Type::of(Form::Loop, {Type::of(Form::Int)});
  if (name == "enumerate") return numbered(iteration(node, first));
  if (name == "zip") return zip(node, given);
  if (name == "list" && (first.is(Form::List) || first.is(Form::Loop)))
    return stored(Type::of(Form::List, first.items));
  const bool compares_ints = given.given.size() == 2 && first.is(Form::Int) && given.at(1).is(Form::Int);
  return is_one_of(name, {"min", "max"}) && compares_ints ? first : Type{};
}

Type FunctionChecker::call_torch(const Node& node, std::string_view name, const CallArguments& given) {
  const std::span<const Signature> overloads = tensor_operator(Name(name)).as_function;
  // The compiler adds forms of its own that take a number before a tensor.
  if (given.at(0).is_number() && !given.at(1).is_number())
    return resolve_overloads(overloads, given).value_or(Type{});
  return call_operator(node, overloads, given);
}

Type FunctionChecker::zip(const Node& node, const CallArguments& given) {
  std::vector<Type> sources;
  bool has_list = false;
  for (std::size_t index = 0; index < given.given.size(); ++index) {
    sources.push_back(iteration(node, given.at(index)));
    has_list = has_list || given.at(index).is(Form::List);
  }
  const auto unrolled = static_cast<std::size_t>(std::ranges::count(sources, Form::Unrolled, &Type::form));
  const auto loops = static_cast<std::size_t>(std::ranges::count(sources, Form::Loop, &Type::form));
  if (unrolled > 0 && has_list)
    return refuse(
        node, kUnsupported,
        "TorchScript cannot zip modules or a tuple with a list; use enumerate() and index the list");
  if (sources.empty() || std::max(unrolled, loops) != sources.size()) return {};
  Type zipped = Type::of(sources[0].form);
  std::size_t count = sources[0].items.size();
  for (const Type& source : sources) count = std::min(count, source.items.size());
  for (std::size_t index = 0; index < count; ++index) {
    Type& item = zipped.items.emplace_back(Type::of(Form::Tuple));
    for (const Type& source : sources) item.items.push_back(source.items[index]);
  }
  return zipped;
}

}  // namespace tensorls::torchscript
