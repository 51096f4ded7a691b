"""`Float[Tensor, "batch width"]` gives a parameter its shape, and is checked at calls and returns."""

import _inert
import tensorls as tl
from types import TypeForm


class _Contract(TypeForm):
    def __init__(self, family, array_type, axes):
        self.family = family
        self.array_type = array_type
        self.axes = axes

    @tl.forwards
    def __check_shape__(self, value, bindings, subject):
        if tl.is_unknown(value):
            return self._stand_in(value, bindings)
        if tl.is_tensor(value):
            self._check_dtype(value, subject)
            bindings.update(tl.match_axes(value, self.axes, bindings, subject))
        return value

    def __instancecheck__(self, value):
        return isinstance(value, self.array_type) and tl.some_bool()

    def _check_dtype(self, value, subject):
        family, dtype, kind = self.family, tl.dtype(value), tl.dtype_kind(value)
        if family.kinds is None or not tl.is_constant(dtype) or kind == "other":
            return
        fits = kind in family.kinds and family.dtype in (None, dtype)
        tl.require(fits, "contract-violation", "{} is declared {}, but it is {}", subject, family.name, dtype)

    def _stand_in(self, value, bindings):
        cls = self.array_type
        if tl.is_unknown(cls) or not tl.certainly(getattr(cls, "__layout__", None) == "tensor"):
            return value
        shape, extended = tl.annotated_shape(self.axes, bindings)
        bindings.update(extended)
        dtype = self.family.dtype or (self.family.usual if tl.inputs_invented() else None) or tl.unknown()
        unknown = tl.unknown()
        return tl.tensor(cls, shape, dtype, device=unknown, requires_grad=unknown, contiguous=None)


class _Family:
    def __init__(self, name, kinds, dtype=None, usual=None):
        self.name = name
        self.kinds = kinds
        self.dtype = dtype
        self.usual = usual

    def __getitem__(self, key):
        array_type, axes = key
        if isinstance(array_type, _Contract):
            return _Contract(self, array_type.array_type, axes + " " + array_type.axes)
        return _Contract(self, array_type, axes)


def _exactly(name, kind):
    return _Family(name, (kind,), name.lower())


Shaped = _Family("Shaped", None)
Key = _Family("Key", None)
Num = _Family("Num", ("int", "float", "complex"))
Real = _Family("Real", ("int", "float"))
Inexact = _Family("Inexact", ("float", "complex"))
Float = _Family("Float", ("float",), usual="float32")
Complex = _Family("Complex", ("complex",), usual="complex64")
Integer = _Family("Integer", ("int",))
Int = _Family("Int", ("int",))
UInt = _Family("UInt", ("int",))
Bool = _exactly("Bool", "bool")
BFloat16 = _exactly("BFloat16", "float")
Float16 = _exactly("Float16", "float")
Float32 = _exactly("Float32", "float")
Float64 = _exactly("Float64", "float")
Complex64 = _exactly("Complex64", "complex")
Complex128 = _exactly("Complex128", "complex")
Int8 = _exactly("Int8", "int")
Int16 = _exactly("Int16", "int")
Int32 = _exactly("Int32", "int")
Int64 = _exactly("Int64", "int")
UInt8 = _exactly("UInt8", "int")
UInt16 = _exactly("UInt16", "int")
UInt32 = _exactly("UInt32", "int")
UInt64 = _exactly("UInt64", "int")

jaxtyped = _inert.decorator
print_bindings = _inert.nothing

from jax import Array
