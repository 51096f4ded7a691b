#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/modules/edition.h"
#include "analysis/modules/module.h"
#include "analysis/modules/source_finder.h"
#include "analysis/workspace/workspace.h"

namespace tensorls {

// Modules and the frozen values of their globals, which last as long as the store does.
struct ModuleStore {
  Arena arena;
  std::unordered_map<std::string, std::unique_ptr<Module>> modules;  // By path, or folder if there is none.
  std::vector<std::unique_ptr<Module>> patches;
};

// What outlives edits: the catalog and installed packages, which never refer to the project.
struct Libraries {
  Libraries(std::shared_ptr<const FileSystem> files, SearchPaths search_paths);

  SourceFinder finder;
  SearchPaths paths;
  // Held while a module is found, parsed or evaluated, in this store or a project's.
  std::recursive_mutex import_lock;
  ModuleStore store;
};

// Resolves imports for one version of the project. Safe for several threads.
class ModuleLoader {
 public:
  explicit ModuleLoader(std::shared_ptr<Libraries> libraries);
  // For a version with the same files, in which the text of some modules has changed.
  std::shared_ptr<ModuleLoader> successor();
  bool has_files_of(const ModuleLoader& other) const { return lineage_ == other.lineage_; }
  const Module* counterpart_of(const Module& editable);      // Of a loader with the same files.
  const Module* editable_module_of(const SyntaxTree& tree);  // Null for a library's.

  // Each gives null when there is no such module.
  const Module* top_level(const Module* importer, std::string_view name);
  const Module* submodule(const Module& package, std::string_view name);
  // `dots` counts those of a relative import.
  const Module* resolve(const Module* importer, std::int64_t dots, std::string_view dotted_name);
  const Module& builtins() const { return *builtins_; }
  const Module& natives() const { return *natives_; }  // The catalog package `tensorls`.

  // The file as the script that is run, which is not the module that importing it gives.
  std::unique_ptr<Module> main_module(const std::string& path, Arena& arena);
  const Module* imported_file(const std::string& path);

  // Valid only while the import lock is held.
  std::string_view text(const Module& module);
  bool mentions(const Module& module, std::string_view piece);
  const SyntaxTree& tree(const Module& module);
  Libraries& libraries() { return *libraries_; }
  Arena& arena_for(const Module& module) {
    return store_for((module.patched != nullptr ? *module.patched : module).role).arena;
  }

  ImportedEditions editions;

 private:
  ModuleStore& store_for(Role role) { return role == Role::Project ? project_ : libraries_->store; }
  Role role_of(const std::string& folder) const;
  const Module* find_in(const std::string& root, std::string_view name, bool allow_namespace);
  const Module* find_in_catalog(std::string_view name);
  const Module* intern(const ModuleLocation& location, const std::string& name, const std::string& root);
  const Module* make_patch(const Module& patched);
  std::string root_of(const std::string& path);

  std::shared_ptr<Libraries> libraries_;
  ModuleStore project_;
  std::shared_ptr<const void> lineage_ = std::make_shared<char>();  // Shared with its successors.
  std::unordered_map<std::string, std::shared_ptr<const SyntaxTree>> inherited_trees_;
  const Module* builtins_;
  const Module* natives_;
};

}  // namespace tensorls
