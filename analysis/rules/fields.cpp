#include <algorithm>
#include <array>

#include "analysis/rules/arguments.h"
#include "analysis/rules/contents.h"
#include "analysis/rules/devices.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/strides.h"
#include "analysis/rules/tables.h"
#include "analysis/values/polynomial.h"

namespace tensorls::rules {
namespace {

using Field = TensorField;

std::optional<Field> field_called(Name name) {
  static const std::array<Name, kTensorFieldCount> names{
      "shape"_name, "dtype"_name,  "device"_name,   "requires_grad"_name, "contiguous"_name,
      "weak"_name,  "traced"_name, "contents"_name, "note"_name};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Field>(i);
  }
  return std::nullopt;
}

Value stored(World& world, Field field, const Value& value) {
  switch (field) {
    case Field::Shape:
      return shape_of(world, value).value(world);
    case Field::DType:
      return value.is(Kind::Unknown) ? value : dtype_of(world, value);
    case Field::Device:
      return value.is(Kind::Unknown) ? value : device_of(world, value);
    case Field::Contiguous:
      return value.is_true() || value.is(Kind::Tuple) ? value : unknown_field(world);
    case Field::Contents:
    case Field::Note:
      return value;
    default:
      return value.is(Kind::Bool) || value.is(Kind::Test) ? value : unknown_field(world);
  }
}

void write_fields(World& world, TensorType& fields, const Arguments& arguments) {
  const bool was_int = kind_of(fields[Field::DType]) == DtypeKind::Int;
  for (const Slot& keyword : arguments.keywords) {
    if (const auto field = field_called(keyword.name)) fields[*field] = stored(world, *field, keyword.value);
  }
  if (fields[Field::DType].is(Kind::None)) fields[Field::DType] = unknown_field(world);
  const DtypeKind kind = kind_of(fields[Field::DType]);
  // Floats are kept only on request, and never where an optimiser may change them unseen.
  const bool requested =
      arguments.keyword("contents"_name).present() && fields[Field::RequiresGrad].is_false();
  const bool kept = requested || (kind == DtypeKind::Int && was_int);
  fields[Field::Contents] =
      kept ? convert_contents(world, fields[Field::Contents], fields[Field::DType]) : Value::none();
  if (kind == DtypeKind::Int || kind == DtypeKind::Bool) fields[Field::RequiresGrad] = Value::boolean(false);
}

// The fields of a tensor after the changes that the keywords ask for, and those that follow from them.
TensorType changed(World& world, const Value& tensor, const Arguments& arguments) {
  const Operand original = read_tensor(world, tensor);
  TensorType fields = *original.type;
  const auto changes = [&](Name name) { return arguments.keyword(name).present(); };
  if (changes("shape"_name)) {
    fields[Field::Contents] = fields[Field::Note] = Value::none();
    fields[Field::Contiguous] = unknown_field(world);
  }
  // A conversion may copy, and a copy of a slice is dense.
  if ((changes("dtype"_name) || changes("device"_name)) && fields[Field::Contiguous].is(Kind::Tuple)) {
    fields[Field::Contiguous] = unknown_field(world);
  }
  write_fields(world, fields, arguments);
  return fields;
}

Value is_tensor(const Context& /*context*/, const Arguments& arguments) {
  return Value::boolean(has_layout(arguments[0], Layout::Tensor));
}

Value shape(const Context& context, const Arguments& arguments) {
  return shape_of(context.world, arguments[0]).value(context.world);
}

Value rank(const Context& context, const Arguments& arguments) {
  return rank_of(context.world, shape_of(context.world, arguments[0]));
}

Value size(const Context& context, const Arguments& arguments) {
  Shape sizes = shape_of(context.world, arguments[0]);
  const auto position = locate(context, sizes, arguments[1]);
  return position ? sizes[*position] : fresh_size(context.world);
}

Value numel(const Context& context, const Arguments& arguments) {
  return product(context.world, shape_of(context.world, arguments[0]).items());
}

Value field(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Operand tensor = read_tensor(world, arguments[0]);
  if (is_word(arguments[1], "strides"_name)) {
    const auto strides = strides_of(tensor);
    if (!strides) return blurred(world, tensor.shape).value(world);
    Shape items;
    for (const std::int64_t stride : *strides) items.push(number(stride));
    return items.value(world);
  }
  if (is_word(arguments[1], "layout"_name)) return tensor[Field::Contiguous];
  const auto wanted = field_called(arguments[1].name());
  if (!wanted) return unknown(world);
  if (*wanted == Field::Contiguous) return is_contiguous(world, tensor);
  return resolve(world, tensor[*wanted]).weakened(tensor.provenance);
}

Value tensor(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  if (!has_layout(arguments[0], Layout::Class)) return unknown(world);
  TensorType fields =
      plain_tensor(stored(world, Field::Shape, or_else(arguments.get(1, "shape"_name), Value::none())),
                   stored(world, Field::DType, or_else(arguments.get(2, "dtype"_name), Value::none())));
  write_fields(world, fields, arguments);
  return make_tensor(world, arguments[0].object, fields);
}

Value like(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Value type = arguments.get(1, "cls"_name);
  return for_each_alternative(context.run, arguments[0], [&](const Value& original) {
    const bool retyped = has_layout(type, Layout::Class);
    if (!retyped && !has_layout(original, Layout::Tensor)) return derived(world, original);
    return make_tensor(world, retyped ? type.object : original.object->type,
                       changed(world, original, arguments))
        .weakened(original.is(Kind::Object) ? original.provenance() : Provenance::Certain);
  });
}

Value update(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Value source = arguments.get(1, "source"_name);
  return for_each_alternative(context.run, arguments[0], [&](const Value& target) {
    if (!has_layout(target, Layout::Tensor)) return target;
    const auto* fields =
        world.arena.make<TensorType>(changed(world, given(source) ? source : target, arguments));
    world.heap.set_content(target.object, Value::of(fields));
    return target;
  });
}

// An open size is one that a graph leaves undetermined. Its name outranks all others, which marks it.
constexpr std::uint8_t kOpenStrength = UINT8_MAX;

Value open_size(const Context& context, const Arguments& arguments) {
  const Value name = arguments.get(0, "name"_name);
  const Value size = fresh_size(context.world, name.is(Kind::Str) ? name.name() : Name());
  polynomial::as_symbol(*size.polynomial)->name_strength = kOpenStrength;
  return size;
}

bool has_open_symbol(const Polynomial& size) {
  return std::ranges::any_of(size.terms, [](const Term& term) {
    return std::ranges::any_of(term.factors, [](const Factor& factor) {
      if (factor.symbol != nullptr) return factor.symbol->name_strength == kOpenStrength;
      return has_open_symbol(*factor.numerator) || has_open_symbol(*factor.denominator);
    });
  });
}

Value is_open(const Context& context, const Arguments& arguments) {
  const Value size = resolve(context.world, arguments[0]);
  return Value::boolean(size.is(Kind::Symbolic) && has_open_symbol(*size.polynomial));
}

Value substitute(World& world, const Value& size, const Value& symbol, const Value& value) {
  if (!size.is(Kind::Symbolic) || !symbol.is(Kind::Symbolic) || !value.is_int() ||
      polynomial::as_symbol(*symbol.polynomial) == nullptr) {
    return size;
  }
  if (size.polynomial->hash == symbol.polynomial->hash) return value;
  const Rewrite rewrite{symbol.polynomial->terms[0], polynomial_of(world, value)};
  const Polynomial* result = polynomial::apply(world.arena, size.polynomial, rewrite);
  return result == size.polynomial ? size : size_from(world, result).weakened(value.provenance());
}

Value substituted(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Value shape = shape_of(world, arguments[0]).value(world);
  ShortList<Value> sizes(shape.items());
  const Value symbols = shape_of(world, arguments[1]).value(world);
  const Value values = shape_of(world, arguments[2]).value(world);
  for (std::size_t i = 0; i < std::min(symbols.items().size(), values.items().size()); ++i) {
    for (Value& size : sizes) size = substitute(world, size, symbols.items()[i], values.items()[i]);
  }
  return tuple(world, sizes);
}

constexpr std::array kRules{
    Native{"open_size", rule<open_size>},
    Native{"is_open", rule<is_open>, 1},
    Native{"substituted", rule<substituted>, 3},
    Native{"is_tensor", rule<is_tensor>, 1},
    Native{"shape", rule<shape>, 1},
    Native{"rank", rule<rank>, 1},
    Native{"size", rule<size>, 2},
    Native{"numel", rule<numel>, 1},
    Native{"field", rule<field>, 2},
    Native{"tensor", rule<tensor>, 1, Native::kTakesChoices},
    Native{"like", rule<like>, 1, Native::kTakesChoices},
    Native{"update", rule<update>, 1, Native::kTakesChoices},
};

}  // namespace

NativeTable field_rules() { return kRules; }

}  // namespace tensorls::rules
