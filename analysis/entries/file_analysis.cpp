#include "analysis/entries/file_analysis.h"

#include <exception>

#include "analysis/entries/open_calls.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {
namespace {

constexpr std::uint64_t kTopLevelSteps = 8'000'000;

void run_top_level(Entry& entry, const Body& top_level) {
  Run& run = entry.run;
  const Scoped muted(run.muted, run.muted);
  for (const Node& statement : top_level.block().children()) {
    if (run.abandoned) break;
    const Value outcome = entry.perform([&] {
      execute(run, statement);
      return Value::none();
    });
    // What follows the end of the program never runs.
    if (!outcome.present()) run.muted = 1;
  }
}

// An internal error costs one entry point.
void contained(ReportBuilder& report, const std::string& path, const Place& place,
               FunctionRef<void()> analysis) {
  try {
    analysis();
  } catch (const std::exception& error) {
    const SourceText& source = place.body->tree->source();
    const Position position = source.position(place.body->range(*place.node).begin, ColumnUnit::Utf8);
    report.add_internal_error(path + ":" + std::to_string(position.line + 1) + ": " + error.what());
  }
}

}  // namespace

std::shared_ptr<const FileReport> analyze_file(const std::shared_ptr<ModuleLoader>& loader,
                                               const std::shared_ptr<const SyntaxTree>& file, Detail detail,
                                               const std::stop_token& cancel) {
  const auto session = std::make_unique<Session>(*loader, cancel);
  Arena arena;
  const std::unique_ptr<Module> module = loader->main_module(file->path(), arena);
  ReportBuilder report(file, loader);
  const Body& body = file->body(0);
  Entry top_level(*session, *module, body, file->path(), detail, kTopLevelSteps);
  contained(report, file->path(), {&body, &body.block()}, [&] {
    run_top_level(top_level, body);
    report.add_steps(top_level.run.steps);
    report.add(top_level.finish());
  });
  if (detail != Detail::Trace) {
    const std::vector<Definition> definitions = ordered_definitions(top_level);
    OpenCalls open_calls(top_level, *file, report);
    for (const Definition& definition : definitions) {
      if (cancel.stop_requested()) break;
      contained(report, file->path(), definition.functions.front()->function_info->place,
                [&] { open_calls.analyze(definition); });
    }
  }
  return cancel.stop_requested() ? nullptr : report.finish(detail);
}

}  // namespace tensorls
