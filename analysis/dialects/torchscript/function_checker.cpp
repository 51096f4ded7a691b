#include "analysis/dialects/torchscript/function_checker.h"

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/reading.h"

namespace tensorls::torchscript {

FunctionChecker::FunctionChecker(Compiler& compiler, const Type& function)
    : compiler_(compiler),
      run_(compiler.run()),
      function_(function),
      info_(*function.object->function_info),
      surroundings_{info_.globals, info_.closure},
      body_(info_.place.body),
      is_compiled_(info_.module->role == Role::Project &&
                   modifier_of(run_, function.object) != "ignore"_name &&
                   (function.items.empty() || !function.items[0].is(Form::Interface))),
      has_type_comment_(has_type_comment(read_definition(run_, info_))),
      blocks_(1) {
  if (is_compiled_ && run_.observer->wants_expressions && run_.observer->watches(*info_.module))
    observer_ = dynamic_cast<ScriptObserver*>(run_.observer);
}

std::optional<Signature> FunctionChecker::check() {
  const Node& definition = *info_.place.node;
  if (const std::optional<Refusal> refusal = find_unsupported_syntax(definition[2])) {
    refuse(*refusal->node, kUnsupported, refusal->message);
    return std::nullopt;
  }
  const std::optional<CommentedTypes> comment = signature_comment();
  Signature signature;
  const std::span<const Node> parameters = info_.parameters();
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Node& node = parameters[index];
    const bool is_self = index == 0 && !function_.items.empty();
    if (!is_self) {
      const Type* commented = comment ? &comment->parameters[signature.parameters.size()] : nullptr;
      signature.parameters.push_back(parameter(node, info_.defaults[index], commented));
      show(node, signature.parameters.back().type);
    }
    blocks_[0].variables[node.name.text()] = is_self ? function_.items[0] : signature.parameters.back().type;
  }
  if (definition[3].present() || has_type_comment_)
    declared_result_ = comment ? comment->result : annotation(definition[3]);
  if (has_stopped_) return std::nullopt;
  if (is_compiled_) check_body(signature);
  if (declared_result_) signature.result = *declared_result_;
  return signature;
}

void FunctionChecker::check_body(Signature& signature) {
  const Node& definition = *info_.place.node;
  body_ = &read_body(run_, info_);
  const Node& block = read_block(run_, info_);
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

void FunctionChecker::show(const Node& node, const Type& type, std::string member) {
  if (observer_ == nullptr || has_stopped_) return;
  // A display takes its type from where it goes.
  const bool is_settled = type.known() && !has_display(type);
  observer_->scripted({{body_, &node}, is_settled ? spell(type) : "", std::move(member)});
}

// Nothing unless it has a type for each parameter.
std::optional<CommentedTypes> FunctionChecker::signature_comment() {
  if (!has_type_comment_ || info_.parameters().size() < function_.items.size()) return std::nullopt;
  std::optional<Refusal> refusal;
  std::optional<CommentedTypes> comment =
      commented_types(run_, surroundings_, read_definition(run_, info_), refusal);
  if (!comment) return std::nullopt;
  if (refusal) refuse(*refusal->node, kUnsupported, refusal->message);
  const std::size_t count = info_.parameters().size() - function_.items.size();
  if (comment->parameters.size() == count) return comment;
  refuse((*info_.place.node)[0], kType,
         "TorchScript needs one type in the comment for each parameter but self: " + std::to_string(count) +
             ", not " + std::to_string(comment->parameters.size()));
  return std::nullopt;
}

Parameter FunctionChecker::parameter(const Node& node, const Value& default_value, const Type* commented) {
  Parameter parameter{
      node.name, {}, default_value.present(), node.parameter_kind() == ParameterKind::KeywordOnly};
  parameter.is_unannotated = !node[0].present() && !has_type_comment_;
  if (commented != nullptr) {
    parameter.type = *commented;
  } else {
    parameter.type = parameter.is_unannotated ? Type::of(Form::Tensor) : annotation(node[0]);
  }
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
