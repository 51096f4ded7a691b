#include "analysis/rules/dtypes.h"

#include <algorithm>
#include <array>

#include "analysis/rules/tables.h"
#include "analysis/rules/words.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

constexpr std::array<std::string_view, 5> kKindNames{"bool", "int", "float", "complex", "other"};

// From the operands that decide the dtype to those that give way most.
enum Tier : std::uint8_t { kFirm, kZeroRank, kWeak, kTierCount };

bool same_name(const Value& left, const Value& right) {
  return left.is(Kind::Str) ? is_word(right, left.name()) : identical(left, right);
}

Value promote_peers(const Framework& framework, const Value& left, const Value& right) {
  if (same_name(left, right)) return left.weakened(right.provenance());
  if (!left.is(Kind::Str) || !right.is(Kind::Str)) {
    return derived(framework.context().world, left.is(Kind::Str) ? right : left);
  }
  return framework.ask("promote"_name, {left, right})
      .weakened(left.provenance())
      .weakened(right.provenance());
}

Promoted promote_across(const Framework& framework, const Promoted& firm, const Promoted& yielding) {
  const DtypeKind firm_kind = kind_of(firm.dtype);
  const DtypeKind yielding_kind = kind_of(yielding.dtype);
  if (firm_kind == DtypeKind::Unknown && yielding_kind == DtypeKind::Bool) return firm;
  if (firm_kind >= DtypeKind::Other || yielding_kind >= DtypeKind::Other) {
    return {promote_peers(framework, firm.dtype, yielding.dtype)};
  }
  if (yielding_kind <= firm_kind) return firm;
  const Value dtype = framework.ask("promote_weak"_name, {firm.dtype, yielding.dtype});
  return {dtype.weakened(firm.dtype.provenance()).weakened(yielding.dtype.provenance()), yielding.weak};
}

Promoted promote_tiers(const Framework& framework, Operands operands, bool gap_is_zero_rank) {
  World& world = framework.context().world;
  std::array<Value, kTierCount> tiers;
  for (const Operand& operand : operands) {
    const bool zero_rank = operand.shape.least_rank() == 0 && (gap_is_zero_rank || operand.shape.exact());
    Tier tier = zero_rank && framework.has("zero_rank_yields"_name) ? kZeroRank : kFirm;
    if (operand[TensorField::Weak].is_true()) tier = kWeak;
    const Value dtype = resolve(world, operand.dtype());
    Value& best = tiers[tier];
    if (best.present() && (tier != kWeak || kind_of(dtype) == kind_of(best))) {
      best = promote_peers(framework, best, dtype);
    } else if (!best.present() || kind_of(dtype) > kind_of(best)) {
      best = dtype;
    }
  }
  Promoted result;
  for (const Tier tier : {kWeak, kZeroRank, kFirm}) {
    if (!tiers[tier].present()) continue;
    const Promoted own{tiers[tier], tier == kWeak};
    result = result.dtype.present() ? promote_across(framework, own, result) : own;
  }
  return result;
}

Value same_dtype(const Context& context, std::span<const Value> dtypes) {
  Value common;
  for (const Value& each : dtypes) {
    const Value dtype = resolve(context.world, each);
    if (common.is(Kind::Str) && dtype.is(Kind::Str) && common.name() != dtype.name()) {
      context.fail(kDtypeMismatch, {common, dtype}, "the tensors must have the same dtype, but they are ",
                   common, " and ", dtype);
    }
    if (!common.present() || (!common.is(Kind::Str) && !dtype.is(Kind::Unknown))) common = dtype;
  }
  return common.present() ? common : unknown(context.world);
}

// The dtype with which an operand enters a product under autocast.
Value lowered(const Framework& framework, const Operand& operand, const Value& low) {
  World& world = framework.context().world;
  const Value dtype = resolve(world, operand.dtype());
  const DtypeKind kind = kind_of(dtype);
  if ((kind != DtypeKind::Float && kind != DtypeKind::Unknown) || is_word(dtype, "float64"_name))
    return dtype;
  const Value device = resolve(world, operand[TensorField::Device]);
  const Value active = framework.setting("autocast_device"_name);
  if (!device.is(Kind::Str) || !active.is(Kind::Str) || !low.is(Kind::Str)) return unknown_field(world);
  if (!device.text().starts_with(active.text())) return dtype;
  return dtype.is(Kind::Str) ? low : unknown_field(world);
}

std::vector<Operand> read_operands(const Framework& framework, Values values) {
  World& world = framework.context().world;
  std::vector<Operand> operands;
  for (const Value& value : values) {
    if (value.is(Kind::None)) continue;
    const bool names_dtype =
        value.is(Kind::Str) ||
        (has_layout(value, Layout::Instance) && world.heap.get(value.object, "__dtype__"_name).present());
    if (names_dtype) {
      operands.push_back(
          {world.arena.make<TensorType>(plain_tensor({}, dtype_of(world, value))), {number(1)}});
    } else {
      operands.push_back(framework.tensor_or_number(value));
    }
  }
  return operands;
}

void collect_above(World& world, const Value& table, const Value& dtype, std::vector<Name>& reached) {
  if (!dtype.is(Kind::Str) || std::find(reached.begin(), reached.end(), dtype.name()) != reached.end())
    return;
  reached.push_back(dtype.name());
  const Value above = sequence_of(world, dict_find(world, table, dtype));
  if (!above.present()) return;
  for (const Value& next : above.items()) collect_above(world, table, next, reached);
}

Value least_upper_bound(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  if (!has_layout(arguments[0], Layout::Dict) || !arguments[1].is(Kind::Str) || !arguments[2].is(Kind::Str)) {
    return unknown(world);
  }
  const Value table = world.heap.content(arguments[0].object);
  std::vector<Name> left;
  std::vector<Name> right;
  collect_above(world, table, arguments[1], left);
  collect_above(world, table, arguments[2], right);
  for (const DictEntry& entry : dict_entries(table)) {
    const auto holds = [&](const std::vector<Name>& names) {
      return std::find(names.begin(), names.end(), entry.key.name()) != names.end();
    };
    if (holds(left) && holds(right)) return entry.key;
  }
  return Value::none();
}

Value dtype_of_python_type(World& world, const Value& type) {
  const Name name = type.object->class_info->name;
  if (name == "bool"_name) return Value::string(name);
  if (name == "int"_name) return Value::string("int64"_name);
  if (name == "float"_name) return Value::string("float64"_name);
  return name == "complex"_name ? Value::string("complex128"_name) : unknown_field(world);
}

Value dtype_rule(const Context& context, const Arguments& arguments) {
  return dtype_of(context.world, arguments[0]);
}

Value dtype_kind(const Context& context, const Arguments& arguments) {
  const Value dtype = dtype_of(context.world, arguments[0]);
  const DtypeKind kind = kind_of(dtype);
  if (kind == DtypeKind::Unknown) return derived(context.world, dtype, kKindNames.size());
  return Value::string(Name(kKindNames[static_cast<std::size_t>(kind)])).weakened(dtype.provenance());
}

Value require_dtype_rule(const Context& context, const Arguments& arguments) {
  const Value dtype = dtype_of(context.world, arguments[0]);
  const Value name = arguments.get(2, "name"_name);
  if (arguments[1].is(Kind::Str)) {
    require_dtype(context, dtype, arguments[1].text(), name.is(Kind::Str) ? name.text() : "the input");
  }
  return dtype;
}

Value same_dtype_rule(const Context& context, const Arguments& arguments) {
  ShortList<Value> dtypes;
  for (const Value& value : arguments.positional) {
    if (!value.is(Kind::None)) dtypes.push_back(dtype_of(context.world, value));
  }
  return same_dtype(context, dtypes);
}

Value promote_rule(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  return promote(framework, read_operands(framework, arguments.positional.subspan(1))).dtype;
}

Value product_dtype_rule(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  return product_dtype(framework, read_operands(framework, arguments.positional.subspan(1)));
}

constexpr std::array kRules{
    Native{"dtype", rule<dtype_rule>, 1, Native::kTakesChoices},
    Native{"dtype_kind", rule<dtype_kind>, 1, Native::kTakesChoices},
    Native{"require_dtype", rule<require_dtype_rule>, 2, Native::kTakesChoices},
    Native{"same_dtype", rule<same_dtype_rule>, 1},
    Native{"promote", rule<promote_rule>, 2},
    Native{"product_dtype", rule<product_dtype_rule>, 2},
    Native{"least_upper_bound", rule<least_upper_bound>, 3},
};

}  // namespace

DtypeKind kind_of(const Value& dtype) {
  if (dtype.is(Kind::Choice)) {
    const DtypeKind kind = kind_of(dtype.choice->when_true);
    return kind == kind_of(dtype.choice->when_false) ? kind : DtypeKind::Unknown;
  }
  if (!dtype.is(Kind::Str)) return DtypeKind::Unknown;
  const std::string_view name = dtype.text();
  if (name.starts_with("float") || name.starts_with("bfloat")) return DtypeKind::Float;
  if (name.starts_with("int") || name.starts_with("uint")) return DtypeKind::Int;
  if (name.starts_with("complex")) return DtypeKind::Complex;
  return name == "bool" ? DtypeKind::Bool : DtypeKind::Other;
}

Value field_named_by(World& world, const Value& value, TensorField field, Name attribute) {
  Value known = resolve(world, value);
  if (known.is(Kind::Str) || known.is(Kind::None)) return known;
  if (known.is(Kind::Choice)) {
    const Choice& choice = *known.choice;
    return select(world, Value::of(choice.predicate),
                  field_named_by(world, choice.when_true, field, attribute),
                  field_named_by(world, choice.when_false, field, attribute))
        .weakened(known.provenance());
  }
  if (has_layout(known, Layout::Class) && field == TensorField::DType)
    return dtype_of_python_type(world, known);
  if (known.is(Kind::Object)) {
    const TensorType* type = tensor_of(world, known);
    const Value named = type != nullptr ? (*type)[field] : world.heap.get(known.object, attribute);
    if (named.present()) return resolve(world, named).weakened(known.provenance());
  }
  return known.is(Kind::Unknown) ? read_tensor(world, known)[field] : unknown_field(world);
}

Promoted promote(const Framework& framework, Operands operands) {
  World& world = framework.context().world;
  if (operands.empty()) return {unknown(world)};
  Promoted result = promote_tiers(framework, operands, false);
  const auto may_be_zero_rank = [](const Operand& each) {
    return each.shape.count() == 1 && !each.shape.exact();
  };
  if (std::any_of(operands.begin(), operands.end(), may_be_zero_rank) && result.dtype.is(Kind::Str) &&
      !same_name(result.dtype, promote_tiers(framework, operands, true).dtype)) {
    result.dtype = unknown_field(world);
  }
  result.weak = result.weak && framework.has("weak_types"_name);
  return result;
}

Value product_dtype(const Framework& framework, Operands operands) {
  const Value low = framework.setting("autocast"_name);
  if (low.is(Kind::None) && !framework.has("equal_product_dtypes"_name))
    return promote(framework, operands).dtype;
  ShortList<Value> dtypes;
  for (const Operand& operand : operands) {
    dtypes.push_back(low.is(Kind::None) ? operand.dtype() : lowered(framework, operand, low));
  }
  return same_dtype(framework.context(), dtypes);
}

void require_dtype(const Context& context, const Value& dtype, std::string_view allowed,
                   std::string_view name) {
  const DtypeKind kind = kind_of(dtype);
  if (!dtype.is(Kind::Str)) return;
  const std::vector<std::string_view> words = split_words(allowed);
  const auto fits = [&](std::string_view word) {
    return word == kKindNames[static_cast<std::size_t>(kind)] || word == dtype.text();
  };
  if (std::any_of(words.begin(), words.end(), fits)) return;
  std::string wanted;
  for (std::size_t i = 0; i < words.size(); ++i) {
    wanted.append(i == 0 ? "" : i + 1 == words.size() ? " or " : ", ").append(words[i]);
  }
  context.fail(kDtypeMismatch, {dtype}, "the dtype of ", name, " must be ", wanted, ", but it is ", dtype);
}

NativeTable dtype_rules() { return kRules; }

}  // namespace tensorls::rules
