#include "analysis/diagnostics/rule.h"

#include <gtest/gtest.h>

#include "tests/analysis/memory_files.h"

namespace tensorls {
namespace {

std::vector<std::string> codes_drawn_by(std::string_view program) {
  Workspace workspace(std::make_shared<MemoryFiles>(), {.project = {"/project"}});
  const auto file = parse("/project/example.py", std::string(program));
  const auto report = analyze_with_stack(workspace, file, Detail::Expressions);
  std::vector<std::string> codes;
  for (const Diagnostic& diagnostic : report->diagnostics) codes.emplace_back(diagnostic.rule->code);
  return codes;
}

TEST(Rules, AreFoundByTheirCodes) {
  for (const Rule& rule : all_rules()) EXPECT_EQ(find_rule(rule.code), &rule) << rule.code;
  EXPECT_EQ(find_rule("no-such-rule"), nullptr);
}

TEST(Rules, EachExampleDrawsExactlyItsRule) {
  for (const Rule& rule : all_rules()) {
    // No short program can show these two.
    if (rule.code == "unreadable-file" || rule.code == "limit-exceeded") continue;
    EXPECT_EQ(codes_drawn_by(rule.example), std::vector{std::string(rule.code)});
  }
}

TEST(Rules, NestingPastTheLimitIsAWarning) {
  const std::size_t depth = 2 * kMaxSyntaxDepth;
  EXPECT_EQ(codes_drawn_by("x = " + std::string(depth, '-') + "1\n"),
            std::vector<std::string>{"limit-exceeded"});
}

}  // namespace
}  // namespace tensorls
