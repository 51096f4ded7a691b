#include "analysis/previews/plan.h"

#include <algorithm>
#include <array>

#include "analysis/entries/definitions.h"
#include "analysis/entries/importers.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/modules/module_loader.h"
#include "analysis/modules/text_search.h"
#include "analysis/previews/invented_routes.h"
#include "analysis/previews/script_slicer.h"

namespace tensorls {
namespace {

using namespace previews;

constexpr std::uint64_t kScriptSteps = 2'000'000;
constexpr std::size_t kMaxImporters = 3;

// Each framework, with the packages that bring it along.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kFrameworks{{
    {"torch", "torch torchvision torchaudio timm lightning pytorch_lightning"},
    {"jax", "jax flax equinox optax chex"},
    {"tensorflow", "tensorflow keras"},
    {"paddle", "paddle"},
    {"numpy", "numpy scipy"},
}};

// An abstract run of a script, as far as the selection or else to its end.
struct Rehearsal {
  Rehearsal(Session& session, const SyntaxTree& script, const Plan& plan, bool stops)
      : module(session.loader.main_module(script.path(), arena)),
        entry(session, *module, script.body(0), script.path(), Detail::Bindings, kScriptSteps),
        sightings(plan.path, plan.selection) {
    entry.run.observer = &sightings;
    for (const Node& statement : script.body(0).block().children()) {
      if (entry.run.abandoned || (stops && sightings.has_arrived)) break;
      entry.perform([&] {
        execute(entry.run, statement);
        return Value::none();
      });
    }
    for (const Object* definition : sightings.definitions()) entry.collector.defined(definition);
  }

  Arena arena;
  std::unique_ptr<Module> module;
  Entry entry;
  Sightings sightings;
};

void add_variables(const std::string& expression, Names& names) {
  const std::shared_ptr<const SyntaxTree> tree = parse("<input>", "(" + expression + "\n)");
  for_each_node(tree->body(0).block(), [&](const Node& node) {
    if (node.is(NodeKind::Identifier)) names.insert(node.name);
  });
}

// Such a file is a module, and no script.
bool has_relative_import(const SyntaxTree& file) {
  return std::ranges::any_of(file.body(0).block().children(), [](const Node& each) {
    return each.is(NodeKind::ImportFrom) && each.integer > 0;
  });
}

std::uint64_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

// Blanked statements are empty tuples, and have no part in it.
std::uint64_t hash_of(const Body& body, const Node& node) {
  if (node.is(NodeKind::BodyReference)) {
    const Body& inner = body.tree->body(static_cast<std::size_t>(node.integer));
    return hash_of(inner, inner.block());
  }
  const bool is_text = node.is(NodeKind::Error) || node.is(NodeKind::Docstring) || node.has(Node::kOverflow);
  std::uint64_t hash =
      mix(mix(static_cast<std::uint64_t>(node.kind), node.variant), hash_of(node.name.text()));
  hash = mix(hash, is_text ? hash_of(body.tree->source().slice(body.range(node)))
                           : static_cast<std::uint64_t>(node.integer));
  for (const Node& child : node.children()) {
    const bool is_blank =
        child.is(NodeKind::ExpressionStatement) && child[0].is(NodeKind::Tuple) && child[0].child_count == 0;
    if (!is_blank) hash = mix(hash, hash_of(body, child));
  }
  return hash;
}

class Planner {
 public:
  Planner(ModuleLoader& loader, const Statements& statements, const Selection& selection,
          const PlanRequest& request, const std::stop_token& cancel, Plan& plan)
      : session_(std::make_unique<Session>(loader, cancel)),
        statements_(statements),
        selection_(selection),
        request_(request),
        plan_(plan),
        function_(selection.first().function()),
        own_(*session_, statements.file(), plan, function_ == nullptr),
        slicer_(loader, *own_.module, statements, own_.sightings) {}

  void add_routes() {
    plan_.module_name = own_.module->name.str();
    plan_.import_root = own_.module->root;
    if (function_ == nullptr)
      return add(Route::Caller::TopLevel, plan_.path, slicer_.through(selection_.statements, {}));
    if (request_.sizes.empty() && request_.inputs.empty()) add_real_callers();
    add_invented_callers();
  }

 private:
  void add(Route::Caller caller, const std::string& path, std::string source) {
    if (source.empty() || std::ranges::count(plan_.routes, source, &Route::source) > 0) return;
    Route& route = plan_.routes.emplace_back();
    route.caller = caller;
    route.path = path;
    route.source = std::move(source);
  }

  void add_real_callers() {
    const Sightings& seen = own_.sightings;
    if (seen.has_arrived)
      add(Route::Caller::TopLevel, plan_.path, slicer_.through(selection_.statements, seen.callers));
    // If the function's calls were followed and all missed the selection, the real ones will too.
    if (seen.has_arrived ? !seen.is_arrival_certain : !seen.has_entered(function_->range))
      add(Route::Caller::TopLevel, plan_.path, slicer_.through_any_use(selection_.statements));
    if (!seen.has_arrived) add_importer();
  }

  void add_importer() {
    ModuleLoader& loader = session_->loader;
    std::vector<std::string> paths = likely_importers(loader.libraries(), *own_.module);
    paths.resize(std::min(paths.size(), kMaxImporters));
    if (paths.empty() || loader.tree(*loader.imported_file(plan_.path)).source().text() != plan_.source)
      return;
    for (const std::string& path : paths) {
      const SyntaxTree& script = loader.tree(*loader.imported_file(path));
      if (has_relative_import(script)) continue;
      const Rehearsal importer(*session_, script, plan_, true);
      if (!importer.sightings.has_arrived) continue;
      const Statements statements(script);
      ScriptSlicer slicer(loader, *importer.module, statements, importer.sightings);
      return add(Route::Caller::Importer, path, slicer.through({}, importer.sightings.callers));
    }
  }

  Names globals_of(const Route& route) const {
    Names used;
    add_variables(route.call, used);
    for (const InventedInput& input : route.inputs) add_variables(input.expression, used);
    for (const InventedInput& input : route.inputs) {
      if (!request_.inputs.contains(input.name)) used.erase(Name(input.name));
    }
    return used;
  }

  // Each has a script of its own, since an outer caller may need far more than the function does.
  void add_invented_callers() {
    std::vector<Route> routes = invented_routes(own_.entry, statements_, selection_, request_);
    std::vector<Names> globals;
    for (Route& route : routes) {
      globals.push_back(globals_of(route));
      const Route& alike =
          routes[static_cast<std::size_t>(std::ranges::find(globals, globals.back()) - globals.begin())];
      route.path = plan_.path;
      route.source =
          &alike == &route ? slicer_.for_globals(selection_.statements, globals.back()) : alike.source;
      route.is_main = &alike == &route ? slicer_.needs_main_block() : alike.is_main;
      plan_.routes.push_back(route);
    }
  }

  std::unique_ptr<Session> session_;
  const Statements& statements_;
  const Selection& selection_;
  const PlanRequest& request_;
  Plan& plan_;
  const Statement* function_;
  Rehearsal own_;
  ScriptSlicer slicer_;
};

void summarize(Plan& plan) {
  plan.fingerprint = hash_of(
      std::string_view(plan.source).substr(plan.selection.begin, plan.selection.end - plan.selection.begin));
  std::string imports;
  std::unordered_set<std::string_view> seen;
  for (const Route& route : plan.routes) {
    for (const InventedInput& input : route.inputs)
      plan.fingerprint = mix(plan.fingerprint, hash_of(input.expression));
    imports += " " + route.framework;
    if (!seen.insert(route.source).second) continue;
    // An importer runs the whole of the file.
    for (const std::string& text :
         {route.source, route.caller == Route::Caller::Importer ? plan.source : ""}) {
      const std::shared_ptr<const SyntaxTree> tree = parse(route.path, text);
      plan.fingerprint = mix(plan.fingerprint, hash_of(tree->body(0), tree->body(0).block()));
      for (const Statements statements(*tree); const Statement& each : statements.all()) {
        if (each.is(NodeKind::ImportFrom) && each.node->integer == 0) imports += " " + each.node->name.str();
        if (!each.is(NodeKind::Import)) continue;
        for (const Node& alias : each.node->children()) imports += " " + alias.name.str();
      }
    }
  }
  for (const auto& [framework, packages] : kFrameworks) {
    bool is_imported = false;
    for (std::size_t at = 0; at < imports.size(); at = std::min(imports.find(' ', at + 1), imports.size()))
      is_imported = is_imported ||
                    has_word(packages, imports.substr(at + 1, imports.find_first_of(" .", at + 1) - at - 1));
    if (is_imported) plan.frameworks.emplace_back(framework);
  }
}

}  // namespace

Plan make_plan(ModuleLoader& loader, const SyntaxTree& file, const PlanRequest& request,
               const std::stop_token& cancel) {
  Plan plan;
  plan.path = file.path();
  plan.source = as_plain_python(file);
  const std::shared_ptr<const SyntaxTree> plain = parse(plan.path, plan.source);
  const Statements statements(*plain);
  const std::optional<Selection> selection = grow_selection(statements, request.selection);
  if (!selection) {
    plan.failure = "The selection holds no code.";
    return plan;
  }
  plan.selection = selection->range;
  plan.first_line = plain->source().position(plan.selection.begin, ColumnUnit::Utf8).line + 1;
  plan.last_line = plain->source().position(plan.selection.end, ColumnUnit::Utf8).line + 1;
  plan.is_expression = selection->is_expression;
  plan.names = names_to_show(*selection);
  for (const auto& size : request.sizes) plan.requested.push_back(size.first);
  for (const auto& input : request.inputs) plan.requested.push_back(input.first);
  Planner(loader, statements, *selection, request, cancel, plan).add_routes();
  if (plan.routes.empty()) plan.failure = "Nothing calls this function, and no call of it could be invented.";
  if (cancel.stop_requested()) plan.failure = "The evaluation was cancelled.";
  summarize(plan);
  return plan;
}

}  // namespace tensorls
