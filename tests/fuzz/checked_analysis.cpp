#include "tests/fuzz/checked_analysis.h"

#include "tests/analysis/memory_files.h"
#include "tests/fuzz/target.h"

namespace tensorls {
namespace {

void check_range(const SyntaxTree& file, ByteRange range) {
  abort_unless(range.begin <= range.end && range.end <= file.source().text().size(),
               "a range lies outside its file");
}

}  // namespace

void analyze_checked(std::string bytes, std::string_view dialect) {
  static Workspace workspace(std::make_shared<MemoryFiles>(), {.project = {"/project"}});
  DecodedSource source = decode_source(std::move(bytes));
  if (source.failure) return;
  const auto file = parse("/project/main.py", std::move(source.text));
  const auto report = workspace.analyze(file, Detail::Expressions, {}, dialect);
  for (const std::string& error : report->internal_errors) abort_unless(false, "internal error: " + error);
  for (const Diagnostic& found : report->diagnostics) check_range(*found.location.file, found.location.range);
  for (const Binding& binding : report->bindings) check_range(*binding.location.file, binding.location.range);
  for (const ExpressionFact& fact : report->expressions) check_range(*file, fact.range);
}

}  // namespace tensorls
