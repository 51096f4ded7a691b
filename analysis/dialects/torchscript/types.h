#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/values/value.h"

// TorchScript's static types. Unknown fits everything, so nothing that depends on it is reported.
namespace tensorls::torchscript {

enum class Form : std::uint8_t {
  None,
  Bool,
  Int,
  Float,
  Number,  // What `item()` gives.
  Str,
  Device,
  Tensor,
  List,      // items: the element
  Tuple,     // items; object: its class, if it is a named tuple
  Dict,      // items: key, value
  Optional,  // items: what it is when it is not None
  Union,     // items: two or more, none of them None
  Any,
  Generator,
  Await,      // items: what it gives
  Instance,   // object: its class
  Enum,       // Likewise.
  Interface,  // Likewise.
  Unknown,

  // These exist only while compiling, and count as Unknown where a value is wanted.
  Module,     // object: the instance of nn.Module
  Namespace,  // object: a Python module
  Class,      // object
  Function,   // object; items: `self`, if it is bound
  Builtin,    // name: qualified, as in "torch.cat"
  Method,     // name; items: the value that it is called on
  Loop,       // An iterable that becomes a loop. items: the element
  Unrolled,   // An iterable whose loop is written out. items
};

// What the compiler knows of a condition. It leaves out the arm that a folded one rules out.
enum class Truth : std::uint8_t { True, False, AtRunTime, MayBeFolded };

struct Type {
  Form form = Form::Unknown;
  std::vector<Type> items;
  const Object* object = nullptr;
  Name name;
  Truth truth = Truth::MayBeFolded;
  bool is_display = false;  // A list or dict written in place, which adapts to the type that is wanted.
  bool is_empty = false;    // Of a display.

  static Type of(Form form, std::vector<Type> items = {});
  static Type of(Form form, const Object* object);
  static Type named(Form form, Name name, std::vector<Type> items = {});
  static Type optional(const Type& present);
  static Type union_of(const std::vector<Type>& members);
  static Type boolean(Truth truth);

  bool is(Form other) const { return form == other; }
  bool known() const { return form < Form::Unknown; }
  bool is_number() const { return is(Form::Int) || is(Form::Float) || is(Form::Number); }
  bool needs_narrowing() const { return is(Form::Union) || is(Form::Any); }
  bool may_be_none() const { return is(Form::None) || is(Form::Optional); }
};

inline Truth truth_of(bool holds) { return holds ? Truth::True : Truth::False; }

std::string spell(const Type& type);
bool is_fully_known(const Type& type);
bool has_display(const Type& type);
// The type of a variable that holds such a value.
Type stored(Type type);

// Each is true unless the types certainly disagree.
bool is_subtype(const Type& narrow, const Type& wide);
bool converts(const Type& from, const Type& to);  // With the implicit conversions.
// The type that two branches agree on.
std::optional<Type> unify(const Type& left, const Type& right);
Type common_type(const std::vector<Type>& types);  // Unknown when they differ.

}  // namespace tensorls::torchscript
