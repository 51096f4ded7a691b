#include "analysis/dialects/torchscript/syntax_rules.h"

#include <string_view>

namespace tensorls::torchscript {
namespace {

std::string_view unsupported_parameter(const Node& parameter) {
  switch (parameter.parameter_kind()) {
    case ParameterKind::Variadic:
    case ParameterKind::Keywords:
      return "a variable number of arguments; name each parameter";
    case ParameterKind::KeywordOnly:
      return parameter[1].present() ? "a keyword-only parameter with a default; remove the `*`" : "";
    default:
      return "";
  }
}

std::string_view unsupported_statement(const Node& node) {
  switch (node.kind) {
    case NodeKind::Try:
      return "`try`; test for the failure beforehand";
    case NodeKind::FunctionDef:
    case NodeKind::ClassDef:
      return "a nested definition; move it to the top level";
    case NodeKind::Import:
    case NodeKind::ImportFrom:
      return "`import` in a function; move it to the top level";
    case NodeKind::Global:
    case NodeKind::Nonlocal:
      return "`global` or `nonlocal`; pass the value in and return it";
    case NodeKind::Match:
      return "`match`; use `if` and `elif`";
    case NodeKind::While:
    case NodeKind::For:
      return node.children().back().present() ? "`else` on a loop; use a flag" : "";
    case NodeKind::AnnotatedAssign:
      return node[2].present() ? "" : "an annotation without a value; give one";
    case NodeKind::AugmentedAssign:
      return node.op() == Operator::FloorDivide || node.op() == Operator::MatrixMultiply
                 ? "`//=` or `@=`; write the assignment out"
                 : "";
    default:
      return "";
  }
}

std::string_view unsupported(const Node& node) {
  switch (node.kind) {
    case NodeKind::Parameter:
      return unsupported_parameter(node);
    case NodeKind::Lambda:
      return "`lambda`; define a function at the top level";
    case NodeKind::Yield:
    case NodeKind::YieldFrom:
      return "`yield`; return a list";
    case NodeKind::NamedExpression:
      return "`:=`; assign in a statement of its own";
    case NodeKind::Set:
    case NodeKind::SetComprehension:
      return "sets; use a list or a dict";
    case NodeKind::ListComprehension:
    case NodeKind::DictComprehension:
    case NodeKind::GeneratorExpression:
      if (node.child_count > 2) return "a second `for` in a comprehension; write the loops out";
      return node[1].child_count > 2 ? "`if` in a comprehension; append in a loop" : "";
    case NodeKind::DoubleStarred:
      return "`**` expansion; write each item out";
    case NodeKind::Interpolation:
      return node[1].present() || node.integer != 0 ? "a format or conversion in an f-string; remove it" : "";
    case NodeKind::Unary:
      return node.op() == Operator::Plus ? "unary `+`; remove it" : "";
    case NodeKind::Bytes:
      return "bytes; use a str";
    default:
      return unsupported_statement(node);
  }
}

// The compiler turns such a block into a call of Python.
bool is_ignored_block(const Node& node) {
  if (!node.is(NodeKind::With)) return false;
  const Node& context = node[0][0][0];
  return context.is(NodeKind::Call) && context[0].name == "_IgnoreContextManager"_name;
}

}  // namespace

std::optional<Refusal> find_unsupported_syntax(const Node& code) {
  if (const std::string_view what = unsupported(code); !what.empty())
    return Refusal{&code, "TorchScript does not support " + std::string(what)};
  // Defaults are evaluated by Python.
  if (code.is(NodeKind::Parameter) || is_ignored_block(code)) return std::nullopt;
  for (const Node& child : code.children()) {
    if (std::optional<Refusal> refusal = find_unsupported_syntax(child)) return refusal;
  }
  return std::nullopt;
}

}  // namespace tensorls::torchscript
