#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "analysis/workspace/workspace.h"

namespace tensorls {

class MemoryFiles : public FileSystem {
 public:
  std::optional<std::string> read(const std::string& path) const override;
  std::vector<FolderEntry> list(const std::string& folder) const override;

  // Copies a Python or settings file, or those under a folder, from the disk to `path`.
  void load(const std::string& source, const std::string& path);

  std::map<std::string, std::string> texts;  // By absolute path.
};

// On a thread with the stack that analysis needs.
void run_with_stack(std::function<void()> task);
std::shared_ptr<const FileReport> analyze_with_stack(Workspace& workspace,
                                                     const std::shared_ptr<const SyntaxTree>& file,
                                                     Detail detail);

}  // namespace tensorls
