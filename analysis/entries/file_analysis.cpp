#include "analysis/entries/file_analysis.h"

#include <exception>

#include "analysis/entries/dialect_calls.h"
#include "analysis/entries/importers.h"
#include "analysis/entries/invented_calls.h"
#include "analysis/entries/open_calls.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {
namespace {

constexpr std::uint64_t kTopLevelSteps = 8'000'000;
constexpr std::int64_t kImporterSteps = 2'000'000;  // For them all.
constexpr std::size_t kMaxImporters = 4;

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

// Runs the scripts that import the file, and keeps what they show of it.
void run_importers(Session& session, const SyntaxTree& file, const Module& module, Detail detail,
                   ReportBuilder& report) {
  ModuleLoader& loader = session.loader;
  std::vector<std::string> paths = likely_importers(loader.libraries(), module);
  paths.resize(std::min(paths.size(), kMaxImporters));
  // They import the text that the file system has, and places must agree.
  if (paths.empty() ||
      loader.tree(*loader.imported_file(file.path())).source().text() != file.source().text())
    return;
  std::int64_t budget = kImporterSteps;
  for (const std::string& path : paths) {
    if (budget <= 0) break;
    Arena arena;
    const std::unique_ptr<Module> script = loader.main_module(path, arena);
    const Body& body = loader.tree(*loader.imported_file(path)).body(0);
    Entry entry(session, *script, body, file.path(), detail, budget);
    run_top_level(entry, body);
    budget -= static_cast<std::int64_t>(entry.run.steps);
    EntryFacts facts = entry.finish();
    std::erase_if(facts.faults,
                  [&](const Fault& fault) { return fault.place.body->tree->path() != file.path(); });
    const std::string name = path.substr(path.rfind('/') + 1);
    report.add_steps(entry.run.steps);
    report.add_from_caller(std::move(facts), "As called from " + name + ".");
  }
}

}  // namespace

std::shared_ptr<const FileReport> analyze_file(const std::shared_ptr<ModuleLoader>& loader,
                                               const std::shared_ptr<const SyntaxTree>& file, Detail detail,
                                               const std::stop_token& cancel, std::string_view dialect) {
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
    const auto for_each_definition = [&](FunctionRef<void(const Definition&)> analyze) {
      for (const Definition& definition : definitions) {
        if (cancel.stop_requested()) break;
        contained(report, file->path(), definition.functions.front()->function_info->place,
                  [&] { analyze(definition); });
      }
    };
    const bool shows_types = detail != Detail::Diagnostics && !definitions.empty();
    if (const Value framework = shows_types ? framework_of(top_level, *file) : Value{}; framework.present()) {
      contained(report, file->path(), {&body, &body.block()},
                [&] { run_importers(*session, *file, *module, detail, report); });
      InventedCalls invented(top_level, *file, definitions, framework, report);
      for_each_definition([&](const Definition& definition) { invented.analyze(definition); });
      for_each_definition([&](const Definition& definition) { invented.revisit(definition); });
    }
    OpenCalls open_calls(top_level, *file, report);
    for_each_definition([&](const Definition& definition) { open_calls.analyze(definition); });
    if (!dialect.empty()) {
      DialectCalls calls(top_level, *file, definitions, dialect, report);
      contained(report, file->path(), {&body, &body.block()}, [&] { calls.compile_global_models(); });
      for_each_definition([&](const Definition& definition) { calls.compile_product(definition); });
      for_each_definition([&](const Definition& definition) { calls.compile_class(definition); });
      for_each_definition([&](const Definition& definition) { calls.compile_function(definition); });
    }
  }
  return cancel.stop_requested() ? nullptr : report.finish(detail);
}

}  // namespace tensorls
