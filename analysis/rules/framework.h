#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/rules/shape.h"

namespace tensorls::rules {

// A tensor, or a Python number seen as one.
struct Operand {
  const TensorType* type = nullptr;
  Shape shape;
  Provenance provenance = Provenance::Certain;
  bool is_scalar = false;

  const Value& operator[](TensorField field) const { return (*type)[field]; }
  Value dtype() const { return (*type)[TensorField::DType].weakened(provenance); }
};
using Operands = std::span<const Operand>;

// Of a tensor; of anything else nothing is known.
Operand read_tensor(World& world, const Value& value);
// A contiguous tensor with no device, flags, contents or note.
TensorType plain_tensor(const Value& shape, const Value& dtype);
Value unknown_field(World& world);

// An instance of the catalog's `tensorls.framework.Framework`.
class Framework {
 public:
  Framework(const Context& context, const Value& description)
      : context_(context), description_(description) {}

  const Context& context() const { return context_; }
  Value setting(Name name) const;
  bool has(Name name) const { return setting(name).is_true(); }
  Value ask(Name method, std::initializer_list<Value> arguments) const;

  bool owns(const Value& value) const;
  Operand tensor(const Value& value) const;
  Operand tensor_or_number(const Value& value) const;

  // The fields of what is computed from the inputs, whose devices must agree. Its layout is not known.
  TensorType computed(const Shape& shape, const Value& dtype, Operands inputs) const;
  // The fields of the same data under another shape. `layout` is the Contiguous field.
  TensorType viewed(const Operand& input, const Shape& shape, const Value& layout) const;
  Value make(const TensorType& fields) const;

 private:
  Operand number_operand(const Value& value) const;

  const Context& context_;
  Value description_;
};

// True if every input is contiguous, and otherwise not known.
Value layout_following(World& world, Operands inputs);
// The note of a tensor whose last axis of size 1 was put there on purpose.
inline Value added_axis_note() { return Value::string("added axis"_name); }
// For a result that may repeat elements, of which other notes no longer hold.
inline void forget_note(TensorType& fields) {
  if (!is_word(fields[TensorField::Note], added_axis_note().name()))
    fields[TensorField::Note] = Value::none();
}

}  // namespace tensorls::rules
