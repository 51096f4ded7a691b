#pragma once

#include "analysis/dialects/torchscript/compiler.h"
#include "analysis/dialects/torchscript/script_observer.h"

namespace tensorls::torchscript {

// Types one function as the compiler does, and stops, as it does, at the first fault.
class FunctionChecker {
 public:
  FunctionChecker(Compiler& compiler, const Type& function);

  std::optional<Signature> check();

 private:
  using Variables = std::map<std::string_view, Type>;

  struct Block {
    Variables variables;
    bool has_exited = false;
  };

  struct Condition {
    Truth truth = Truth::AtRunTime;
    Variables when_true;
    Variables when_false;
  };

  // function_checker.cpp
  Type refuse(const Node& node, std::string_view rule_code, std::string message);
  Type annotation(const Node& node);
  std::optional<CommentedTypes> signature_comment();
  Parameter parameter(const Node& node, const Value& default_value, const Type* commented);
  void show(const Node& node, const Type& type, std::string member = "");
  void check_body(Signature& signature);

  // variables.cpp
  const Type* find_variable(std::string_view name, std::size_t skipped_blocks = 0) const;
  Type load(const Node& identifier);
  void store(const Node& identifier, const Type& type);
  void assign(const Node& target, const Type& type);
  void unpack(const Node& targets, const Type& type);
  void refine(const Variables& refinements);
  void merge(const Block& first, const Block& second);
  void forget_names(const Node& code);
  void skip(const Node& statement);

  // statements.cpp
  void statement(const Node& node);
  Block nested_block(const Node& body, const Variables& refinements);
  void plain_assignment(const Node& node);
  void annotated_assignment(const Node& node);
  void if_statement(const Node& node);
  void for_statement(const Node& node);
  void loop_body(const Node& body, const Node* target, const Type& element);
  void return_value(const Node& node, const Type& type);

  // conditions.cpp
  Condition condition(const Node& test);
  Condition logical(const Node& test);
  Condition identity_test(const Node& test);
  Condition instance_test(const Node& call);
  Truth has_attribute(const Node& call);
  Type conditional(const Node& node);

  // expressions.cpp
  Type expression(const Node& node);
  Type unshown_expression(const Node& node);
  Type hinted_expression(const Node& node, bool has_hint = true);
  Type refined_expression(const Node& node, const Variables& refinements);
  std::optional<std::vector<Type>> elements(std::span<const Node> written);
  Type dict_display(const Node& node);
  Type comprehension(const Node& node);
  Type arithmetic(const Node& node, const Type& left, const Type& right);
  Type comparison(const Node& node);
  Type iteration(const Node& node, const Type& iterable);
  Type refuse_none(const Node& node, const Type& type);
  Type refuse_unnarrowed(const Node& node, const Type& type);

  // members.cpp
  Type member(const Node& node, const Type& owner);
  Type refuse_member(const Node& node, const Type& owner, const std::string& advice);
  Type tuple_member(const Node& node, const Type& owner);
  Type enum_member(const Node& node, const Type& owner);
  Type interface_member(const Node& node, const Type& owner);
  Type tensor_member(const Node& node);
  Type namespace_member(const Object* module, Name name);
  Type object_member(const Node& node, const Type& owner);
  Member find_member(const Type& owner, Name name);
  void store_member(const Node& target, const Type& type);
  Type subscript(const Node& node);
  Type module_entry(const Node& node, const Object* container, const Type& index);
  void store_item(const Node& node, const Type& container, const Type& type);

  // calls.cpp
  Type call(const Node& node);
  CallArguments arguments(const Node& call);
  Type call_function(const Node& node, const Type& function, const CallArguments& given);
  Type call_module(const Node& node, const Object* module, const CallArguments& given);
  Type module_result(const Object* module, std::uint32_t depth);
  Type call_class(const Node& node, const Object* type, const CallArguments& given);
  Type call_named_tuple(const Node& node, const Object* type, const CallArguments& given);
  Type call_method(const Node& node, const Type& method, const CallArguments& given);
  Type call_operator(const Node& node, std::span<const Signature> overloads, const CallArguments& given);

  // builtin_calls.cpp
  Type call_builtin(const Node& node, std::string_view qualified_name);
  Type call_python_builtin(const Node& node, std::string_view name, const CallArguments& given);
  Type call_torch(const Node& node, std::string_view name, const CallArguments& given);
  Type zip(const Node& node, const CallArguments& given);

  Compiler& compiler_;
  Run& run_;
  const Type& function_;
  const FunctionInfo& info_;
  const Surroundings surroundings_;
  const Body* body_;  // That holds the nodes being checked.
  bool is_compiled_;  // Otherwise only its signature counts.
  bool has_type_comment_;
  ScriptObserver* observer_ = nullptr;  // Null unless hovers are wanted here.

  std::vector<Block> blocks_;
  std::map<std::string_view, std::string> lost_variables_;  // With why each can no longer be used.
  std::optional<Type> declared_result_;
  std::optional<Type> result_;
  bool has_stopped_ = false;  // At a fault, or where the rest may not be compiled at all.
  bool has_hint_ = false;     // The expression's type is declared.
  bool in_unrolled_loop_ = false;
  const Node* annotated_value_ = nullptr;  // Of the last annotated assignment.
};

}  // namespace tensorls::torchscript
