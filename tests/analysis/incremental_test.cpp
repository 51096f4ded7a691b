#include <gtest/gtest.h>

#include "analysis/interpreter/run.h"
#include "analysis/values/describe.h"
#include "tests/analysis/edit_session.h"

namespace tensorls {
namespace {

constexpr const char* kLayers = R"(import torch
from torch import nn

WIDTHS = {"small": 8}

def default_width():
    return 16

WIDTH = default_width()

def register(name):
    pass

def halve(x):
    return x[:, :4]

def unused(x):
    return x + 1
)";

constexpr const char* kModel = R"(import torch
from torch import nn

from layers import WIDTH, WIDTHS, halve

class Deep(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(*[nn.Linear(WIDTH, WIDTH) for _ in range(40)])

    def forward(self, x):
        deep = self.layers(x)
        lost = missing(x)
        return deep

class Shallow(nn.Module):
    def forward(self, x):
        half = halve(torch.ones(2, 8))
        table = torch.ones(WIDTHS.get("large", 3))
        return half @ torch.ones(4, 3)
)";

class Incremental : public testing::Test {
 protected:
  Incremental() : session(files, {.project = {"/p"}}) {
    files->texts = {{"/p/layers.py", kLayers}, {"/p/model.py", kModel}};
    first = session.analyze("/p/model.py");
  }

  // The report on the model, after an edit to any file.
  std::shared_ptr<const FileReport> after(const std::string& path, std::string_view old,
                                          std::string_view replacement) {
    std::string text = session.text(path);
    session.write(path, text.replace(text.find(old), old.size(), replacement));
    return session.analyze("/p/model.py");
  }

  static std::string type_at(const FileReport& report, std::string_view text) {
    return report.expression_at(static_cast<std::uint32_t>(report.file->source().text().find(text)))->type;
  }

  std::shared_ptr<MemoryFiles> files = std::make_shared<MemoryFiles>();
  EditSession session;
  std::shared_ptr<const FileReport> first;
};

TEST_F(Incremental, CommentsAndShiftedLinesRunNothing) {
  EXPECT_GE(first->steps_run, first->steps);
  EXPECT_EQ(after("/p/model.py", "import torch\n", "# A model.\n\n\nimport torch\n")->steps_run, 0U);
  EXPECT_EQ(after("/p/model.py", "self.layers(x)\n", "self.layers(x)  # all of them\n\n")->steps_run, 0U);
  EXPECT_EQ(after("/p/layers.py", "def halve(x):\n", "\n\ndef halve(x):\n    # the left side\n")->steps_run,
            0U);
}

TEST_F(Incremental, AShapeCommentCounts) {
  const auto report =
      after("/p/model.py", "x):\n        deep", "x):\n        # x: (batch, time, width)\n        deep");
  EXPECT_EQ(type_at(*report, "deep ="), "Tensor[batch, time, WIDTH=16] float32 cpu requires_grad");
}

TEST_F(Incremental, AnEditRunsOnlyTheCallersOfItsFunction) {
  const auto report = after("/p/model.py", "torch.ones(4, 3)", "torch.ones(5, 3)");
  EXPECT_EQ(report->diagnostics.size(), 1U);
  EXPECT_GT(report->steps_run, 0U);
  EXPECT_GT(report->steps - report->steps_run, first->steps * 9 / 10);
}

TEST_F(Incremental, AnEditInForwardDoesNotBuildTheModelAgain) {
  const std::uint64_t in_forward = after("/p/model.py", "return deep", "return deep + 1")->steps_run;
  const std::uint64_t in_constructor = after("/p/model.py", "range(40)", "range(0, 40)")->steps_run;
  EXPECT_GT(in_forward, 0U);
  EXPECT_LT(in_forward, in_constructor * 3 / 4);
}

TEST_F(Incremental, AnEditInAnotherFileRunsOnlyWhatCalledIt) {
  EXPECT_EQ(after("/p/layers.py", "x + 1", "x + 2")->steps_run, 0U);
  const auto report = after("/p/layers.py", ":4]", ":5]");
  EXPECT_EQ(report->diagnostics.size(), 1U);
  EXPECT_GT(report->steps - report->steps_run, first->steps * 9 / 10);
}

TEST_F(Incremental, AnEditAtTheTopLevelRunsOnlyWhatReadIt) {
  // Deep takes nine tenths of the steps, and reads none of these.
  for (const auto& [path, old, replacement] : std::vector<std::array<std::string, 3>>{
           {"/p/model.py", "import torch\n", "import math\nimport torch\nSIZE = int(input())\n"},
           {"/p/model.py", "class Deep", "def first(x):\n    return x.T\n\nclass Deep"},
           {"/p/model.py", "x):\n        half", "x, mask=None):\n        half"},
           {"/p/layers.py", "def halve(x)", "def halve(x, y=1)"},
           {"/p/layers.py", "\"small\": 8", "\"large\": 8"}}) {
    SCOPED_TRACE(replacement);
    const auto report = after(path, old, replacement);
    EXPECT_GT(report->steps - report->steps_run, first->steps * 9 / 10);
  }
}

TEST_F(Incremental, AnEditAtTheTopLevelOutdatesWhatReadIt) {
  EXPECT_NE(type_at(*after("/p/layers.py", "WIDTH = default_width()", "WIDTH = 24"), "deep =").find("24"),
            std::string::npos);
  EXPECT_NE(type_at(*after("/p/model.py", "class Deep", "WIDTH = 48\n\nclass Deep"), "deep =").find("48"),
            std::string::npos);
  EXPECT_EQ(
      type_at(*after("/p/model.py", "class Deep", "def missing(x):\n    return 7\n\nclass Deep"), "lost ="),
      "int = 7");
  EXPECT_EQ(type_at(*after("/p/layers.py", "def unused", "def halve"), "half ="), "Tensor[2, 8] float32 cpu");
}

TEST_F(Incremental, AChangeToAnImportsStateOutdatesWhatReadIt) {
  EXPECT_EQ(type_at(*after("/p/model.py", "class Deep", "WIDTHS['large'] = 5\n\nclass Deep"), "table ="),
            "Tensor[5] float32 cpu");
  const auto report = after("/p/model.py", "= 5", "= 6");
  EXPECT_EQ(type_at(*report, "table ="), "Tensor[6] float32 cpu");
  EXPECT_GT(report->steps - report->steps_run, first->steps * 9 / 10);
}

TEST_F(Incremental, AModelThatWasCarriedOverIsBuiltAgainOnce) {
  after("/p/model.py", "import torch\n", "import math\nimport torch\n");
  const std::uint64_t with_building = after("/p/model.py", "return deep", "return deep + 1")->steps_run;
  EXPECT_LT(after("/p/model.py", "deep + 1", "deep + 2")->steps_run, with_building * 3 / 4);
}

TEST_F(Incremental, AnEditOutdatesTheGlobalsThatCalledIt) {
  EXPECT_NE(type_at(*after("/p/layers.py", "return 16", "return 32"), "deep =").find("32"),
            std::string::npos);
}

TEST_F(Incremental, AFunctionThatComesToFillAGlobalOpensIt) {
  EXPECT_NE(type_at(*after("/p/layers.py", "pass", "WIDTHS[name] = 1"), "table ="),
            type_at(*first, "table ="));
}

TEST_F(Incremental, AnImportersFaultFollowsEdits) {
  session.write(
      "/p/train.py",
      "import torch\nfrom model import Deep\n\ndef main():\n    Deep()(torch.ones(2, 16))\n\nmain()\n");
  EXPECT_TRUE(session.analyze("/p/model.py")->diagnostics.empty());
  EXPECT_EQ(after("/p/train.py", "2, 16", "2, 17")->diagnostics.size(), 1U);
  EXPECT_TRUE(after("/p/model.py", "self.layers(x)", "self.layers(x[:, 1:])")->diagnostics.empty());
}

TEST_F(Incremental, OldVersionsOfTheFileAreLetGo) {
  constexpr int kFunctions = 30;
  std::string text = kModel;
  for (int number = 0; number < kFunctions; ++number)
    text += "def f" + std::to_string(number) + "():\n    return 'old'\n";
  session.write("/p/model.py", text);
  std::vector<std::weak_ptr<const SyntaxTree>> versions;
  versions.reserve(kFunctions);
  for (int number = 0; number < kFunctions; ++number)
    versions.push_back(after("/p/model.py", "'old'", "'new'")->file);
  EXPECT_LE(std::ranges::count(versions, false, &std::weak_ptr<const SyntaxTree>::expired), 10);
}

TEST_F(Incremental, InspectionSeesARememberedRunAtItsNewPlace) {
  for (const char* heading : {"\n\nimport torch\n", "import math\n\nimport torch\n"}) {
    SCOPED_TRACE(heading);
    const auto file = after("/p/model.py", "import torch\n", heading)->file;
    const auto begin = static_cast<std::uint32_t>(file->source().text().find("half ="));
    std::any answer;
    run_with_stack([&] {
      answer = session.workspace().inspect(file, {begin, begin + 4},
                                           [](tensorls::Run& run, const Place&, const Value& value,
                                              std::any& found) { found = describe_type(run.world, value); });
    });
    EXPECT_EQ(std::any_cast<std::string>(answer), "Tensor[2, 4] float32 cpu");
    EXPECT_EQ(session.analyze("/p/model.py")->steps_run, 0U);
  }
}

TEST_F(Incremental, RandomEditsAcrossFilesGiveFreshResults) {
  session.write(
      "/p/train.py",
      "import torch\nfrom model import Deep\n\ndef main():\n    Deep()(torch.ones(2, 16))\n\nmain()\n");
  edit_at_random(session, {"/p/layers.py", "/p/model.py", "/p/train.py"}, 1, 80);
}

TEST(IncrementalFixtures, RandomEditsGiveFreshResults) {
  unsigned seed = 0;
  for (const char* name : {"torch/uncalled_config", "torch/uncalled_inputs", "torch/uncalled_factory",
                           "torch/script_types", "torch/shape_comments"}) {
    const auto files = std::make_shared<MemoryFiles>();
    files->load(std::string(TENSORLS_FIXTURES) + "/" + name + ".py", "/p/file.py");
    EditSession session(files, {.project = {"/p"}});
    edit_at_random(session, {"/p/file.py"}, ++seed, 20);
  }
}

}  // namespace
}  // namespace tensorls
