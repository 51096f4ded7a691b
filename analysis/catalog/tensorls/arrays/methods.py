"""The operators, properties and methods that NumPy's arrays share with those that imitate them."""

import tensorls as tl
from tensorls.storage import shared
from tensorls.framework import warn_discarded

from . import sizes
from .base import contents, number_in
from .dtypes import item_size, some_number
from .elementwise import elementwise_rule


def operator(name, reflected=False):
    apply = elementwise_rule(name)

    def method(self, other):
        functions = self._functions()
        if not tl.is_operand(functions, other) and self._defers_to(other):
            return NotImplemented
        return apply(functions, other, self) if reflected else apply(functions, self, other)

    return method


def _prefix_operator(name):
    apply = elementwise_rule(name)

    def method(self):
        return apply(self._functions(), self)

    return method


def _equality(name):
    compare = operator(name)

    def method(self, other):
        if other is None or isinstance(other, (str, bytes)):
            return self._functions().retyped(self, "bool")
        return compare(self, other)

    return method


def _comparing_pairs(plain, word):
    def method(self, other):
        value = plain(self, other)
        if tl.accidental_broadcast(self, other) and tl.called_by_user():
            message = "{} {} {} compares every pair and gives {}; flatten the column or add an axis to the vector"
            tl.warn("accidental-broadcast", message, self, word, other, value)
        return value

    return method


def _one_or_many(arguments):
    """`f(2, 3)` and `f((2, 3))` are the same call."""
    return arguments[0] if tl.certainly(len(arguments) == 1) else arguments


class ArrayMethods:
    """A subclass gives `_functions()`, its ArrayFunctions, and the `dtype` property."""

    __layout__ = "tensor"
    __complete__ = True

    def _defers_to(self, other):
        """Whether an operator leaves the work to the other operand."""
        return False

    @property
    def shape(self):
        return sizes.tuple(tl.shape(self))

    @property
    def ndim(self):
        return tl.rank(self)

    @property
    def size(self):
        return tl.numel(self)

    @property
    def itemsize(self):
        return item_size(tl.dtype(self))

    @property
    def nbytes(self):
        return tl.numel(self) * item_size(tl.dtype(self))

    @property
    def T(self):
        return tl.permute(self._functions(), self)

    @property
    def mT(self):
        return self._functions().matrix_transpose(self)

    @property
    def real(self):
        return self._functions().real(self)

    @property
    def imag(self):
        return self._functions().imag(self)

    __add__ = operator("add")
    __radd__ = operator("add", True)
    __sub__ = _comparing_pairs(operator("subtract"), "minus")
    __rsub__ = operator("subtract", True)
    __mul__ = operator("multiply")
    __rmul__ = operator("multiply", True)
    __truediv__ = operator("divide")
    __rtruediv__ = operator("divide", True)
    __floordiv__ = operator("floor_divide")
    __rfloordiv__ = operator("floor_divide", True)
    __mod__ = operator("remainder")
    __rmod__ = operator("remainder", True)
    __pow__ = operator("power")
    __rpow__ = operator("power", True)
    __and__ = operator("bitwise_and")
    __rand__ = operator("bitwise_and", True)
    __or__ = operator("bitwise_or")
    __ror__ = operator("bitwise_or", True)
    __xor__ = operator("bitwise_xor")
    __rxor__ = operator("bitwise_xor", True)
    __lshift__ = operator("left_shift")
    __rlshift__ = operator("left_shift", True)
    __rshift__ = operator("right_shift")
    __rrshift__ = operator("right_shift", True)
    __lt__ = operator("less")
    __le__ = operator("less_equal")
    __gt__ = operator("greater")
    __ge__ = operator("greater_equal")
    __eq__ = _comparing_pairs(_equality("equal"), "==")
    __ne__ = _equality("not_equal")
    __neg__ = _prefix_operator("negative")
    __pos__ = _prefix_operator("positive")
    __abs__ = _prefix_operator("abs")
    __invert__ = _prefix_operator("invert")

    def __matmul__(self, other):
        return NotImplemented if self._defers_to(other) else self._functions().matmul(self, other)

    def __rmatmul__(self, other):
        return NotImplemented if self._defers_to(other) else self._functions().matmul(other, self)

    def __divmod__(self, other):
        return self._functions().divmod(self, other)

    def __rdivmod__(self, other):
        return self._functions().divmod(other, self)

    def __getitem__(self, key):
        return tl.index(self._functions(), self, key)

    def __len__(self):
        tl.require(tl.rank(self) > 0, "rank-mismatch", "an array of rank 0 has no length")
        return tl.size(self, 0)

    def __iter__(self):
        tl.require(tl.rank(self) > 0, "rank-mismatch", "an array of rank 0 has no items")
        return tl.generator(tl.unstack(self._functions(), self, 0))

    def __contains__(self, value):
        return tl.some_bool()

    def __bool__(self):
        tl.require(tl.numel(self) <= 1, "ambiguous-truth", "{} has no single truth value; use .any() or .all()", self)
        number = number_in(self)
        return tl.some_bool() if number is None else number != 0

    def _number(self):
        """The only element, or None if its value is not known."""
        tl.require(tl.numel(self) == 1, "shape-mismatch", "{} is not a single number", self)
        known = contents(self)
        return number_in(self) if known is None else known[0]

    def __int__(self):
        number = self._number()
        return tl.some_int() if number is None else int(number)

    def __index__(self):
        tl.require_dtype(self, "int bool", "an index")
        tl.require_rank(self, 0, 0, "an index")
        return self.__int__()

    def __float__(self):
        number = self._number()
        return tl.some_float() if number is None else float(number)

    def __complex__(self):
        self._number()
        return tl.some_complex()

    def __round__(self, ndigits=None):
        rounded = self._functions().round(self, ndigits or 0)
        return rounded.__int__() if ndigits is None else rounded

    def __format__(self, spec):
        if tl.is_constant(spec) and spec and tl.certainly(tl.rank(self) > 0):
            tl.fail("rank-mismatch", "the format '{}' needs a single number, but this is {}", spec, self)
        return tl.some_str()

    def __repr__(self):
        return tl.some_str()

    def __copy__(self):
        return tl.like(self)

    def __deepcopy__(self, memo):
        return tl.like(self)

    def item(self, *args):
        number = None if args else self._number()
        return some_number(self) if number is None else number

    def tolist(self):
        known, shape = contents(self), tl.shape(self)
        if not tl.is_exact(shape):
            return tl.unknown()
        if known is not None and len(shape) == 1:
            return list(known)
        if not shape:
            return ArrayMethods.item(self)
        row = tl.like(self, shape=shape[1:]).tolist()
        return list(tl.some_items(row, shape[0]))

    def astype(self, dtype, order="K", casting="unsafe", subok=True, copy=True, device=None):
        if tl.result_is_discarded():
            warn_discarded()
        return self._functions().astype(self, dtype)

    def view(self, dtype=None, type=None):
        if dtype is None:
            return tl.like(self) if type is None else tl.unknown()
        if tl.certainly(isinstance(dtype[0] if isinstance(dtype, tuple) and dtype else dtype, int)):
            tl.fail("invalid-argument", "view takes a dtype; reshape changes the shape")
        functions = self._functions()
        wanted = functions.dtype_of(dtype)
        if tl.is_unknown(wanted):
            return tl.unknown()
        before, after = item_size(tl.dtype(self)), item_size(wanted)
        if tl.certainly(before == after):
            return functions.retyped(self, wanted)
        total = tl.size(self, -1) * before
        tl.require(total % after == 0, "shape-mismatch", "the last axis holds {} bytes, no multiple of {}", total, after)
        return functions.new(tl.with_size(self, -1, total // after), wanted, self)

    def copy(self, order="C"):
        return self._functions().copy(self, order)

    def reshape(self, *shape, order="C", **options):
        if tl.result_is_discarded():
            warn_discarded()
        return shared(self._functions().reshape(self, _one_or_many(shape)), self)

    def transpose(self, *axes):
        if tl.result_is_discarded():
            warn_discarded()
        return self._functions().transpose(self, _one_or_many(axes) if axes else None)

    def flatten(self, order="C"):
        if tl.result_is_discarded():
            warn_discarded()
        return self._functions().ravel(self)

    def ravel(self, order="C"):
        return shared(self._functions().ravel(self), self)

    def squeeze(self, axis=None):
        if tl.result_is_discarded():
            warn_discarded()
        return self._functions().squeeze(self, axis)

    def swapaxes(self, axis1, axis2):
        return self._functions().swapaxes(self, axis1, axis2)

    def repeat(self, repeats, axis=None, **options):
        return self._functions().repeat(self, repeats, axis, **options)

    def diagonal(self, offset=0, axis1=0, axis2=1):
        return self._functions().diagonal(self, offset, axis1, axis2)

    def trace(self, offset=0, axis1=0, axis2=1, dtype=None, out=None):
        return self._functions().trace(self, offset, axis1, axis2, dtype, out)

    def dot(self, b, out=None, **options):
        return self._functions().dot(self, b, out, **options)

    def sum(self, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None):
        return self._functions().sum(self, axis, dtype, out, keepdims, initial, where)

    def prod(self, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None):
        return self._functions().prod(self, axis, dtype, out, keepdims, initial, where)

    def max(self, axis=None, out=None, keepdims=False, initial=None, where=None):
        return self._functions().max(self, axis, out, keepdims, initial, where)

    def min(self, axis=None, out=None, keepdims=False, initial=None, where=None):
        return self._functions().min(self, axis, out, keepdims, initial, where)

    def all(self, axis=None, out=None, keepdims=False, *, where=None):
        return self._functions().all(self, axis, out, keepdims, where=where)

    def any(self, axis=None, out=None, keepdims=False, *, where=None):
        return self._functions().any(self, axis, out, keepdims, where=where)

    def argmax(self, axis=None, out=None, keepdims=False):
        return self._functions().argmax(self, axis, out, keepdims)

    def argmin(self, axis=None, out=None, keepdims=False):
        return self._functions().argmin(self, axis, out, keepdims)

    def mean(self, axis=None, dtype=None, out=None, keepdims=False, *, where=None):
        return self._functions().mean(self, axis, dtype, out, keepdims, where=where)

    def var(self, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=None, mean=None, correction=None):
        return self._functions().var(self, axis, dtype, out, ddof, keepdims, where=where)

    def std(self, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=None, mean=None, correction=None):
        return self._functions().std(self, axis, dtype, out, ddof, keepdims, where=where)

    def cumsum(self, axis=None, dtype=None, out=None):
        return self._functions().cumsum(self, axis, dtype, out)

    def cumprod(self, axis=None, dtype=None, out=None):
        return self._functions().cumprod(self, axis, dtype, out)

    def clip(self, min=None, max=None, out=None, **options):
        return self._functions().clip(self, min, max, out, **options)

    def round(self, decimals=0, out=None):
        return self._functions().round(self, decimals, out)

    def conj(self, out=None):
        return self._functions().finish(self._functions().rewritten(self), out)

    conjugate = conj

    def argsort(self, axis=-1, kind=None, order=None, *, stable=None, descending=None):
        return self._functions().argsort(self, axis)

    def argpartition(self, kth, axis=-1, kind="introselect", order=None):
        return self._functions().argpartition(self, kth, axis)

    def searchsorted(self, v, side="left", sorter=None, **options):
        return self._functions().searchsorted(self, v)

    def nonzero(self, **options):
        return self._functions().nonzero(self, **options)

    def take(self, indices, axis=None, out=None, mode="raise", **options):
        return self._functions().take(self, indices, axis, out, mode)

    def compress(self, condition, axis=None, out=None, **options):
        return self._functions().compress(condition, self, axis, out, **options)

    def choose(self, *choices, out=None, mode="raise"):
        return self._functions().choose(self, _one_or_many(choices), out)
