#include "analysis/interpreter/reading.h"

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/imports.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {

Session::Session(ModuleLoader& loader, std::stop_token cancel)
    : loader(loader),
      builtins(loader.builtins()),
      cancel(std::move(cancel)),
      reading(std::make_shared<Reading>(Reading{.imported = loader.editions.now()})) {}

const Body& read_body(Run& run, const FunctionInfo& function) {
  const Node& last = function.place.node->children().back();
  if (function.module->role != Role::Project || !last.is(NodeKind::BodyReference)) return body_of(function);
  const SyntaxTree& tree = *function.place.body->tree;
  const auto index = static_cast<std::size_t>(last.integer);
  if (run.is_import) return run.session.loader.editions.read_for_import(tree, index);
  const Reading& reading = *run.session.reading;
  // A script that somebody else parsed for a run of their own has no edition.
  const Edition* edition =
      function.module == reading.own_module ? reading.own.get() : reading.imported->find(tree.path());
  const bool applies = edition != nullptr && edition->body(0).tree == &tree;
  const Body& body = applies ? edition->body(index) : tree.body(index);
  if (run.session.reads != nullptr) run.session.reads->bodies.insert(&body);
  return body;
}

const Node& read_block(Run& run, const FunctionInfo& function) {
  const Node& last = function.place.node->children().back();
  return last.is(NodeKind::BodyReference) ? read_body(run, function).block() : last;
}

Place read_definition(Run& run, const FunctionInfo& function) {
  read_body(run, function);
  return current_place(run.session, function.place);
}

bool read_has_syntax_errors(Run& run, const Place& place) {
  Reading& reading = *run.session.reading;
  reading.depends_on_syntax_errors = true;
  const bool is_own = reading.own && reading.own->newest()->path() == place.body->tree->path();
  return !(is_own ? *reading.own->newest() : *place.body->tree).errors().empty();
}

void read_whole_files(Run& run, const Module& module) {
  if (module.is_editable && run.session.reads != nullptr) run.session.reads->is_unbounded = true;
}

void record_global_read(Session& session, const GlobalRead& read) {
  // An importing script makes its own globals anew, and a file that comes or goes outdates every run.
  const bool is_scripts = read.module->is_main && read.module != session.reading->own_module;
  if (!is_scripts && read.lookup != Lookup::Submodule) session.reads->globals.insert(read);
}

Place current_place(const Session& session, const Place& place) {
  if (!place) return place;
  const Reading& reading = *session.reading;
  const std::string& path = place.body->tree->path();
  if (reading.own && reading.own->newest()->path() == path) return reading.own->current(place);
  const Edition* edition = reading.imported->find(path);
  return edition != nullptr ? edition->current(place) : place;
}

FunctionInfo current_function(const Session& session, const FunctionInfo& function) {
  FunctionInfo current = function;
  current.place = current_place(session, function.place);
  return current;
}

}  // namespace tensorls
