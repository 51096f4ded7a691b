#include <algorithm>

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/members.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

bool is_dunder(Name name) { return name.text().starts_with("__"); }

bool is_function(const Value& value) { return has_layout(value, Layout::Function) || value.is(Kind::Native); }

// The hook of a descriptor written in Python, or Absent.
Value descriptor_hook(Run& run, const Value& member, Name hook) {
  if (!member.is(Kind::Object) || member.object->type == nullptr || member.object->layout == Layout::Class)
    return {};
  return member.object->layout == Layout::Tensor ? Value{} : class_member(run, member.object->type, hook);
}

bool is_data_descriptor(Run& run, const Value& member) {
  return has_layout(member, Layout::Property) || descriptor_hook(run, member, "__set__"_name).present();
}

// An attribute that may or may not exist, the same each time that it is asked for.
Value possible_attribute(Run& run, const Value& object, Name name, Reason reason) {
  World& world = run.world;
  const std::uint64_t id = mix(identity_hash(object), name.text_hash());
  Value value = object.is(Kind::Unknown)
                    ? derived_attribute(world, object, name)
                    : Value::of(Kind::Unknown, world.arena.make<Opaque>(id, reason, name, world.place));
  value.set_origin(world.arena.make<Origin>(name, world.place));
  return resolve(world, select(world, undecided(world, id), value, Value{}));
}

// `found`, with `fallback` on the paths where that is Absent.
Value falling_back(Run& run, const Value& found, FunctionRef<Value()> fallback) {
  if (!found.is(Kind::Choice)) return found.present() ? found : fallback();
  return branch(
      run, presence(run.world, found), [&] { return if_present(run.world, resolve(run.world, found)); },
      fallback);
}

Value super_attribute(Run& run, const Object* proxy, Name name) {
  const Heap& heap = run.world.heap;
  const Value self = heap.get(proxy, "__self__"_name);
  const Object* after = heap.get(proxy, "__thisclass__"_name).object;
  const bool is_class_call = has_layout(self, Layout::Class) && derives_from(self.object, after);
  const Object* type = is_class_call ? self.object : class_of(run, self);
  if (type == nullptr || !derives_from(type, after)) type = after;
  const std::span<const Object* const> order = type->class_info->mro;
  for (auto base = std::ranges::find(order, after) + 1; base != order.end(); ++base) {
    const Value member = heap.get(*base, name);
    const bool may_be_hidden = base + 1 == order.end() && type->class_info->has_unknown_base;
    if (!member.present() || (may_be_hidden && name == "__init__"_name)) continue;
    const bool is_static = is_class_call ? name != "__init_subclass__"_name : name == "__new__"_name;
    return bind_member(run, member, is_static ? Value{} : self, type);
  }
  const bool is_open = type->class_info->has_unknown_base || type->class_info->partly_catalogued;
  return is_open ? possible_attribute(run, Value::of(type), name, Reason::Uncatalogued) : Value{};
}

Value class_attribute(Run& run, const Value& type, Name name) {
  const Value from_metaclass =
      type.object->type != nullptr ? class_member(run, type.object->type, name) : Value{};
  if (is_data_descriptor(run, from_metaclass))
    return bind_member(run, from_metaclass, type, type.object->type);
  if (is_dunder(name)) {
    const Value own = run.world.heap.get(type.object, name);
    const Value intrinsic = own.present() ? Value{} : intrinsic_attribute(run, type, name);
    if (intrinsic.present()) return intrinsic;
  }
  if (const Value member = class_member(run, type.object, name); member.present())
    return bind_member(run, member, {}, type.object);
  const Object* metaclass = class_of(run, type);
  const Value member = class_member(run, metaclass, name);
  return member.present() ? bind_member(run, member, type, metaclass) : member;
}

// What may be said of an attribute that was not found.
Value missing_attribute(Run& run, const Value& object, Name name) {
  const Object* type = has_layout(object, Layout::Class) ? object.object : class_of(run, object);
  if (has_layout(object, Layout::Module)) {
    return possible_attribute(
        run, object, name, object.object->module->in_catalog() ? Reason::Uncatalogued : Reason::Unresolved);
  }
  if (type == nullptr || type->class_info->has_unknown_base)
    return possible_attribute(run, object, name, Reason::Unresolved);
  if (is_dunder(name)) return {};
  ++run.missing_attributes;
  if (object.is(Kind::Object) && run.world.heap.get(object.object, "__spoiled__"_name).present()) {
    return possible_attribute(run, object, name, Reason::RunTimeData);
  }
  return type->class_info->partly_catalogued ? possible_attribute(run, object, name, Reason::Uncatalogued)
                                             : Value{};
}

Value call_hook(Run& run, const Value& hook, const Value& object, Name name) {
  const Value argument = Value::string(name);
  return catching(
      run, "AttributeError"_name, [&] { return call_member(run, hook, object, {{&argument, 1}, {}}); },
      [] { return Value{}; });
}

const Object* own_class_of(const Value& object) {
  return object.is(Kind::Object)  ? object.object->type
         : object.is(Kind::Tuple) ? object.tuple_class()
                                  : nullptr;
}

// What `__getattribute__` gives.
Value first_lookup(Run& run, const Value& object, Name name) {
  if (has_layout(object, Layout::Module)) return module_attribute(run, object.object, name);
  if (object.is(Kind::Unknown)) return possible_attribute(run, object, name, Reason::Unsupported);
  const Object* type = own_class_of(object);
  const bool is_hooked = type != nullptr && type->class_info->has_getattribute;
  return is_hooked ? call_hook(run, class_member(run, type, "__getattribute__"_name), object, name)
                   : plain_attribute(run, object, name);
}

Value second_lookup(Run& run, const Value& object, Name name, const Value& found) {
  if (!run.alive) return {};
  if (object.is(Kind::Unknown)) return found;
  const Object* type = own_class_of(object);
  return falling_back(run, found, [&] {
    const Value hook =
        has_layout(object, Layout::Super) ? Value{} : class_member(run, type, "__getattr__"_name);
    return falling_back(run, hook.present() ? call_hook(run, hook, object, name) : Value{}, [&] {
      return has_layout(object, Layout::Super) || !run.alive ? Value{} : missing_attribute(run, object, name);
    });
  });
}

Value refuse_attribute(Run& run, const Value& object, Name name) {
  // A subclass, or whoever makes an invented receiver or sets its options, may add the attribute.
  const Frame* entry = run.frame;
  while (entry->depth > 1) entry = entry->caller;
  const bool is_in_method =
      entry->function != nullptr && entry->function->function_info->class_scope != nullptr;
  if (run.caller_invented && (run.open_branches > 0 || is_in_method) &&
      has_layout(object, Layout::Instance)) {
    return raise_builtin(run, "AttributeError"_name);
  }
  const Value explained = run.frame->in_catalog()
                              ? Value{}
                              : call_special(run, object, "__missing_member__"_name, {Value::string(name)});
  return explained.present() || !run.alive ? explained : raise_builtin(run, "AttributeError"_name);
}

// Lets a catalog module report a name that the real one certainly lacks too.
void check_module_member(Run& run, const Value& module, Name name) {
  if (run.is_import || !run.frame->is_users() || !module.object->module->in_catalog()) return;
  if (find_global(run, module.object, name).present()) return;
  const Value hook = find_global(run, module.object, "__check_missing__"_name);
  if (hook.present()) call(run, hook, {Value::string(name)});
}

[[gnu::noinline]] Value doubtful_attribute(Run& run, const Value& object, Name name, const Value& first) {
  if (!run.alive) return {};
  if (object.is(Kind::Choice)) {
    return for_each_alternative(run, object, [&](const Value& one) { return get_attribute(run, one, name); });
  }
  const Value found = second_lookup(run, object, name, first);
  if (found.is(Kind::Choice) && has_layout(object, Layout::Module)) check_module_member(run, object, name);
  if (!run.alive) return {};
  // Where it may be missing, the program either has it or stops here.
  return found.present() ? if_present(run.world, found) : refuse_attribute(run, object, name);
}

// A new attribute of an object whose constructor has run needs no check.
bool needs_write_check(Run& run, const Object* object, Name name) {
  const Heap& heap = run.world.heap;
  const Value mark = class_member(run, object->type, "__constructed_slot__"_name);
  return !mark.is(Kind::Str) || may_be_absent(heap.get(object, mark.name())) || is_dunder(name) ||
         heap.get(object, name).present();
}

bool allows_slot(Run& run, const Object* type, Name name) {
  if (!class_member(run, type, "__slots__"_name).present()) return true;
  const std::span<const Object* const> order = type->class_info->mro;
  for (const Object* base : order.first(order.size() - 1)) {
    const Value slots = sequence_of(run.world, run.world.heap.get(base, "__slots__"_name));
    const auto allows = [&](const Value& slot) {
      return !slot.is(Kind::Str) || slot.name() == name || slot.text().starts_with("__");
    };
    if (!slots.present() || std::ranges::any_of(slots.items(), allows)) return true;
  }
  return order.size() == 1 || type->class_info->has_unknown_base;
}

}  // namespace

Value bind_member(Run& run, const Value& member, const Value& self, const Object* type) {
  const Heap& heap = run.world.heap;
  if (is_function(member)) return self.present() ? bind_method(run, member, self) : member;
  if (member.is(Kind::Choice)) {
    return for_each_alternative(run, member,
                                [&](const Value& one) { return bind_member(run, one, self, type); });
  }
  if (!member.is(Kind::Object)) return member;
  switch (member.object->layout) {
    case Layout::Property:
      if (!member.object->type->class_info->module->in_catalog()) break;
      return self.present() ? call(run, heap.get(member.object, "fget"_name), {self}) : member;
    case Layout::StaticMethod:
      return heap.get(member.object, "__func__"_name);
    case Layout::ClassMethod:
      return bind_method(run, heap.get(member.object, "__func__"_name), Value::of(type));
    default:
      break;
  }
  const Value getter = descriptor_hook(run, member, "__get__"_name);
  return getter.present()
             ? call(run, getter, {member, self.present() ? self : Value::none(), Value::of(type)})
             : member;
}

Value call_member(Run& run, const Value& member, const Value& self, const Arguments& arguments) {
  if (is_function(member)) return call_with_self(run, member, self, arguments);
  return call(run, bind_member(run, member, self, class_of(run, self)), arguments);
}

Value call_special(Run& run, const Value& self, Name name, std::initializer_list<Value> arguments) {
  if (!run.alive) return {};
  if (self.is(Kind::Choice)) {
    const Value result = for_each_alternative(
        run, self, [&](const Value& one) { return call_special(run, one, name, arguments); });
    return result.present() && may_be_absent(result) ? unknown(run.world, Reason::Merged) : result;
  }
  const Object* type = class_of(run, self);
  const Value method = class_member(run, type, name);
  return method.present() ? call_member(run, method, self, {Values(arguments), {}}) : Value{};
}

Value plain_attribute(Run& run, const Value& object, Name name) {
  if (object.is(Kind::Method)) {
    if (name == "__func__"_name) return object.method->function;
    return name == "__self__"_name ? object.method->self
                                   : plain_attribute(run, object.method->function, name);
  }
  if (has_layout(object, Layout::Module)) return module_attribute(run, object.object, name);
  if (has_layout(object, Layout::Class)) return class_attribute(run, object, name);
  if (has_layout(object, Layout::Super)) return super_attribute(run, object.object, name);
  const Object* type = class_of(run, object);
  const Value member = class_member(run, type, name);
  const Value* cell = object.is(Kind::Object) ? run.world.heap.cell(object.object, name) : nullptr;
  if (cell == nullptr && member.present()) return bind_member(run, member, object, type);
  const Value own = cell != nullptr ? resolve(run.world, *cell) : Value{};
  if (member.present() && (!own.present() || is_data_descriptor(run, member)))
    return bind_member(run, member, object, type);
  if (member.present()) return falling_back(run, own, [&] { return bind_member(run, member, object, type); });
  return own.present() ? own.weakened(object.provenance()) : intrinsic_attribute(run, object, name);
}

const Value* attribute_at_hand(const Run& run, const Value& object, Name name) {
  if (!has_layout(object, Layout::Instance) || object.provenance() != Provenance::Certain) return nullptr;
  const Object* type = object.object->type;
  if (type == nullptr || type->class_info->has_getattribute) return nullptr;
  const Value* member = class_cell(run.world.heap, type, name);
  const bool may_bind =
      member != nullptr && (member->is(Kind::Object) || member->is(Kind::Native) || member->is(Kind::Choice));
  if (may_bind) return nullptr;
  const Value* own = run.world.heap.cell(object.object, name);
  if (own == nullptr) return member;
  return may_depend_on(run.world.assumptions, *own) ? nullptr : own;
}

Value find_attribute(Run& run, const Value& object, Name name) {
  if (!run.alive) return {};
  return for_each_alternative(run, object, [&](const Value& one) {
    return catching(
        run, "AttributeError"_name,
        [&] { return second_lookup(run, one, name, first_lookup(run, one, name)); }, [] { return Value{}; });
  });
}

Value get_attribute(Run& run, const Value& object, Name name) {
  Value found = run.alive && !object.is(Kind::Choice) ? first_lookup(run, object, name) : Value{};
  if (!found.present() || found.is(Kind::Choice) || !run.alive)
    found = doubtful_attribute(run, object, name, found);
  return found;
}

void set_plain_attribute(Run& run, const Value& object, Name name, const Value& value) {
  if (!run.alive || object.is(Kind::Unknown)) return;
  const Object* type = object.is(Kind::Object) ? object.object->type : class_of(run, object);
  const Value member = class_member(run, type, name);
  if (has_layout(member, Layout::Property)) {
    const Value writer = run.world.heap.get(member.object, value.present() ? "fset"_name : "fdel"_name);
    if (!writer.present() || writer.is(Kind::None)) {
      refuse_write(run, object, name);
    } else {
      value.present() ? call(run, writer, {object, value}) : call(run, writer, {object});
    }
  } else if (const Value hook =
                 descriptor_hook(run, member, value.present() ? "__set__"_name : "__delete__"_name);
             hook.present()) {
    value.present() ? call(run, hook, {member, object, value}) : call(run, hook, {member, object});
  } else if (!object.is(Kind::Object) ||
             (has_layout(object, Layout::Instance) && !allows_slot(run, type, name))) {
    raise_builtin(run, "AttributeError"_name);
  } else if (name == "__class__"_name || name == "__dict__"_name) {
    spoil(run, object);
  } else {
    run.world.heap.set(object.object, name, value);
  }
}

void set_attribute(Run& run, const Value& object, Name name, const Value& value) {
  for_each_alternative(run, object, [&](const Value& one) {
    const Object* type = one.is(Kind::Object) ? one.object->type : nullptr;
    Value handled;
    if (type != nullptr && !value.present()) {
      handled = call_special(run, one, "__delattr__"_name, {Value::string(name)});
    } else if (type != nullptr && type->class_info->has_setattr) {
      handled = call_special(run, one, "__setattr__"_name, {Value::string(name), value});
    }
    if (!handled.present() && type != nullptr && value.present() && run.frame->is_users() &&
        needs_write_check(run, one.object, name)) {
      call_special(run, one, "__check_write__"_name, {Value::string(name), value});
    }
    if (!handled.present()) set_plain_attribute(run, one, name, value);
    return Value{};
  });
}

}  // namespace tensorls
