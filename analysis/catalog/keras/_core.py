"""Keras promotes dtypes where TensorFlow refuses, and builds models from tensors that have no values."""

import _inert
import tensorls as tl
from tensorflow import nest
from tensorflow._core import Tensor, TensorFunctions, convert, dtype_of, is_own, sizes_of
from tensorflow._shapes import opened, static_sizes
from tensorflow._variables import Assignable, note_new_variable

from . import ops


class _Settings:
    floatx = "float32"
    data_format = "channels_last"
    policy = None  # The name of the dtype policy, if one was set.


SETTINGS = _Settings()


def version():
    return tl.version("keras") or tl.some_str()


def weight_arguments(args, options):
    """The arguments of `add_weight` by name. Before Keras 3, the name came first."""
    names = ("shape", "initializer", "dtype", "trainable")
    if args and not tl.is_unknown(args[0]) and isinstance(args[0], str):
        if tl.certainly(version().startswith("3.")):
            tl.fail("invalid-argument", "since Keras 3 the shape comes first; give the name as name=")
        names = ("name", "shape", "dtype", "initializer", "regularizer", "trainable")
    return dict(zip(names, args), **options)


def new_weight(args, options, dtype):
    given = weight_arguments(args, options)
    shape, own_dtype = given.get("shape"), given.get("dtype")
    return Variable(None, () if shape is None else shape, dtype if own_dtype is None else own_dtype, given.get("trainable", True))


def is_symbolic(value):
    return tl.is_tensor(value) and isinstance(value, KerasTensor)


def operand(value, dtype=None):
    x = tl.like(value, cls=Tensor) if tl.is_tensor(value) and type(value) is KerasTensor else convert(value)
    return x if dtype is None else tl.like(x, dtype=dtype, contents=None)


class _Keras(TensorFunctions):
    promotions = {
        "bool": ("uint8", "int8"),
        "uint8": ("uint16", "int16"),
        "int8": ("int16",),
        "uint16": ("uint32", "int32"),
        "int16": ("int32",),
        "uint32": ("int64",),
        "int32": ("int64",),
        "int64": ("bfloat16", "float16"),
        "bfloat16": ("float32",),
        "float16": ("float32",),
        "float32": ("float64", "complex64"),
        "float64": ("complex128",),
        "complex64": ("complex128",),
        "complex128": (),
    }

    def convert(self, value):
        return operand(value)

    def floating(self, dtype):
        return SETTINGS.floatx

    def accumulated(self, dtype):
        return dtype if tl.certainly(dtype == "int64") else super().accumulated(dtype)


KERAS = _Keras()


def holds_symbolic(values):
    for value in values:
        if tl.is_tensor(value):
            if type(value) is KerasTensor:
                return True
        elif tl.certainly(nest.is_nested(value)) and holds_symbolic(value.values() if isinstance(value, dict) else value):
            return True
    return False


def as_symbolic(structure):
    return nest._map(lambda x: tl.like(x, cls=KerasTensor, traced=True, contents=None) if tl.is_tensor(x) else x, structure)


def operation(function):
    """With a KerasTensor among the arguments, the results are KerasTensors too."""

    @tl.forwards
    def apply(*args, **kwargs):
        result = function(*args, **kwargs)
        return as_symbolic(result) if holds_symbolic(args) or holds_symbolic(kwargs.values()) else result

    return apply


def channels_last(data_format):
    return (SETTINGS.data_format if data_format is None else data_format) == "channels_last"


def _operators(name):
    return lambda self, other: getattr(ops, name)(self, other), lambda self, other: getattr(ops, name)(other, self)


class KerasTensor:
    __module__ = "keras"
    __layout__ = "tensor"
    __complete__ = True
    __array_priority__ = 100
    _takes_over_operators = True

    def __new__(cls, shape, dtype="float32", sparse=False, ragged=False, record_history=True, name=None):
        return tl.tensor(cls, opened(shape), dtype_of(dtype), traced=True)

    __init__ = _inert.nothing
    __add__, __radd__ = _operators("add")
    __sub__, __rsub__ = _operators("subtract")
    __mul__, __rmul__ = _operators("multiply")
    __matmul__, __rmatmul__ = _operators("matmul")
    __truediv__, __rtruediv__ = _operators("true_divide")
    __floordiv__, __rfloordiv__ = _operators("floor_divide")
    __mod__, __rmod__ = _operators("mod")
    __pow__, __rpow__ = _operators("power")
    __and__, __rand__ = _operators("logical_and")
    __or__, __ror__ = _operators("logical_or")
    __xor__, __rxor__ = _operators("logical_xor")
    __lt__, __gt__ = _operators("less")
    __le__, __ge__ = _operators("less_equal")
    __ne__ = _operators("not_equal")[0]

    def __neg__(self):
        return ops.negative(self)

    def __abs__(self):
        return ops.absolute(self)

    def __invert__(self):
        return ops.logical_not(self)

    def __getitem__(self, key):
        return ops.get_item(self, key)

    def __tf_tensor__(self, dtype=None, name=None):
        tl.fail("invalid-argument", "TensorFlow functions do not take a KerasTensor; use keras.ops, or put the call in a layer")

    def __array__(self, dtype=None, copy=None):
        tl.fail("eager-only", "a KerasTensor has no value; it only describes the input or output of a layer")

    def __bool__(self):
        tl.fail("eager-only", "a KerasTensor has no value, so it cannot be a condition")

    shape = property(lambda self: tuple(static_sizes(self)))
    dtype = property(lambda self: tl.dtype(self))
    ndim = property(lambda self: tl.rank(self))

    def reshape(self, newshape):
        return ops.reshape(self, newshape)

    def squeeze(self, axis=None):
        return ops.squeeze(self, axis)

    def __missing_member__(self, name):
        if name.startswith("_") or name in ("name", "ragged", "ragged_rank", "record_history", "row_splits_dtype", "sparse"):
            return tl.unknown()
        tl.fail("unknown-member", "a KerasTensor has no '{}'; use a layer or keras.ops", name)


def _casting(name):
    def operator(self, other):
        return getattr(operand(self), name)(other if is_symbolic(other) else operand(other, tl.dtype(self)))

    return operator


class Variable(Assignable):
    """Unlike TensorFlow's, it casts whatever it meets to its own dtype."""

    __module__ = "keras"
    __complete__ = True

    def __new__(cls, initializer, shape=None, dtype=None, trainable=True, autocast=True, aggregation="none",
                synchronization="auto", name=None, **options):
        note_new_variable()
        if shape is None:
            value = operand(initializer)
            shape, dtype = tl.shape(value), dtype_of(dtype, tl.dtype(value))
        variable = tl.tensor(cls, sizes_of(shape), dtype_of(dtype, SETTINGS.floatx))
        variable.trainable = trainable
        return variable

    __init__ = _inert.nothing
    __add__, __radd__, __sub__, __rsub__ = _casting("__add__"), _casting("__radd__"), _casting("__sub__"), _casting("__rsub__")
    __mul__, __rmul__, __matmul__ = _casting("__mul__"), _casting("__rmul__"), _casting("__matmul__")
    __truediv__, __rtruediv__, __pow__ = _casting("__truediv__"), _casting("__rtruediv__"), _casting("__pow__")
    trainable = tl.some_bool()
    dtype = property(lambda self: tl.dtype(self))
    ndim = property(lambda self: tl.rank(self))
    value = property(lambda self: tl.unknown())

    def __tf_tensor__(self, dtype=None, name=None):
        value = super().__tf_tensor__()
        # Inside a layer of mixed precision it is read in the layer's dtype.
        return value if tl.certainly(SETTINGS.policy is None) else tl.like(value, dtype=tl.unknown())

    def __getitem__(self, key):
        return operand(self)[key]

    def _incoming(self, value):
        return operand(value)

    def assign_add(self, value):
        return self.assign(self + value)

    assign_sub = assign_add
