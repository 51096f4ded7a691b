#include "analysis/dialects/torchscript/member_notes.h"

#include <map>

#include "analysis/dialects/torchscript/operators.h"

namespace tensorls::torchscript {
namespace {

std::string operator_note(std::string_view name) { return "the operator aten::" + std::string(name); }

std::string explain_tensor_member(Name name) {
  static const std::map<std::string_view, std::string_view> casts{
      {"byte", "uint8"},       {"char", "int8"},         {"short", "int16"},   {"int", "int32"},
      {"long", "int64"},       {"half", "float16"},      {"float", "float32"}, {"double", "float64"},
      {"cfloat", "complex64"}, {"cdouble", "complex128"}};
  if (const auto cast = casts.find(name.text()); cast != casts.end())
    return "a cast to " + std::string(cast->second);
  const TensorOperator& entry = tensor_operator(name);
  if (entry.property) return "a property of Tensor";
  if (name == "type"_name) return operator_note("to");
  if (name == "tolist"_name) return "a conversion to the annotated type of list";
  if (name == "__getitem__"_name) return operator_note("index");
  return entry.as_method.empty() ? "" : operator_note(name.text());
}

}  // namespace

std::string explain_member(const Type& owner, Name name, const Type& found) {
  if (found.is(Form::Unknown)) return "";
  switch (owner.form) {
    case Form::Tensor:
      return explain_tensor_member(name);
    case Form::Generator:
      return operator_note(name.text());
    case Form::Device:
      return "a property of Device";
    case Form::Tuple:
      return "a field of the named tuple " + spell(owner);
    case Form::Enum:
      return "the " + name.str() + " of a member of the enum " + spell(owner);
    case Form::Interface:
      return "a method of the interface " + spell(owner);
    case Form::Await: {
      const std::string awaited = explain_member(owner.items[0], name, found);
      return awaited.empty() ? "" : awaited + ", after waiting";
    }
    case Form::Instance:
      return (found.is(Form::Function) ? "a method of " : "an attribute or property of ") + spell(owner);
    case Form::Module:
      return found.is(Form::Module) ? "a submodule" : "";
    case Form::Namespace: {
      const bool is_torchs = found.is(Form::Builtin) && found.name.text() == "torch." + name.str();
      return is_torchs && !tensor_operator(name).as_function.empty() ? operator_note(name.text()) : "";
    }
    default:
      return "";
  }
}

}  // namespace tensorls::torchscript
