#pragma once

#include "analysis/previews/scope.h"

namespace tensorls::previews {

// Collects what one statement reads, binds and changes.
class EffectFinder {
 public:
  explicit EffectFinder(Scope& scope) : scope_(scope), program_(scope.program) {}

  void statement(const Statement& statement);
  void read(Name variable);

  Effects effects;

 private:
  bool is_tensor(const Node& node) const;
  void use(const Names& states);
  void draw(unsigned generators);
  void read_through(const Callable& callable);
  void visit(const Node& node);
  void visit_with_own_variables(const Node& node);
  void iterate(const Node& iterable);
  void load_batches();
  void store(const Node& target);
  void change_itself(const Node& expression);
  void change_all(const Node& expression);
  void change_variable(Name variable);
  void change_objects(Name variable, const Names& objects);
  void apply_to_globals(const Callable& callable);
  void import(const Node& statement, const Node& alias);
  void define(const Statement& statement);
  void decorate(const Node& decorator);

  // In call_effects.cpp.
  void apply(const Callable& callable, const Node& call, std::size_t given);
  bool apply_methods(Name name, const Node& call);
  void construct(const Callable& type, const Node& call);
  void call(const Node& node);
  void follow_name(const Node& call, const std::string& dotted);
  void seed(const std::string& dotted, unsigned generators, bool is_familiar);
  void call_imported(const Node& call, const std::string& dotted);
  void call_builtin(std::string_view name);
  void call_method(const Node& call);
  void change_hooked();
  void call_layer(const Node& call);
  void call_object(const Node& call);
  bool works_in_place_itself(Name variable) const;

  Scope& scope_;
  Program& program_;
  const Node* discarded_ = nullptr;
  bool is_tensor_read_ = false;  // A tensor that came out of a stream does not advance it.
  std::vector<Name> shadowed_;
  StatementSet applied_;
};

}  // namespace tensorls::previews
