#include "analysis/rules/framework.h"

#include <algorithm>
#include <array>

#include "analysis/rules/devices.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"
#include "analysis/values/join.h"

namespace tensorls::rules {
namespace {

using Field = TensorField;

bool is_bool(const Value& value) { return value.is(Kind::Bool) || value.is(Kind::Test); }

Value any_has(World& world, Operands inputs, TensorField field) {
  Value result = Value::boolean(false);
  for (const Operand& input : inputs) {
    const Value flag = resolve(world, input[field]);
    if (flag.is_true()) return flag.weakened(input.provenance);
    if (flag.is_false()) continue;
    result = is_bool(flag) && is_bool(result) ? either(world, result, flag) : is_bool(flag) ? result : flag;
  }
  return result;
}

Value recorded_for_grad(const Framework& framework, const Value& dtype, Operands inputs) {
  World& world = framework.context().world;
  const Value wanted = any_has(world, inputs, Field::RequiresGrad);
  if (wanted.is_false()) return wanted;
  const Value enabled = framework.setting("grad_enabled"_name);
  const DtypeKind kind = kind_of(dtype);
  if (enabled.is_false() || kind == DtypeKind::Bool || kind == DtypeKind::Int) return Value::boolean(false);
  if (kind == DtypeKind::Unknown || !is_bool(enabled) || !is_bool(wanted)) return unknown_field(world);
  return both(world, enabled, wanted);
}

bool ends_in_one(const Shape& shape) { return shape.count() > 0 && is_number(shape[-1], 1); }

Value operand(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  if (framework.owns(arguments[1])) return arguments[1];
  const Operand converted = framework.tensor(arguments[1]);
  return framework.make(*converted.type);
}

Value is_operand(const Context& context, const Arguments& arguments) {
  const Value& value = arguments[1];
  return Value::boolean(is_python_number(unboxed(context.world, value)) || value.is(Kind::Unknown) ||
                        Framework(context, arguments[0]).owns(value));
}

Value result(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  const Framework framework(context, arguments[0]);
  std::vector<Operand> inputs;
  for (const Value& input : arguments.positional.subspan(3)) {
    const bool opaque = input.is(Kind::Unknown) || input.is(Kind::Choice) || input.is(Kind::Gap);
    if (opaque || has_layout(input, Layout::Tensor)) inputs.push_back(read_tensor(world, input));
  }
  TensorType fields =
      framework.computed(shape_of(world, arguments[1]), dtype_of(world, arguments[2]), inputs);
  const Value contiguous = arguments.keyword("contiguous"_name);
  if (contiguous.is_true()) fields[Field::Contiguous] = contiguous;
  if (is_word(contiguous, "inputs"_name)) fields[Field::Contiguous] = layout_following(world, inputs);
  return framework.make(fields);
}

constexpr std::array kRules{
    Native{"operand", rule<operand>, 2},
    Native{"is_operand", rule<is_operand>, 2},
    Native{"result", rule<result>, 3, Native::kTakesChoices},
};

}  // namespace

Value unknown_field(World& world) { return unknown(world, Reason::RunTimeData); }

TensorType plain_tensor(const Value& shape, const Value& dtype) {
  const Value no = Value::boolean(false);
  return {{shape, dtype, Value::none(), no, Value::boolean(true), no, no, Value::none(), Value::none()}};
}

Operand read_tensor(World& world, const Value& value) {
  if (const TensorType* type = tensor_of(world, value))
    return {type, shape_of(world, value), value.provenance()};
  const Value cause = value.is(Kind::Unknown) ? value : unknown(world);
  Shape shape = shape_of(world, cause);
  auto* type = world.arena.make<TensorType>(plain_tensor(shape.value(world), {}));
  for (const TensorField field :
       {Field::DType, Field::Device, Field::RequiresGrad, Field::Contiguous, Field::Weak, Field::Traced}) {
    (*type)[field] = derived(world, cause, mix(kTensorFieldCount, static_cast<std::uint64_t>(field)));
  }
  return {type, std::move(shape)};
}

Value Framework::setting(Name name) const {
  if (!has_layout(description_, Layout::Instance)) return unknown(context_.world);
  Value value = context_.world.heap.get(description_.object, name);
  if (!value.present()) value = class_member(context_.run, description_.object->type, name);
  return value.present() ? resolve(context_.world, value) : unknown(context_.world);
}

Value Framework::ask(Name method, std::initializer_list<Value> arguments) const {
  const Value answer = call_special(context_.run, description_, method, arguments);
  return context_.alive() && answer.present() ? answer : unknown(context_.world, Reason::Fault);
}

bool Framework::owns(const Value& value) const {
  if (!has_layout(value, Layout::Tensor)) return false;
  const Value wanted = setting("tensor"_name);
  const Object* type = value.object->type;
  if (!has_layout(wanted, Layout::Class) || type == nullptr || type == wanted.object) return true;
  const auto mro = type->class_info->mro;
  return std::find(mro.begin(), mro.end(), wanted.object) != mro.end();
}

Operand Framework::tensor(const Value& value) const {
  const Value known = resolve(context_.world, value);
  const bool direct = known.is(Kind::Unknown) || known.is(Kind::Choice) || known.is(Kind::Gap) || owns(known);
  return read_tensor(context_.world, direct ? known : ask("convert"_name, {known}));
}

Operand Framework::tensor_or_number(const Value& value) const {
  World& world = context_.world;
  Value known = resolve(world, value);
  if (known.is(Kind::Unknown) || owns(known)) return read_tensor(world, known);
  if (known.is(Kind::Choice)) {
    known = collapse(world, known);
  } else if (known = unboxed(world, known); !is_python_number(known)) {
    known = ask("convert"_name, {known});
  }
  return is_python_number(known) ? number_operand(known) : read_tensor(world, known);
}

Operand Framework::number_operand(const Value& value) const {
  Value dtype = Value::string("bool"_name);
  if (value.is_int()) dtype = setting("default_int"_name);
  if (value.is(Kind::Float) || value.is(Kind::AnyFloat)) dtype = setting("default_float"_name);
  if (value.is(Kind::AnyComplex)) dtype = setting("default_complex"_name);
  auto* type = context_.world.arena.make<TensorType>(plain_tensor({}, dtype));
  (*type)[Field::Weak] = Value::boolean(true);
  if (value.is_int() || value.is(Kind::Float)) (*type)[Field::Contents] = value;
  // The value of a number may be a default, but its type is what decides the dtype.
  const Provenance provenance =
      value.provenance() == Provenance::Default ? Provenance::Certain : value.provenance();
  return {type, {}, provenance, true};
}

TensorType Framework::computed(const Shape& shape, const Value& dtype, Operands inputs) const {
  World& world = context_.world;
  TensorType fields = plain_tensor(shape.value(world), dtype);
  fields[Field::Device] = common_device(*this, inputs);
  fields[Field::RequiresGrad] = recorded_for_grad(*this, dtype, inputs);
  fields[Field::Traced] = any_has(world, inputs, Field::Traced);
  if (!shape.has_rank(0)) fields[Field::Contiguous] = unknown_field(world);
  return fields;
}

TensorType Framework::viewed(const Operand& input, const Shape& shape, const Value& layout) const {
  World& world = context_.world;
  TensorType fields = *input.type;
  fields[Field::Shape] = shape.value(world);
  fields[Field::DType] = input.dtype();
  fields[Field::Contiguous] = layout;
  fields[Field::Contents] = Value::none();
  // With grad disabled a view keeps the flag and a copy loses it.
  if (!fields[Field::RequiresGrad].is_false() && !has("grad_enabled"_name))
    fields[Field::RequiresGrad] = unknown_field(world);
  const bool added =
      ends_in_one(shape) && (!ends_in_one(input.shape) || shape.count() != input.shape.count());
  if (added) fields[Field::Note] = added_axis_note();
  return fields;
}

Value Framework::make(const TensorType& fields) const {
  const Value type = setting("tensor"_name);
  if (!has_layout(type, Layout::Class)) return unknown(context_.world);
  return make_tensor(context_.world, type.object, fields);
}

Value layout_following(World& world, Operands inputs) {
  const auto contiguous = [](const Operand& input) { return input[Field::Contiguous].is_true(); };
  return std::all_of(inputs.begin(), inputs.end(), contiguous) ? Value::boolean(true) : unknown_field(world);
}

NativeTable framework_rules() { return kRules; }

}  // namespace tensorls::rules
