#include "tests/grammar/print_tree.h"

#include <array>
#include <bit>

namespace tensorls {
namespace {

constexpr std::array kKinds = {"Absent",
                               "Error",
                               "Block",
                               "Group",
                               "ExpressionStatement",
                               "Docstring",
                               "Assign",
                               "AugmentedAssign",
                               "AnnotatedAssign",
                               "TypeAlias",
                               "Delete",
                               "Pass",
                               "Break",
                               "Continue",
                               "Return",
                               "Raise",
                               "Assert",
                               "Global",
                               "Nonlocal",
                               "Import",
                               "ImportFrom",
                               "Alias",
                               "If",
                               "While",
                               "For",
                               "With",
                               "WithItem",
                               "Try",
                               "Handler",
                               "Match",
                               "Case",
                               "FunctionDef",
                               "Parameter",
                               "BodyReference",
                               "ClassDef",
                               "Identifier",
                               "None",
                               "True",
                               "False",
                               "Ellipsis",
                               "Integer",
                               "Float",
                               "Imaginary",
                               "String",
                               "Bytes",
                               "FormattedString",
                               "Interpolation",
                               "Tuple",
                               "List",
                               "Set",
                               "Dict",
                               "Pair",
                               "Starred",
                               "DoubleStarred",
                               "Attribute",
                               "Subscript",
                               "Slice",
                               "Call",
                               "Keyword",
                               "Unary",
                               "Binary",
                               "Logical",
                               "Compare",
                               "Comparator",
                               "Conditional",
                               "Lambda",
                               "NamedExpression",
                               "ListComprehension",
                               "SetComprehension",
                               "DictComprehension",
                               "GeneratorExpression",
                               "Clause",
                               "Await",
                               "Yield",
                               "YieldFrom",
                               "MatchValue",
                               "MatchAs",
                               "MatchOr",
                               "MatchSequence",
                               "MatchStar",
                               "MatchMapping",
                               "MatchClass"};
static_assert(kKinds.size() == static_cast<std::size_t>(NodeKind::MatchClass) + 1);

constexpr std::array kOperators = {"Add",       "Subtract",    "Multiply",     "MatrixMultiply",
                                   "Divide",    "FloorDivide", "Modulo",       "Power",
                                   "LeftShift", "RightShift",  "BitAnd",       "BitOr",
                                   "BitXor",    "Equal",       "NotEqual",     "Less",
                                   "LessEqual", "Greater",     "GreaterEqual", "Is",
                                   "IsNot",     "In",          "NotIn",        "And",
                                   "Or",        "Not",         "Negate",       "Plus",
                                   "Invert"};
constexpr std::array kParameterKinds = {"PositionalOnly", "Ordinary", "Variadic", "KeywordOnly", "Keywords"};
constexpr std::array kFlags = {"async", "generator", "star", "overflow", "template"};

void print_name(Name name, std::string& out) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  for (const char c : name.text()) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0 || std::string_view("_.-~*").find(c) != std::string_view::npos) {
      out += c;
    } else {
      out += {'%', kHex[byte / 16], kHex[byte % 16]};
    }
  }
}

void print_values(const Node& node, std::string& out) {
  using enum NodeKind;
  if (!node.name.empty()) print_name(node.name, out += ':');
  const auto add = [&](const std::string& value) { out.append(":").append(value); };
  switch (node.kind) {
    case AugmentedAssign:
    case Unary:
    case Binary:
    case Logical:
    case Comparator:
      add(kOperators.at(node.variant));
      break;
    case Parameter:
      add(kParameterKinds.at(node.variant));
      break;
    case Integer:
    case ImportFrom:
    case Interpolation:
      add(std::to_string(node.integer));
      break;
    case Float:
    case Imaginary:
      add(std::to_string(std::bit_cast<std::uint64_t>(node.real)));
      break;
    default:
      break;
  }
  for (std::size_t bit = 0; bit < kFlags.size(); ++bit) {
    if (node.has(1U << bit)) out.append("+").append(kFlags[bit]);
  }
}

void print_node(const Body& body, const Node& node, Detail detail, std::string& out) {
  if (node.is(NodeKind::BodyReference)) {
    const Body& inner = body.tree->body(node.integer);
    return print_node(inner, inner.block(), detail, out);
  }
  if (!node.present()) {
    out += '-';
    return;
  }
  out += kKinds.at(static_cast<std::size_t>(node.kind));
  print_values(node, out);
  if (detail == Detail::Ranges) {
    const ByteRange range = body.range(node);
    out.append("@").append(std::to_string(range.begin)).append("-").append(std::to_string(range.end));
  }
  char separator = '(';
  for (const Node& child : node.children()) {
    print_node(body, child, detail, out += separator);
    separator = ' ';
  }
  if (node.child_count > 0) out += ')';
}

}  // namespace

std::string print_tree(const SyntaxTree& tree, Detail detail) {
  std::string out;
  print_node(tree.body(0), tree.body(0).block(), detail, out);
  return out;
}

std::string print_statements(const SyntaxTree& tree) {
  constexpr std::string_view kBlock = "Block(";
  constexpr std::string_view kIdentifier = "Identifier:";
  std::string out = print_tree(tree).erase(0, kBlock.size());
  if (!out.empty()) out.pop_back();
  for (std::size_t at = 0; (at = out.find(kIdentifier, at)) != std::string::npos;)
    out.erase(at, kIdentifier.size());
  return out;
}

}  // namespace tensorls
