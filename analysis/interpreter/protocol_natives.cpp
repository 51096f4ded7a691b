#include <algorithm>
#include <array>

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/iteration.h"
#include "analysis/interpreter/natives.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

// The name that an argument spells, or nothing when it is not known.
std::optional<Name> name_in(Run& run, const Value& argument) {
  const Value text = unboxed(run.world, resolve(run.world, argument));
  return text.is(Kind::Str) && !text.name().empty() ? std::optional(text.name()) : std::nullopt;
}

Value or_raise(Run& run, const Value& found, Name exception_class) {
  return found.present() || !run.alive ? if_present(run.world, found) : raise_builtin(run, exception_class);
}

Value object_new(Run& run, const Arguments& arguments) {
  return has_layout(arguments[0], Layout::Class) ? new_instance(run, arguments[0].object)
                                                 : derived(run.world, arguments[0]);
}

Value object_getattribute(Run& run, const Arguments& arguments) {
  const std::optional<Name> name = name_in(run, arguments[1]);
  if (!name || arguments[0].is(Kind::Unknown)) return unknown(run.world);
  const Value found = plain_attribute(run, arguments[0], *name);
  return branch(
      run, presence(run.world, found), [&] { return if_present(run.world, found); },
      [&] { return raise_builtin(run, "AttributeError"_name); });
}

bool has_unknown_class(const Value& classes) {
  if (classes.is(Kind::Choice))
    return has_unknown_class(classes.choice->when_true) || has_unknown_class(classes.choice->when_false);
  return classes.is(Kind::Tuple) ? std::ranges::any_of(classes.items(), has_unknown_class)
                                 : classes.is(Kind::Unknown);
}

// Both arms of a test against an unknown class are followed, though the value gets into only one. So the
// variable proves no fault from here on.
Value isinstance(Run& run, const Arguments& arguments) {
  const Value verdict = is_instance(run, arguments[0], arguments[1]);
  const Frame& frame = *run.frame;
  if (!verdict.is(Kind::Test) || !frame.is_users() || frame.node == nullptr ||
      !frame.node->is(NodeKind::Call) || frame.node->child_count < 2 || arguments[0].is(Kind::Unknown) ||
      !has_unknown_class(arguments[1]))
    return verdict;
  const Node& subject = (*frame.node)[1];
  const Value held =
      subject.is(NodeKind::Identifier) ? run.world.heap.get(frame.scope, subject.name) : Value{};
  if (held.present() && !held.is(Kind::Redirect))
    run.world.heap.set(frame.scope, subject.name, held.weakened(Provenance::Assumed));
  return verdict;
}

// After a store under a name that is not known, as when a file overrides a configuration, each attribute is
// only assumed to be as it was.
void doubt_attributes(Heap& heap, const Object* object) {
  for (const Slot& slot : heap.slots(object))
    heap.set(object, slot.name, slot.value.weakened(Provenance::Assumed));
  if (object->layout == Layout::Instance && object->type != nullptr) {
    for (const Slot& slot : heap.slots(object->type)) {
      const bool is_setting = slot.value.is_int() || slot.value.is(Kind::Bool) || slot.value.is(Kind::Float);
      if (is_setting && !heap.get(object, slot.name).present() && !slot.name.text().starts_with("__"))
        heap.set(object, slot.name, slot.value.weakened(Provenance::Assumed));
    }
  }
  heap.set(object, "__spoiled__"_name, Value::boolean(true));
}

// What was stored under a name that is not known is still among the object's members.
void remember_unnamed(World& world, const Object* object, const Value& value) {
  const Value earlier = world.heap.get(object, "__unnamed__"_name);
  world.heap.set(object, "__unnamed__"_name, earlier.present() ? join(world, earlier, value) : value);
}

template <void (*Set)(Run&, const Value&, Name, const Value&)>
Value store_attribute(Run& run, const Arguments& arguments) {
  return for_each_alternative(run, arguments[0], [&](const Value& object) {
    return for_each_alternative(run, arguments[1], [&](const Value& key) {
      if (const std::optional<Name> name = name_in(run, key)) {
        Set(run, object, *name, arguments.size() > 2 ? arguments[2] : Value{});
      } else if (object.is(Kind::Object)) {
        doubt_attributes(run.world.heap, object.object);
        if (arguments.size() > 2) remember_unnamed(run.world, object.object, arguments[2]);
      }
      return Value::none();
    });
  });
}

Value getattr(Run& run, const Arguments& arguments) {
  const std::optional<Name> name = name_in(run, arguments[1]);
  if (!name) return derived(run.world, arguments[1]);
  const Value found = find_attribute(run, arguments[0], *name);
  return arguments.size() > 2 ? or_else(run.world, found, arguments[2])
                              : or_raise(run, found, "AttributeError"_name);
}

Value hasattr(Run& run, const Arguments& arguments) {
  const std::optional<Name> name = name_in(run, arguments[1]);
  return name ? presence(run.world, find_attribute(run, arguments[0], *name)) : undecided(run.world);
}

Value type_new(Run& run, const Arguments& arguments) {
  World& world = run.world;
  if (arguments.size() == 2) {
    const Object* type = class_of(run, arguments[1]);
    return type != nullptr ? Value::of(type) : derived(world, arguments[1], identity_hash(arguments[0]));
  }
  if (arguments.size() != 4 || !has_layout(arguments[0], Layout::Class)) return unknown(world);
  const Value bases = iterate(run, arguments[2]);
  std::vector<Value> all_bases(bases.items().begin(), bases.items().end());
  std::vector<Slot> members;
  for (const DictEntry& entry : dict_entries(mapping_items(run, arguments[3]))) {
    if (entry.key.is(Kind::Str)) {
      members.push_back({entry.key.name(), entry.value});
    } else {
      all_bases.push_back(unknown(world));
    }
  }
  const Object* metaclass =
      arguments[0].object->class_info->name == "type"_name ? nullptr : arguments[0].object;
  for (const Value& base : all_bases) {
    if (metaclass == nullptr && has_layout(base, Layout::Class)) metaclass = base.object->type;
  }
  return create_class(run, metaclass, name_in(run, arguments[1]).value_or("object_of_unknown_name"_name),
                      all_bases, members, {{}, arguments.keywords});
}

Value type_call(Run& run, const Arguments& arguments) {
  const Arguments rest{arguments.positional.subspan(1), arguments.keywords, arguments.more_keywords};
  return has_layout(arguments[0], Layout::Class) ? instantiate(run, arguments[0].object, rest)
                                                 : call_unknown(run, arguments[0], rest);
}

Value super_new(Run& run, const Arguments& arguments) {
  Heap& heap = run.world.heap;
  Value type = arguments.size() > 1 ? arguments[1] : Value{};
  const Value self = arguments.size() > 2 ? arguments[2] : run.frame->self;
  const Object* function = run.frame->function;
  if (!type.present() && function != nullptr && function->function_info->class_scope != nullptr) {
    type = heap.get(function->function_info->class_scope, "__class__"_name);
  }
  if (!has_layout(type, Layout::Class) || !self.present()) return unknown(run.world);
  const Object* proxy = heap.allocate(Layout::Super, arguments[0].object);
  heap.set(proxy, "__thisclass__"_name, type);
  heap.set(proxy, "__self__"_name, self);
  return Value::of(proxy);
}

Value callable(Run& run, const Arguments& arguments) {
  const Value& value = arguments[0];
  if (value.is(Kind::Method) || value.is(Kind::Native) || has_layout(value, Layout::Class))
    return Value::boolean(true);
  const Object* type = class_of(run, value);
  if (class_member(run, type, "__call__"_name).present()) return Value::boolean(true);
  if (type != nullptr && !type->class_info->has_unknown_base) return Value::boolean(false);
  return undecided(run.world, mix(identity_hash(value), 1));
}

bool is_hidden_slot(Name name) { return name == "__spoiled__"_name || name == "__forwards__"_name; }

Value slots(Run& run, const Arguments& arguments) {
  World& world = run.world;
  const Value& object = arguments[0];
  if (!object.is(Kind::Object) || object.object->layout == Layout::Module) {
    return tuple(world, {gap(world, tuple(world, {any(world, Kind::AnyStr), derived(world, object)}))});
  }
  ShortList<Value, 24> pairs;
  for (const Slot& slot : world.heap.slots(object.object)) {
    const Value value = if_present(world, resolve(world, slot.value));
    if (!value.present() || is_hidden_slot(slot.name)) continue;
    const bool is_named = slot.name != "__unnamed__"_name;
    const Value pair = tuple(world, {is_named ? Value::string(slot.name) : any(world, Kind::AnyStr), value});
    pairs.push_back(is_named ? pair : gap(world, pair));
  }
  spend(run, pairs.size());
  return tuple(world, pairs);
}

// One of an object's own slots, with no descriptor or hook in between.
Value read_slot(Run& run, const Arguments& arguments) {
  const std::optional<Name> name = name_in(run, arguments[1]);
  if (!name || !arguments[0].is(Kind::Object)) return unknown(run.world);
  if (has_layout(arguments[0], Layout::Module))
    return or_else(run.world, find_attribute(run, arguments[0], *name), arguments[2]);
  return or_else(run.world, resolve(run.world, run.world.heap.get(arguments[0].object, *name)), arguments[2]);
}

void write_slot(Run& run, const Value& object, Name name, const Value& value) {
  if (object.is(Kind::Object)) run.world.heap.set(object.object, name, value);
}

Value next(Run& run, const Arguments& arguments) {
  const Value item = next_item(run, arguments[0]);
  if (arguments.size() > 1) return or_else(run.world, item, arguments[1]);
  return branch(
      run, presence(run.world, item), [&] { return if_present(run.world, item); },
      [&] { return raise_builtin(run, "StopIteration"_name); });
}

Value parameters(Run& run, const Arguments& arguments) {
  World& world = run.world;
  if (!has_layout(arguments[0], Layout::Function)) return tuple(world, {gap(world, unknown(world))});
  const FunctionInfo& info = *arguments[0].object->function_info;
  std::vector<Value> rows;
  for (std::size_t index = 0; index < info.defaults.size(); ++index) {
    const Node& parameter = info.parameters()[index];
    const Value& fallback = info.defaults[index];
    rows.push_back(
        tuple(world, {Value::string(parameter.name), Value::number(parameter.variant),
                      Value::boolean(fallback.present()), fallback.present() ? fallback : Value::none()}));
  }
  return tuple(world, rows);
}

Value forwards(Run& run, const Arguments& arguments) {
  write_slot(run, arguments[0], "__forwards__"_name, Value::boolean(true));
  return arguments[0];
}

constexpr std::uint8_t kWhole = Native::kTakesChoices;
constexpr std::uint8_t kPassesOn = Native::kTakesChoices | Native::kTakesGap;

constexpr auto kNatives = std::to_array<Native>({
    {"object_new", object_new, 1, kPassesOn},
    {"object_getattribute", object_getattribute, 2},
    {"object_setattr", store_attribute<set_plain_attribute>, 3, kWhole},
    {"object_delattr", store_attribute<set_plain_attribute>, 2, kWhole},
    {"type_new", type_new, 2},
    {"type_call", type_call, 1, kPassesOn},
    {"super_new", super_new, 1},
    {"getattr", getattr, 2},
    {"setattr", store_attribute<set_attribute>, 3, kWhole},
    {"delattr", store_attribute<set_attribute>, 2, kWhole},
    {"hasattr", hasattr, 2},
    {"isinstance", isinstance, 2, kWhole},
    {"issubclass",
     [](Run& run, const Arguments& arguments) { return is_subclass(run, arguments[0], arguments[1]); }, 2,
     kWhole},
    {"callable", callable, 1},
    {"vars",
     [](Run& run, const Arguments& arguments) {
       return call(run, catalog_name(run, "Namespace"_name), {arguments[0]});
     },
     1},
    {"slots", slots, 1},
    {"read_slot", read_slot, 3},
    {"write_slot", store_attribute<write_slot>, 2, kWhole},
    {"clone",
     [](Run& run, const Arguments& arguments) {
       return arguments[0].is(Kind::Object) ? Value::of(run.world.heap.clone(arguments[0].object))
                                            : arguments[0];
     },
     1},
    {"bind",
     [](Run& run, const Arguments& arguments) { return bind_method(run, arguments[0], arguments[1]); }, 2,
     kWhole},
    {"iterate", [](Run& run, const Arguments& arguments) { return iterate(run, arguments[0]); }, 1, kWhole},
    {"generator",
     [](Run& run, const Arguments& arguments) { return iterator_over(run, iterate(run, arguments[0])); }, 1,
     kWhole},
    {"next", next, 1},
    {"parameters", parameters, 1},
    {"forwards", forwards, 1},
});

}  // namespace

NativeTable protocol_natives() { return kNatives; }

}  // namespace tensorls
