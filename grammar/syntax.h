#pragma once

#include <cstdint>
#include <span>

#include "grammar/name.h"

namespace tensorls {

// Children are listed in order. A child marked `?` is always there, as Absent when it was not written.
enum class NodeKind : std::uint8_t {
  Absent,
  Error,  // A statement or expression that could not be read.
  Block,  // statement...
  Group,  // Any list of nodes that has no kind of its own.

  // Statements.
  ExpressionStatement,  // value
  Docstring,            // A statement that is only a string. Its text is not kept.
  Assign,               // value, target...
  AugmentedAssign,      // target, value; op
  AnnotatedAssign,      // target, annotation, value?
  TypeAlias,            // Identifier, value
  Delete,               // target...
  Pass,
  Break,
  Continue,
  Return,      // value?
  Raise,       // exception?, cause?
  Assert,      // test, message?
  Global,      // Identifier...
  Nonlocal,    // Identifier...
  Import,      // Alias...
  ImportFrom,  // Alias...; name is the module without its dots, integer their count
  Alias,       // Identifier?(the `as` name); name is the dotted name, or "*"
  If,          // test, Block, Block?; an `elif` is an If alone in the second Block
  While,       // test, Block, Block?
  For,         // target, iterable, Block, Block?; kAsync
  With,        // Group(WithItem...), Block; kAsync
  WithItem,    // context, target?
  Try,         // Block, Group(Handler...), Block?(else), Block?(finally)
  Handler,     // type?, Identifier?, Block; kStar
  Match,       // subject, Case...
  Case,        // pattern, guard?, Block
  // Identifier, Group(decorator...), Group(Parameter...), returns?, Block or BodyReference;
  // name; kAsync, kGenerator
  FunctionDef,
  Parameter,      // annotation?, default?; name; parameter_kind(); the range is that of the name alone
  BodyReference,  // integer is the index for SyntaxTree::body()
  ClassDef,       // Identifier, Group(decorator...), Group(argument...), Block; name

  // Expressions. Parentheses leave no node, and ranges are those of Python's own `ast`.
  Identifier,  // name, mangled where Python mangles `__private` names (attributes and parameters too)
  None,
  True,
  False,
  Ellipsis,
  Integer,              // integer; kOverflow when it needs more than 63 bits
  Float,                // real
  Imaginary,            // real
  String,               // name is the value: escapes decoded, adjacent literals joined; kOverflow past 4 KiB
  Bytes,                // name, likewise
  FormattedString,      // (String | Interpolation)...; kTemplate
  Interpolation,        // value, FormattedString?(spec); integer is the conversion letter or 0
  Tuple,                // element...
  List,                 // element...
  Set,                  // element...
  Dict,                 // (Pair | DoubleStarred)...
  Pair,                 // key, value
  Starred,              // value
  DoubleStarred,        // value
  Attribute,            // object; name
  Subscript,            // object, index
  Slice,                // lower?, upper?, step?
  Call,                 // callee, (expression | Starred | Keyword | DoubleStarred)... as written
  Keyword,              // value; name
  Unary,                // operand; op
  Binary,               // left, right; op
  Logical,              // operand...; op is And or Or
  Compare,              // left, Comparator...
  Comparator,           // right; op
  Conditional,          // test, then, otherwise
  Lambda,               // Group(Parameter...), body; kGenerator
  NamedExpression,      // Identifier, value
  ListComprehension,    // element, Clause...
  SetComprehension,     // element, Clause...
  DictComprehension,    // Pair, Clause...
  GeneratorExpression,  // element, Clause...
  Clause,               // target, iterable, condition...; kAsync
  Await,                // value
  Yield,                // value?
  YieldFrom,            // value

  // Patterns.
  MatchValue,     // expression, None, True and False included
  MatchAs,        // pattern?, Identifier?; both absent is `_`
  MatchOr,        // pattern...
  MatchSequence,  // (pattern | MatchStar)...
  MatchStar,      // Identifier?
  MatchMapping,   // (Pair(key, pattern) | DoubleStarred(Identifier))...
  MatchClass,     // class, (pattern | Keyword(pattern))...
};

enum class Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  MatrixMultiply,
  Divide,
  FloorDivide,
  Modulo,
  Power,
  LeftShift,
  RightShift,
  BitAnd,
  BitOr,
  BitXor,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Is,
  IsNot,
  In,
  NotIn,
  And,
  Or,
  Not,
  Negate,
  Plus,
  Invert,
};

enum class ParameterKind : std::uint8_t { PositionalOnly, Ordinary, Variadic, KeywordOnly, Keywords };

// Nodes lie in one array for each body, with siblings side by side, so a Node is only valid in place.
struct Node {
  static constexpr std::uint16_t kAsync = 1, kGenerator = 2, kStar = 4, kOverflow = 8, kTemplate = 16;

  NodeKind kind = NodeKind::Absent;
  std::uint8_t variant = 0;
  std::uint16_t flags = 0;
  std::uint32_t child_count = 0;
  std::int32_t first_child = 0;  // Relative to this node.
  std::uint32_t begin = 0;       // Bytes from the start of the body that holds it.
  std::uint32_t end = 0;
  Name name;
  union {
    std::int64_t integer = 0;
    double real;
  };

  std::span<const Node> children() const { return {this + first_child, child_count}; }
  const Node& operator[](std::size_t index) const { return (this + first_child)[index]; }
  bool is(NodeKind other) const { return kind == other; }
  bool present() const { return kind != NodeKind::Absent; }
  bool is_expression() const { return kind >= NodeKind::Identifier && kind <= NodeKind::YieldFrom; }
  bool has(std::uint16_t flag) const { return (flags & flag) != 0; }
  Operator op() const { return static_cast<Operator>(variant); }
  ParameterKind parameter_kind() const { return static_cast<ParameterKind>(variant); }
};

}  // namespace tensorls
