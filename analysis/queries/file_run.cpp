#include "analysis/queries/file_run.h"

#include "analysis/modules/module_loader.h"

namespace tensorls::queries {
namespace {

constexpr std::uint64_t kTopLevelSteps = 8'000'000;

}  // namespace

FileRun::FileRun(std::shared_ptr<ModuleLoader> loader, File file, const std::stop_token& cancel)
    : loader_(std::move(loader)),
      file_(std::move(file)),
      session_(std::make_unique<Session>(*loader_, cancel)),
      module_(loader_->main_module(file_->path(), arena_)),
      top_level(*session_, *module_, file_->body(0), file_->path(), Detail::Bindings, kTopLevelSteps) {}

}  // namespace tensorls::queries
