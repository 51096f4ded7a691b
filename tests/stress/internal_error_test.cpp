#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "server/cli/text_output.h"
#include "server/lsp/json_rpc.h"
#include "tests/analysis/memory_files.h"

namespace tensorls::server {
namespace {

// Stands for any defect that throws in the middle of an analysis.
class FailingFiles : public MemoryFiles {
 public:
  FailingFiles() { texts["/project/broken.py"] = ""; }

  std::optional<std::string> read(const std::string& path) const override {
    if (path == "/project/broken.py") throw std::logic_error("the defect");
    return MemoryFiles::read(path);
  }
};

TEST(InternalErrors, CostOneEntryPointAndNameItsPlace) {
  Workspace workspace(std::make_shared<FailingFiles>(), {.project = {"/project"}});
  const auto file = parse("/project/main.py",
                          "import torch\n"
                          "def lost():\n"
                          "    from broken import x\n"
                          "def kept():\n"
                          "    return torch.ones(2) + torch.ones(3)\n");
  for (int round = 0; round < 2; ++round) {
    const auto report = analyze_with_stack(workspace, file, Detail::Diagnostics);
    EXPECT_EQ(report->internal_errors, std::vector<std::string>{"/project/main.py:2: the defect"});
    ASSERT_EQ(report->diagnostics.size(), 1);
    EXPECT_EQ(report->diagnostics[0].rule->code, "shape-mismatch");
  }
}

TEST(InternalErrors, AreCountedInTheSummary) {
  BatchResult result;
  result.file_count = 1;
  result.internal_errors = {"one", "another"};
  const std::string report = full_report(result, Painter(ColorChoice::Never));
  EXPECT_NE(report.find("Checked 1 file: 2 internal errors."), std::string::npos) << report;
}

TEST(InternalErrors, CostOneRequest) {
  std::vector<Json> responses;
  JsonRpc rpc({.request =
                   [&](const std::string& method, const Json& /*params*/, Ticket ticket) {
                     if (method == "lost") throw std::logic_error("the defect");
                     rpc.reply(ticket, "kept");
                   },
               .send = [&](const std::string& body) { responses.push_back(Json::parse(body)); }});
  rpc.receive(R"({"id": 1, "method": "lost"})");
  rpc.receive(R"({"id": 2, "method": "kept"})");
  ASSERT_EQ(responses.size(), 2);
  EXPECT_EQ(responses[0]["error"], Json({{"code", -32603}, {"message", "the defect"}}));
  EXPECT_EQ(responses[1]["result"], "kept");
}

}  // namespace
}  // namespace tensorls::server
