#include "analysis/entries/annotated_values.h"

#include "analysis/interpreter/contracts.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

Value tensor_of_any_shape(World& world, const Object* type, const Value& source) {
  TensorType fields;
  for (Value& field : fields.fields) field = derived(world, source);
  fields[TensorField::Shape] = tuple(world, {gap(world, source)});
  fields[TensorField::Contents] = fields[TensorField::Note] = Value::none();
  fields[TensorField::Weak] = fields[TensorField::Traced] = Value::boolean(false);
  return make_tensor(world, type, fields);
}

Value instance_of(World& world, const Value& type, const Value& anything) {
  if (!has_layout(type, Layout::Class) || !type.object->class_info->module->in_catalog()) return anything;
  const ClassInfo& info = *type.object->class_info;
  if (info.instance_layout == Layout::Tensor)
    return tensor_of_any_shape(world, type.object, anything).weakened(Provenance::Assumed);
  if (info.name == "int"_name) return fresh_int(world);
  if (info.name == "bool"_name) return undecided(world);
  if (info.name == "str"_name) return any(world, Kind::AnyStr);
  // An int is accepted there too, so being a float proves no fault.
  return info.name == "float"_name ? any(world, Kind::AnyFloat).weakened(Provenance::Assumed) : anything;
}

Value container_value(Run& run, const FunctionInfo& function, const Node& annotation, const Value& anything) {
  World& world = run.world;
  const Name generic = annotation[0].name;
  const std::span<const Node> parts =
      annotation[1].is(NodeKind::Tuple) ? annotation[1].children() : std::span(&annotation[1], 1);
  if (parts.empty()) return anything;
  const auto part = [&](std::size_t index) {
    return annotated_value(run, function, parts[index], derived(world, anything));
  };
  // One value stands for all the items, so it may not say that they are equal.
  const auto element = [&](std::size_t index) {
    const Value one = part(index);
    return one.is(Kind::Symbolic) && !world.inputs_invented ? derived(world, anything) : one;
  };
  if (generic == "list"_name || generic == "List"_name)
    return container(world, Layout::List, tuple(world, {gap(world, element(0))}));
  if ((generic == "dict"_name || generic == "Dict"_name) && parts.size() == 2) {
    return container(world, Layout::Dict, unknown_dict_items(world, derived(world, anything)));
  }
  if (generic != "tuple"_name && generic != "Tuple"_name) return anything;
  // `tuple[int]` is often written for any number of ints.
  if (parts.size() == 1 || parts.back().is(NodeKind::Ellipsis)) return tuple(world, {gap(world, element(0))});
  std::vector<Value> items;
  items.reserve(parts.size());
  for (std::size_t index = 0; index < parts.size(); ++index) items.push_back(part(index));
  return tuple(world, items);
}

}  // namespace

Value annotated_value(Run& run, const FunctionInfo& function, const Node& annotation, const Value& anything) {
  if (const Node* inner = optional_of(annotation)) {
    const Value value = annotated_value(run, function, *inner, anything);
    return value.is(Kind::Unknown) ? value : select(run.world, undecided(run.world), value, Value::none());
  }
  if (annotation.is(NodeKind::Subscript)) {
    // Such annotations are often out of date, so the type alone proves no fault.
    return container_value(run, function, annotation, anything).weakened(Provenance::Assumed);
  }
  if (!annotation.is(NodeKind::Identifier) && !annotation.is(NodeKind::Attribute)) return anything;
  const Value type =
      evaluate_annotation(run, {function.place.body, &annotation}, function.globals, function.closure);
  return instance_of(run.world, type, anything);
}

}  // namespace tensorls
