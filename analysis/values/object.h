#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "analysis/values/value.h"

namespace tensorls {

class Module;

// A catalog class chooses that of its instances with `__layout__ = "list"`; subclasses inherit it.
enum class Layout : std::uint8_t {
  Instance,
  List,          // content: a Tuple of the items
  Set,           // content: likewise
  Dict,          // content: a Tuple of key, value, key, value; see dict_items.h
  Boxed,         // content: the int, float or str of an instance of such a type's subclass
  Tensor,        // content: a TensorType
  Tuple,         // No object has this or the next: instances are Tuple values with a tuple_class.
  Shape,         // A tuple whose slices and sums keep its class.
  Property,      // slots: fget, fset, fdel
  ClassMethod,   // slot: __func__
  StaticMethod,  // slot: __func__
  Super,         // slots: __thisclass__, __self__
  Generator,     // content: a Tuple of the items left, once it has run
  Class,         // class_info; the slots are its namespace
  Function,      // function_info
  Module,        // module; the slots are the globals that this run has written
  Scope,         // scope_parent; the slots are its variables
};

struct ClassInfo {
  Name name;
  const Module* module;
  Place place;            // The ClassDef, if a statement made it.
  const Object* globals;  // With `closure`, where its annotations are evaluated.
  const Object* closure;
  std::span<const Object* const> bases;
  std::span<const Object* const> mro;  // From the class itself to `object`.
  Layout instance_layout = Layout::Instance;
  bool has_unknown_base = false;   // Then a member that is not found may still exist.
  bool partly_catalogued = false;  // Likewise: the catalog lists only some members of a base.
  // Whether a class of the MRO other than `object` had the hook when this one was made.
  bool has_getattribute = false;
  bool has_setattr = false;
};

// The statements of a function that no edit can change, found at its first call on any thread.
class KnownBody {
 public:
  KnownBody() = default;
  KnownBody(const KnownBody& /*of_another_place*/) {}
  KnownBody& operator=(const KnownBody&) = delete;

  const Node* block() const { return block_.load(std::memory_order_acquire); }  // Null until then.
  const Body* body() const { return body_.load(std::memory_order_relaxed); }
  void set(const Body& body, const Node& block) const {
    body_.store(&body, std::memory_order_relaxed);
    block_.store(&block, std::memory_order_release);
  }

 private:
  mutable std::atomic<const Body*> body_ = nullptr;
  mutable std::atomic<const Node*> block_ = nullptr;
};

// Of the slots that an object starts with.
struct SlotNames {
  std::span<const Name> names;
  std::uint64_t filter = 0;
};

struct FunctionInfo {
  Place place;  // The FunctionDef or Lambda.
  const Module* module;
  const Object* globals;      // A Module object.
  const Object* closure;      // The enclosing function's scope, or null.
  const Object* class_scope;  // Of the class statement that holds it, where `super()` finds `__class__`.
  Values defaults;            // One for each parameter; Absent where there is none.
  bool has_contract;          // Its annotations may give shapes.
  // What follows spares a call looking at the definition.
  bool in_catalog;
  bool is_plain;  // Neither a generator nor async.
  bool is_lambda;
  bool is_abstract;
  // With so many positional arguments and no others, they fill the first parameters and defaults the rest.
  std::uint32_t fewest_in_order = 1;
  std::uint32_t most_in_order = 0;
  SlotNames parameter_names;
  KnownBody known_body;

  std::span<const Node> parameters() const {
    return (*place.node)[place.node->is(NodeKind::Lambda) ? 0 : 2].children();
  }
};

// Read and written only through Heap, apart from the fields that never change.
struct Object {
  Layout layout = Layout::Instance;
  bool varies = false;           // A layer that stands for those of many passes of a loop; see varying.h.
  std::uint32_t owner = 0;       // The run that made it. To all others it is frozen.
  std::uint32_t serial = 0;      // Counts the owner's objects.
  std::uint32_t identity = 0;    // A hash that is the same on every machine and thread.
  const Object* type = nullptr;  // Null for a plain list, dict, set, function, module or class.
  union {
    const ClassInfo* class_info = nullptr;
    const FunctionInfo* function_info;
    const Module* module;
    const Object* scope_parent;
  };

 private:
  friend class Heap;
  std::uint64_t name_filter_ = 0;  // A bit for each name, so that most misses need no search.
  // Room for `capacity_` values, then for their names, and for many of them a hash table of their positions.
  Value* values_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
  Value content_;
  mutable std::uint32_t content_read_at_ = 0;  // The owner's next serial then.
};

inline bool has_layout(const Value& value, Layout layout) {
  return value.is(Kind::Object) && value.object->layout == layout;
}

// The catalog names these in lower case: `tl.tensor(..., requires_grad=True)`.
enum class TensorField : std::uint8_t {
  Shape,         // A Tuple of ints with at most one Gap.
  DType,         // A Str such as "float32".
  Device,        // A Str such as "cpu" or "cuda:1", or None where the framework hides devices.
  RequiresGrad,  // This and the next three are bools.
  Contiguous,
  Weak,      // Its dtype gives way in promotion, as a Python number's does.
  Traced,    // It has no value while a graph is being built.
  Contents,  // Of a small integer tensor: an int or a flat Tuple of ints. Otherwise None.
  Note,      // What the catalog remembers of how it was made, such as "softmax". Otherwise None.
};
inline constexpr std::size_t kTensorFieldCount = 9;

// Any field but the shape may also be Unknown, a Test or a Choice.
struct TensorType {
  std::array<Value, kTensorFieldCount> fields;

  const Value& operator[](TensorField field) const { return fields[static_cast<std::size_t>(field)]; }
  Value& operator[](TensorField field) { return fields[static_cast<std::size_t>(field)]; }
  const Value& shape() const { return (*this)[TensorField::Shape]; }
};

}  // namespace tensorls
