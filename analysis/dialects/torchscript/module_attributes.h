#pragma once

#include "analysis/dialects/torchscript/annotations.h"

// An instance of nn.Module on the abstract heap, as the compiler sees it.
namespace tensorls::torchscript {

struct Member {
  Type type;
  std::string absence;  // Why the compiled module certainly has no such member. Otherwise empty.
  bool is_constant = false;
  bool is_property = false;  // Then `type` is its getter.
};

Member module_member(Run& run, const Object* module, Name name);
// A function or property of a class, bound to `self`.
Member bound_member(Run& run, const Value& member, const Type& self);
// Whether a list of the class, such as `__constants__`, holds the name.
Truth class_lists(Run& run, const Object* type, Name list, Name name);

// Already compiled or traced, or changed before it is compiled.
bool is_opaque_module(Run& run, const Object* module);
std::vector<Slot> submodules(Run& run, const Object* module);
bool is_module_sequence(Run& run, const Object* module);
bool is_module_dict(Run& run, const Object* module);
// Of a ModuleList, Sequential or ModuleDict whose entries are all known.
std::optional<std::vector<Slot>> container_entries(Run& run, const Object* module);
// Whether it is a layer of the framework that takes tensors and gives one.
bool is_tensor_layer(Run& run, const Object* module);

}  // namespace tensorls::torchscript
