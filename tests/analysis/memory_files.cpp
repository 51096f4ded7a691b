#include "tests/analysis/memory_files.h"

#include <pthread.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

namespace tensorls {

std::optional<std::string> MemoryFiles::read(const std::string& path) const {
  const auto found = texts.find(path);
  return found == texts.end() ? std::nullopt : std::optional(found->second);
}

std::vector<FolderEntry> MemoryFiles::list(const std::string& folder) const {
  const std::string prefix = folder.ends_with('/') ? folder : folder + "/";
  std::vector<FolderEntry> entries;
  for (auto file = texts.lower_bound(prefix); file != texts.end() && file->first.starts_with(prefix);
       ++file) {
    const std::size_t slash = file->first.find('/', prefix.size());
    std::string name = file->first.substr(0, slash).substr(prefix.size());
    if (entries.empty() || entries.back().name != name)
      entries.push_back({std::move(name), slash != std::string::npos});
  }
  return entries;
}

void MemoryFiles::load(const std::string& source, const std::string& path) {
  if (std::filesystem::is_directory(source)) {
    for (const auto& entry : std::filesystem::directory_iterator(source)) {
      load(entry.path().string(), path + "/" + entry.path().filename().string());
    }
  } else if (source.ends_with(".py") || source.ends_with(".json") || source.ends_with(".yaml")) {
    std::ostringstream text;
    text << std::ifstream(source).rdbuf();
    texts[path] = text.str();
  }
}

void run_with_stack(std::function<void()> task) {
  const auto start = [](void* argument) -> void* {
    (*static_cast<decltype(task)*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, Workspace::kStackBytes);
  pthread_t thread{};
  const int failure = pthread_create(&thread, &attributes, start, &task);
  pthread_attr_destroy(&attributes);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), "cannot start a thread");
  pthread_join(thread, nullptr);
}

std::shared_ptr<const FileReport> analyze_with_stack(Workspace& workspace,
                                                     const std::shared_ptr<const SyntaxTree>& file,
                                                     Detail detail) {
  std::shared_ptr<const FileReport> report;
  run_with_stack([&] { report = workspace.analyze(file, detail); });
  return report;
}

}  // namespace tensorls
