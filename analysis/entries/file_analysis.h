#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "analysis/entries/importers.h"
#include "analysis/entries/report_builder.h"
#include "analysis/entries/run_memory.h"

namespace tensorls {

// The analysis of one file against one version of the project, through edits that leave what its top level
// makes alone.
// For one thread at a time.
class FileAnalysis {
 public:
  // For one report.
  FileAnalysis(std::shared_ptr<ModuleLoader> loader, std::shared_ptr<const SyntaxTree> file, Detail detail)
      : FileAnalysis(std::move(loader), std::move(file), detail, false) {}
  // Remembers its runs for later versions of the file, and takes over those of `earlier`, if any, that still
  // hold.
  FileAnalysis(std::shared_ptr<ModuleLoader> loader, std::shared_ptr<const SyntaxTree> file,
               std::unique_ptr<FileAnalysis> earlier);

  // False, and nothing is done, if the top level must be run again. That takes a new analysis.
  bool advance(const std::shared_ptr<ModuleLoader>& loader, const std::shared_ptr<const SyntaxTree>& file);

  // Nothing when cancelled.
  std::shared_ptr<const FileReport> report(const AnalysisOptions& options);
  void run_backwards(const std::stop_token& cancel);  // The definitions in the opposite order, for no result.
  std::any inspect(ByteRange range, const Inspector& inspector, const std::stop_token& cancel);

 private:
  struct Pass;

  FileAnalysis(std::shared_ptr<ModuleLoader> loader, std::shared_ptr<const SyntaxTree> file, Detail detail,
               bool is_kept);

  void make_pass(const std::stop_token& cancel, FunctionRef<void(Pass&)> steps);
  void note_top_level(const std::shared_ptr<const TopLevel>& top_level);
  Pass begin(const std::stop_token& cancel);
  void call_openly(Pass& pass, bool is_early);
  void compile(Pass& pass, std::string_view dialect);
  void run_importers(Pass& pass);
  void invent_calls(Pass& pass);

  std::shared_ptr<ModuleLoader> loader_;
  std::shared_ptr<const SyntaxTree> file_;
  Detail detail_;
  Session session_;
  Arena arena_;
  std::unique_ptr<Module> module_;
  RunMemory memory_;
  Importers importers_;
  std::shared_ptr<const TopLevel> top_level_;  // Once it is remembered.
  std::unique_ptr<FileAnalysis> earlier_;      // Until then.
  std::vector<std::size_t> edited_bodies_;     // By the last edit that changed any; at first, all.
};

}  // namespace tensorls
