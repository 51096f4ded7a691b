#pragma once

#include "analysis/rules/framework.h"

namespace tensorls::rules {

// The first four are in the order of promotion.
enum class DtypeKind : std::uint8_t { Bool, Int, Float, Complex, Other, Unknown };

DtypeKind kind_of(const Value& dtype);
// The string that a tensor, a string or an object with the attribute `attribute` stands for. Unions and None
// stay; anything else is Unknown.
Value field_named_by(World& world, const Value& value, TensorField field, Name attribute);
inline Value dtype_of(World& world, const Value& value) {
  return field_named_by(world, value, TensorField::DType, "__dtype__"_name);
}

struct Promoted {
  Value dtype;
  bool weak = false;
};
Promoted promote(const Framework& framework, Operands operands);
Value product_dtype(const Framework& framework, Operands operands);
// `allowed` holds kinds and names of dtypes.
void require_dtype(const Context& context, const Value& dtype, std::string_view allowed,
                   std::string_view name);

}  // namespace tensorls::rules
