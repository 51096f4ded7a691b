#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "analysis/modules/module_index.h"
#include "analysis/values/object.h"

namespace tensorls {

enum class Role : std::uint8_t {
  Catalog,
  Library,  // Interpreted, but its faults are reported where the user's code called it.
  Project,
};

// One source file, or a namespace package. Shared by all threads.
class Module {
 public:
  const std::uint32_t serial = next_serial();  // Unlike its address, never that of an earlier module.
  Name name;
  Role role = Role::Project;
  std::string path;    // Empty for a namespace package.
  std::string folder;  // Where its relative imports start.
  std::string root;    // The search folder under which it has its name.
  bool is_package = false;
  bool is_built_in = false;   // In the catalog that comes with the program.
  bool is_framework = false;  // In the catalog, and not part of the standard library.
  bool is_main = false;       // Its top level is run as a whole, so its globals are slots of `object`.
  bool is_editable = false;   // In the project, or the patch of such a module.
  const Object* object = nullptr;
  const Module* patch = nullptr;    // Catalog definitions that replace some of its own.
  const Module* patched = nullptr;  // Of a patch. A project's own copy of a library has its own patches.

  bool in_catalog() const { return role == Role::Catalog; }

 private:
  friend class ModuleLoader;
  friend class GlobalLookup;

  static std::uint32_t next_serial() {
    static std::atomic<std::uint32_t> count{0};
    return ++count;
  }

  // Guarded by the loader's import lock.
  mutable std::optional<std::string> text_;
  mutable std::shared_ptr<const SyntaxTree> tree_;
  mutable std::unique_ptr<ModuleIndex> index_;

  mutable std::mutex resolved_mutex_;
  mutable std::unordered_map<std::uint64_t, Value> resolved_;
};

}  // namespace tensorls
