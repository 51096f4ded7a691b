#pragma once

#include <memory>
#include <stop_token>

#include "analysis/entries/entry.h"
#include "analysis/queries/syntax_cursor.h"

namespace tensorls::queries {

// A file as a script, for queries that make calls of their own from the state in which it ends.
class FileRun {
 public:
  FileRun(std::shared_ptr<ModuleLoader> loader, File file, const std::stop_token& cancel);

 private:
  std::shared_ptr<ModuleLoader> loader_;
  File file_;
  std::unique_ptr<Session> session_;
  Arena arena_;
  std::unique_ptr<Module> module_;

 public:
  Entry top_level;  // Not run yet.
};

}  // namespace tensorls::queries
