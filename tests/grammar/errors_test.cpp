#include <gtest/gtest.h>

#include <algorithm>

#include "tests/grammar/print_tree.h"

namespace tensorls {
namespace {

struct Mistake {
  const char* code;
  const char* marked;
  const char* message;
};

TEST(Errors, NameTheMistakeOnce) {
  for (const Mistake& mistake : std::initializer_list<Mistake>{
           {"x = self.", ".", "expected a name after '.'"},
           {"x = f(a, ", "(", "'(' is never closed"},
           {"x = f(a]", "]", "']' does not match the opening '('"},
           {"x = a)", ")", "')' has no opening bracket"},
           {"x = a +", "+", "expected an expression after '+'"},
           {"f(a b)", "b", "expected a comma or an operator before 'b'"},
           {"x = 'a", "'a", "this string has no closing quote"},
           {"x = $a", "$", "invalid character '$'"},
           {"x = “a”", "“a”",
            "Python does not allow typographic quotes, dashes, commas or spaces outside strings"},
           {"x = 017", "017", "an integer cannot start with 0; write 0o before an octal number"},
           {"x = f'{a'", "f'{a'", "the braces in this f-string do not match; write '{{' or '}}' for a brace"},
           {"print 'x'", "print", "print is a function: write print(...)"},
           {"f() = 1", "f()", "cannot assign to this expression"},
           {"None = 1", "None", "cannot assign to this expression"},
           {"f(a=1, b)", "b", "a positional argument cannot follow a keyword argument"},
           {"def f(a=1, b): pass", "b", "a parameter without a default follows one with a default"},
           {"if a = 1: pass", "a = 1", "an assignment is not allowed here; to compare, write '=='"},
           {"if a\n  pass", "a", "expected ':' at the end of this line"},
           {"if a:\nb", "if", "expected an indented block after 'if'"},
           {"a\n  b\n  c\nd", "b", "unexpected indent"},
           {"if a:\n    b\n  c", "c", "this indentation matches no enclosing block"},
           {"else:\n  a", "else", "'else' does not continue a statement with this indentation"},
           {"try:\n  a\nb", "try", "this 'try' needs an 'except' or a 'finally'"},
           {"@a\nb", "@a", "expected 'def' or 'class' after this decorator"},
           {"from a", "a", "expected 'import' after the module's name"},
           {"!ls", "!ls", "magics and shell commands work only in notebooks"},
       }) {
    const auto tree = parse("a.py", mistake.code);
    EXPECT_EQ(tree->errors().size(), 1) << mistake.code;
    for (const SyntaxError& error : tree->errors()) {
      EXPECT_EQ(error.message, mistake.message) << mistake.code;
      EXPECT_EQ(tree->source().slice(error.range), mistake.marked) << mistake.code;
      EXPECT_FALSE(error.exceeds_limit);
    }
  }
}

TEST(Errors, DamageOnlyTheirOwnStatement) {
  for (const auto& [typed, expected] : std::initializer_list<std::pair<std::string, std::string>>{
           {"x = self.", "Assign(Error x)"},
           {"x += f(a, ", "Assign(Error x)"},
           {"x: T = [a,\n      b,", "Assign(Error x)"},
           {"foo(a, ", "Error"},
           {"x = '''a", "Assign(Error x)"},
           {"x = f'{a", "Assign(Error x)"},
           {"return a +", "Return(Error)"},
           {"if x", "If(x Block(Error) -)"},
           {"if x ==\n      y", "If(Error Block(ExpressionStatement(y)) -)"},
           {"for i in", "For(i Error Block(Error) -)"},
           {"whil x:\n      break", "Error If(Error Block(Break) -)"},
           {"def h(", "Assign(Error h)"},
       }) {
    const auto tree =
        parse("a.py", "class A:\n  def f():\n    a\n    " + typed + "\n    b\n  def g(): c\nd\n");
    EXPECT_EQ(print_statements(*tree),
              "ClassDef:A(A Group Group Block(FunctionDef:f(f Group Group - Block(ExpressionStatement(a) " +
                  expected +
                  " ExpressionStatement(b))) FunctionDef:g(g Group Group - Block(ExpressionStatement(c))))) "
                  "ExpressionStatement(d)");
    EXPECT_EQ(tree->errors().size(), 1) << typed;
  }
}

TEST(Errors, AnOpenBracketSparesLaterBracketsThatClose) {
  const auto tree = parse("a.py", "f(\nx = [\na,\n]\ng(\ny = b\n");
  EXPECT_EQ(print_statements(*tree), "Error Assign(List(a) x) Error Assign(b y)");
}

std::string repeat(std::string_view piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

std::string nested_blocks(std::string_view header, std::size_t count) {
  std::string text;
  for (std::size_t level = 0; level < count; ++level) text.append(level, ' ').append(header).append("\n");
  return text.append(count, ' ').append("x = 'a'");
}

std::size_t depth(const SyntaxTree& tree, const Node& node) {
  if (node.is(NodeKind::BodyReference)) return depth(tree, tree.body(node.integer).block());
  std::size_t deepest = 0;
  for (const Node& child : node.children()) deepest = std::max(deepest, depth(tree, child));
  return deepest + 1;
}

TEST(Limits, CostOneStatement) {
  for (const std::string& code : {
           "x = " + repeat("(", 100'000) + "1" + repeat(")", 100'000),
           "x = a" + repeat(" + 1", 200'000),
           "x = a" + repeat(" + 1", 5'000),
           "x = a" + repeat(".f()", 5'000),
           "x = a" + repeat(".b", 5'000),
           "x = " + repeat("-", 5'000) + "a",
           "x = " + repeat("lambda: ", 5'000) + "a",
           "x = " + repeat("a if b else ", 5'000) + "a",
           "x = " + repeat("[a for a in a < ", 150) + "a" + repeat("]", 150),
           "x = [" + repeat("1.0, ", 1'000'000) + "]",
           "if [" + repeat("1.0, ", 200'000) + "]:\n  pass",
           "if a: pass\n" + repeat("elif a: pass\n", 5'000) + "else: pass",
           nested_blocks("if a:", 600),
           nested_blocks("def f():", 600),
           nested_blocks("class A:", 600),
       }) {
    SCOPED_TRACE(code.substr(0, 30));
    const auto tree = parse("a.py", code + "\nlast = None\n");
    ASSERT_EQ(tree->errors().size(), 1);
    EXPECT_TRUE(tree->errors()[0].exceeds_limit) << tree->errors()[0].message;
    EXPECT_LE(depth(*tree, tree->body(0).block()), kMaxSyntaxDepth);
    EXPECT_TRUE(print_statements(*tree).ends_with(" Assign(None last)"));
  }
}

TEST(Limits, LeaveLongFlatCodeAlone) {
  for (const std::string& code :
       {repeat("# comment\n", 100'000), repeat("x = 1\n", 20'000), "x = a" + repeat(" or a", 5'000),
        repeat("x = ", 1'000) + "1", "x = [" + repeat("1, ", 10'000) + "]", nested_blocks("if a:", 100),
        "if a: pass\n" + repeat("elif a: pass\n", 150)}) {
    EXPECT_TRUE(parse("a.py", code)->errors().empty()) << code.substr(0, 30);
  }
}

TEST(Limits, RefuseAHugeFile) {
  const auto tree = parse("a.py", repeat("x = 1\n", 2'000'000));
  ASSERT_EQ(tree->errors().size(), 1);
  EXPECT_TRUE(tree->errors()[0].exceeds_limit);
  EXPECT_EQ(tree->body(0).block().child_count, 0);
}

TEST(Limits, BoundTheErrorsOfOneFile) {
  EXPECT_EQ(parse("a.py", repeat("f(\n", 5'000))->errors().size(), 500);
}

}  // namespace
}  // namespace tensorls
