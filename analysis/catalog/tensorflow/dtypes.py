"""Dtypes and the ways to spell them."""

import tensorls as tl
from tensorls.arrays.dtypes import BITS, dtype_name, item_size, some_number
from tensorls.framework import real_dtype

_OWN = ("string", "resource", "variant", "qint8", "qint16", "qint32", "quint8", "quint16")


def _name_of(spec, default=None):
    if spec is None:
        return default
    if tl.is_unknown(spec):
        return spec
    if spec is float or tl.is_constant(spec) and spec == "float":
        return "float32"
    if spec is int:
        return tl.unknown()
    if spec is str or spec is bytes:
        return "string"
    return spec if tl.is_constant(spec) and spec in _OWN else dtype_name(spec)


def _kind_test(kind):
    return property(lambda self: tl.dtype_kind(self) == kind)


class DType:
    def __init__(self, name):
        self.__dtype__ = name

    is_bool, is_integer = _kind_test("bool"), _kind_test("int")
    is_floating, is_complex = _kind_test("float"), _kind_test("complex")
    name = property(lambda self: self.__dtype__)
    size = property(lambda self: item_size(self.__dtype__))
    base_dtype = property(lambda self: self)
    real_dtype = property(lambda self: as_dtype(real_dtype(self.__dtype__)))
    min = max = property(lambda self: some_number(self))

    @property
    def as_numpy_dtype(self):
        import numpy

        return getattr(numpy, self.__dtype__, tl.unknown()) if tl.is_constant(self.__dtype__) else tl.unknown()

    def __eq__(self, other):
        return other is not None and self.__dtype__ == _name_of(other)

    def __ne__(self, other):
        return not self == other

    is_compatible_with = __eq__


_OBJECTS = {name: DType(name) for name in tuple(BITS) + _OWN}


def as_dtype(type_value):
    name = _name_of(type_value)
    return _OBJECTS[name] if tl.is_constant(name) and name in _OBJECTS else DType(name)


def cast(x, dtype, name=None):
    from ._core import convert

    x, dtype = convert(x), _name_of(dtype)
    keeps = tl.certainly(dtype in ("int32", "int64"))
    return tl.like(x, dtype=dtype, contents=tl.field(x, "contents") if keeps else None)


def saturate_cast(value, dtype, name=None):
    return cast(value, dtype)


bool = _OBJECTS["bool"]
uint8 = _OBJECTS["uint8"]
uint16 = _OBJECTS["uint16"]
uint32 = _OBJECTS["uint32"]
uint64 = _OBJECTS["uint64"]
int8 = _OBJECTS["int8"]
int16 = _OBJECTS["int16"]
int32 = _OBJECTS["int32"]
int64 = _OBJECTS["int64"]
bfloat16 = _OBJECTS["bfloat16"]
half = float16 = _OBJECTS["float16"]
float32 = _OBJECTS["float32"]
double = float64 = _OBJECTS["float64"]
complex64 = _OBJECTS["complex64"]
complex128 = _OBJECTS["complex128"]
string = _OBJECTS["string"]
resource = _OBJECTS["resource"]
variant = _OBJECTS["variant"]
