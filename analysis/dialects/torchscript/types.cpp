#include "analysis/dialects/torchscript/types.h"

#include <algorithm>
#include <array>

#include "analysis/values/object.h"

namespace tensorls::torchscript {
namespace {

bool is_same(const Type& left, const Type& right) {
  if (!left.known() || !right.known()) return true;
  return left.form == right.form && left.object == right.object &&
         std::ranges::equal(left.items, right.items, is_same);
}

bool display_adapts(const Type& from, const Type& to) {
  return from.is_display && from.form == to.form &&
         (from.is_empty || std::ranges::equal(from.items, to.items, is_subtype));
}

}  // namespace

Type Type::of(Form form, std::vector<Type> items) {
  Type type;
  type.form = form;
  type.items = std::move(items);
  if (type.known()) type.truth = Truth::AtRunTime;
  return type;
}

Type Type::of(Form form, const Object* object) {
  Type type = of(form);
  type.object = object;
  return type;
}

Type Type::named(Form form, Name name, std::vector<Type> items) {
  Type type = of(form, std::move(items));
  type.name = name;
  return type;
}

Type Type::optional(const Type& present) {
  if (!present.known()) return {};
  return present.may_be_none() ? present : of(Form::Optional, {present});
}

Type Type::boolean(Truth truth) {
  Type type = of(Form::Bool);
  type.truth = truth;
  return type;
}

std::string spell(const Type& type) {
  static constexpr std::array kNames{"None",   "bool",   "int",  "float", "number", "str",
                                     "Device", "Tensor", "List", "Tuple", "Dict",   "Optional"};
  if (!type.known()) return "Unknown";
  if (type.is(Form::Instance)) return type.object->class_info->name.str();
  std::string text = kNames[static_cast<std::size_t>(type.form)];
  for (const Type& item : type.items) text += (&item == type.items.data() ? "[" : ", ") + spell(item);
  return type.items.empty() ? text : text + "]";
}

bool is_fully_known(const Type& type) {
  return type.known() && std::ranges::all_of(type.items, is_fully_known);
}

Type stored(Type type) {
  type.truth = Truth::AtRunTime;
  type.is_display = false;
  for (Type& item : type.items) item = stored(std::move(item));
  return type;
}

bool is_subtype(const Type& narrow, const Type& wide) {
  if (is_same(narrow, wide) || display_adapts(narrow, wide)) return true;
  switch (wide.form) {
    case Form::Optional:
      return narrow.is(Form::None) ||
             is_subtype(narrow.is(Form::Optional) ? narrow.items[0] : narrow, wide.items[0]);
    case Form::Number:
      return narrow.is_number() || narrow.is(Form::Bool);
    case Form::Tuple:
      return narrow.is(Form::Tuple) && std::ranges::equal(narrow.items, wide.items, is_subtype);
    default:
      return false;
  }
}

bool converts(const Type& from, const Type& to) {
  if (is_subtype(from, to)) return true;
  if (to.is(Form::Optional)) return !from.is(Form::Optional) && converts(from, to.items[0]);
  if (to.is_number()) return from.is(Form::Tensor) || from.is(Form::Number);
  if (to.is(Form::Device)) return from.is(Form::Str);
  if (!from.is(Form::Tuple)) return false;
  if (to.is(Form::Tuple)) return std::ranges::equal(from.items, to.items, converts);
  return to.is(Form::List) &&
         std::ranges::all_of(from.items, [&](const Type& item) { return is_subtype(item, to.items[0]); });
}

std::optional<Type> unify(const Type& left, const Type& right) {
  if (!left.known() || !right.known()) return Type{};
  if (is_same(left, right)) return is_fully_known(left) ? right : left;
  if (left.is(Form::None)) return Type::optional(right);
  if (right.is(Form::None)) return Type::optional(left);
  if (left.is(Form::Optional) || right.is(Form::Optional)) {
    const std::optional<Type> present = unify(left.is(Form::Optional) ? left.items[0] : left,
                                              right.is(Form::Optional) ? right.items[0] : right);
    return present ? std::optional(Type::optional(*present)) : std::nullopt;
  }
  if (left.is(Form::Tuple) && right.is(Form::Tuple) && left.items.size() == right.items.size()) {
    Type both = Type::of(Form::Tuple);
    for (std::size_t index = 0; index < left.items.size(); ++index) {
      const std::optional<Type> item = unify(left.items[index], right.items[index]);
      if (!item) return std::nullopt;
      both.items.push_back(*item);
    }
    return both;
  }
  if (is_subtype(left, right) || is_subtype(right, left)) return Type{};
  return std::nullopt;
}

Type common_type(const std::vector<Type>& types) {
  Type common = types.empty() ? Type{} : types.front();
  for (const Type& type : types)
    common = is_same(common, type) ? unify(common, type).value_or(Type{}) : Type{};
  return common;
}

}  // namespace tensorls::torchscript
