#include "analysis/dialects/torchscript/types.h"

#include <algorithm>
#include <array>

#include "analysis/values/object.h"

namespace tensorls::torchscript {
namespace {

bool is_same(const Type& left, const Type& right) {
  if (!left.known() || !right.known()) return true;
  if (left.form != right.form) return false;
  if (left.is(Form::Union)) return std::ranges::is_permutation(left.items, right.items, is_same);
  // Whether a tuple fits a named one depends on field names, which the results of operators lack here.
  return (left.object == right.object || left.is(Form::Tuple)) &&
         std::ranges::equal(left.items, right.items, is_same);
}

void add_union_member(std::vector<Type>& members, const Type& type) {
  if (type.is(Form::Optional)) add_union_member(members, Type::of(Form::None));
  if (type.is(Form::Optional) || type.is(Form::Union)) {
    for (const Type& item : type.items) add_union_member(members, item);
  } else if (!is_fully_known(type) ||
             std::ranges::none_of(members, [&](const Type& member) { return is_same(member, type); })) {
    members.push_back(type);
  }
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
  if (!present.known() || present.is(Form::Any)) return {};
  return present.may_be_none() ? present : of(Form::Optional, {present});
}

Type Type::union_of(const std::vector<Type>& members) {
  if (!std::ranges::all_of(members, &Type::known)) return {};
  std::vector<Type> flat;
  for (const Type& member : members) add_union_member(flat, member);
  const bool has_none = std::erase_if(flat, [](const Type& member) { return member.is(Form::None); }) > 0;
  const auto count = [&](Form form) { return std::ranges::count(flat, form, &Type::form); };
  // The compiler merges such members.
  const bool merges = count(Form::Any) + count(Form::Interface) > 0 || count(Form::Tuple) > 1 ||
                      count(Form::Int) + count(Form::Float) > 1;
  if (flat.empty() || (flat.size() > 1 && (merges || !std::ranges::all_of(flat, is_fully_known)))) return {};
  const Type present = flat.size() == 1 ? flat[0] : of(Form::Union, flat);
  return has_none ? optional(present) : present;
}

Type Type::boolean(Truth truth) {
  Type type = of(Form::Bool);
  type.truth = truth;
  return type;
}

std::string spell(const Type& type) {
  static constexpr std::array kNames{"None",   "bool",   "int",       "float", "number", "str",
                                     "Device", "Tensor", "List",      "Tuple", "Dict",   "Optional",
                                     "Union",  "Any",    "Generator", "Await"};
  if (!type.known()) return "Unknown";
  if (type.object != nullptr) return type.object->class_info->name.str();
  std::string text = kNames[static_cast<std::size_t>(type.form)];
  for (const Type& item : type.items) text += (&item == type.items.data() ? "[" : ", ") + spell(item);
  return type.items.empty() ? text : text + "]";
}

bool is_fully_known(const Type& type) {
  return type.known() && std::ranges::all_of(type.items, is_fully_known);
}

bool has_display(const Type& type) { return type.is_display || std::ranges::any_of(type.items, has_display); }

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
    case Form::Any:
      return true;
    case Form::Union:
      if (narrow.is(Form::Union))
        return std::ranges::all_of(narrow.items,
                                   [&](const Type& member) { return is_subtype(member, wide); });
      return std::ranges::any_of(wide.items, [&](const Type& member) { return is_subtype(narrow, member); });
    case Form::Interface:
      return narrow.is(Form::Instance) || narrow.is(Form::Interface);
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
  if (from.is(Form::Await)) return converts(from.items[0], to);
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
  if (is_same(left, right) && left.object == right.object) return is_fully_known(left) ? right : left;
  if (left.needs_narrowing() || right.needs_narrowing()) return Type{};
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
