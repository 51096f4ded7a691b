#include "analysis/entries/file_analysis.h"

#include <algorithm>
#include <exception>
#include <numeric>

#include "analysis/entries/dialect_calls.h"
#include "analysis/entries/invented_calls.h"
#include "analysis/entries/open_calls.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {
namespace {

constexpr std::uint64_t kTopLevelSteps = 8'000'000;

struct Compiled : Outcome {
  std::vector<std::shared_ptr<const SharedFacts>> findings;
  bool is_whole = false;
};

}  // namespace

// One analysis of one version.
struct FileAnalysis::Pass {
  const Session& session;
  ReportBuilder report;
  std::shared_ptr<const TopLevel> top_level;
  std::vector<Definition> definitions;
  Value framework;  // Present if calls are to be invented.

  // An internal error costs one entry point.
  void contain(const Place& place, FunctionRef<void()> analysis) {
    if (session.cancel.stop_requested()) return;
    try {
      analysis();
    } catch (const std::exception& error) {
      const auto [body, node] = current_place(session, place);
      const Position position = body->tree->source().position(body->range(*node).begin, ColumnUnit::Utf8);
      report.add_internal_error(body->tree->path() + ":" + std::to_string(position.line + 1) + ": " +
                                error.what());
    }
  }

  void for_each_definition(FunctionRef<void(const Definition&)> analyze) {
    for (const Definition& definition : definitions)
      contain(definition.functions.front()->function_info->place, [&] { analyze(definition); });
  }
};

FileAnalysis::FileAnalysis(std::shared_ptr<ModuleLoader> loader, std::shared_ptr<const SyntaxTree> file,
                           Detail detail, bool is_kept)
    : loader_(std::move(loader)),
      file_(std::move(file)),
      detail_(detail),
      session_(*loader_, {}),
      module_(loader_->main_module(file_->path(), arena_)),
      memory_(session_, is_kept),
      importers_(session_, *module_, detail) {
  if (!is_kept) return;
  session_.reading->own_module = module_.get();
  session_.reading->own = std::make_shared<const Edition>(file_);
  edited_bodies_.resize(file_->body_count());
  std::iota(edited_bodies_.begin(), edited_bodies_.end(), 0);
}

FileAnalysis::FileAnalysis(std::shared_ptr<ModuleLoader> loader, std::shared_ptr<const SyntaxTree> file,
                           std::unique_ptr<FileAnalysis> earlier)
    : FileAnalysis(std::move(loader), std::move(file), Detail::Expressions, true) {
  if (earlier && !earlier->top_level_) earlier = std::move(earlier->earlier_);
  if (earlier && loader_->has_files_of(*earlier->loader_)) earlier_ = std::move(earlier);
}

bool FileAnalysis::advance(const std::shared_ptr<ModuleLoader>& loader,
                           const std::shared_ptr<const SyntaxTree>& file) {
  Reading& reading = *session_.reading;
  if (loader != loader_ ||
      (reading.depends_on_syntax_errors && file->errors().empty() != file_->errors().empty()))
    return false;
  std::shared_ptr<const Edition> own = reading.own->followed_by(file);
  if (!own) return false;
  BodySet replaced;
  own->add_replaced_bodies(reading.own.get(), replaced);
  std::vector<std::size_t> edited;
  for (const Body* body : replaced) edited.push_back(body->index);
  std::shared_ptr<const Editions> imported = loader_->editions.now();
  for (const auto& [path, edition] : imported->by_path)
    edition->add_replaced_bodies(reading.imported->find(path), replaced);
  if (top_level_ && top_level_->has_read_any(replaced)) return false;
  if (!edited.empty()) edited_bodies_ = std::move(edited);
  memory_.begin_analysis(replaced);
  reading.own = std::move(own);
  reading.imported = std::move(imported);
  file_ = file;
  return true;
}

void FileAnalysis::note_top_level(const std::shared_ptr<const TopLevel>& top_level) {
  if (!top_level->facts || !memory_.holds(*top_level)) return;
  top_level_ = top_level;
  if (const std::unique_ptr<FileAnalysis> earlier = std::move(earlier_))
    memory_.take_over(earlier->memory_, *earlier->top_level_, top_level);
}

void FileAnalysis::make_pass(const std::stop_token& cancel, FunctionRef<void(Pass&)> steps) {
  while (true) {
    try {
      Pass pass = begin(cancel);
      return steps(pass);
    } catch (const RunMemory::BaseNeeded&) {
      continue;
    }
  }
}

FileAnalysis::Pass FileAnalysis::begin(const std::stop_token& cancel) {
  session_.cancel = cancel;
  session_.given_up.clear();
  const Reading& reading = *session_.reading;
  const auto trees = std::make_shared<std::pair<std::shared_ptr<const void>, std::shared_ptr<const void>>>(
      loader_, reading.imported);
  Pass pass{session_, ReportBuilder(session_, file_, trees)};
  const Body& body = reading.own ? reading.own->body(0) : file_->body(0);
  pass.top_level = memory_.recall<TopLevel>(
      nullptr, 0,
      [&] {
        auto outcome = std::make_shared<TopLevel>();
        outcome->entry =
            std::make_unique<Entry>(session_, *module_, body, file_->path(), detail_, kTopLevelSteps);
        pass.contain({&body, &body.block()}, [&] {
          outcome->entry->run_top_level();
          outcome->facts = std::make_shared<SharedFacts>(outcome->entry->finish(), Witness::Caller);
        });
        outcome->steps = outcome->entry->run.steps;
        return outcome;
      },
      [](const TopLevel& known) { return known.facts != nullptr; });
  note_top_level(pass.top_level);
  pass.report.add_steps(pass.top_level->steps);
  if (pass.top_level->facts) pass.report.add(pass.top_level->facts);
  if (detail_ == Detail::Trace || cancel.stop_requested()) return pass;
  pass.definitions = ordered_definitions(*pass.top_level->entry);
  if (detail_ != Detail::Diagnostics && !pass.definitions.empty())
    pass.framework = framework_of(*pass.top_level->entry, *file_);
  return pass;
}

void FileAnalysis::call_openly(Pass& pass, bool is_early) {
  if (pass.definitions.empty()) return;
  OpenCalls calls(memory_, pass.top_level, *file_, pass.report, is_early);
  pass.for_each_definition([&](const Definition& definition) { calls.analyze(definition); });
}

void FileAnalysis::compile(Pass& pass, std::string_view dialect) {
  if (dialect.empty() || detail_ == Detail::Trace || session_.cancel.stop_requested()) return;
  const auto compile_all = [&] {
    auto outcome = std::make_shared<Compiled>();
    const std::size_t error_count = pass.report.internal_error_count();
    DialectCalls calls(*pass.top_level->entry, *file_, pass.definitions, dialect);
    pass.contain({&file_->body(0), &file_->body(0).block()}, [&] { calls.compile_global_models(); });
    pass.for_each_definition([&](const Definition& definition) { calls.compile_product(definition); });
    pass.for_each_definition([&](const Definition& definition) { calls.compile_class(definition); });
    pass.for_each_definition([&](const Definition& definition) { calls.compile_function(definition); });
    outcome->steps = calls.steps();
    outcome->findings = std::move(calls.findings);
    outcome->is_whole = pass.report.internal_error_count() == error_count;
    // What is compiled is chosen by looking at every function.
    for (std::size_t index = 1; session_.reads != nullptr && index < file_->body_count(); ++index)
      session_.reads->bodies.insert(&session_.reading->own->body(index));
    return outcome;
  };
  const auto compiled =
      memory_.recall<Compiled>(pass.top_level, std::hash<std::string_view>()(dialect), compile_all,
                               [](const Compiled& known) { return known.is_whole; });
  pass.report.add_steps(compiled->steps);
  for (const auto& facts : compiled->findings) pass.report.add(facts);
}

void FileAnalysis::run_importers(Pass& pass) {
  if (!pass.framework.present()) return;
  pass.contain({&file_->body(0), &file_->body(0).block()},
               [&] { importers_.run(memory_, *file_, pass.report); });
}

void FileAnalysis::invent_calls(Pass& pass) {
  if (!pass.framework.present() || session_.cancel.stop_requested()) return;
  InventedCalls calls(memory_, pass.top_level, *file_, pass.definitions, pass.framework, pass.report);
  pass.for_each_definition([&](const Definition& definition) { calls.analyze(definition); });
  pass.for_each_definition([&](const Definition& definition) { calls.revisit(definition); });
}

std::shared_ptr<const FileReport> FileAnalysis::report(const AnalysisOptions& options) {
  std::shared_ptr<FileReport> report;
  make_pass(options.cancel, [&](Pass& pass) {
    const Extent extent = pass.framework.present() ? options.extent : Extent::Everything;
    call_openly(pass, extent != Extent::Everything);
    compile(pass, options.dialect);
    if (extent >= Extent::Importers) run_importers(pass);
    if (extent == Extent::Everything) invent_calls(pass);
    if (options.cancel.stop_requested()) return;
    report =
        std::make_shared<FileReport>(extent == Extent::Everything ? pass.report.complete_report(detail_)
                                                                  : pass.report.early_report(edited_bodies_));
    report->extent = extent;
    report->steps_run = memory_.steps_run();
    if (extent == Extent::Everything) memory_.forget_unused();
  });
  return report;
}

void FileAnalysis::run_backwards(const std::stop_token& cancel) {
  Pass pass = begin(cancel);
  std::ranges::reverse(pass.definitions);
  call_openly(pass, false);
}

std::any FileAnalysis::inspect(ByteRange range, const Inspector& inspector, const std::stop_token& cancel) {
  Inspection inspection{range, inspector};
  const std::stop_callback forward(cancel, [&] { inspection.answered.request_stop(); });
  const Scoped active(session_.reading->inspection, &inspection);
  make_pass(inspection.answered.get_token(), [&](Pass& pass) {
    run_importers(pass);
    invent_calls(pass);
    call_openly(pass, false);
  });
  return std::move(inspection.answer);
}

}  // namespace tensorls
