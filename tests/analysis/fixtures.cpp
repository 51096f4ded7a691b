// Registers one test for each file or folder under tests/fixtures/<topic>/.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "tests/analysis/expectations.h"
#include "tests/analysis/memory_files.h"

namespace tensorls {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCatalog = "/catalog";

struct Finding {
  std::string path;
  std::uint32_t first_line;
  std::uint32_t last_line;
  std::string severity;
  std::string code;  // In brackets.
  std::string message;

  friend auto operator<=>(const Finding&, const Finding&) = default;
};

Finding finding_of(const Diagnostic& diagnostic) {
  const SyntaxTree& file = *diagnostic.location.file;
  return {file.path(),
          line_of(file, diagnostic.location.range.begin),
          line_of(file, diagnostic.location.range.end),
          std::string(severity_name(diagnostic.severity)),
          "[" + std::string(diagnostic.rule->code) + "]",
          diagnostic.message};
}

bool meets(const Finding& finding, const std::string& path, const Expectation& expected) {
  if (finding.path != path || finding.severity != expected.kind || !expected.text.starts_with(finding.code)) {
    return false;
  }
  const std::string fragment = expected.text.substr(std::min(finding.code.size() + 1, expected.text.size()));
  return finding.first_line <= expected.line && expected.line <= finding.last_line &&
         finding.message.find(fragment) != std::string::npos;
}

void complain(const std::string& path, std::uint32_t line, const std::string& message) {
  ADD_FAILURE_AT(path.c_str(), static_cast<int>(line) + 1) << message;
}

void check_shown(const FileReport& report, const Expectation& expected) {
  const std::string& path = report.file->path();
  const auto range = shown_range(*report.file, expected.line);
  if (!range) return complain(path, expected.line, "the line has no target or expression to show");
  const auto fact = std::ranges::find(report.expressions, *range, &ExpressionFact::range);
  const std::string shown = fact == report.expressions.end() ? "nothing" : fact->type;
  if (shown != expected.text)
    complain(path, expected.line, "expected " + expected.text + ", but shows " + shown);
}

class Fixture : public testing::Test {
 public:
  explicit Fixture(fs::path path) : path_(std::move(path)) {}

  void TestBody() override {
    const auto files = std::make_shared<MemoryFiles>();
    files->load(path_.string(), path_.string());
    auto sources = files->texts;
    std::erase_if(sources, [](const auto& file) { return !file.first.ends_with(".py"); });
    const std::string root = (fs::is_directory(path_) ? path_ : path_.parent_path()).string();
    const std::string libraries = root + "/site-packages";
    SearchPaths paths{.project = {root}, .libraries = {libraries}};
    if (const char* catalog = std::getenv("TENSORLS_CATALOG")) {
      files->load(catalog, kCatalog);
      paths.catalogs = {kCatalog};
    }
    Workspace workspace(files, paths);
    for (const auto& [path, text] : sources) {
      if (!path.starts_with(libraries))
        check_file(*analyze_with_stack(workspace, parse(path, text), Detail::Expressions));
    }
    check_diagnostics();
  }

 private:
  void check_file(const FileReport& report) {
    for (const std::string& error : report.internal_errors) complain(report.file->path(), 0, error);
    for (const Diagnostic& diagnostic : report.diagnostics) findings_.insert(finding_of(diagnostic));
    for (Expectation& expected : read_expectations(*report.file)) {
      if (expected.kind == "shows") {
        check_shown(report, expected);
      } else {
        expected_.emplace_back(report.file->path(), std::move(expected));
      }
    }
  }

  void check_diagnostics() {
    for (const auto& [path, expected] : expected_) {
      const auto met =
          std::ranges::find_if(findings_, [&path = path, &expected = expected](const Finding& found) {
            return meets(found, path, expected);
          });
      if (met == findings_.end()) {
        complain(path, expected.line, "missing " + expected.kind + ": " + expected.text);
      } else {
        findings_.erase(met);
      }
    }
    for (const Finding& found : findings_) {
      complain(found.path, found.first_line,
               "unexpected " + found.severity + ": " + found.code + " " + found.message);
    }
  }

  fs::path path_;
  std::set<Finding> findings_;
  std::vector<std::pair<std::string, Expectation>> expected_;  // Diagnostics, each with its file.
};

std::set<fs::path> entries_of(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  return {fs::directory_iterator(folder), fs::directory_iterator()};
}

void register_fixtures(const fs::path& root) {
  for (const fs::path& topic : entries_of(root)) {
    for (const fs::path& path : entries_of(topic)) {
      if (path.extension() != ".py" && !fs::exists(path / "main.py")) continue;
      testing::RegisterTest(topic.filename().c_str(), path.stem().c_str(), nullptr, nullptr, path.c_str(), 1,
                            [path] { return new Fixture(path); });
    }
  }
}

}  // namespace
}  // namespace tensorls

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const char* root = std::getenv("TENSORLS_FIXTURES");
  tensorls::register_fixtures(std::filesystem::absolute(root != nullptr ? root : TENSORLS_FIXTURES));
  const int status = RUN_ALL_TESTS();
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? EXIT_FAILURE : status;
}
