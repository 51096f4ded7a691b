"""Scalar types and questions about dtypes."""

import numpy
import tensorls as tl
from numpy._types import dtype_object
from tensorls.arrays.dtypes import dtype_name

from ._core import JAX


class _ScalarType(type):
    @property
    def dtype(cls):
        return dtype_object(cls.__dtype__)

    def __eq__(cls, other):
        return other is not None and cls.__dtype__ == dtype_name(other)

    def __ne__(cls, other):
        return not cls == other

    def __hash__(cls):
        return hash(cls.__dtype__)


class _Scalar(metaclass=_ScalarType):
    def __new__(cls, value):
        return JAX.array(value, cls)


class bool_(_Scalar): __dtype__ = "bool"
class int8(_Scalar): __dtype__ = "int8"
class int16(_Scalar): __dtype__ = "int16"
class int32(_Scalar): __dtype__ = "int32"
class int64(_Scalar): __dtype__ = "int64"
class uint8(_Scalar): __dtype__ = "uint8"
class uint16(_Scalar): __dtype__ = "uint16"
class uint32(_Scalar): __dtype__ = "uint32"
class uint64(_Scalar): __dtype__ = "uint64"
class bfloat16(_Scalar): __dtype__ = "bfloat16"
class float16(_Scalar): __dtype__ = "float16"
class float32(_Scalar): __dtype__ = "float32"
class float64(_Scalar): __dtype__ = "float64"
class complex64(_Scalar): __dtype__ = "complex64"
class complex128(_Scalar): __dtype__ = "complex128"


class extended(numpy.generic): ...
class prng_key(extended): ...


def _name(spec):
    return tl.dtype(spec) if tl.is_tensor(spec) else dtype_name(spec)


def issubdtype(arg1, arg2):
    name = _name(arg1)
    if tl.is_unknown(name) or tl.is_unknown(arg2):
        return tl.some_bool()
    if arg2 is prng_key or arg2 is extended or name.startswith("key"):
        return name.startswith("key") and (arg2 is prng_key or arg2 is extended or arg2 is numpy.generic)
    if not tl.is_unknown(_name(arg2)):
        return name == _name(arg2)
    return numpy.issubdtype("float16" if name == "bfloat16" else name, arg2)


def result_type(*args, return_weak_type_flag=False):
    def operand(value):
        return value if tl.is_tensor(value) or isinstance(value, (int, float, complex)) else JAX.dtype_of(value, JAX.default_float)

    dtype = dtype_object(tl.promote(JAX, *tl.map_items(operand, args)))
    return (dtype, tl.some_bool()) if return_weak_type_flag else dtype


def promote_types(a, b):
    """The one function that does not narrow, and that takes Python's types as weak."""
    if isinstance(a, type) and a.__module__ == "builtins" or isinstance(b, type) and b.__module__ == "builtins":
        return dtype_object(tl.unknown())
    left, right = _name(a), _name(b)
    if tl.is_unknown(left) or tl.is_unknown(right) or "uint64" in (left, right):
        return dtype_object(tl.unknown())
    return dtype_object(tl.least_upper_bound(JAX.promotions, left, right) or tl.unknown())


def canonicalize_dtype(dtype, allow_extended_dtype=False):
    return dtype_object(JAX.dtype_of(dtype, JAX.default_float))


def isscalar(element):
    return tl.rank(element) == 0 if tl.is_tensor(element) else numpy.isscalar(element)


class ShapeDtypeStruct:
    def __init__(self, shape, dtype, **options):
        self.shape, self.dtype = tuple(shape), dtype_object(_name(dtype))
        self.ndim, self.size = len(self.shape), tl.numel(self.shape)
