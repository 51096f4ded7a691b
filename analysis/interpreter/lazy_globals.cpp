// Imported modules are evaluated name by name: building a model needs a hundredth of what importing its
// library runs. Each group of statements has a run of its own, whose objects are frozen from then on.

#include <algorithm>
#include <cctype>

#include "analysis/interpreter/control.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/natives.h"
#include "analysis/modules/module_loader.h"
#include "analysis/modules/text_search.h"
#include "analysis/values/dict_items.h"

namespace tensorls {
namespace {

constexpr std::uint64_t kImportSteps = 1'000'000;
// Past this, a name that resembles some of the modules is sought in those alone.
constexpr std::size_t kManyStarImports = 100;
constexpr std::uint32_t kMaxImportDepth = 120;

std::uint64_t seed_of(const Module& module, Name name) {
  return mix(module.name.text_hash(), name.text_hash());
}

void execute_guarded(Run& run, const TopStatement& statement, std::size_t guards_passed) {
  if (guards_passed == statement.guards.size()) {
    return statement.alias != nullptr ? execute_alias(run, *statement.node, *statement.alias)
                                      : execute(run, *statement.node);
  }
  const Guard& guard = statement.guards[guards_passed];
  const Value test = evaluate_condition(run, *guard.test);
  const auto go_on = [&] {
    execute_guarded(run, statement, guards_passed + 1);
    return Value{};
  };
  branch(run, guard.truth ? test : negation(test), go_on, [] { return Value{}; });
}

// Other code adds to registries, so a miss in one proves nothing.
void open_if_registry(Run& run, const SyntaxTree& tree, const Module& module, const Slot& global) {
  World& world = run.world;
  const bool is_dict = has_layout(global.value, Layout::Dict);
  if (!is_dict && !has_layout(global.value, Layout::List) && !has_layout(global.value, Layout::Set)) return;
  const Object* object = global.value.object;
  if (object->owner != world.heap.owner()) return;
  const Value items = world.heap.content(object);
  const bool is_empty = items.items().empty() && !module.in_catalog();
  if (!is_empty && global.name != "__all__"_name && !functions_fill(tree, global.name)) return;
  const Value other = unknown(world, Reason::RunTimeData);
  if (is_dict && !std::ranges::all_of(items.items(), &Value::present)) return;
  // The entries that are there are taken to stay as they are.
  world.heap.set_content(object, is_dict ? appended(world, appended(world, items, Value{}), other)
                                         : appended(world, items, gap(world, other)));
}

// How likely it is, by its name alone, that a module defines `name`: `gpt_neo` for `GPTNeoModel`.
std::size_t resemblance(std::string_view module_name, std::string_view name) {
  const auto letters = [](std::string_view text) {
    std::string kept;
    for (const char letter : text) {
      if (letter != '_') kept += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return kept;
  };
  const std::string stem = letters(module_name.substr(module_name.rfind('.') + 1));
  return letters(name).starts_with(stem) ? stem.size() : 0;
}

}  // namespace

class GlobalLookup {
 public:
  GlobalLookup(Session& session, const Module& module)
      : session_(session), loader_(session.loader), module_(module) {}

  Value remembered(Name name, Lookup lookup) {
    const std::uint64_t key = (std::uint64_t{name.id()} << 2U) | static_cast<std::uint64_t>(lookup);
    {
      const std::scoped_lock lock(module_.resolved_mutex_);
      if (const auto found = module_.resolved_.find(key); found != module_.resolved_.end())
        return found->second;
    }
    const std::scoped_lock import_lock(loader_.libraries().import_lock);
    const std::uint32_t cut_lookups = session_.cut_lookups;
    const Value value = compute(name, lookup);
    if (cut_lookups == session_.cut_lookups) {
      const std::scoped_lock lock(module_.resolved_mutex_);
      module_.resolved_.emplace(key, value);
    }
    return value;
  }

 private:
  Value compute(Name name, Lookup lookup) {
    if (lookup == Lookup::Submodule) {
      const Module* file = loader_.submodule(module_, name.text());
      return file != nullptr ? Value::of(file->object) : Value{};
    }
    if (lookup != Lookup::Unpatched && module_.patch != nullptr &&
        GlobalLookup(session_, *module_.patch).defines(name)) {
      return imported_global(session_, *module_.patch, name, Lookup::Global);
    }
    if (session_.import_depth >= kMaxImportDepth) return cut();
    const Scoped deeper(session_.import_depth, session_.import_depth + 1);
    if (!module_.index_) {
      const std::string_view text = loader_.text(module_);
      if (!has_word(text, name.text()) && find_text(text, "import *") == std::string_view::npos)
        return native(name);
    }
    // Frameworks have public names that begin with an underscore.
    if (lookup == Lookup::Exported && !index().exports(name) &&
        !(module_.in_catalog() && name.text().starts_with('_') && defines(name)))
      return {};
    if (StatementGroup* group = index().group_of(name)) {
      if (group->state == StatementGroup::State::Waiting) evaluate_group(*group);
      const auto found = std::ranges::find(group->values, name, &Slot::name);
      if (found != group->values.end()) return found->value;
      if (group->state == StatementGroup::State::Running) cut();
    }
    const Value own = native(name);
    return own.present() ? own : from_star_imports(name);
  }

  Value cut() {
    ++session_.cut_lookups;
    return {};
  }

  Value native(Name name) const {
    const Native* found = &module_ == &loader_.natives() ? find_native(name) : nullptr;
    return found != nullptr ? Value::of(found) : Value{};
  }

  ModuleIndex& index() {
    if (!module_.index_) module_.index_ = std::make_unique<ModuleIndex>(loader_.tree(module_));
    return *module_.index_;
  }

  // What a patch only imports is for its own use.
  bool defines(Name name) {
    if (!module_.index_ && !has_word(loader_.text(module_), name.text())) return false;
    const StatementGroup* group = index().group_of(name);
    return group != nullptr && group->statements.back()->alias == nullptr;
  }

  void evaluate_group(StatementGroup& group) {
    group.state = StatementGroup::State::Running;
    const std::uint32_t cut_lookups = session_.cut_lookups;
    const SyntaxTree& tree = loader_.tree(module_);
    Run run(session_, loader_.arena_for(module_), seed_of(module_, group.names.front()), kImportSteps);
    run.is_import = true;
    {
      const ActiveFrame frame(run, module_.object, module_.object, &tree.body(0));
      for (const TopStatement* statement : group.statements) {
        execute_guarded(run, *statement, 0);
        revive(run);
      }
      for (const Name name : group.names) {
        const Value value = resolve(run.world, run.world.heap.get(module_.object, name));
        const Slot global{name, run.abandoned ? unknown(run.world, Reason::TooComplex) : value};
        open_if_registry(run, tree, module_, global);
        if (global.value.present()) group.values.push_back(global);
      }
    }
    group.state = StatementGroup::State::Done;
    session_.cut_lookups = cut_lookups;
  }

  bool may_run(const TopStatement& statement) {
    if (statement.guards.empty()) return true;
    Arena arena;
    Run run(session_, arena, seed_of(module_, "*"_name), kImportSteps);
    run.is_import = true;
    const ActiveFrame frame(run, module_.object, module_.object, &loader_.tree(module_).body(0));
    const Scoped unaffected(session_.cut_lookups, session_.cut_lookups);
    return std::ranges::none_of(statement.guards, [&](const Guard& guard) {
      const Value test = evaluate_condition(run, *guard.test);
      return run.alive && (guard.truth ? test.is_false() : test.is_true());
    });
  }

  // The search for a name enters each module once. Where they import all of each other, paths are countless.
  Value from_star_imports(Name name) {
    if (index().star_imports().empty()) return {};
    using Visit = std::pair<Name, const Module*>;
    thread_local std::vector<Visit> visits;
    if (session_.import_depth == 1) visits.clear();  // An exception may have left some.
    if (std::ranges::find(visits, Visit{name, &module_}) != visits.end()) return cut();
    const bool is_outermost = std::ranges::find(visits, name, &Visit::first) == visits.end();
    const std::size_t earlier = visits.size();
    const std::uint32_t cut_lookups = session_.cut_lookups;
    visits.emplace_back(name, &module_);
    const Value value = search_star_imports(name);
    if (is_outermost || value.present() || cut_lookups == session_.cut_lookups) visits.resize(earlier);
    return value;
  }

  Value search_star_imports(Name name) {
    std::vector<std::pair<std::size_t, const Node*>> sources;
    for (const TopStatement& star : index().star_imports()) {
      if (may_run(star)) sources.emplace_back(resemblance(star.node->name.text(), name.text()), star.node);
    }
    // Only a file's namesake is taken to hide it, as `alexnet` does, so importing it needs no search.
    const auto is_unlikely = [](const auto& source) { return source.first == 0; };
    const bool is_file = !module_.in_catalog() && loader_.submodule(module_, name.text()) != nullptr;
    if (is_file || (sources.size() > kManyStarImports && !std::ranges::all_of(sources, is_unlikely))) {
      std::erase_if(sources, is_unlikely);
    }
    // The last import wins, but trying the likeliest first spares reading hundreds of files.
    std::ranges::reverse(sources);
    std::ranges::stable_sort(sources, std::greater(), [](const auto& source) { return source.first; });
    Value value;
    for (auto source = sources.begin(); source != sources.end() && !value.present(); ++source) {
      const Module* module = loader_.resolve(&module_, source->second->integer, source->second->name.text());
      // An arm that only type checkers read may lack its leading dot.
      if (module == nullptr) module = loader_.submodule(module_, source->second->name.text());
      if (module == nullptr) continue;

      value = imported_global(session_, *module, name, Lookup::Exported);
    }
    return value;
  }

  Session& session_;
  ModuleLoader& loader_;
  const Module& module_;
};

constinit thread_local RecentGlobals recent_globals;

Value imported_global_slowly(Session& session, const Module& module, Name name, Lookup lookup) {
  const Scoped unrecorded(session.reads, static_cast<Reads*>(nullptr));
  const std::uint32_t cut_lookups = session.cut_lookups;
  const Value value = GlobalLookup(session, module).remembered(name, lookup);
  if (cut_lookups == session.cut_lookups) recent_globals.add(module, name, lookup, value);
  return value;
}

}  // namespace tensorls
