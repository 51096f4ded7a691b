#include "server/project/analyze.h"

#include <set>
#include <tuple>

namespace tensorls::server {

std::shared_ptr<const FileReport> guard_analysis(
    const std::string& path, const std::function<std::shared_ptr<const FileReport>()>& analyze) {
  try {
    return analyze();
  } catch (const std::exception& error) {
    auto report = std::make_shared<FileReport>();
    report->file = parse(path, "");
    report->internal_errors.emplace_back(error.what());
    return report;
  }
}

std::shared_ptr<const FileReport> analyze_guarded(Project& project, const std::string& path,
                                                  const TreeSource& parse_file, Detail detail,
                                                  const std::stop_token& cancel) {
  return guard_analysis(path, [&] {
    return project.workspace().analyze(parse_file(), detail, cancel, project.dialect_of(path));
  });
}

void sort_and_deduplicate(std::vector<Diagnostic>& diagnostics) {
  const auto key = [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.location.file->path(), diagnostic.location.range, diagnostic.rule->code,
                    diagnostic.message);
  };
  const auto before = [&](const Diagnostic& one, const Diagnostic& other) { return key(one) < key(other); };
  const std::set distinct(diagnostics.begin(), diagnostics.end(), before);
  diagnostics.assign(distinct.begin(), distinct.end());
}

}  // namespace tensorls::server
