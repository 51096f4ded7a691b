#include <gtest/gtest.h>

#include <array>
#include <random>
#include <thread>

#include "grammar/phrase_parser.h"
#include "tests/grammar/print_tree.h"

namespace tensorls {
namespace {

constexpr std::string_view kProgram = R"py(import torch
from . import layers as L

@register(name=f"net{SIZE:>{w}}")
class Net(Base, metaclass=Meta):
    """A network."""
    def __init__(self, width: int = 8, *rest, **options):
        self.__layers = [L.Linear(width, width * 2, bias=False)  # (B, C)
                         for _ in range(3) if width]
    def forward(self, x):
        for layer in self.__layers:
            x = layer(x)[..., 1:-1] + 1.5  # shape: B, T
        else:
            yield {"a": x, **rest}
    def short(self): return lambda k=1: (n := k)

async def load(path):
    try:
        with open(path) as a, b: del a.x
    except (A, B) as error:
        raise C from error
    match path:
        case [1, *rest] | {"k": v} if v: pass
if a: b; c
elif d: e
)py";

std::string replaced(std::string_view old, std::string_view with) {
  return std::string(kProgram).replace(kProgram.find(old), old.size(), with);
}

std::string everything(const SyntaxTree& tree) {
  std::string out = print_tree(tree, Detail::Ranges);
  for (std::size_t index = 0; index < tree.body_count(); ++index) {
    out.append(" ").append(std::to_string(tree.body(index).unit->hash));
  }
  for (const ByteRange comment : tree.comments()) out.append("\n").append(tree.source().slice(comment));
  return out;
}

std::string errors(const SyntaxTree& tree) {
  std::string out;
  for (const SyntaxError& error : tree.errors())
    out += std::to_string(error.range.begin) + error.message + '\n';
  return out;
}

void expect_within_text(const Body& body, const Node& node) {
  const ByteRange range = body.range(node);
  EXPECT_TRUE(node.begin <= node.end && body.offset <= range.begin &&
              range.end <= body.tree->source().text().size());
  for (const Node& child : node.children()) expect_within_text(body, child);
}

void edit_randomly(std::string& text, std::mt19937& random) {
  constexpr std::array kPieces = {"(", ")", "[",    "]",      "{",    "}",    "\n", "\r",  "    ", ":",   ",",
                                  ".", "'", "'''",  "f'{",    "#",    "\\\n", "*",  " = ", ":=",   ";",   "x",
                                  "é", "@", " if ", "yield ", "def ", " as ", "%",  "1",   "\t",   "else"};
  const std::size_t at = random() % (text.size() + 1);
  const auto choice = random() % 4;
  if (choice == 0) {
    text.erase(at, 1 + random() % 12);
  } else if (choice == 1) {
    text.insert(at, kProgram.substr(random() % kProgram.size(), random() % 40));
  } else {
    text.insert(at, kPieces.at(random() % kPieces.size()));
  }
}

TEST(Incremental, EqualsAFreshParseAfterAnyEdits) {
  ASSERT_EQ(errors(*parse("a.py", std::string(kProgram))), "");
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    IncrementalParser parser("a.py");
    std::string text(kProgram);
    for (int step = 0; step < 8; ++step, edit_randomly(text, random)) {
      SCOPED_TRACE(text);
      const auto edited = parser.parse(text);
      const auto fresh = parse("a.py", text);
      ASSERT_EQ(everything(*edited), everything(*fresh));
      ASSERT_EQ(errors(*edited), errors(*fresh));
      ASSERT_EQ(everything(*parse_on_demand("a.py", text)), everything(*fresh));
      for (std::size_t index = 0; index < fresh->body_count(); ++index) {
        expect_within_text(fresh->body(index), fresh->body(index).block());
      }
    }
  }
}

TEST(Incremental, SharesTheUnitsThatAnEditLeftAlone) {
  IncrementalParser parser("a.py");
  const auto before = parser.parse(std::string(kProgram));
  const auto after = parser.parse(replaced("layer(x)", "layer(x, x)"));
  ASSERT_EQ(after->body_count(), 5);
  for (const std::size_t index : {1, 3, 4}) EXPECT_EQ(after->body(index).unit, before->body(index).unit);
  EXPECT_EQ(after->body(3).offset, before->body(3).offset + 3);
  EXPECT_NE(after->body(2).unit->hash, before->body(2).unit->hash);
  EXPECT_EQ(after->body(0).unit->hash, before->body(0).unit->hash);
  EXPECT_EQ(parser.parse(replaced("layer(x)", "layer(x, y)"))->body(0).unit, after->body(0).unit);
}

TEST(Incremental, BodiesThatReadAlikeKeepTheirOwnUnits) {
  const std::string twins = "def f(x):\n    return x\n\ndef g(x):\n    return x\n";
  IncrementalParser parser("a.py");
  parser.parse(twins);
  const auto after = parser.parse("import a\n" + twins);
  EXPECT_NE(after->body(1).unit, after->body(2).unit);
}

TEST(Incremental, HashesShapeCommentsButNotLayoutOrProse) {
  const auto hash = [](std::string text) { return parse("a.py", std::move(text))->body(1).unit->hash; };
  const std::uint64_t original = hash(std::string(kProgram));
  EXPECT_EQ(hash(replaced("self.__layers = [", "# First, build the layers.\n\n        self.__layers  =  [")),
            original);
  EXPECT_NE(hash(replaced("(B, C)", "(B, D)")), original);
  EXPECT_NE(hash(replaced("if width]", "if width]  # type: list")), original);
}

TEST(Incremental, EditsTreeSittersTreeOfALongStatement) {
  std::string spelling = "x[";
  for (int count = 0; count < 200; ++count) spelling += "x.x(x),";
  spelling += "]\n";
  grammar::PhraseParser parser(true);
  const std::size_t size = parser.parse(spelling)->nodes.size();
  EXPECT_EQ(parser.parse(spelling.insert(2 + 7 * 100, "x,"))->nodes.size(), size + 1);
  EXPECT_EQ(parser.incremental_parse_count(), 1);
}

TEST(OnDemand, GivesEveryThreadTheSameBody) {
  const auto tree = parse_on_demand("a.py", std::string(kProgram));
  std::array<const Unit*, 4> units{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(units.size());
    for (const Unit*& unit : units) threads.emplace_back([&] { unit = tree->body(1).unit.get(); });
  }
  for (const Unit* unit : units) EXPECT_EQ(unit, tree->body(1).unit.get());
}

TEST(OnDemand, ReportsNoErrors) {
  EXPECT_TRUE(parse_on_demand("a.py", "x = (\ndef f(): y.")->errors().empty());
}

}  // namespace
}  // namespace tensorls
