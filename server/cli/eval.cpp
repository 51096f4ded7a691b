#include <algorithm>
#include <future>
#include <nlohmann/json.hpp>

#include "analysis/previews/plan.h"
#include "runtime/answer.h"
#include "runtime/evaluator.h"
#include "server/cli/commands.h"
#include "server/cli/eval_request.h"
#include "server/cli/eval_text.h"
#include "server/cli/places.h"
#include "server/project/overlay_file_system.h"
#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/system/process.h"
#include "server/system/worker_pool.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

using Json = nlohmann::json;

NotebookSource read_source(const std::string& given, const std::string& path) {
  if (!path_exists(given)) throw UserError("no such file: " + given);
  if (is_folder(given)) throw UserError("`eval` takes a file, and " + given + " is a folder");
  NotebookSource source;
  if (is_notebook_path(path)) {
    source = read_notebook(path);
  } else {
    FileContent content = read_text(path);
    source = {.text = std::move(content.text), .failure = std::move(content.failure)};
  }
  if (source.failure) throw UserError("cannot read " + given + ": " + *source.failure);
  return source;
}

// The whole text, or the chosen cell.
ByteRange counted_part(const NotebookSource& source, const EvalOptions& options) {
  const auto size = static_cast<std::uint32_t>(source.text.size());
  if (!options.cell) return {0, size};
  const auto cell = std::ranges::find(source.cells, *options.cell, &NotebookCell::number);
  if (cell == source.cells.end()) {
    throw UserError(options.path + " has no code in cell " + std::to_string(*options.cell));
  }
  return {cell->begin, std::next(cell) == source.cells.end() ? size : std::next(cell)->begin};
}

ByteRange selection_of(const NotebookSource& source, const EvalOptions& options) {
  const ByteRange part = counted_part(source, options);
  const SourceText text(source.text.substr(part.begin, part.end - part.begin));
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

struct Planned {
  std::shared_ptr<const SyntaxTree> file;
  Plan plan;
};

// On a thread with the stack that analysis needs.
Planned parse_and_plan(Project& project, const std::string& path, const std::string& text,
                       const PlanRequest& request) {
  std::packaged_task<Planned()> task([&] {
    const auto file = parse(path, text);
    return Planned{file, make_plan(*project.workspace().project(), *file, request)};
  });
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

void count_in_cells(Json& answer, const std::shared_ptr<const SyntaxTree>& file, const Places& places) {
  runtime::count_lines_in_cells(answer, [&](std::uint32_t line) {
    const SourceText& source = file->source();
    const Place place = places.of({file, source.line_range(std::clamp(line, 1U, source.line_count()) - 1)});
    return runtime::CellLine{place.cell.value_or(0), place.line};
  });
}

}  // namespace

int run_command(const EvalOptions& options) {
  const std::string path = source_path(options.path);
  const NotebookSource source = read_source(options.path, path);
  Projects projects({current_folder()}, options.project, std::make_shared<OverlayFileSystem>(),
                    [](const std::string& problem) { throw UserError(problem); });
  Project& project = *projects.of_folder(parent_folder(path));
  runtime::Request request = evaluation_request(project, path,
                                                {options.device, options.launcher, options.timeout_seconds,
                                                 options.memory_limit_mebibytes, options.output_limit_bytes});
  auto [file, plan] = parse_and_plan(project, path, source.text,
                                     {selection_of(source, options), options.sizes, options.inputs});
  if (!plan.failure.empty()) throw UserError(plan.failure);
  request.plan = std::make_shared<const Plan>(std::move(plan));
  request.text = source.text;
  request.slices = options.slices;
  if (!options.cell) request.working_folder = current_folder();

  Json answer = evaluate(std::move(request));
  if (answer.at("status") == "unavailable") throw UserError(answer.at("message"));
  Places places;
  if (options.cell) {
    places.add_notebook(path, source.cells);
    count_in_cells(answer, file, places);
  }
  write_output(options.format == OutputFormat::Json
                   ? answer.dump() + "\n"
                   : answer_text(answer, places.short_path(path), Painter(options.color)));
  return answer.at("status") == "ok" ? kExitClean : kExitFaultFound;
}

}  // namespace tensorls::server
