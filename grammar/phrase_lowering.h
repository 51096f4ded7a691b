#pragma once

#include "grammar/node_builder.h"
#include "grammar/phrase.h"
#include "grammar/syntax_failure.h"

namespace tensorls::grammar {

// What the phrases of one unit share.
struct LoweringContext {
  std::string_view text;
  PhraseParser& parser;
  NodeBuilder nodes;
  Name class_name;         // Of the innermost class, for mangling.
  bool saw_yield = false;  // In the innermost function.
  std::size_t recursion = 0;

  Name mangled_name(const Token& token) const;
  void identifier(const Token& token);
};

// Parses one phrase and adds its nodes to the builder. Everything here may throw a SyntaxFailure.
class PhraseLowering {
 public:
  using Reader = void (PhraseLowering::*)();

  // `tokens` is not empty.
  static void lower(LoweringContext& context, Tokens tokens, PhraseForm form, Reader reader);

  // The readers, and the nodes that each adds.
  void read_statement();
  void read_type_alias();    // Identifier, value
  void read_target();        // target
  void read_condition();     // One expression.
  void read_subject();       // One expression, or a Tuple.
  void read_field();         // Likewise, or a yield.
  void read_loop_header();   // target, iterable
  void read_with_items();    // WithItem...
  void read_handler();       // type, Identifier?
  void read_signature();     // Group(Parameter...), returns?
  void read_class_header();  // argument...
  void read_pattern();       // pattern

 private:
  using Mark = NodeBuilder::Mark;
  enum class TargetUse : std::uint8_t { Unpacking, Single, Deletion };

  // Bounds the recursion over tree-sitter's tree.
  class Descent {
   public:
    Descent(PhraseLowering& lowering, const ParseNode& node) : recursion_(lowering.context_.recursion) {
      if (recursion_ >= kMaxSyntaxDepth) fail_too_deep(lowering.phrase_.range(node));
      ++recursion_;
    }
    ~Descent() { --recursion_; }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;

   private:
    std::size_t& recursion_;
  };

  PhraseLowering(LoweringContext& context, Tokens tokens, PhraseForm form)
      : context_(context), nodes_(context.nodes), phrase_(context.text, tokens, form, context.parser) {}

  Node& close(NodeKind kind, const ParseNode& node, Mark children) {
    return nodes_.close(kind, phrase_.range(node), children);
  }
  [[noreturn]] void reject(const ParseNode& node, std::string message) const {
    fail(phrase_.range(node), std::move(message));
  }

  // lower_expression.cpp
  void expression(const ParseNode& node);
  void optional_expression(const ParseNode* node);
  void element(const ParseNode& node);  // May be starred, or named with `:=`.
  void value(const ParseNode& node);    // May be a tuple without parentheses, or a yield.
  void elements(const ParseNode& node);
  void dictionary(const ParseNode& node);
  void check_no_lone_comma(const ParseNode& node) const;
  void sequence(const ParseNode& node);
  void collection(NodeKind kind, const ParseNode& node);
  void parenthesized(const ParseNode& node);
  void atom(const Token& token);
  void attribute_chain(const ParseNode& node);
  void subscript(const ParseNode& node);
  void slice_bounds(const ParseNode& node);
  void call(const ParseNode& node);
  void arguments(const ParseNode& node);
  bool keyword_argument(const ParseNode& node, void (PhraseLowering::*lower_value)(const ParseNode&));
  void unary(const ParseNode& node);
  void logical(const ParseNode& node);
  void comparison(const ParseNode& node);
  void lambda(const ParseNode& node);
  void yield(const ParseNode& node);
  void dict_item(const ParseNode& node);
  void comprehension(NodeKind kind, const ParseNode& node);
  bool is_tuple(const ParseNode& node) const;
  ByteRange range_with_prefix(const ParseNode& node) const;
  const Token& name_token(const ParseNode& node) const;
  const ParseNode& expressions_root() const;

  // lower_parameters.cpp
  void parameters(const ParseNode& node);
  ParameterKind parameter(const ParseNode& node, ParameterKind plain_kind, bool& saw_default);

  // lower_statement.cpp
  void target(const ParseNode& node, TargetUse use = TargetUse::Unpacking);
  void check_target(const ParseNode& node, TargetUse use);
  void expression_statement(const ParseNode& node);
  void assignment(const ParseNode& node);
  void annotated_assignment(const ParseNode& node);
  void raise_statement(const ParseNode& node);
  void import_from(const ParseNode& node);
  void import_alias(const ParseNode& node);
  Name dotted_name(const ParseNode& node) const;

  // lower_pattern.cpp
  void pattern(const ParseNode& node);
  void sequence_pattern(const ParseNode& node, ByteRange range);
  void alternatives_pattern(const ParseNode& node);
  void mapping_pattern(const ParseNode& node);
  void class_pattern(const ParseNode& node);
  void capture(const ParseNode& node);
  bool is_pattern_value(const ParseNode& node) const;

  LoweringContext& context_;
  NodeBuilder& nodes_;
  Phrase phrase_;
};

// Adds the node for a Text or String token.
void lower_string(LoweringContext& context, const Token& token);

}  // namespace tensorls::grammar
