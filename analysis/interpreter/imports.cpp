#include "analysis/interpreter/imports.h"

#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/modules/module_loader.h"
#include "analysis/values/dict_items.h"

namespace tensorls {
namespace {

std::string_view top_level_name(Name dotted_name) {
  return dotted_name.text().substr(0, dotted_name.text().find('.'));
}

// A dotted path may pass through what is no file: the catalog often has one module for many private ones.
Value walk_path(Run& run, Value module, std::string_view rest) {
  while (!rest.empty()) {
    const Name part(rest.substr(0, rest.find('.')));
    rest.remove_prefix(std::min(rest.size(), part.text().size() + 1));
    if (!has_layout(module, Layout::Module)) {
      module = if_present(run.world, find_attribute(run, module, part));
    } else if (const Value file =
                   imported_global(run.session, *module.object->module, part, Lookup::Submodule);
               file.present()) {
      module = file;
    } else {
      module = module_attribute(run, module.object, part);
    }
    if (!module.present()) return unknown(run.world, Reason::Unresolved, part);
  }
  return module;
}

Value import_path(Run& run, std::int64_t dots, Name dotted_name) {
  ModuleLoader& loader = run.session.loader;
  const Module* importer = run.frame->module;
  const std::string_view first = dots == 0 ? top_level_name(dotted_name) : "";
  const Module* start = dots == 0 ? loader.top_level(importer, first) : loader.resolve(importer, dots, "");
  if (start != nullptr) {
    const std::size_t skipped = dots == 0 ? std::min(first.size() + 1, dotted_name.text().size()) : 0;
    return walk_path(run, Value::of(start->object), dotted_name.text().substr(skipped));
  }
  if (is_standard_library(first)) return unknown(run.world, Reason::Uncatalogued, dotted_name);
  // A library's optional dependency is taken to be missing. The user's own may be installed elsewhere.
  if (importer->role == Role::Library && !run.handlers.empty())
    return raise_builtin(run, "ModuleNotFoundError"_name);
  ++run.opaque_calls;
  return unknown(run.world, is_left_unread(first) ? Reason::Uncatalogued : Reason::Unresolved, dotted_name);
}

Value import_from(Run& run, const Value& source, Name name) {
  if (!has_layout(source, Layout::Module)) return get_attribute(run, source, name);
  const Module& module = *source.object->module;
  // A package's `from . import name` means the file, even though the name is being bound.
  Value value =
      &module == run.frame->module ? imported_global(run.session, module, name, Lookup::Submodule) : Value{};
  if (!value.present()) value = if_present(run.world, module_attribute(run, source.object, name));
  if (value.present()) return value;
  ++run.opaque_calls;
  return unknown(run.world, Reason::Unresolved, name);
}

Value attribute_beyond_globals(Run& run, const Object* object, Name name) {
  const Module& module = *object->module;
  Value value = imported_global(run.session, module, name, Lookup::Submodule);
  if (!value.present()) value = module_constant(run, module, name);
  if (value.present()) return value;
  if (const Value hook = find_global(run, object, "__getattr__"_name); hook.present()) {
    return catching(
        run, "AttributeError"_name, [&] { return call(run, hook, {Value::string(name)}); },
        [] { return Value{}; });
  }
  return {};
}

}  // namespace

Value import_module(Run& run, Name dotted_name) { return import_path(run, 0, dotted_name); }

Value module_constant(Run& run, const Module& module, Name name) {
  if (name == "__name__"_name) return Value::string(module.is_main ? "__main__"_name : module.name);
  if (name == "__file__"_name) return Value::string(Name(module.path));
  if (name == "__doc__"_name || name == "__package__"_name) return any(run.world, Kind::AnyStr);
  return {};
}

Value module_attribute(Run& run, const Object* object, Name name) {
  Value value = find_global(run, object, name);
  if (!value.present()) value = attribute_beyond_globals(run, object, name);
  return value;
}

void execute_import(Run& run, const Node& statement, const Node& alias) {
  const bool is_from = statement.is(NodeKind::ImportFrom);
  Value value;
  if (!is_from) {
    value = import_path(run, 0, alias[0].present() ? alias.name : Name(top_level_name(alias.name)));
  } else if (alias.name == "*"_name) {
    const Value known = run.world.heap.get(run.frame->globals, alias.name);
    const Value source = import_path(run, statement.integer, statement.name);
    value = appended(run.world, known.is(Kind::Tuple) ? known : tuple(run.world, {}), source);
  } else {
    value = import_from(run, import_path(run, statement.integer, statement.name), alias.name);
  }
  if (!run.alive) return;
  store_name(run, bound_name(alias, is_from), value);
  observe(run, alias, value, Observer::Use::Declared);
}

}  // namespace tensorls
