// Loops of the catalog that run so often that their plain case is written here.

#include <algorithm>
#include <optional>

#include "analysis/interpreter/natives.h"
#include "analysis/interpreter/run.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

// The second item of a pair, or Absent.
Value second_of(const Value& pair) {
  return pair.is(Kind::Tuple) && pair.sequence->exact() && pair.sequence->size == 2 ? pair.items()[1]
                                                                                    : Value{};
}

Value object_eq(Run& run, const Arguments& arguments) {
  return select(run.world, binary(run, Operator::Is, arguments[0], arguments[1]), Value::boolean(true),
                Value::of(Kind::NotImplemented));
}

// The (name, value) pairs whose value may be an instance of a class. With `counts`, one that may not be is a
// gap. Without, an Unknown is left out.
template <bool Counts>
Value possible_instances(Run& run, const Arguments& arguments) {
  const Value pairs = sequence_of(run.world, arguments[0]);
  if (!pairs.present()) return arguments[0];
  ShortList<Value, 16> kept;
  for (const Value& item : pairs.items()) {
    const Value value = second_of(item.is(Kind::Gap) ? item.gap->element : item);
    if (!Counts && value.is(Kind::Unknown)) continue;
    const Value test = value.present() ? decide(run.world, is_instance(run, value, arguments[1])) : Value{};
    if (test.is_false()) continue;
    const bool is_doubtful = Counts && !test.is_true();
    kept.push_back(is_doubtful ? gap(run.world, item.is(Kind::Gap) ? item.gap->element : item) : item);
  }
  spend(run, pairs.items().size());
  return tuple(run.world, kept);
}

Value are_distinct_objects(Run& run, const Arguments& arguments) {
  const Value pairs = sequence_of(run.world, arguments[0]);
  if (!pairs.present() || !spend(run, pairs.items().size())) return Value::boolean(false);
  std::vector<const Object*> objects;
  for (const Value& pair : pairs.items()) {
    const Value value = second_of(pair);
    if (!value.is(Kind::Object)) return Value::boolean(false);
    objects.push_back(value.object);
  }
  std::ranges::sort(objects);
  return Value::boolean(std::ranges::adjacent_find(objects) == objects.end());
}

Value classes_under(Run& run, const Arguments& arguments) {
  const Object* type = class_of(run, arguments[0]);
  if (type == nullptr) return {};
  std::vector<Value> classes;
  for (const Object* base : type->class_info->mro) {
    if (base->class_info->module->name.text().starts_with(arguments[1].text()))
      classes.push_back(Value::of(base));
  }
  return tuple(run.world, classes);
}

Value name_axes(Run& run, const Arguments& arguments) {
  const TensorType* tensor = tensor_of(run.world, arguments[0]);
  if (tensor == nullptr || !arguments[1].is(Kind::Tuple)) return Value::none();
  const Values sizes = tensor->shape().items();
  const Values names = arguments[1].items();
  if (!tensor->shape().sequence->exact() || sizes.size() != names.size()) return Value::none();
  for (std::size_t axis = 0; axis < sizes.size(); ++axis)
    name_size(run.world, resolve(run.world, sizes[axis]), names[axis].name(), NameStrength::Convention);
  return Value::none();
}

// per_axis(value, count, otherwise): an int repeated, a tuple as it is, or else `otherwise(value, count)`.
Value per_axis(Run& run, const Arguments& arguments) {
  const Value& value = arguments[0];
  if (value.is(Kind::Tuple) && value.tuple_class() == nullptr) return value;
  if (!value.is_int() || !arguments[1].is(Kind::Int)) return call(run, arguments[2], {value, arguments[1]});
  return binary(run, Operator::Multiply, tuple(run.world, {value}), arguments[1]);
}

bool may_be(const Value& value, const Value& object) {
  if (!value.is(Kind::Choice)) return identical(value, object);
  return may_be(value.choice->when_true, object) || may_be(value.choice->when_false, object);
}

struct FieldValue {
  Value name;
  Value value;
  bool is_factory;
};

// Nothing unless each field certainly gets one value, and each keyword goes to a field.
std::optional<std::vector<FieldValue>> match_fields(Run& run, Values fields, const Value& given,
                                                    const Value& missing) {
  std::vector<FieldValue> matched;
  matched.reserve(fields.size());
  std::size_t keywords_left = given.items().size() / 2;
  for (const Value& field : fields) {
    if (!field.is(Kind::Object) || !run.world.heap.get(field.object, "is_stored"_name).is_true()) return {};
    const Value name = run.world.heap.get(field.object, "name"_name);
    Value value = dict_find(run.world, given, name);
    keywords_left -= value.present() ? 1 : 0;
    if (!value.present()) value = get_attribute(run, field, "default"_name);
    const bool is_factory = identical(value, missing);
    if (is_factory) value = get_attribute(run, field, "default_factory"_name);
    if (!name.is(Kind::Str) || may_be_absent(value) || may_be(value, missing)) return {};
    matched.push_back({name, value, is_factory});
  }
  if (keywords_left != 0) return {};
  return matched;
}

// store_fields(instance, fields, keywords, missing, assign). When it says no, it has done nothing.
Value store_fields(Run& run, const Arguments& arguments) {
  if (!arguments[1].is(Kind::Tuple) || !has_layout(arguments[2], Layout::Dict)) return Value::boolean(false);
  const Object* keywords = arguments[2].object;
  const auto matched =
      match_fields(run, arguments[1].items(), run.world.heap.content(keywords), arguments[3]);
  if (!matched) return Value::boolean(false);
  for (const FieldValue& field : *matched) {
    const Value value = field.is_factory ? call(run, field.value, Arguments{}) : field.value;
    call(run, arguments[4], {arguments[0], field.name, value});
  }
  run.world.heap.set_content(keywords, tuple(run.world, {}));
  return Value::boolean(true);
}

constexpr auto kNatives = std::to_array<Native>({
    {"object_eq", object_eq, 2},
    {"possible_instances", possible_instances<false>, 2},
    {"instances", possible_instances<true>, 2},
    {"are_distinct_objects", are_distinct_objects, 1},
    {"classes_under", classes_under, 2},
    {"name_axes", name_axes, 2},
    {"per_axis", per_axis, 3},
    {"store_fields", store_fields, 5},
});

}  // namespace

NativeTable shortcut_natives() { return kNatives; }

}  // namespace tensorls
