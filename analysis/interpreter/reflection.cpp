// The attributes through which a program looks at its own classes and functions.

#include "analysis/interpreter/classes.h"
#include "analysis/interpreter/contracts.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/scopes.h"
#include "analysis/values/dict_items.h"

namespace tensorls {
namespace {

Value tuple_of(Run& run, std::span<const Object* const> classes) {
  std::vector<Value> items;
  for (const Object* type : classes) items.push_back(Value::of(type));
  return tuple(run.world, items);
}

// Annotations are evaluated only when they are asked for, as from Python 3.14.
class Annotations {
 public:
  Annotations(Run& run, const Body* body, const Object* globals, const Object* closure)
      : run_(run), body_(body), globals_(globals), closure_(closure) {}

  void add(Name name, const Node& annotation) {
    if (annotation.present())
      entries_.push_back(
          {Value::string(name), evaluate_annotation(run_, {body_, &annotation}, globals_, closure_)});
  }
  Value dict() { return container(run_.world, Layout::Dict, dict_items(run_.world, entries_)); }

 private:
  Run& run_;
  const Body* body_;
  const Object* globals_;
  const Object* closure_;
  std::vector<DictEntry> entries_;
};

Value class_intrinsic(Run& run, const Object* type, Name name) {
  const ClassInfo& info = *type->class_info;
  if (name == "__name__"_name || name == "__qualname__"_name) return Value::string(info.name);
  if (name == "__mro__"_name) return tuple_of(run, info.mro);
  if (name == "__bases__"_name) return tuple_of(run, info.bases);
  if (name == "__module__"_name) return module_constant(run, *info.module, "__name__"_name);
  if (name != "__annotations__"_name) return {};
  Annotations annotations(run, info.place.body, info.globals, info.closure);
  for (const Node& statement : info.place ? (*info.place.node)[3].children() : std::span<const Node>()) {
    if (statement.is(NodeKind::AnnotatedAssign) && statement[0].is(NodeKind::Identifier))
      annotations.add(statement[0].name, statement[1]);
  }
  const Value made = annotations.dict();
  if (run.alive) run.world.heap.set(type, name, made);
  return made;
}

Value function_intrinsic(Run& run, const FunctionInfo& info, Name name) {
  const Node& definition = *info.place.node;
  const bool is_lambda = definition.is(NodeKind::Lambda);
  if (name == "__name__"_name) return Value::string(is_lambda ? "<lambda>"_name : definition.name);
  if (name == "__qualname__"_name) return any(run.world, Kind::AnyStr);
  if (name == "__module__"_name) return module_constant(run, *info.module, "__name__"_name);
  if (name == "__code__"_name || name == "__defaults__"_name || name == "__kwdefaults__"_name ||
      name == "__globals__"_name)
    return unknown(run.world);
  if (name != "__annotations__"_name) return {};
  Annotations annotations(run, info.place.body, info.globals, info.closure);
  for (const Node& parameter : info.parameters()) annotations.add(parameter.name, parameter[0]);
  if (!is_lambda) annotations.add("return"_name, definition[3]);
  return annotations.dict();
}

}  // namespace

Value intrinsic_attribute(Run& run, const Value& object, Name name) {
  if (object.is(Kind::Slice) || object.is(Kind::Range)) {
    if (name == "start"_name) return object.items()[0];
    if (name == "stop"_name) return object.items()[1];
    if (name == "step"_name) return object.items()[2];
  }
  if (!name.text().starts_with("__")) return {};
  if (name == "__class__"_name) {
    const Object* type = class_of(run, object);
    return type != nullptr ? Value::of(type) : Value{};
  }
  if (name == "__doc__"_name) return unknown(run.world);
  if (object.is(Kind::Native) && name == "__name__"_name) return any(run.world, Kind::AnyStr);
  if (!object.is(Kind::Object)) return {};
  if (name == "__dict__"_name) return call(run, catalog_name(run, "Namespace"_name), {object});
  if (object.object->layout == Layout::Class) return class_intrinsic(run, object.object, name);
  if (object.object->layout == Layout::Function)
    return function_intrinsic(run, *object.object->function_info, name);
  const bool comes_from_class = name == "__module__"_name || name == "__annotations__"_name;
  return comes_from_class && object.object->type != nullptr
             ? plain_attribute(run, Value::of(object.object->type), name)
             : Value{};
}

}  // namespace tensorls
