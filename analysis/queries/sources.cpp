#include "analysis/queries/sources.h"

#include <algorithm>
#include <mutex>

#include "analysis/interpreter/run.h"
#include "analysis/modules/module_loader.h"
#include "analysis/queries/name_bindings.h"

namespace tensorls::queries {
namespace {

constexpr int kMaxDepth = 60;
constexpr std::size_t kMaxAliases = 32;
constexpr std::size_t kMaxKeptBytes = std::size_t{16} << 20;

// A framework's stub may hold a megabyte, so trees are kept between requests for as long as the text is
// equal.
File parsed(const std::string& path, std::string text) {
  static std::mutex mutex;
  static std::map<std::string, File> kept;
  static std::size_t kept_bytes = 0;
  const std::scoped_lock lock(mutex);
  if (const auto known = kept.find(path); known != kept.end() && known->second->source().text() == text)
    return known->second;
  if (kept_bytes > kMaxKeptBytes) {
    kept.clear();
    kept_bytes = 0;
  }
  kept_bytes += text.size();
  return kept[path] = parse_on_demand(path, std::move(text));
}

void add_new(Cursors& into, const Cursors& more) {
  for (const Cursor& cursor : more) {
    if (std::ranges::none_of(into, [&](const Cursor& known) { return &known.node() == &cursor.node(); }))
      into.push_back(cursor);
  }
}

std::string_view take_part(std::string_view& dotted_name) {
  const std::string_view part = dotted_name.substr(0, dotted_name.find('.'));
  dotted_name.remove_prefix(std::min(dotted_name.size(), part.size() + 1));
  return part;
}

bool is_package(const SyntaxTree& file) {
  return file.path().ends_with("/__init__.py") || file.path().ends_with("/__init__.pyi");
}

}  // namespace

bool is_stub(const SyntaxTree& file) { return file.path().ends_with(".pyi"); }

Sources::Sources(std::shared_ptr<ModuleLoader> loader, File own_file)
    : loader_(std::move(loader)), own_file_(std::move(own_file)), files_{{own_file_->path(), own_file_}} {}

File Sources::read(const std::string& path) {
  const auto [known, is_new] = files_.try_emplace(path);
  if (!is_new) return known->second;
  if (std::optional<std::string> text = loader_->libraries().finder.read(path))
    known->second = parsed(path, std::move(*text));
  return known->second;
}

bool Sources::is_installed(const SyntaxTree& file) const {
  return std::ranges::any_of(loader_->libraries().paths.libraries,
                             [&](const std::string& root) { return lies_in(file.path(), root); });
}

// A folder without an `__init__` is a package with no names of its own.
Cursors Sources::package_at(const std::string& folder) {
  Cursors found = module_in(folder, "__init__");
  if (found.empty()) {
    File& empty = files_[folder];
    if (!empty) empty = parse(folder + "/__init__.py", "");
    found.emplace_back(empty);
  }
  return found;
}

Cursors Sources::module_in(const std::string& folder, std::string_view name) {
  const auto entries = loader_->libraries().finder.list(folder);
  const auto has = [&](const std::string& entry_name, bool is_folder) {
    const auto entry = std::ranges::lower_bound(*entries, entry_name, {}, &FolderEntry::name);
    return entry != entries->end() && entry->name == entry_name && entry->is_folder == is_folder;
  };
  const std::string stem(name);
  const std::string path = folder + "/" + stem;
  Cursors found;
  for (const char* extension : {".py", ".pyi"}) {
    if (const File file = has(stem + extension, false) ? read(path + extension) : nullptr)
      found.emplace_back(file);
  }
  return found.empty() && has(stem, true) ? package_at(path) : found;
}

Cursors Sources::top_level_module(const SyntaxTree& importer, std::string_view name) {
  Libraries& libraries = loader_->libraries();
  std::vector<std::string> roots;
  if (!is_installed(importer)) {
    std::string root = folder_of(importer.path());
    while (!root.empty() && libraries.finder.is_package(root)) root = folder_of(root);
    roots = libraries.paths.project;
    roots.insert(roots.begin(), root);
  }
  roots.insert(roots.end(), libraries.paths.libraries.begin(), libraries.paths.libraries.end());
  if (importer.path() == own_file_->path()) roots.push_back(folder_of(importer.path()));
  Cursors bare_folder;
  for (const std::string& root : roots) {
    Cursors found = module_in(root, name);
    if (found.empty()) continue;
    if (!files_.contains(folder_of(found[0].file()->path())) || !is_package(*found[0].file())) return found;
    if (bare_folder.empty()) bare_folder = std::move(found);
  }
  return bare_folder;
}

Cursors Sources::submodule(const Cursor& package, std::string_view name) {
  if (!package.is_top_level() || !is_package(*package.file())) return {};
  const std::string folder = folder_of(package.file()->path());
  // TensorFlow adds this package to itself as it starts.
  if (name == "keras" && folder.ends_with("/tensorflow")) return top_level_module(*package.file(), name);
  return module_in(folder, name);
}

Cursors Sources::descend(Cursors modules, std::string_view dotted_name) {
  while (!dotted_name.empty() && !modules.empty()) {
    const std::string_view part = take_part(dotted_name);
    const Cursors file = submodule(modules.front(), part);
    modules = file.empty() ? member(modules, Name(part)) : file;
  }
  return modules;
}

Cursors Sources::resolve_dotted(std::string_view absolute_name) {
  Cursors found = top_level_module(*own_file_, take_part(absolute_name));
  while (!absolute_name.empty()) found = member(found, Name(take_part(absolute_name)));
  return found;
}

Cursors Sources::imported_module(const Cursor& import, std::string_view dotted_name) {
  std::int64_t dots = import.is(NodeKind::ImportFrom) ? import->integer : 0;
  if (dots == 0) {
    const std::string_view first = take_part(dotted_name);
    return descend(top_level_module(*import.file(), first), dotted_name);
  }
  std::string folder = folder_of(import.file()->path());
  while (--dots > 0 && !folder.empty()) folder = folder_of(folder);
  return descend(package_at(folder), dotted_name);
}

Cursors Sources::through_import(const Cursor& binding) {
  if (!binding.is(NodeKind::Alias)) return {binding};
  const Cursor import = binding.parent();
  if (import.is(NodeKind::ImportFrom))
    return member(imported_module(import, import->name.text()), binding->name);
  return imported_module(import, (binding.node()[0].present() ? binding->name : bound_by(binding)).text());
}

Cursors Sources::through_imports(const Cursors& bindings) {
  Cursors found;
  for (const Cursor& binding : bindings) add_new(found, through_import(binding));
  return found;
}

Cursors Sources::once(const Cursor& owner, Name name, FunctionRef<Cursors()> find) {
  if (depth_ >= kMaxDepth) return {};
  const auto [known, is_new] = found_.try_emplace({&owner.node(), name.id()});
  const Scoped deeper(depth_, depth_ + 1);
  if (is_new) known->second = find();
  return known->second;
}

Cursors Sources::module_member(const Cursor& module, Name name) {
  Cursors found = once(module, name, [&] {
    Cursors bound = through_imports(bindings_in(module, name));
    const Cursors stars =
        bound.empty() && !name.text().starts_with('_') ? bindings_in(module, "*"_name) : Cursors();
    for (auto star = stars.rbegin(); star != stars.rend() && bound.empty(); ++star) {
      const Cursor import = star->parent();
      for (const Cursor& source : imported_module(import, import->name.text())) {
        if (source.is_top_level()) add_new(bound, module_member(source, name));
      }
    }
    return bound;
  });
  return found.empty() ? submodule(module, name.text()) : found;
}

Cursors Sources::bases_of(const Cursor& type) {
  return once(type, {}, [&] {
    Cursors bases;
    for (std::size_t index = 0; index < type.node()[2].child_count; ++index) {
      const Cursor written = type[2][index];
      add_new(bases, with_aliases(resolve(written.is(NodeKind::Subscript) ? written[0] : written)));
    }
    std::erase_if(bases, [](const Cursor& base) { return !base.is(NodeKind::ClassDef); });
    return bases;
  });
}

Cursors Sources::class_member(const Cursor& type, Name name) {
  return once(type, name, [&] {
    Cursors found = through_imports(bindings_in(type, name));
    if (found.empty()) found = attribute_bindings(type, name);
    for (const Cursor& base : found.empty() ? bases_of(type) : Cursors()) {
      if (found.empty() || is_stub(*base.file())) add_new(found, class_member(base, name));
    }
    return found;
  });
}

Cursors Sources::member(const Cursors& owners, Name name) {
  Cursors found;
  for (const Cursor& owner : with_aliases(owners)) {
    if (owner.is_top_level()) add_new(found, module_member(owner, name));
    if (owner.is(NodeKind::ClassDef)) add_new(found, class_member(owner, name));
  }
  std::ranges::stable_partition(found, [](const Cursor& each) { return !is_stub(*each.file()); });
  return found;
}

Cursors Sources::resolve(const Cursor& expression) {
  if (!expression.is(NodeKind::Attribute) && !expression.is(NodeKind::Identifier)) return {};
  return once(expression, {}, [&] {
    if (expression.is(NodeKind::Identifier)) {
      const Cursors bindings = visible_bindings(expression, expression->name);
      return bindings.empty() ? once(expression, expression->name,
                                     [&] {
                                       const Cursor module(expression.file());
                                       return bindings_in(module, "*"_name).empty()
                                                  ? Cursors()
                                                  : module_member(module, expression->name);
                                     })
                              : through_imports(bindings);
    }
    const Cursor owner = expression[0];
    if (const std::optional<Cursor> type = class_of_receiver(owner)) return member({*type}, expression->name);
    const bool is_super = owner.is(NodeKind::Call) && owner.node()[0].name == "super"_name;
    const std::optional<Cursor> type = is_super ? owner.enclosing(NodeKind::ClassDef) : std::nullopt;
    return member(type ? bases_of(*type) : resolve(owner), expression->name);
  });
}

Cursors Sources::with_aliases(Cursors declarations) {
  for (std::size_t index = 0; index < declarations.size() && index < kMaxAliases; ++index) {
    if (const std::optional<Cursor> value = assigned_value(declarations[index]))
      add_new(declarations, resolve(*value));
  }
  return declarations;
}

std::map<std::string, Cursor> Sources::all_members(const Cursors& owners) {
  Cursors scopes = with_aliases(owners);
  std::map<std::string, Cursor> names;
  for (std::size_t index = 0; index < scopes.size(); ++index) {
    const Cursor scope = scopes[index];
    if (!scope.is(NodeKind::ClassDef) && !scope.is_top_level()) continue;
    for (const Cursor& binding : bindings_in(scope)) names.try_emplace(bound_by(binding).str(), binding);
    if (scope.is(NodeKind::ClassDef)) add_new(scopes, bases_of(scope));
  }
  return names;
}

}  // namespace tensorls::queries
