#include "analysis/dialects/torchscript/function_checker.h"

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/faults.h"

namespace tensorls::torchscript {
namespace {

bool has_type_comment(std::string_view source) {
  constexpr std::string_view kMark = "# type:";
  for (std::size_t at = source.find(kMark); at != std::string_view::npos; at = source.find(kMark, at + 1)) {
    if (!source.substr(at + kMark.size()).starts_with(" ignore")) return true;
  }
  return false;
}

}  // namespace

FunctionChecker::FunctionChecker(Compiler& compiler, const Type& function)
    : compiler_(compiler),
      run_(compiler.run()),
      function_(function),
      info_(*function.object->function_info),
      surroundings_{info_.globals, info_.closure},
      body_(info_.place.body),
      is_compiled_(info_.module->role == Role::Project &&
                   modifier_of(run_, function.object) != "ignore"_name),
      has_type_comment_(has_type_comment(source_of(info_.place))),
      blocks_(1) {}

std::optional<Signature> FunctionChecker::check() {
  const Node& definition = *info_.place.node;
  if (const std::optional<Refusal> refusal = find_unsupported_syntax(definition[2])) {
    refuse(*refusal->node, kUnsupported, refusal->message);
    return std::nullopt;
  }
  Signature signature;
  const std::span<const Node> parameters = info_.parameters();
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Node& node = parameters[index];
    const bool is_self = index == 0 && !function_.items.empty();
    if (!is_self) signature.parameters.push_back(parameter(node, info_.defaults[index]));
    blocks_[0].variables[node.name.text()] = is_self ? function_.items[0] : signature.parameters.back().type;
  }
  if (definition[3].present() || has_type_comment_) declared_result_ = annotation(definition[3]);
  if (has_stopped_) return std::nullopt;
  if (is_compiled_) check_body(signature);
  if (declared_result_) signature.result = *declared_result_;
  return signature;
}

void FunctionChecker::check_body(Signature& signature) {
  const Node& definition = *info_.place.node;
  const Node& last = definition.children().back();
  body_ = &body_of(info_);
  const Node& block = last.is(NodeKind::BodyReference) ? body_->block() : last;
  if (const std::optional<Refusal> refusal = find_unsupported_syntax(block))
    refuse(*refusal->node, kUnsupported, refusal->message);
  statement(block);

  body_ = info_.place.body;
  if (!blocks_[0].has_exited) {
    if (declared_result_ && declared_result_->known() && !declared_result_->is(Form::None))
      refuse(definition[0], kType,
             "this is declared to return " + spell(*declared_result_) +
                 ", but TorchScript finds a path without a `return`");
    return_value(definition[0], Type::of(Form::None));
  }
  if (has_stopped_) return;
  signature.result = result_.value_or(Type{});
  if (definition.name == "__init__"_name && !function_.items.empty() && function_.items[0].is(Form::Instance))
    compiler_.attributes_of(function_.items[0].object).is_complete = true;
}

Type FunctionChecker::refuse(const Node& node, std::string_view rule_code, std::string message) {
  if (!has_stopped_ && is_compiled_) compiler_.report({body_, &node}, rule_code, std::move(message));
  has_stopped_ = true;
  return {};
}

Type FunctionChecker::annotation(const Node& node) {
  std::optional<Refusal> refusal;
  Type type = annotated_type(run_, surroundings_, node, refusal);
  return refusal ? refuse(*refusal->node, kUnsupported, refusal->message) : std::move(type);
}

Parameter FunctionChecker::parameter(const Node& node, const Value& default_value) {
  Parameter parameter{
      node.name, {}, default_value.present(), node.parameter_kind() == ParameterKind::KeywordOnly};
  parameter.is_unannotated = !node[0].present() && !has_type_comment_;
  parameter.type = parameter.is_unannotated ? Type::of(Form::Tensor) : annotation(node[0]);
  const std::string name = node.name.str();
  if (has_layout(default_value, Layout::List) || has_layout(default_value, Layout::Dict))
    refuse(node, kUnsupported,
           "TorchScript does not support the mutable default of " + name + "; use a tuple or None");
  const Type given = scalar_type(default_value);
  if (parameter.is_unannotated && given.known() && !given.is(Form::None))
    refuse(node, kType,
           name + " has no annotation, so in TorchScript it is a Tensor; annotate it as " + spell(given));
  if (given.is(Form::None) && (parameter.type.is_number() || parameter.type.is(Form::List)))
    refuse(node, kType,
           name + " defaults to None, so TorchScript needs " + spell(Type::optional(parameter.type)));
  return parameter;
}

}  // namespace tensorls::torchscript
