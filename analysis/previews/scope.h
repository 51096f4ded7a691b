#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/previews/sightings.h"
#include "analysis/previews/statements.h"

namespace tensorls::previews {

using Names = std::unordered_set<Name>;

inline void add_all(Names& names, const Names& more) { names.insert(more.begin(), more.end()); }

// State that no variable holds goes by a name that no variable can have.
inline Name modes() { return "<modes>"_name; }
inline Name files() { return "<files>"_name; }
inline Name gradients() { return "<gradients>"_name; }
inline Name every_variable() { return "<all>"_name; }
inline Name callers_objects() { return "<outside>"_name; }
inline bool is_hidden_state(Name name) { return name.text().starts_with('<'); }
Names generator_states(unsigned generators);

// What a statement may do, apart from the statements in its blocks. A variable's name also stands for the
// objects that were first bound to it.
struct Effects {
  Names reads;
  Names globals_read;  // By the functions that it calls, whatever this scope means by those names.
  Names binds;
  Names replaces;  // Those that it binds for certain.
  Names changes;
};

// What a call of a function, or any use of a class, may do, in terms of its parameters and free variables.
struct Summary {
  Effects effects;
  Names returned;
  bool is_generator = false;
};

class Program;
class Scope;

struct Callable {
  Program* program;
  const Statement* definition;

  const Summary& summary() const;
};

struct Import {
  std::string dotted;          // "numpy.random.seed"
  Program* program = nullptr;  // The project's module that it is, or comes from.
  Name member;                 // Empty if it is that module itself.

  bool is_familiar() const;
};

// The variables of the top level or of one function, and which objects they may share.
class Scope {
 public:
  Scope(Program& program, const Statement* function);
  void find_sharing();

  const Block& block() const;
  const Effects& effects_of(const Statement& statement);
  bool is_local(Name name) const { return locals_.contains(name); }
  bool is_parameter(Name name) const { return parameters_.contains(name); }
  // Null for a variable or a definition. A name that nothing binds is imported from `builtins`.
  const Import* import_of(Name name);
  std::vector<Callable> definitions_of(Name name);
  std::vector<Callable> callees_of(const Node& callee);
  Name receiver_of_super(const Node& expression) const;  // Empty unless that is a call of `super`.
  // Whether the object comes from the function's caller or from a global, which may share any of theirs.
  bool is_callers(Name object);

  const Names& reach(Name variable);  // All that can be got at through it.
  Names own_objects(Name variable);   // What it may be itself.
  bool is_stream(Name object);
  const Names& late_reads(Name object) { return late_reads_[object]; }  // Of the lambdas that it holds.

  struct Sources {
    Names parts;  // The value may be any object that these reach.
    Names held;
    Names late_reads;
    bool is_stream = false;
  };
  Sources sources_of(const Node& expression);

  Program& program;
  const Statement* const function;

 private:
  Scope* owner_of(Name name);
  void declare(const Statement& statement);
  void declare_import(const Node& import, const Node& alias);
  void add_sharing(const Node& node);
  void assign(const Node& target, const Sources& sources);
  void store_in(const Node& container, const Sources& sources);
  void add_sources(const Node& expression, bool is_held, Sources& sources);
  void add_call_sources(const Node& call, bool is_held, Sources& sources);

  Names locals_;
  Names parameters_;
  Names outer_;     // Declared `global` or `nonlocal`.
  Names mutables_;  // Not always seen to be immutable.
  Names streams_;
  std::unordered_map<Name, Import> imports_;
  std::unordered_map<Name, std::vector<const Statement*>> definitions_;
  std::unordered_map<Name, Names> parts_;
  std::unordered_map<Name, Names> held_;
  std::unordered_map<Name, Names> late_reads_;
  std::unordered_map<Name, Names> reach_;
  std::unordered_map<const Statement*, Effects> effects_;
};

// The project's modules that the slice has looked into.
struct Project {
  ModuleLoader& loader;
  const Sightings& sightings;
  std::map<std::string, std::unique_ptr<Statements>> statements{};
  std::map<std::string, std::unique_ptr<Program>> programs{};
  // A definition that is met while it is being summarised counts as what the last round made of it.
  std::unordered_map<const Statement*, Summary> summaries{};
  bool needs_another_round = false;
};

// One file, less the statements that have been left out of it so far.
class Program {
 public:
  Program(Project& project, const Module& module, const Statements& statements, const StatementSet& left_out);

  Scope& scope_of(const Statement* function);  // Null is the top level.
  const Summary& summary_of(const Statement& definition);
  std::vector<Callable> methods_named(Name name);  // In this file and those that it imports.
  Program* imported(std::int64_t dots, const std::string& dotted_name);
  Name state() const { return Name("<" + module_.path + ">"); }  // Its globals, as other files see them.
  bool mentions(std::string_view text) const;
  bool imports_seeding() const;
  Sort sort_of(const Node& expression) const { return project_.sightings.sort_of(expression); }
  bool runs(const Statement& statement) const { return !left_out_.contains(&statement); }

  const Statements& statements;
  bool has_random_layers = false;  // Calling an object may draw random numbers.
  bool writes_settings = false;

 private:
  Summary summarize_function(const Statement& function);
  Summary summarize_class(const Statement& type);

  Project& project_;
  const Module& module_;
  const StatementSet& left_out_;
  std::unordered_map<const Statement*, std::unique_ptr<Scope>> scopes_;
  StatementSet begun_;
  StatementSet used_;
  std::unordered_map<Name, std::vector<const Statement*>> methods_;
  std::vector<Program*> imports_;
};

Effects find_effects(Scope& scope, const Statement& statement);
Effects effects_of_reading(Scope& scope, const Names& variables);
// The whole name of what an expression such as `np.random.seed` imports, or empty.
std::string imported_name(Scope& scope, const Node& expression);
Name bound_name(const Node& alias);

}  // namespace tensorls::previews
