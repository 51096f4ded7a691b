#include "analysis/modules/module_loader.h"

#include <algorithm>

#include "analysis/modules/text_search.h"
#include "analysis/values/heap.h"

namespace tensorls {
namespace {

const Object* module_object(Arena& arena, const Module& module) {
  Heap heap(arena, std::hash<std::string_view>()(module.name.text()), nullptr);
  Object* object = heap.allocate(Layout::Module, nullptr);
  object->module = &module;
  return object;
}

std::string_view first_part(std::string_view dotted_name) {
  return dotted_name.substr(0, dotted_name.find('.'));
}

std::string_view other_parts(std::string_view dotted_name) {
  return dotted_name.substr(std::min(dotted_name.size(), first_part(dotted_name).size() + 1));
}

std::string dotted_name_of(std::string_view path, const std::string& root) {
  path.remove_prefix(std::min(path.size(), root.size() + 1));
  path = path.substr(0, path.rfind('.'));
  if (path.ends_with("/__init__")) path = path.substr(0, path.rfind('/'));
  std::string name(path);
  std::ranges::replace(name, '/', '.');
  return name;
}

// A catalog package lists the submodules that it does not describe on one line: `__installed__ = ("zoo",)`.
bool leaves_to_installed(std::string_view package_text, std::string_view name) {
  const std::size_t start = package_text.find("\n__installed__ =");
  if (start == std::string_view::npos) return false;
  const std::string_view rest = package_text.substr(start + 1);
  return rest.substr(0, rest.find('\n')).find('"' + std::string(name) + '"') != std::string_view::npos;
}

}  // namespace

Libraries::Libraries(std::shared_ptr<const FileSystem> files, SearchPaths search_paths)
    : finder(std::move(files)), paths(std::move(search_paths)) {
  paths.catalogs.emplace_back(kBuiltInCatalog);
}

ModuleLoader::ModuleLoader(std::shared_ptr<Libraries> libraries)
    : libraries_(std::move(libraries)),
      builtins_(top_level(nullptr, "builtins")),
      natives_(top_level(nullptr, "tensorls")) {}

std::shared_ptr<ModuleLoader> ModuleLoader::successor() {
  const std::scoped_lock lock(libraries_->import_lock);
  auto next = std::make_shared<ModuleLoader>(libraries_);
  next->lineage_ = lineage_;
  next->inherited_trees_ = inherited_trees_;
  const auto hand_on = [&](const Module& module) {
    if (module.tree_) next->inherited_trees_[module.path] = module.tree_;
  };
  for (const auto& [path, module] : project_.modules) hand_on(*module);
  for (const auto& patch : project_.patches) hand_on(*patch);
  return next;
}

const Module* ModuleLoader::counterpart_of(const Module& editable) {
  const std::scoped_lock lock(libraries_->import_lock);
  if (editable.patched != nullptr) return counterpart_of(*editable.patched)->patch;
  return intern({editable.path, editable.folder, editable.is_package}, editable.name.str(), editable.root);
}

const Module* ModuleLoader::editable_module_of(const SyntaxTree& tree) {
  const std::scoped_lock lock(libraries_->import_lock);
  if (const auto found = project_.modules.find(tree.path()); found != project_.modules.end())
    return found->second.get();
  const auto patch =
      std::ranges::find(project_.patches, &tree, [](const auto& each) { return each->tree_.get(); });
  return patch != project_.patches.end() ? patch->get() : nullptr;
}

Role ModuleLoader::role_of(const std::string& folder) const {
  const auto holds = [&](const std::string& root) { return folder == root || lies_in(folder, root); };
  if (std::ranges::any_of(libraries_->paths.catalogs, holds)) return Role::Catalog;
  return std::ranges::any_of(libraries_->paths.libraries, holds) ? Role::Library : Role::Project;
}

const Module* ModuleLoader::intern(const ModuleLocation& location, const std::string& name,
                                   const std::string& root) {
  const Role role = role_of(location.folder);
  ModuleStore& store = store_for(role);
  std::unique_ptr<Module>& slot = store.modules[location.path.empty() ? location.folder : location.path];
  if (slot) return slot.get();
  slot = std::make_unique<Module>();
  Module& module = *slot;
  module.name = Name(name);
  module.role = role;
  module.is_editable = role == Role::Project;
  module.path = location.path;
  module.folder = location.folder;
  module.root = root;
  module.is_package = location.is_package;
  module.is_built_in = location.folder.starts_with(kBuiltInCatalog);
  module.is_framework =
      role == Role::Catalog && !is_standard_library(first_part(name)) && !name.starts_with('_');
  module.object = module_object(store.arena, module);
  if (role != Role::Catalog) module.patch = make_patch(module);
  return &module;
}

const Module* ModuleLoader::make_patch(const Module& patched) {
  const Module* source = resolve(nullptr, 0, "_patches." + patched.name.str());
  if (source == nullptr || source->path.empty()) return nullptr;
  ModuleStore& store = store_for(patched.role);
  Module& patch = *store.patches.emplace_back(std::make_unique<Module>());
  patch.name = source->name;
  patch.role = Role::Catalog;
  patch.path = source->path;
  patch.folder = source->folder;
  patch.root = source->root;
  patch.is_built_in = source->is_built_in;
  patch.object = module_object(store.arena, patch);
  patch.patched = &patched;
  patch.is_editable = patched.is_editable;
  return &patch;
}

const Module* ModuleLoader::find_in(const std::string& root, std::string_view name, bool allow_namespace) {
  const std::optional<ModuleLocation> location = libraries_->finder.locate(root, name);
  if (!location || (location->path.empty() && location->is_package && !allow_namespace)) return nullptr;
  return intern(*location, std::string(name), root);
}

const Module* ModuleLoader::find_in_catalog(std::string_view name) {
  for (const bool allow_namespace : {false, true}) {
    for (const std::string& root : libraries_->paths.catalogs) {
      if (const Module* module = find_in(root, name, allow_namespace)) return module;
    }
  }
  return nullptr;
}

const Module* ModuleLoader::top_level(const Module* importer, std::string_view name) {
  const std::scoped_lock lock(libraries_->import_lock);
  if (importer != nullptr && importer->patched != nullptr) importer = importer->patched;
  const Module* described = find_in_catalog(name);
  // A project may well have its own `datasets.py`, but its copy of a framework is still that framework.
  if (described != nullptr && (described->is_package || !described->is_framework)) return described;
  if (is_standard_library(name)) return nullptr;
  const bool sees_project = importer != nullptr && importer->role == Role::Project;
  std::vector<std::string> own;
  if (sees_project && role_of(importer->root) == Role::Project) own.push_back(importer->root);
  if (sees_project) std::ranges::copy(libraries_->paths.project, std::back_inserter(own));
  for (const bool allow_namespace : {false, true}) {
    for (const std::string& root : own) {
      if (const Module* module = find_in(root, name, allow_namespace)) return module;
    }
    if (described != nullptr || is_left_unread(name)) return described;
    for (const std::string& root : libraries_->paths.libraries) {
      if (const Module* module = find_in(root, name, allow_namespace)) return module;
    }
  }
  // A script inside a package sees its neighbours.
  return sees_project && importer->is_main ? find_in(importer->folder, name, true) : nullptr;
}

const Module* ModuleLoader::submodule(const Module& package, std::string_view name) {
  if (!package.is_package) return nullptr;
  const std::scoped_lock lock(libraries_->import_lock);
  const std::string dotted_name = package.name.str() + "." + std::string(name);
  if (package.in_catalog()) {
    const auto find_under = [&](const std::vector<std::string>& roots) -> const Module* {
      for (const bool allow_namespace : {false, true}) {
        for (const std::string& root : roots) {
          const auto location =
              libraries_->finder.locate(root + package.folder.substr(package.root.size()), name);
          if (location && (allow_namespace || !location->path.empty()))
            return intern(*location, dotted_name, root);
        }
      }
      return nullptr;
    };
    // Catalog folders lie over one another, and one without `__init__.py` hides no package.
    if (const Module* described = find_under(libraries_->paths.catalogs)) return described;
    return leaves_to_installed(text(package), name) ? find_under(libraries_->paths.libraries) : nullptr;
  }
  const std::optional<ModuleLocation> location = libraries_->finder.locate(package.folder, name);
  return location ? intern(*location, dotted_name, package.root) : nullptr;
}

const Module* ModuleLoader::resolve(const Module* importer, std::int64_t dots, std::string_view dotted_name) {
  const std::scoped_lock lock(libraries_->import_lock);
  const Module* module = nullptr;
  if (dots == 0) {
    module = top_level(importer, first_part(dotted_name));
    dotted_name = other_parts(dotted_name);
  } else {
    std::string folder = importer->folder;
    while (--dots > 0 && !folder.empty()) folder = folder_of(folder);
    const std::string path = libraries_->finder.is_package(folder) ? folder + "/__init__.py" : "";
    module = intern({path, folder, true}, dotted_name_of(folder + ".py", importer->root), importer->root);
  }
  for (; module != nullptr && !dotted_name.empty(); dotted_name = other_parts(dotted_name)) {
    module = submodule(*module, first_part(dotted_name));
  }
  return module;
}

std::string ModuleLoader::root_of(const std::string& path) {
  for (const std::string& root : libraries_->paths.libraries) {
    if (lies_in(path, root)) return root;
  }
  std::string folder = folder_of(path);
  while (!folder.empty() && libraries_->finder.is_package(folder)) folder = folder_of(folder);
  return folder;
}

std::unique_ptr<Module> ModuleLoader::main_module(const std::string& path, Arena& arena) {
  const std::scoped_lock lock(libraries_->import_lock);
  auto module = std::make_unique<Module>();
  module->root = root_of(path);
  module->name = Name(dotted_name_of(path, module->root));
  module->path = path;
  module->folder = folder_of(path);
  module->is_main = true;
  module->is_editable = true;
  module->object = module_object(arena, *module);
  return module;
}

const Module* ModuleLoader::imported_file(const std::string& path) {
  const std::scoped_lock lock(libraries_->import_lock);
  const std::string root = root_of(path);
  return intern({path, folder_of(path), path.ends_with("/__init__.py")}, dotted_name_of(path, root), root);
}

std::string_view ModuleLoader::text(const Module& module) {
  const std::scoped_lock lock(libraries_->import_lock);
  if (module.tree_) return module.tree_->source().text();
  if (!module.text_)
    module.text_ = module.path.empty() ? "" : libraries_->finder.read(module.path).value_or("");
  return *module.text_;
}

bool ModuleLoader::mentions(const Module& module, std::string_view piece) {
  const std::scoped_lock lock(libraries_->import_lock);
  return find_text(text(module), piece) != std::string_view::npos;
}

const SyntaxTree& ModuleLoader::tree(const Module& module) {
  const std::scoped_lock lock(libraries_->import_lock);
  if (!module.tree_) {
    const auto inherited = inherited_trees_.find(module.path);
    const bool is_unchanged = module.is_editable && inherited != inherited_trees_.end() &&
                              inherited->second->source().text() == text(module);
    module.tree_ = is_unchanged ? inherited->second : parse_on_demand(module.path, std::string(text(module)));
    if (module.is_editable) inherited_trees_.erase(module.path);
    module.text_.reset();
  }
  return *module.tree_;
}

}  // namespace tensorls
