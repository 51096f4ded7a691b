#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/analysis/memory_files.h"

namespace tensorls {

// Files that are edited and analysed as the server does it.
class EditSession {
 public:
  EditSession(std::shared_ptr<MemoryFiles> files, SearchPaths paths)
      : files_(std::move(files)), paths_(std::move(paths)), workspace_(files_, paths_) {}

  const std::string& text(const std::string& path) const { return files_->texts.at(path); }
  void write(const std::string& path, std::string text);
  // Fails the test unless the result, and an early report before it, agree with a fresh analysis.
  std::shared_ptr<const FileReport> analyze(const std::string& path);
  // As while someone types: a cancelled analysis, and for most values of `which` an early report and a look
  // at one binding, which must agree with a fresh analysis.
  void glance(const std::string& path, std::size_t which);
  Workspace& workspace() { return workspace_; }

 private:
  std::shared_ptr<MemoryFiles> files_;
  SearchPaths paths_;
  Workspace workspace_;
  std::map<std::string, IncrementalParser> parsers_;
};

// Makes seeded edits to the files, and after each analyses one of them.
void edit_at_random(EditSession& session, const std::vector<std::string>& paths, unsigned seed, int count);

}  // namespace tensorls
