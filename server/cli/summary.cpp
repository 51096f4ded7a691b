#include <future>

#include "server/cli/batch.h"
#include "server/cli/commands.h"
#include "server/cli/summary_output.h"
#include "server/system/process.h"
#include "server/system/worker_pool.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

void cut_below(queries::LayerSummary& layer, std::size_t depth) {
  if (depth == 0) layer.layers.clear();
  for (queries::LayerSummary& inner : layer.layers) cut_below(inner, depth - 1);
}

}  // namespace

int run_command(const SummaryOptions& options) {
  const LoadedFile loaded = load_file(options.path, options.project);
  // A statement that is skipped could hold a layer, and then the counts would be wrong.
  if (const auto errors = loaded.file->errors(); !errors.empty())
    throw UserError(loaded.places.label({loaded.file, errors.front().range}) + ": " + errors.front().message);
  std::packaged_task<std::vector<queries::ModelSummary>()> work(
      [&] { return queries::summarize_models(loaded.project->workspace(), loaded.file, options.model); });
  WorkerPool(1).submit([&work] { work(); });
  std::vector<queries::ModelSummary> models = work.get_future().get();
  if (models.empty() && !options.model.empty())
    throw UserError("no variable, class or function `" + options.model + "` gives a model in " +
                    options.path);
  for (queries::ModelSummary& model : models) cut_below(model.root, options.depth.value_or(SIZE_MAX));
  write_output(options.format == OutputFormat::Json
                   ? summary_json(models, loaded.places)
                   : summary_text(models, loaded.places, Painter(options.color)));
  return kExitClean;
}

}  // namespace tensorls::server
