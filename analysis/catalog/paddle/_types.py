"""Dtypes, shapes and places."""

import builtins

import _inert
import tensorls as tl
from tensorls.arrays.dtypes import BITS


class DataType:
    __module__ = "paddle"

    def __init__(self, name):
        self.__dtype__ = name

    def __eq__(self, other):
        if tl.is_unknown(other):
            return tl.some_bool()
        return isinstance(other, DataType) and builtins.bool(self.__dtype__ == other.__dtype__)

    def __ne__(self, other):
        return not self == other


dtype = DataType
_DTYPES = {name: dtype(name) for name in BITS}


def _named(name):
    return _DTYPES[name] if tl.is_constant(name) and name in _DTYPES else dtype(name)


bool = _named("bool")
uint8 = _named("uint8")
int8 = _named("int8")
int16 = short = _named("int16")
int32 = int = _named("int32")
int64 = long = _named("int64")
float16 = half = _named("float16")
bfloat16 = _named("bfloat16")
float32 = float = _named("float32")
float64 = double = _named("float64")
complex64 = cfloat = _named("complex64")
complex128 = cdouble = _named("complex128")


class Size(list):
    """A shape is a list that code may change, and that also mixes with tuples."""

    __module__ = "paddle"

    def numel(self):
        return tl.numel(tuple(self))

    def __getitem__(self, key):
        item = list.__getitem__(self, key)
        return Size(item) if tl.certainly(isinstance(key, slice)) else item

    def __add__(self, other):
        return Size(tuple(self) + tuple(other))

    def __radd__(self, other):
        return list(tuple(other) + tuple(self)) if isinstance(other, list) else tl.unknown()

    def __eq__(self, other):
        return isinstance(other, (tuple, list)) and tuple(self) == tuple(other)

    def __ne__(self, other):
        return not self == other


class TensorSize(builtins.int):
    """The number of elements. Called, it does what PyTorch's `size` does."""

    def __call__(self, dim=None):
        return Size(self._shape) if dim is None else tl.size(self._shape, dim)


class finfo:
    def __init__(self, dtype):
        self.min, self.max, self.eps, self.tiny = (
            tl.some_float(),
            tl.some_float(),
            tl.some_float(),
            tl.some_float(),
        )


class iinfo:
    def __init__(self, dtype):
        self.min, self.max = tl.some_int(), tl.some_int()


CPUPlace = CUDAPlace = CUDAPinnedPlace = XPUPlace = set_device = _inert.unknown
get_device = _inert.some_str
