"""The members of ndarray beyond those that all NumPy-like arrays have."""

import tensorls as tl
from tensorls.arrays import sizes
from tensorls.arrays.base import number_in, overwritten
from tensorls.arrays.methods import ArrayMethods, operator
from tensorls.mistaken import kept_nothing
from tensorls.shapes import has_rank
from tensorls.storage import shared, shared_items

from . import _core, _types

# What people bring along from other frameworks, and NumPy's way to say it.
_HABITS = {
    "unsqueeze": "np.expand_dims(x, axis)", "permute": "x.transpose(...)", "dim": "x.ndim", "numel": "x.size",
    "to": "x.astype(dtype)", "float": "x.astype(np.float32)", "double": "x.astype(np.float64)",
    "long": "x.astype(np.int64)", "int": "x.astype(np.int32)", "bool": "x.astype(bool)", "clone": "x.copy()",
    "clamp": "x.clip(...)", "abs": "np.abs(x)", "exp": "np.exp(x)", "log": "np.log(x)", "sqrt": "np.sqrt(x)",
    "median": "np.median(x)", "t": "x.T", "contiguous": "np.ascontiguousarray(x)", "expand": "np.broadcast_to(x, shape)",
    "numpy": "x itself", "cpu": "x itself", "detach": "x itself", "values": "x itself", "to_numpy": "x itself",
    "cuda": "torch.from_numpy(x).cuda()", "append": "np.append(x, values)", "ptp": "np.ptp(x)",
}
_MEMBERS = (
    "T all any argmax argmin argpartition argsort astype base byteswap choose clip compress conj conjugate copy cumprod "
    "cumsum data device diagonal dot dtype fill flags flat flatten imag item itemsize mT max mean min nbytes ndim nonzero "
    "partition prod put ravel real repeat reshape resize round searchsorted shape size sort squeeze std strides sum "
    "swapaxes take tobytes tofile tolist trace transpose var view"
).split()
_OF_SCALARS = ("is_integer", "hex", "fromhex", "as_integer_ratio", "bit_count", "numerator", "denominator")


def is_foreign(value):
    """Whether it is a tensor of another framework."""
    return tl.is_tensor(value) and not issubclass(type(value), ndarray)


def _refusing_torch(plain):
    """A torch tensor takes an array on its right, but for most operators not on its left."""

    def method(self, other):
        if is_foreign(other) and type(other).__module__.startswith("torch") and tl.certainly(tl.rank(self) > 0):
            tl.fail("invalid-argument", "{} cannot be combined with a torch tensor; use torch.from_numpy", self)
        return plain(self, other)

    return method


def _augmented(plain):
    def method(self, other):
        value = plain(self, other)
        if value is NotImplemented:
            return tl.unknown()
        # A scalar is replaced by the result, but an array keeps its shape and dtype.
        if tl.certainly(tl.rank(self) > 0):
            return _core.NUMPY.store(self, value)
        if has_rank(self) or tl.certainly(tl.dtype(self) == tl.dtype(value)):
            return value
        return tl.like(value, dtype=tl.unknown())

    return method


def _multiplication(reflected):
    multiply = operator("multiply", reflected)

    def method(self, other):
        if isinstance(other, (list, tuple, str)) and tl.possibly(tl.rank(self) == 0):
            # An integer scalar repeats a sequence.
            return other * self.__int__() if tl.certainly(tl.dtype_kind(self) == "int") and has_rank(self) else tl.unknown()
        return multiply(self, other)

    return method


class flatiter:
    def __init__(self, array):
        self.base = array

    def __array__(self):
        return self.base.ravel()

    def __getitem__(self, key):
        return self.base.ravel()[key]

    def __setitem__(self, key, value):
        overwritten(self.base)

    def __len__(self):
        return self.base.size

    def __iter__(self):
        return iter(self.base.ravel())


class ndarray(ArrayMethods):
    __complete__ = True
    __array_priority__ = 0.0
    _reversed_id = None  # Its own id if it has a negative stride, which a deep copy has not.

    def __new__(cls, shape, dtype=None, buffer=None, offset=0, strides=None, order=None):
        return tl.like(_core.NUMPY.zeros(shape, dtype), cls=cls, contiguous=None)

    def __init__(self, *arguments, **options):
        pass

    def __class_getitem__(cls, parameters):
        return cls

    def __stands_for__(self, cls):
        """A scalar is an instance of its scalar type, and may be a Python number too."""
        if tl.certainly(tl.rank(self) > 0):
            return False
        if issubclass(cls, _types.generic):
            fits = _types.issubdtype(self.dtype, cls)
        elif cls is float or cls is complex:
            fits = tl.dtype(self) == ("float64" if cls is float else "complex128")
        else:
            fits = cls.__module__ == "numbers" or cls is str and tl.is_unknown(tl.dtype(self))
        return fits and tl.some_bool()

    def _functions(self):
        return _core.NUMPY

    def _defers_to(self, other):
        if tl.is_unknown(other) or isinstance(other, (int, float, complex, list, tuple, range)):
            return False
        if tl.is_tensor(other):
            return is_foreign(other)
        return hasattr(type(other), "__array_priority__") or hasattr(type(other), "__array_ufunc__")

    def __missing_member__(self, name):
        # What is computed from an unknown operand may really be a pandas or masked array.
        if not has_rank(self) or tl.is_unknown(tl.dtype(self)) or name.startswith("_"):
            return tl.unknown()
        if name in _OF_SCALARS and tl.rank(self) == 0:
            return tl.unknown()
        if any([tl.source_defines("numpy/__init__.pyi", owner, name) for owner in ("ndarray", "_ArrayOrScalarCommon")]):
            return tl.unknown()
        if name in _HABITS:
            tl.fail("unknown-member", "a NumPy array has no member {}; use {}", name, _HABITS[name])
        nearest = tl.nearest(name, _MEMBERS)
        if nearest is not None:
            tl.fail("unknown-member", "a NumPy array has no member {}; did you mean {}?", name, nearest)
        tl.fail("unknown-member", "a NumPy array has no member {}", name)

    @property
    def shape(self):
        return sizes.tuple(tl.shape(self))

    @shape.setter
    def shape(self, shape):
        tl.update(self, self.reshape(shape))

    @property
    def dtype(self):
        return _types.dtype_object(tl.dtype(self))

    @dtype.setter
    def dtype(self, dtype):
        tl.update(self, self.view(dtype))

    @property
    def real(self):
        return _core.NUMPY.real(self)

    @real.setter
    def real(self, value):
        self[...] = value

    @property
    def imag(self):
        return _core.NUMPY.imag(self)

    @imag.setter
    def imag(self, value):
        self[...] = value

    @property
    def flat(self):
        return flatiter(self)

    @flat.setter
    def flat(self, value):
        overwritten(self)

    @property
    def strides(self):
        return tl.map_items(lambda size: tl.some_int(), tl.shape(self))

    @strides.setter
    def strides(self, strides):
        tl.update(self, contiguous=None)

    @property
    def device(self):
        return "cpu"

    @property
    def base(self):
        return tl.unknown()

    @property
    def flags(self):
        return tl.unknown()

    @property
    def data(self):
        return tl.unknown()

    @property
    def ctypes(self):
        return tl.unknown()

    __add__ = _refusing_torch(ArrayMethods.__add__)
    __sub__ = _refusing_torch(ArrayMethods.__sub__)
    __mul__ = _refusing_torch(_multiplication(False))
    __matmul__ = _refusing_torch(ArrayMethods.__matmul__)
    __rmul__ = _multiplication(True)
    __iadd__ = _augmented(ArrayMethods.__add__)
    __isub__ = _augmented(ArrayMethods.__sub__)
    __imul__ = _augmented(ArrayMethods.__mul__)
    __itruediv__ = _augmented(ArrayMethods.__truediv__)
    __ifloordiv__ = _augmented(ArrayMethods.__floordiv__)
    __imod__ = _augmented(ArrayMethods.__mod__)
    __ipow__ = _augmented(ArrayMethods.__pow__)
    __iand__ = _augmented(ArrayMethods.__and__)
    __ior__ = _augmented(ArrayMethods.__or__)
    __ixor__ = _augmented(ArrayMethods.__xor__)
    __ilshift__ = _augmented(ArrayMethods.__lshift__)
    __irshift__ = _augmented(ArrayMethods.__rshift__)
    __imatmul__ = _augmented(ArrayMethods.__matmul__)

    def __pow__(self, other):
        if tl.is_constant(other) and type(other) is int and other < 0:
            if tl.certainly(tl.dtype_kind(self) == "int" and tl.numel(self) > 0):
                tl.fail("dtype-mismatch", "{} holds integers, which have no negative powers; write {}.0", self, other)
        if tl.is_constant(other) and type(other) is int and other == 2 and tl.certainly(tl.dtype(self) == "bool"):
            return _core.NUMPY.retyped(self, "int8" if tl.certainly(tl.rank(self) > 0) else tl.unknown())
        return ArrayMethods.__pow__(self, other)

    def __array__(self, dtype=None, copy=None):
        return self if dtype is None else self.astype(dtype)

    def __check_index__(self):
        if not tl.inputs_invented():
            self.__index__()

    def __lacks__(self, use):
        if use == "call" and not tl.caller_invented():
            tl.fail("member-misuse", "{} is an array, which cannot be called; index it with [...]", self)

    def __hash__(self):
        if tl.certainly(tl.rank(self) > 0):
            tl.fail("invalid-argument", "{} is not hashable", self)
        number = number_in(self)
        return tl.some_int() if number is None else hash(number)

    def __setitem__(self, key, value):
        _core.NUMPY.read((key, value))
        # An array of objects or records takes values and keys of any form.
        if not tl.is_unknown(tl.dtype(self)):
            tl.assign(_core.NUMPY, self, key, value)
        overwritten(self)

    def __iter__(self):
        if tl.is_unknown(tl.dtype(self)) and tl.possibly(tl.rank(self) == 1):
            return tl.generator(tl.some_items(tl.unknown(), len(self)))
        if tl.field(self, "contents") is not None and tl.certainly(tl.rank(self) > 1):
            return tl.generator(shared_items(tl.unstack(_core.NUMPY, self), self))
        return ArrayMethods.__iter__(self)

    def __getitem__(self, key):
        _core.NUMPY.read(key)
        if is_foreign(key) and tl.certainly(tl.numel(key) == 1 and tl.dtype_kind(key) == "int"):
            key = int(key)
        if tl.is_unknown(tl.dtype(self)) and not isinstance(key, slice):
            return _unsure_item(self, key)
        item = tl.index(_core.NUMPY, self, key)
        if _reverses(key) and tl.certainly(tl.field(self, "contiguous") and min(tl.shape(item), default=0) > 1):
            item._reversed_id = id(item)
        return item if tl.field(self, "contents") is None or tl.certainly(tl.rank(item) == 0) else shared(item, self)

    def fill(self, value):
        if not tl.result_is_discarded():
            kept_nothing("ndarray.fill")
        overwritten(self)

    def sort(self, axis=-1, kind=None, order=None, *, stable=None, descending=None):
        if not tl.result_is_discarded():
            kept_nothing("ndarray.sort")
        tl.axis(self, axis)
        overwritten(self)

    def partition(self, kth, axis=-1, kind="introselect", order=None):
        self.argpartition(kth, axis)
        overwritten(self)

    def put(self, indices, values, mode="raise"):
        overwritten(self)

    def resize(self, *new_shape, refcheck=True):
        if not tl.result_is_discarded():
            kept_nothing("ndarray.resize")
        tl.update(self, _core.NUMPY.resize(self, new_shape))

    def byteswap(self, inplace=False):
        return _core.NUMPY.rewritten(self)

    def to_device(self, device, *, stream=None):
        return self

    def tobytes(self, order="C"):
        return tl.some_bytes()

    def dumps(self):
        return tl.some_bytes()

    def dump(self, file):
        pass

    def tofile(self, fid, sep="", format="%s"):
        pass

    def setflags(self, write=None, align=None, uic=None):
        pass

    def getfield(self, dtype, offset=0):
        return self.astype(dtype)

    def setfield(self, val, dtype, offset=0):
        overwritten(self)


def _reverses(key):
    """Whether the key is a view that walks an axis backwards."""
    parts = key if tl.certainly(isinstance(key, tuple)) else (key,)
    if not tl.is_exact(parts) or not tl.certainly(all([part is ... or isinstance(part, slice) for part in parts])):
        return False
    return tl.certainly(any([part is not ... and part.step is not None and part.step < 0 for part in parts]))


def _unsure_item(array, key):
    """Without a known dtype, a key may name a field and an element may be any object."""
    if tl.is_unknown(key) or isinstance(key, str) or isinstance(key, list) and key and isinstance(key[0], str):
        return tl.unknown()
    item = tl.index(_core.NUMPY, array, key)
    return item if tl.certainly(tl.rank(item) > 0) else tl.unknown()
