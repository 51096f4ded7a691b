#pragma once

#include <map>
#include <set>

#include "analysis/dialects/torchscript/module_attributes.h"
#include "analysis/dialects/torchscript/signatures.h"

namespace tensorls::torchscript {

inline constexpr std::string_view kUnsupported = "script-unsupported", kType = "script-type",
                                  kMember = "script-member";

// What the `__init__` of a compiled class has assigned.
struct ClassAttributes {
  std::map<std::string_view, Type> types;
  bool is_complete = false;
};

// One call of `torch.jit.script`: finds all that it compiles, and checks each function once.
class Compiler {
 public:
  // `origin` is the user's call.
  Compiler(Run& run, const Place& origin) : run_(run), origin_(origin) {}

  void compile(const Value& target);
  void compile_class(const Object* type);
  // The signature of a Function type, without `self`. Null if it is not known.
  const Signature* compile_function(const Type& function);
  bool is_being_compiled(const Type& function) const;

  ClassAttributes& attributes_of(const Object* type) { return classes_[type]; }
  void report(const Place& place, std::string_view rule_code, std::string message);
  Run& run() const { return run_; }

 private:
  using FunctionKey = std::pair<const Object*, const Object*>;  // With its module or class.
  struct Compiled {
    std::optional<Signature> signature;
    bool is_finished = false;
  };

  static FunctionKey key_of(const Type& function);
  void compile_module(const Object* module);
  void compile_members(const Object* type, const Type& self);

  Run& run_;
  Place origin_;
  std::map<FunctionKey, Compiled> functions_;
  std::map<const Object*, ClassAttributes> classes_;
  std::set<const Object*> modules_;
  std::set<const Node*> reported_;
  std::uint32_t depth_ = 0;
};

}  // namespace tensorls::torchscript
