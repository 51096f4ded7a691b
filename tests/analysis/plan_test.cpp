#include "analysis/previews/plan.h"

#include <gtest/gtest.h>

#include <sstream>

#include "tests/analysis/memory_files.h"

namespace tensorls {
namespace {

using Caller = Route::Caller;
using Files = std::map<std::string, std::string>;

Plan plan_for(const std::string& text, const PlanRequest& request, const Files& others = {}) {
  const auto files = std::make_shared<MemoryFiles>();
  files->texts = others;
  files->texts["/p/main.py"] = text;
  Workspace workspace(files, {.project = {"/p"}});
  return make_plan(*workspace.project(), *parse("/p/main.py", text), request);
}

ByteRange range_of(const std::string& text, std::string_view piece) {
  const auto begin = static_cast<std::uint32_t>(text.rfind(piece));
  return {begin, begin + static_cast<std::uint32_t>(piece.size())};
}

// Of the line that ends with `# here`.
Plan plan_here(const std::string& text, PlanRequest request = {}, const Files& others = {}) {
  const std::uint32_t offset = range_of(text, "# here").begin;
  request.selection = {offset, offset};
  return plan_for(text, request, others);
}

// Exactly the lines that end with `# out` must be left out.
void expect_slice(const std::string& text, const Files& others = {}) {
  const Plan plan = plan_here(text, {}, others);
  ASSERT_EQ(plan.failure, "");
  ASSERT_EQ(plan.routes.front().source.size(), text.size());
  std::istringstream written(text);
  std::istringstream sliced(plan.routes.front().source);
  for (std::string line, kept; std::getline(written, line) && std::getline(sliced, kept);) {
    if (line.empty()) continue;
    EXPECT_EQ(line != kept, line.ends_with("# out")) << line;
  }
}

std::string input_of(const Plan& plan, const std::string& name) {
  for (const InventedInput& input : plan.routes.front().inputs) {
    if (input.name == name) return input.expression;
  }
  return "";
}

std::string selected(const std::string& text, std::string_view piece) {
  const Plan plan = plan_for(text, {range_of(text, piece)});
  const std::string grown = text.substr(plan.selection.begin, plan.selection.end - plan.selection.begin);
  return plan.is_expression ? "expression " + grown : grown;
}

TEST(PlanSelection, GrowsToWholeStatementsOrIsOneExpression) {
  const std::string text = "def f(a):\n    b = max(a + 1,\n            2)  # note\n    c = (b * 2)\n";
  EXPECT_EQ(selected(text, "a + 1"), "expression a + 1");
  EXPECT_EQ(selected(text, "(b * 2)"), "expression b * 2");
  EXPECT_EQ(selected(text, "+ 1"), "b = max(a + 1,\n            2)");
  EXPECT_EQ(selected(text, "c"), "c = (b * 2)");
  EXPECT_EQ(selected(text, "def f"), text.substr(14, text.size() - 15));
  EXPECT_NE(plan_for(text, {range_of(text, "# note")}).failure, "");
}

TEST(PlanSelection, NamesWhatIsBoundOrStoredInto) {
  const Plan plan = plan_here("a, (b.c, *d), e[0].f = g = 1  # here\n");
  std::string names;
  for (const ShownName& name : plan.names) names += name.text + " ";
  EXPECT_EQ(names, "a b.c d e g ");
}

TEST(PlanSlice, KeepsCallsThatAreGivenTheirOutputByPosition) {
  expect_slice(R"(import numpy as np
a = np.ones(4)
b = np.ones(4)
np.add(b, b, a)
c = np.sqrt(b, a)
d = np.add(b, a)  # out
y = a + 1  # here
)");
}

TEST(PlanSlice, FollowsAliasesViewsAndContainers) {
  expect_slice(R"(import torch
import time  # out
w = torch.ones(4)
v = w.view(2, 2)
box = {"v": v}
copy = w.clone()  # out
copy.mul_(3)  # out
box["v"].mul_(5)
v[0] = 1
time.sleep(600)  # out
print(w)  # out
y = w + 1  # here
w.zero_()  # out
)");
}

TEST(PlanSlice, FollowsCallsThatChangeArgumentsAndGlobals) {
  expect_slice(R"(items = []
other = []  # out
scale = 1
def fill(into, value): into.append(value * scale)
def show(what): print(what)  # out
def double():
    global scale
    scale *= 2
double()
fill(items, 2)
fill(other, 3)  # out
show(items)  # out
total = sum(items)  # here
)");
}

const std::string kSetUp = R"(import torch
from torch import nn
data = torch.randn(8, 4)
)";

TEST(PlanSlice, TrainsOnlyForWhatTrainingChanges) {
  expect_slice(kSetUp + R"(model = nn.Linear(4, 2)  # out
opt = torch.optim.SGD(model.parameters(), lr=0.1)  # out
for step in range(1000):  # out
    loss = model(data).square().mean()  # out
    loss.backward()  # out
    opt.step()  # out
mean = nn.functional.relu(data).mean()  # here
)");
  expect_slice(kSetUp + R"(model = nn.Linear(4, 2)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
losses = []  # out
for step in range(1000):
    loss = model(data).square().mean()
    opt.zero_grad()
    loss.backward()
    opt.step()
    losses.append(loss.item())  # out
    if step > 10: break
weight = model.weight  # here
)");
}

TEST(PlanSlice, KeepsModesAndFiles) {
  expect_slice(R"(import sys, torch
sys.path.insert(0, "lib")
torch.set_default_dtype(torch.float64)
torch.backends.cudnn.benchmark = True
torch.save(torch.ones(2), "a.pt")
torch.cuda.empty_cache()  # out
x = torch.load("a.pt")  # here
)");
}

TEST(PlanSlice, KeepsEarlierDrawsOnlySinceASeed) {
  expect_slice("import torch\na = torch.randn(3)  # out\nb = torch.randn(3)  # here\n");
  expect_slice(R"(import torch
import numpy as np  # out
torch.rand(1)  # out
torch.manual_seed(0)
a = torch.randn(3)
layer = torch.nn.Linear(2, 2)
n = np.random.rand(3)  # out
ones = torch.ones(3)  # out
b = torch.randn(3)  # here
)");
  expect_slice(R"(import numpy as np
rng = np.random.default_rng(0)
a = rng.normal(size=3)
a += 1  # out
b = rng.normal(size=3)  # here
)");
}

TEST(PlanSlice, KeepsWhatDecidesControl) {
  expect_slice(R"(flag = True
x = 0  # out
x = 1
try:
    int("a")
    x = 2
except ValueError:
    x = 3
if flag:
    x += 1
elif x:  # out
    print(x)  # out
y = x  # here
)");
}

TEST(PlanSlice, SlicesInsideTheCallers) {
  expect_slice(R"(import torch
import wandb  # out
def train(): ...  # out
def project(x):
    print(x)  # out
    y = x @ x.T  # here
    return y  # out
def main():
    wandb.init()  # out
    x = torch.ones(2, 3)
    train()  # out
    project(x)
    train()  # out
if __name__ == "__main__":
    main()
)");
}

TEST(PlanSlice, LeavesAFunctionWholeIfAnEarlierCallMustReturn) {
  expect_slice(R"(def step(n):
    m = n + 1
    if n > 0:
        k = n * 2  # here
    return m
step(step(0))
)");
}

TEST(PlanSlice, ReadsTheProjectsOtherModules) {
  const Files others{
      {"/p/tools.py", "import torch\ndef prepare(): torch.manual_seed(1)\ndef log(x): print(x)\n"}};
  expect_slice(R"(import torch
from tools import prepare, log
prepare()
x = torch.rand(2)
log(x)  # out
y = x * 2  # here
)",
               others);
}

TEST(PlanSlice, PassesOverMagicsAndLaterSyntaxErrors) {
  const Plan plan = plan_here("%matplotlib inline\n!ls\n%time x = 1\ny = x  # here\nz = (\n");
  EXPECT_TRUE(parse("/p/main.py", plan.routes.front().source)->errors().empty());
  EXPECT_NE(plan.routes.front().source.find("\nx = 1"), std::string::npos);
}

TEST(PlanFingerprint, ChangesOnlyWithWhatRuns) {
  const std::uint64_t first = plan_here("a = 1\nb = 2\nc = a  # here\n").fingerprint;
  EXPECT_EQ(plan_here("# note\na = 1\nb = 30\nprint(b)\nc = a  # here\n").fingerprint, first);
  EXPECT_NE(plan_here("a = 2\nb = 2\nc = a  # here\n").fingerprint, first);
}

const std::string kAttention = R"(from torch import nn
class Attention(nn.Module):
    def __init__(self, dim, heads):
        super().__init__()
        assert dim % heads == 0
        self.heads = heads
        self.qkv = nn.Linear(dim, 3 * dim)
    def forward(self, x):
        B, T, C = x.shape
        q = self.qkv(x).view(B, T, self.heads, -1)  # here
)";

TEST(PlanInputs, AreSmallAndFit) {
  const Plan plan = plan_here(kAttention);
  EXPECT_EQ(plan.routes.front().caller, Caller::Invented);
  EXPECT_EQ(input_of(plan, "self"), "Attention(32, heads=2)");
  EXPECT_EQ(input_of(plan, "x"), "invent.floats(2, 8, 32)");
}

TEST(PlanInputs, AdaptToWhatThePersonSets) {
  const Plan sized = plan_here(kAttention, {.sizes = {{"heads", 5}, {"T", 3}}});
  EXPECT_EQ(input_of(sized, "self"), "Attention(35, heads=5)");
  EXPECT_EQ(input_of(sized, "x"), "invent.floats(2, 3, 35)");
  const Plan given = plan_here("import torch\n" + kAttention, {.inputs = {{"x", "torch.ones(1, 4, 6)"}}});
  EXPECT_EQ(input_of(given, "self"), "Attention(6, heads=2)");
}

TEST(PlanInputs, FindTheImageThatFlattensToFit) {
  const Plan plan = plan_here(R"(from torch import nn
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(1, 4, 3)
        self.out = nn.Linear(4 * 26 * 26, 10)
    def forward(self, x):
        y = self.out(self.conv(x).flatten(1))  # here
)");
  EXPECT_EQ(input_of(plan, "x"), "invent.floats(2, 1, 28, 28)");
}

TEST(PlanCallers, IncludeAScriptThatImportsTheFile) {
  const Files others{
      {"/p/train.py", "import torch\nfrom main import Attention\nAttention(8, 2)(torch.ones(1, 3, 8))\n"}};
  const Plan plan = plan_here(kAttention, {}, others);
  EXPECT_EQ(plan.routes.front().caller, Caller::Importer);
  EXPECT_EQ(plan.routes.front().path, "/p/train.py");
  EXPECT_EQ(plan.routes.back().caller, Caller::Invented);
}

}  // namespace
}  // namespace tensorls
