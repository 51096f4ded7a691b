#pragma once

#include "analysis/interpreter/run.h"

namespace tensorls {

// What `type.__new__` does. `metaclass` is null for `type` itself; `keywords` go to `__init_subclass__`.
Value create_class(Run& run, const Object* metaclass, Name name, Values bases, std::span<const Slot> members,
                   const Arguments& keywords);
// What `type.__call__` does.
Value instantiate(Run& run, const Object* type, const Arguments& arguments);
Value new_instance(Run& run, const Object* type);
// As class_member(), with a Choice left whole. Null if there is none. Valid until the next write to a class.
const Value* class_cell(const Heap& heap, const Object* type, Name name);
bool derives_from(const Object* type, const Object* base);

// Attribute access without the hooks of the object's class, as `object.__getattribute__` and
// `object.__setattr__` have it. The first gives Absent where there is no such attribute.
Value plain_attribute(Run& run, const Value& object, Name name);
void set_plain_attribute(Run& run, const Value& object, Name name, const Value& value);
// What get_attribute() would give, if that is plain data of an instance. Otherwise null.
const Value* attribute_at_hand(const Run& run, const Value& object, Name name);
// A member of `self`'s class, as `self` sees it: a function is bound, a property is read.
Value bind_member(Run& run, const Value& member, const Value& self, const Object* type);
Value call_member(Run& run, const Value& member, const Value& self, const Arguments& arguments);
// `__name__`, `__mro__`, `start` and the like, which the interpreter keeps itself. Otherwise Absent.
Value intrinsic_attribute(Run& run, const Value& object, Name name);

}  // namespace tensorls
