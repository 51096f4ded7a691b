#pragma once

#include "analysis/dialects/torchscript/types.h"
#include "analysis/interpreter/run.h"

// What the Python names that scripted code mentions mean to the compiler. No user code is run for it.
namespace tensorls::torchscript {

// Where a function or a class was defined.
struct Surroundings {
  const Object* globals;
  const Object* closure;
};

Value find_name(Run& run, const Surroundings& surroundings, Name name);  // Absent if there is none.
// The value of `name` or `module.name`, else Absent.
Value find_dotted(Run& run, const Surroundings& surroundings, const Node& node);
Value library_name(Run& run, Name module, Name name);
bool is_named(Run& run, const Value& value, std::string_view module, std::string_view name);
bool is_subclass_of(Run& run, const Object* type, Name module, Name name);
bool is_module_class(Run& run, const Object* type);
// A class of the user's without bases or decorators that change it, which compiles as it is written.
bool is_plain_class(Run& run, const Object* type);
bool is_named_tuple_class(Run& run, const Object* type);          // Written with `class`.
std::vector<const Node*> named_tuple_fields(const Object* type);  // Each an AnnotatedAssign.
bool is_enum_class(Run& run, const Object* type);
bool has_only_transparent_decorators(const Node& definition);
// What `torch.jit.ignore`, `export` and their like have noted on a function or class. Otherwise empty.
Name modifier_of(Run& run, const Object* definition);

// A module, class or function, which the code calls `written`. Otherwise Unknown.
Type reference_to(Run& run, const Value& value, Name written);
// The type of a number, string or None. Otherwise Unknown.
Type scalar_type(const Value& value);

// The form of the values that `isinstance` accepts for a class.
Form form_of_class(Run& run, const Value& type);

}  // namespace tensorls::torchscript
