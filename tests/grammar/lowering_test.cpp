#include <gtest/gtest.h>

#include "tests/grammar/print_tree.h"

namespace tensorls {
namespace {

// The statements of valid code, with identifiers shown as their bare names.
std::string lowered(const std::string& code, const std::string& path = "a.py") {
  const auto tree = parse(path, code);
  for (const SyntaxError& error : tree->errors()) ADD_FAILURE() << code << ": " << error.message;
  EXPECT_EQ(print_tree(*tree, Detail::Ranges), print_tree(*parse_on_demand(path, code), Detail::Ranges));
  return print_statements(*tree);
}

std::string expression(const std::string& code) {
  const std::string statement = lowered("return " + code);
  return statement.substr(7, statement.size() - 8);
}

TEST(Lowering, FollowsPythonsPrecedence) {
  EXPECT_EQ(expression("a ^ b & c"), "Binary:BitXor(a Binary:BitAnd(b c))");
  EXPECT_EQ(expression("await a ** b"), "Binary:Power(Await(a) b)");
  EXPECT_EQ(expression("-a ** b"), "Unary:Negate(Binary:Power(a b))");
  EXPECT_EQ(expression("(n := a if b else c)"), "NamedExpression(n Conditional(b a c))");
  EXPECT_EQ(expression("(a or b) or c or d"), "Logical:Or(Logical:Or(a b) c d)");
  EXPECT_EQ(expression("a is not b not in c"), "Compare(a Comparator:IsNot(b) Comparator:NotIn(c))");
}

TEST(Lowering, StarsTheWholeExpression) {
  EXPECT_EQ(expression("a, *[b]"), "Tuple(a Starred(List(b)))");
  EXPECT_EQ(expression("a[*f(b)]"), "Subscript(a Tuple(Starred(Call(f b))))");
  EXPECT_EQ(expression("a[*(b, c)]"), "Subscript(a Tuple(Starred(Tuple(b c))))");
  EXPECT_EQ(expression("f(*a.b or c)"), "Call(f Starred(Logical:Or(Attribute:b(a) c)))");
}

TEST(Lowering, TreatsSoftKeywordsAsNames) {
  EXPECT_EQ(lowered("type(x).y = z"), "Assign(z Attribute:y(Call(type x)))");
  EXPECT_EQ(lowered("match[a]: b = c"), "AnnotatedAssign(Subscript(match a) b c)");
  EXPECT_EQ(lowered("print >> f, x"), "ExpressionStatement(Tuple(Binary:RightShift(print f) x))");
}

TEST(Lowering, ReadsTheNewestSyntax) {
  EXPECT_EQ(lowered("type Pair[T = int] = tuple[T, T]"), "TypeAlias(Pair Subscript(tuple Tuple(T T)))");
  EXPECT_EQ(lowered("class A[T: int = int, *Ts, **P](B): pass"), "ClassDef:A(A Group Group(B) Block(Pass))");
  EXPECT_EQ(lowered("try: pass\nexcept* A, B: pass"),
            "Try(Block(Pass) Group(Handler+star(Tuple(A B) - Block(Pass))) - -)");
  EXPECT_EQ(expression("f'{a= # why\n}'"), "FormattedString(String:a%3D%20%0A Interpolation:114(a -))");
  EXPECT_EQ(expression("t'{a!r}'"), "FormattedString+template(Interpolation:114(a -))");
  EXPECT_EQ(expression("f'{a['k'] # why\n}'"), "FormattedString(Interpolation:0(Subscript(a String:k) -))");
}

TEST(Lowering, ReadsLiterals) {
  EXPECT_EQ(expression("0x_fF, 0o17, 0b11, 1_000"), "Tuple(Integer:255 Integer:15 Integer:3 Integer:1000)");
  EXPECT_EQ(expression("9223372036854775808"), "Integer:0+overflow");
  EXPECT_EQ(expression(R"('a\x41\101\u00e9' r'\n')"), "String:aAA%C3%A9%5Cn");
  EXPECT_EQ(expression("'''a\r\nb'''"), "String:a%0Ab");
  EXPECT_EQ(expression(R"('\N{DASH}')"), "String+overflow");
  EXPECT_EQ(expression(std::string(1, '"').append(5000, 'a').append(1, '"')), "String+overflow");
  EXPECT_EQ(expression("f'{x:=^10}'"),
            "FormattedString(Interpolation:0(x FormattedString(String:%3D%5E10)))");
  EXPECT_EQ(expression("'a' f'{{{x=}'"), "FormattedString(String:a%7Bx%3D Interpolation:114(x -))");
}

TEST(Lowering, ReadsParametersAndWithItems) {
  EXPECT_EQ(
      expression("lambda a, /, b=c, *d, e, **f: a"),
      "Lambda(Group(Parameter:a:PositionalOnly(- -) Parameter:b:Ordinary(- c) Parameter:d:Variadic(- -) "
      "Parameter:e:KeywordOnly(- -) Parameter:f:Keywords(- -)) a)");
  EXPECT_EQ(lowered("with (a if b else c as d, e,): pass"),
            "With(Group(WithItem(Conditional(b a c) d) WithItem(e -)) Block(Pass))");
}

TEST(Lowering, ReadsPatterns) {
  EXPECT_EQ(lowered("match a:\n  case [None, *_] | C(k=_ as b) if c: pass"),
            "Match(a Case(MatchOr(MatchSequence(MatchValue(None) MatchStar(-)) "
            "MatchClass(C Keyword:k(MatchAs(MatchAs(- -) b)))) c Block(Pass)))");
}

TEST(Lowering, ManglesPrivateNames) {
  EXPECT_EQ(
      lowered("class _A:\n  def __f(__p): return __p.__a(__k=__d__)"),
      "ClassDef:_A(_A Group Group Block(FunctionDef:__f(_A__f Group Group(Parameter:_A__p:Ordinary(- -)) - "
      "Block(Return(Call(Attribute:_A__a(_A__p) Keyword:__k(__d__)))))))");
}

TEST(Lowering, MarksOnlyTheFunctionThatYields) {
  EXPECT_EQ(lowered("def f():\n  def g(): yield\n  'yield'"),
            "FunctionDef:f(f Group Group - Block(FunctionDef:g+generator(g Group Group - "
            "Block(ExpressionStatement(Yield(-)))) Docstring))");
}

TEST(Lowering, IgnoresHowTheFileIsLaidOut) {
  const std::string expected = lowered("if a:\n  b = (c + d)\n  e\n");
  for (const char* code :
       {"if a:\r  b = (c + d)\r  e\r", "if a:\r\n\tb = (c + d)\r\n\te", "\f\nif a: b = c + d; e;",
        "\xEF\xBB\xBFif a:\n  b = (c +\nd)\n#\n  e", "if a:\n  b = c \\\r\n+ d  # (\n  e"}) {
    EXPECT_EQ(lowered(code), expected) << code;
  }
}

TEST(Lowering, ToleratesMagicsOnlyInNotebooks) {
  const std::string code = "%matplotlib inline\nif a:\n  !echo (it's\nb = !ls\n%time c = d\nc?";
  const std::string expected = "Pass If(a Block(Pass) -) Assign(Error b) Assign(d c) Error";
  EXPECT_EQ(lowered(code, "a.ipynb"), expected);
  EXPECT_EQ(lowered(code, "a.ipynb#cell2"), expected);
  EXPECT_EQ(parse("a.py", code)->errors().size(), 5);
  EXPECT_EQ(parse(".ipynb_checkpoints/a.py", code)->errors().size(), 5);
}

TEST(Lowering, ListsComments) {
  const auto tree = parse("a.py", "# a\nx = ('#', # b\n)  # c\r\n");
  std::string all;
  for (const ByteRange comment : tree->comments()) all += tree->source().slice(comment);
  EXPECT_EQ(all, "# a# b# c");
}

}  // namespace
}  // namespace tensorls
