"""Dtypes and scalar types."""

import tensorls as tl
from tensorls.arrays.dtypes import BITS, dtype_name, item_size
from tensorls.framework import real_dtype

from . import _core


class generic:
    def __new__(cls, value=0, *arguments):
        return _core.NUMPY.array(value, cls)

    def __class_getitem__(cls, parameters):
        return cls


class number(generic): ...
class integer(number): ...
class signedinteger(integer): ...
class unsignedinteger(integer): ...
class inexact(number): ...
class floating(inexact): ...
class complexfloating(inexact): ...
class bool_(generic): __dtype__ = "bool"
class int8(signedinteger): __dtype__ = "int8"
class int16(signedinteger): __dtype__ = "int16"
class int32(signedinteger): __dtype__ = "int32"
class int64(signedinteger): __dtype__ = "int64"
class uint8(unsignedinteger): __dtype__ = "uint8"
class uint16(unsignedinteger): __dtype__ = "uint16"
class uint32(unsignedinteger): __dtype__ = "uint32"
class uint64(unsignedinteger): __dtype__ = "uint64"
class float16(floating): __dtype__ = "float16"
class float32(floating): __dtype__ = "float32"
class float64(floating): __dtype__ = "float64"
class complex64(complexfloating): __dtype__ = "complex64"
class complex128(complexfloating): __dtype__ = "complex128"


_SCALAR_TYPES = {
    scalar.__dtype__: scalar
    for scalar in (bool_, int8, int16, int32, int64, uint8, uint16, uint32, uint64, float16, float32, float64, complex64,
                   complex128)
}
_KIND_LETTERS = {"bool": "b", "int": "i", "float": "f", "complex": "c"}


def _looked_up(table, name):
    return name if tl.is_unknown(name) else table.get(name, tl.unknown())


class dtype:
    def __new__(cls, dtype, align=False, copy=False, **options):
        return dtype_object("float64" if dtype is None else dtype_name(dtype))

    def __init__(self, *arguments, **options):
        pass

    def __class_getitem__(cls, parameters):
        return cls

    @property
    def name(self):
        return self.__dtype__

    @property
    def type(self):
        return _looked_up(_SCALAR_TYPES, self.__dtype__)

    @property
    def kind(self):
        letter = _looked_up(_KIND_LETTERS, tl.dtype_kind(self.__dtype__))
        return "u" if tl.certainly(letter == "i") and self.__dtype__.startswith("u") else letter

    @property
    def itemsize(self):
        return item_size(self.__dtype__)

    def __eq__(self, other):
        return self.__dtype__ == ("float64" if other is None else dtype_name(other))

    def __ne__(self, other):
        return not self == other

    def __hash__(self):
        return hash(self.__dtype__)

    def __str__(self):
        return self.__dtype__

    def newbyteorder(self, new_order="S"):
        return self


@tl.forwards
def dtype_object(name):
    made = tl.object_new(dtype)
    made.__dtype__ = name
    return made


def _scalar_type(spec):
    if tl.certainly(isinstance(spec, type)) and issubclass(spec, generic):
        return spec
    return _looked_up(_SCALAR_TYPES, dtype_name(spec))


def issubdtype(arg1, arg2):
    narrow, wide = _scalar_type(arg1), _scalar_type(arg2)
    return tl.some_bool() if tl.is_unknown(narrow) or tl.is_unknown(wide) else issubclass(narrow, wide)


def result_type(*arrays_and_dtypes):
    def operand(value):
        return value if tl.is_tensor(value) or isinstance(value, (int, float, complex)) else dtype_name(value)

    return dtype_object(tl.promote(_core.NUMPY, *tl.map_items(operand, arrays_and_dtypes)))


def promote_types(type1, type2):
    return result_type(type1, type2)


def can_cast(from_, to, casting="safe"):
    return result_type(from_, to) == to if casting == "safe" else tl.some_bool()


def isscalar(element):
    if tl.is_tensor(element):
        return isinstance(element, generic)
    return isinstance(element, (int, float, complex, str, bytes))


class finfo:
    def __init__(self, dtype):
        name = real_dtype(tl.dtype(dtype) if tl.is_tensor(dtype) else dtype_name(dtype))
        self.dtype, self.bits = dtype_object(name), _looked_up(BITS, name)
        self.eps, self.epsneg, self.tiny, self.smallest_normal, self.resolution, self.min, self.max = [
            _core.NUMPY.fresh((), name) for _ in range(7)
        ]


class iinfo:
    def __init__(self, int_type):
        name = tl.dtype(int_type) if tl.is_tensor(int_type) else dtype_name(int_type)
        self.dtype, self.bits = dtype_object(name), _looked_up(BITS, name)
        if tl.is_unknown(self.bits) or self.bits == 64:
            self.min, self.max = tl.some_int(), tl.some_size()
        elif name.startswith("u"):
            self.min, self.max = 0, 2**self.bits - 1
        else:
            self.min, self.max = -(2 ** (self.bits - 1)), 2 ** (self.bits - 1) - 1
