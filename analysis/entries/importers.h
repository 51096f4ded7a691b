#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/entries/report_builder.h"
#include "analysis/entries/run_memory.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {

// The project's scripts that seem, by their text, to import the module. The likeliest to run it come first.
std::vector<std::string> likely_importers(Libraries& libraries, const Module& module);

// Runs the scripts that import a file, and keeps what they show of it.
class Importers {
 public:
  Importers(Session& session, const Module& module, Detail detail)
      : session_(session), module_(module), detail_(detail) {}

  void run(RunMemory& memory, const SyntaxTree& file, ReportBuilder& report);

 private:
  struct Script;

  std::shared_ptr<Script> run_script(const std::string& path, std::uint64_t step_limit) const;
  bool are_given(const SyntaxTree& file) const;

  Session& session_;
  const Module& module_;
  Detail detail_;
  std::optional<std::vector<std::string>> paths_;
};

}  // namespace tensorls
