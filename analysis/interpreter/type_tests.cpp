// The class of a value, and `isinstance`.

#include <algorithm>

#include "analysis/interpreter/classes.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

Value is_one_subclass(Run& run, const Value& type, const Value& base) {
  const bool is_known = has_layout(type, Layout::Class) && has_layout(base, Layout::Class);
  if (is_known && derives_from(type.object, base.object)) return Value::boolean(true);
  const bool is_hidden = is_known && type.object->class_info->has_unknown_base &&
                         base.object->class_info->module != type.object->class_info->module &&
                         base.object->class_info->instance_layout == Layout::Instance;
  if (is_known && !is_hidden) return Value::boolean(false);
  const bool is_none = has_layout(type, Layout::Class) && type.object->class_info->name == "NoneType"_name;
  if (is_none && base.is(Kind::Unknown)) return Value::boolean(false);
  return decide(run.world, undecided(run.world, mix(identity_hash(type), identity_hash(base))));
}

// `ask` for each class of a tuple of classes, or of tuples of them.
Value for_any_class(Run& run, const Value& classes, FunctionRef<Value(const Value&)> ask) {
  if (classes.is(Kind::Choice)) {
    return for_each_alternative(run, classes, [&](const Value& one) { return for_any_class(run, one, ask); });
  }
  if (!classes.is(Kind::Tuple)) return classes.is(Kind::Gap) ? undecided(run.world) : ask(classes);
  Value result = Value::boolean(false);
  for (const Value& each : classes.items()) {
    if (!result.is_true()) result = either(run.world, result, for_any_class(run, each, ask));
  }
  return result;
}

// What a metaclass, or an object that stands for classes, says itself. Otherwise Absent.
Value hooked_check(Run& run, const Value& base, Name hook, const Value& subject) {
  if (!base.is(Kind::Object) || base.object->type == nullptr) return {};
  const Value verdict = call_special(run, base, hook, {subject});
  return verdict.present() && !verdict.is(Kind::NotImplemented) ? truth(run, verdict) : Value{};
}

Value is_one_instance(Run& run, const Value& value, const Value& base) {
  World& world = run.world;
  const Object* type = class_of(run, value);
  if (type == nullptr) {
    if (has_layout(base, Layout::Class) && base.object->class_info->bases.empty())
      return Value::boolean(true);
    const Value test = undecided(world, mix(identity_hash(value), identity_hash(base)));
    const Value is_none = binary(run, Operator::Is, value, Value::none());
    const bool wants_none =
        has_layout(base, Layout::Class) && base.object->class_info->name == "NoneType"_name;
    return wants_none ? is_none : decide(world, both(world, negation(is_none), test));
  }
  if (has_layout(base, Layout::Class) && derives_from(type, base.object)) return Value::boolean(true);
  if (const Value verdict = hooked_check(run, base, "__instancecheck__"_name, value); verdict.present())
    return verdict;
  if (type->class_info->module->in_catalog() && value.is(Kind::Object)) {
    // One class of the catalog may stand for several real ones, such as NumPy's scalars.
    if (const Value verdict = hooked_check(run, value, "__stands_for__"_name, base); verdict.present())
      return verdict;
  }
  return is_one_subclass(run, Value::of(type), base);
}

Name builtin_class_name(const Value& value) {
  switch (value.kind()) {
    case Kind::None:
      return "NoneType"_name;
    case Kind::Ellipsis:
    case Kind::NotImplemented:
      return "ellipsis"_name;
    case Kind::Bool:
    case Kind::Test:
      return "bool"_name;
    case Kind::Int:
    case Kind::Symbolic:
      return "int"_name;
    case Kind::Float:
    case Kind::AnyFloat:
      return "float"_name;
    case Kind::AnyComplex:
      return "complex"_name;
    case Kind::Str:
    case Kind::AnyStr:
      return "str"_name;
    case Kind::AnyBytes:
      return "bytes"_name;
    case Kind::Tuple:
      return "tuple"_name;
    case Kind::Slice:
      return "slice"_name;
    case Kind::Range:
      return "range"_name;
    case Kind::Method:
      return "method"_name;
    case Kind::Native:
      return "function"_name;
    case Kind::Object:
      break;
    default:
      return {};
  }
  switch (value.object->layout) {
    case Layout::List:
      return "list"_name;
    case Layout::Set:
      return "set"_name;
    case Layout::Dict:
      return "dict"_name;
    case Layout::Generator:
      return "generator"_name;
    case Layout::Class:
      return "type"_name;
    case Layout::Function:
      return "function"_name;
    case Layout::Module:
      return "module"_name;
    default:
      return {};
  }
}

[[gnu::noinline]] const Value* find_member(const Heap& heap, const ClassInfo& type, Name name) {
  for (const Object* base : type.mro) {
    const Value* member = heap.cell(base, name);
    if (member != nullptr && member->present()) return member;
  }
  return nullptr;
}

}  // namespace

bool derives_from(const Object* type, const Object* base) {
  return std::ranges::find(type->class_info->mro, base) != type->class_info->mro.end();
}

const Object* class_of(Run& run, const Value& value) {
  if (value.is(Kind::Object) && value.object->type != nullptr) return value.object->type;
  // The shape of a NumPy array is marked by a class, yet is a plain tuple.
  if (value.is(Kind::Tuple) && value.tuple_class() != nullptr &&
      value.tuple_class()->class_info->name != "tuple"_name) {
    return value.tuple_class();
  }
  const Name name = builtin_class_name(value);
  const Value type = name.empty() ? Value{} : builtin(run, name);
  return has_layout(type, Layout::Class) ? type.object : nullptr;
}

const Value* class_cell(const Heap& heap, const Object* type, Name name) {
  struct Found {
    const Object* type = nullptr;
    std::uint64_t version = 0;
    const Value* member = nullptr;
    Name name;
  };
  thread_local std::array<Found, 2048> recent;
  Found& found = recent[(type->identity * 61 + name.id()) % recent.size()];
  if (found.type != type || found.name != name || found.version != heap.class_version())
    found = {type, heap.class_version(), find_member(heap, *type->class_info, name), name};
  return found.member;
}

Value class_member(Run& run, const Object* type, Name name) {
  const Value* member = type != nullptr ? class_cell(run.world.heap, type, name) : nullptr;
  if (member == nullptr) return {};
  return member->is(Kind::Choice) ? if_present(run.world, resolve(run.world, *member)) : *member;
}

Value is_instance(Run& run, const Value& value, const Value& classes) {
  const Value resolved = resolve(run.world, value);
  if (resolved.is(Kind::Choice)) {
    const Choice& choice = *resolved.choice;
    return conditional_test(run.world, Value::of(choice.predicate),
                            is_instance(run, choice.when_true, classes),
                            is_instance(run, choice.when_false, classes));
  }
  if (classes.is(Kind::Object)) return is_one_instance(run, resolved, classes);
  return for_any_class(run, classes, [&](const Value& base) { return is_one_instance(run, resolved, base); });
}

Value is_subclass(Run& run, const Value& type, const Value& classes) {
  return for_each_alternative(run, type, [&](const Value& one) {
    return for_any_class(run, classes, [&](const Value& base) {
      const Value plain = is_one_subclass(run, one, base);
      const Value verdict =
          plain.is_true() ? Value{} : hooked_check(run, base, "__subclasscheck__"_name, one);
      return verdict.present() ? verdict : plain;
    });
  });
}

}  // namespace tensorls
