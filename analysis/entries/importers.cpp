#include "analysis/entries/importers.h"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "analysis/modules/text_search.h"

namespace tensorls {
namespace {

constexpr std::size_t kMaxFolders = 200;
constexpr std::size_t kMaxFiles = 1000;
constexpr std::size_t kMaxImporters = 4;
constexpr std::uint64_t kImporterSteps = 2'000'000;  // For them all.

std::string_view last_part(std::string_view path, char separator) {
  return path.substr(path.rfind(separator) + 1);
}

bool is_installed(const SearchPaths& paths, const std::string& path) {
  const auto holds = [&](const std::string& root) { return path == root || lies_in(path, root); };
  return std::ranges::any_of(paths.libraries, holds) || std::ranges::any_of(paths.catalogs, holds);
}

// Breadth first from the module's own root, so that the limits cut off what lies far away.
std::vector<std::string> project_files(Libraries& libraries, const Module& module) {
  std::deque<std::string> waiting{module.root};
  for (const std::string& root : libraries.paths.project) {
    if (lies_in(module.path, root)) waiting.push_back(root);
  }
  std::set<std::string> listed;
  std::vector<std::string> files;
  for (; !waiting.empty() && listed.size() < kMaxFolders; waiting.pop_front()) {
    const std::string folder = waiting.front();
    if (is_installed(libraries.paths, folder) || !listed.insert(folder).second) continue;
    const auto entries = libraries.finder.list(folder);
    if (std::ranges::count(*entries, "pyvenv.cfg", &FolderEntry::name) > 0) continue;
    for (const FolderEntry& entry : *entries) {
      if (entry.name.starts_with('.') || entry.name.starts_with("__pycache") || entry.name == "node_modules")
        continue;
      if (entry.is_folder) waiting.push_back(folder + "/" + entry.name);
      if (!entry.is_folder && entry.name.ends_with(".py")) files.push_back(folder + "/" + entry.name);
      if (files.size() == kMaxFiles) return files;
    }
  }
  return files;
}

}  // namespace

std::vector<std::string> likely_importers(Libraries& libraries, const Module& module) {
  if (is_installed(libraries.paths, module.path) || !module.path.ends_with(".py")) return {};
  const std::string_view own_name = last_part(module.name.text(), '.');
  // A package may hand on what its modules define.
  const std::string_view package =
      libraries.finder.is_package(module.folder) ? last_part(module.folder, '/') : "";
  std::vector<std::tuple<bool, bool, std::string>> found;
  for (const std::string& path : project_files(libraries, module)) {
    if (path == module.path || last_part(path, '/') == "__init__.py") continue;
    const std::shared_ptr<const std::string> imports = libraries.finder.script_imports(path);
    const bool is_direct = has_word(*imports, own_name);
    if (is_direct || has_word(*imports, package))
      found.emplace_back(!is_named_as_script(path), !is_direct, path);
  }
  std::ranges::sort(found);
  std::vector<std::string> paths;
  paths.reserve(found.size());
  for (auto& each : found) paths.push_back(std::move(std::get<std::string>(each)));
  return paths;
}

struct Importers::Script : Outcome {
  bool carry_over(Succession& /*succession*/) override { return true; }

  std::uint64_t step_limit = 0;
};

std::shared_ptr<Importers::Script> Importers::run_script(const std::string& path,
                                                         std::uint64_t step_limit) const {
  ModuleLoader& loader = session_.loader;
  Arena arena;
  const std::unique_ptr<Module> script = loader.main_module(path, arena);
  const Body& top_level = loader.tree(*loader.imported_file(path)).body(0);
  if (session_.reads != nullptr) session_.reads->bodies.insert(&top_level);
  Entry entry(session_, *script, top_level, module_.path, detail_, step_limit);
  entry.run_top_level();
  EntryFacts facts = entry.finish();
  std::erase_if(facts.faults,
                [&](const Fault& fault) { return fault.place.body->tree->path() != module_.path; });
  // An axis that a caller leaves nameless gives way to an invented one that has a name.
  for (SiteFacts& site : facts.sites)
    site.is_informative = site.is_informative && std::ranges::all_of(site.tensors, is_shaped);
  auto outcome = std::make_shared<Script>();
  outcome->steps = entry.run.steps;
  outcome->step_limit = step_limit;
  outcome->facts = std::make_shared<SharedFacts>(std::move(facts), Witness::Caller,
                                                 "As called from " + std::string(last_part(path, '/')) + ".");
  return outcome;
}

// They import the text that the file system has, and places must agree.
bool Importers::are_given(const SyntaxTree& file) const {
  const Edition* edition = session_.reading->imported->find(file.path());
  ModuleLoader& loader = session_.loader;
  const SyntaxTree& imported =
      edition != nullptr ? *edition->newest() : loader.tree(*loader.imported_file(file.path()));
  return imported.source().text() == file.source().text();
}

void Importers::run(RunMemory& memory, const SyntaxTree& file, ReportBuilder& report) {
  if (!paths_) {
    paths_ = likely_importers(session_.loader.libraries(), module_);
    paths_->resize(std::min(paths_->size(), kMaxImporters));
  }
  if (paths_->empty() || !are_given(file)) return;
  std::uint64_t budget = kImporterSteps;
  for (const std::string& path : *paths_) {
    if (budget == 0) break;
    const auto script = memory.recall<Script>(
        nullptr, std::hash<std::string>()(path), [&] { return run_script(path, budget); },
        [&](const Script& known) {
          return known.step_limit == budget || known.steps <= std::min(known.step_limit, budget);
        });
    budget -= std::min(budget, script->steps);
    report.add_steps(script->steps);
    report.add(script->facts);
  }
}

}  // namespace tensorls
