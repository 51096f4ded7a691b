#include <algorithm>
#include <future>
#include <nlohmann/json.hpp>

#include "analysis/previews/plan.h"
#include "runtime/answer.h"
#include "runtime/evaluator.h"
#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/cli/eval_request.h"
#include "server/cli/eval_text.h"
#include "server/system/disk.h"
#include "server/system/process.h"
#include "server/system/worker_pool.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

using Json = nlohmann::json;

// The whole text, or the chosen cell.
ByteRange counted_part(const LoadedFile& loaded, const EvalOptions& options) {
  const auto size = static_cast<std::uint32_t>(loaded.file->source().text().size());
  if (!options.cell) return {0, size};
  const auto cell = std::ranges::find(loaded.cells, *options.cell, &NotebookCell::number);
  if (cell == loaded.cells.end()) {
    throw UserError(options.path + " has no code in cell " + std::to_string(*options.cell));
  }
  return {cell->begin, std::next(cell) == loaded.cells.end() ? size : std::next(cell)->begin};
}

ByteRange selection_of(const LoadedFile& loaded, const EvalOptions& options) {
  const ByteRange part = counted_part(loaded, options);
  const SourceText text{std::string(loaded.file->source().slice(part))};
  const ByteRange last_line = text.line_range(text.line_count() - 1);
  const std::uint32_t line_count = text.line_count() - (last_line.begin == last_line.end ? 1 : 0);
  if (options.lines.last > line_count) {
    throw UserError((options.cell ? "cell " + std::to_string(*options.cell) : options.path) + " has only " +
                    counted(line_count, "line"));
  }
  const NumberRange columns = options.columns.value_or(NumberRange{1, UINT32_MAX});
  return {part.begin + text.offset({options.lines.first - 1, columns.first - 1}, ColumnUnit::Utf32),
          part.begin + text.offset({options.lines.last - 1, columns.last}, ColumnUnit::Utf32)};
}

// On a thread with the stack that analysis needs.
Plan plan_for(const LoadedFile& loaded, const PlanRequest& request) {
  std::packaged_task<Plan()> task(
      [&] { return make_plan(*loaded.project->workspace().project(), *loaded.file, request); });
  WorkerPool(1).submit([&] { task(); });
  return task.get_future().get();
}

Json evaluate(runtime::Request request) {
  std::promise<Json> answer;
  runtime::Evaluator evaluator;
  evaluator.evaluate(std::move(request),
                     {.answered = [&](Json given) { answer.set_value(std::move(given)); }});
  return answer.get_future().get();
}

void count_in_cells(Json& answer, const LoadedFile& loaded) {
  runtime::count_lines_in_cells(answer, [&](std::uint32_t line) {
    const SourceText& source = loaded.file->source();
    const Place place =
        loaded.places.of({loaded.file, source.line_range(std::clamp(line, 1U, source.line_count()) - 1)});
    return runtime::CellLine{place.cell.value_or(0), place.line};
  });
}

}  // namespace

int run_command(const EvalOptions& options) {
  const LoadedFile loaded = load_file(options.path, options.project);
  const std::string& path = loaded.file->path();
  runtime::Request request = evaluation_request(*loaded.project, path,
                                                {options.device, options.launcher, options.timeout_seconds,
                                                 options.memory_limit_mebibytes, options.output_limit_bytes});
  request.plan = std::make_shared<const Plan>(
      plan_for(loaded, {selection_of(loaded, options), options.sizes, options.inputs}));
  if (!request.plan->failure.empty()) throw UserError(request.plan->failure);
  request.text = loaded.file->source().text();
  request.slices = options.slices;
  if (!options.cell) request.working_folder = current_folder();

  Json answer = evaluate(std::move(request));
  if (answer.at("status") == "unavailable") throw UserError(answer.at("message"));
  if (options.cell) count_in_cells(answer, loaded);
  write_output(options.format == OutputFormat::Json
                   ? answer.dump() + "\n"
                   : answer_text(answer, loaded.places.short_path(path), Painter(options.color)));
  return answer.at("status") == "ok" ? kExitClean : kExitFaultFound;
}

}  // namespace tensorls::server
