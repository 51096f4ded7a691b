#include "analysis/interpreter/scopes.h"

#include "analysis/interpreter/imports.h"
#include "analysis/modules/module_loader.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

bool is_global_redirect(const Value& value) { return value.is(Kind::Redirect) && value.integer == 0; }

Value from_star_imports(Run& run, const Object* globals, Name name) {
  const Value sources = run.world.heap.get(globals, "*"_name);
  if (!sources.is(Kind::Tuple)) return {};
  for (auto source = sources.items().rbegin(); source != sources.items().rend(); ++source) {
    if (!has_layout(*source, Layout::Module)) continue;
    const Value value = imported_global(run.session, *source->object->module, name, Lookup::Exported);
    if (value.present()) return value;
  }
  return {};
}

const Value* written_global(Run& run, const Object* globals, Name name) {
  if (globals->module->is_main) note_global_read(run.session, *globals->module, name);
  return run.world.heap.cell(globals, name);
}

// Null if the name has no value there.
const Value* cell_in_scopes(Run& run, const Frame& frame, Name name) {
  const Heap& heap = run.world.heap;
  for (const Object* scope = frame.scope; scope != nullptr && scope != frame.globals;
       scope = scope->scope_parent) {
    const Value* cell = heap.cell(scope, name);
    if (cell == nullptr) continue;
    if (cell->present() && !cell->is(Kind::Redirect)) return cell;
    if (is_global_redirect(*cell)) break;
  }
  const Value* cell = written_global(run, frame.globals, name);
  return cell != nullptr && cell->present() ? cell : nullptr;
}

}  // namespace

Value find_in_scopes(Run& run, const Frame& frame, Name name) {
  const Value* cell = cell_in_scopes(run, frame, name);
  return cell != nullptr ? *cell : Value{};
}

Value find_global(Run& run, const Object* globals, Name name) {
  const Value* written = written_global(run, globals, name);
  if (written != nullptr && written->present()) return *written;
  const Module& module = *globals->module;
  return module.is_main ? from_star_imports(run, globals, name)
                        : imported_global(run.session, module, name, Lookup::Global);
}

Value load_name(Run& run, Name name) {
  const Frame& frame = *run.frame;
  Value value = find_in_scopes(run, frame, name);
  if (value.is(Kind::Choice) && may_be_absent(value) && !frame.module->is_main &&
      identical(value, run.world.heap.get(frame.globals, name))) {
    // Only some path has rebound the global; on the others it has its imported value.
    value = or_else(run.world, value, imported_global(run.session, *frame.module, name, Lookup::Global));
  }
  if (value.present()) value = if_present(run.world, resolve(run.world, value));
  if (value.present()) return value;
  value = find_global(run, frame.globals, name);
  if (!value.present()) value = builtin(run, name);
  if (!value.present()) value = module_constant(run, *frame.module, name);
  if (value.is(Kind::Choice)) value = if_present(run.world, value);
  return value.present() ? resolve(run.world, value) : unknown(run.world, Reason::Unresolved, name);
}

void store_name(Run& run, Name name, const Value& value) {
  if (!run.alive) return;
  const Frame& frame = *run.frame;
  Heap& heap = run.world.heap;
  const Object* scope = frame.scope;
  const Value* old = heap.cell(scope, name);
  if (old != nullptr && is_global_redirect(*old)) {
    scope = frame.globals;
  } else if (old != nullptr && old->is(Kind::Redirect)) {
    for (const Object* outer = scope->scope_parent; outer != nullptr; outer = outer->scope_parent) {
      scope = outer;
      const Value held = heap.get(outer, name);
      if (held.present() && !held.is(Kind::Redirect)) break;
    }
  }
  heap.set(scope, name, value);
}

Value builtin(Run& run, Name name) {
  return imported_global(run.session, run.session.builtins, name, Lookup::Global);
}

Value catalog_name(Run& run, Name name) {
  return imported_global(run.session, run.session.loader.natives(), name, Lookup::Global);
}

const Object* capture_scope(Run& run) {
  Frame& frame = *run.frame;
  frame.scope_escapes = true;
  if (frame.scope == frame.globals) return nullptr;
  return frame.in_class_body ? frame.scope->scope_parent : frame.scope;
}

Object* new_scope(Run& run, const Object* parent, std::uint32_t expected_names) {
  Object* scope = run.world.heap.allocate(Layout::Scope, nullptr, expected_names);
  scope->scope_parent = parent;
  return scope;
}

}  // namespace tensorls
