"""What NumPy has and its imitators lack: files, writing in place, iteration and settings."""

import itertools

import tensorls as tl
from tensorls.arrays.base import overwritten
from tensorls.shapes import any_shape

from ._core import NUMPY


def _vector(dtype, count):
    return NUMPY.fresh((count if tl.certainly(count >= 0) else tl.some_size(),), NUMPY.dtype_of(dtype, "float64"))


def frombuffer(buffer, dtype=None, count=-1, offset=0, *, like=None):
    return _vector(dtype, count)


def fromfile(file, dtype=None, count=-1, sep="", offset=0, *, like=None):
    return _vector(dtype, -1)


def fromstring(string, dtype=None, count=-1, sep="", *, like=None):
    return _vector(dtype, count)


def fromiter(iter, dtype, count=-1, *, like=None):
    length = len(tuple(iter))
    return _vector(dtype, count if tl.certainly(count >= 0) else length)


def loadtxt(fname, dtype=None, *arguments, **options):
    return NUMPY.new(any_shape(), NUMPY.dtype_of(dtype, "float64"))


def genfromtxt(fname, dtype=float, *arguments, names=None, usemask=False, **options):
    return loadtxt(fname, dtype) if names is None and dtype is not None and not usemask else tl.unknown()


def ascontiguousarray(a, dtype=None, *, like=None):
    return tl.like(NUMPY.array(a, dtype, ndmin=1), contiguous=True)


def asfortranarray(a, dtype=None, *, like=None):
    return tl.like(NUMPY.array(a, dtype, ndmin=1), contiguous=None)


def require(a, dtype=None, requirements=None, *, like=None):
    return tl.like(NUMPY.array(a, dtype), contiguous=None)


def real(val):
    return val if isinstance(val, (int, float)) else NUMPY.real(val)


def imag(val):
    return val * 0 if isinstance(val, (int, float)) else NUMPY.imag(val)


def real_if_close(a, tol=100):
    x = NUMPY.operand(a)
    return NUMPY.retyped(x, tl.unknown()) if tl.dtype_kind(x) == "complex" else x


def roots(p):
    return NUMPY.new((tl.some_size(),), tl.unknown())


def copyto(dst, src, casting="same_kind", where=True):
    NUMPY.operand(dst)[...] = src


def put(a, ind, v, mode="raise"):
    overwritten(a)


def putmask(a, mask, values):
    tl.same_size(NUMPY.size(a), NUMPY.size(mask), "the array has {} elements, but the mask has {}")
    overwritten(a)


def place(arr, mask, vals):
    putmask(arr, mask, vals)


def put_along_axis(arr, indices, values, axis):
    NUMPY.take_along_axis(arr, indices, axis)[...] = values
    overwritten(arr)


def fill_diagonal(a, val, wrap=False):
    tl.require_rank(NUMPY.operand(a), 2, None)
    overwritten(a)


def allclose(a, b, rtol=1e-05, atol=1e-08, equal_nan=False):
    NUMPY.isclose(a, b)
    return tl.some_bool()


def array_equal(a1, a2, equal_nan=False):
    return tl.some_bool()


def shares_memory(a, b, max_work=-1):
    return tl.some_bool()


def array2string(a, *arguments, **options):
    return tl.some_str()


@tl.forwards
def no_result(*arguments, **options):
    """Saves or configures, and changes none of its arguments."""


def ndindex(*shape):
    return itertools.product(*tl.map_items(range, tl.as_shape(shape)))


def ndenumerate(arr):
    x = NUMPY.operand(arr)
    position = tl.map_items(lambda size: tl.some_size(), tl.shape(x))
    return tl.generator(tl.some_items((position, NUMPY.shaped(x, ())), tl.numel(x)))


class broadcast:
    def __init__(self, *arrays):
        self.shape = tuple(tl.broadcast(*NUMPY.operands(arrays)))
        self.ndim, self.size = len(self.shape), tl.numel(self.shape)


class vectorize:
    def __init__(self, pyfunc=None, otypes=None, doc=None, excluded=None, cache=False, signature=None):
        self.pyfunc = pyfunc
        self._is_plain = pyfunc is not None and otypes is None and excluded is None and signature is None

    def __call__(self, *arguments, **options):
        if self.pyfunc is None and arguments:
            self.pyfunc = arguments[0]
            return self
        if not self._is_plain or options:
            return tl.unknown()
        arrays = NUMPY.operands(arguments)
        value = self.pyfunc(*tl.map_items(lambda x: NUMPY.shaped(x, ()), arrays))
        if isinstance(value, tuple):
            return tl.unknown()
        # The first element decides the dtype, and is passed as a Python number.
        dtype = tl.dtype(NUMPY.operand(value))
        return NUMPY.new(tl.broadcast(*arrays), dtype if tl.certainly(dtype in ("bool", "int64", "float64")) else tl.unknown())


class errstate:
    def __init__(self, *arguments, **settings):
        pass

    def __enter__(self):
        pass

    def __exit__(self, *exception):
        return False

    def __call__(self, function):
        return function


class Subscripted:
    """An object such as `r_`, which is used with square brackets."""

    def __init__(self, function):
        self._function = function

    def __getitem__(self, key):
        return self._function(key)


def savetxt(fname, X, *arguments, **options):
    if tl.is_tensor(X):
        tl.require_rank(X, 1, 2, "the array to save")
