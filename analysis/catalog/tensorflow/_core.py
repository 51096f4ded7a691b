"""TensorFlow's settings for the shape rules, and its strict way with dtypes."""

import tensorls as tl
from tensorls.arrays import ArrayFunctions

from ._tensor import Tensor
from .dtypes import _name_of as dtype_of

# Kinds of dtype.
INEXACT = "float complex"
NUMBER = "int float complex"
REAL = "int float"
INDEX = "int32 int64 int16"


class TensorFunctions(ArrayFunctions):
    tensor = Tensor
    default_int = "int32"
    default_complex = "complex128"
    default_text = "string"

    def convert(self, value):
        return convert(value)

    def invent(self, shape, kind):
        if len(shape) >= 4:
            for size, name in zip(shape, ("N", *"DHW"[5 - len(shape):], "C")):
                tl.named(size, name)
        return super().invent(shape, kind)

    def dtype_of(self, spec, default=None):
        return dtype_of(spec, default)


TF = TensorFunctions()  # Its table of promotions is empty: see `alike`.


class _Mode:
    graph = False  # A graph is being traced.
    autograph = False
    variables_made = 0
    retracing = False


MODE = _Mode()


def new(shape, dtype, *inputs):
    value = tl.result(TF, shape, dtype, *inputs)
    return tl.like(value, traced=True) if tl.certainly(MODE.graph) else value


def data_size():
    """A size that depends on the values, which a graph leaves open."""
    return tl.open_size() if tl.certainly(MODE.graph) else tl.some_size()


def is_own(value):
    """Whether it is a tensor or variable of TensorFlow or Keras."""
    return tl.is_tensor(value) and hasattr(type(value), "__tf_tensor__")


def _from_python(value, dtype):
    data = tl.nested(TF, value)
    if dtype is None:
        is_large = tl.is_constant(value) and isinstance(value, int) and abs(value) >= 2**31
        return tl.like(data, dtype="int64") if is_large else data
    if tl.certainly(tl.dtype(data) == "float32" and tl.dtype_kind(dtype) == "int" and tl.numel(data) > 0):
        tl.fail("dtype-mismatch", "a Python float cannot become {}; cast the tensor with tf.cast", dtype)
    return tl.like(data, dtype=dtype)


def convert(value, dtype=None):
    """Arrays and numbers take the dtype, while a tensor must have it already."""
    if dtype is None and tl.is_tensor(value) and type(value) is Tensor:
        return value
    if tl.is_unknown(value):
        value = tl.operand(TF, value)
    elif is_own(value):
        value = value.__tf_tensor__()
        if dtype is not None:
            dtype = tl.same_dtype(dtype, value)
            if tl.certainly(dtype == tl.dtype(value)):
                return value
    elif isinstance(value, (int, float, complex, str, bytes, tuple, list, range)) and not tl.is_tensor(value):
        return _from_python(value, dtype)
    elif value is None:
        tl.fail("invalid-argument", "None cannot become a tensor; for a size that the graph leaves open, use tf.shape(x)")
    elif hasattr(type(value), "__array__") or tl.is_tensor(value):
        # Another framework's tensor comes in by way of NumPy, which it may refuse.
        array = value.__array__() if hasattr(type(value), "__array__") else value
        value = tl.tensor(Tensor, tl.shape(array), tl.dtype(array), contents=tl.field(array, "contents"))
    else:
        value = tl.operand(TF, tl.unknown())
    return value if dtype is None else tl.like(value, dtype=dtype)


def alike(*values):
    """The operands as tensors of one dtype: that of a tensor among them, or else of the first."""
    if tl.certainly(len(values) == 2):
        x, y = values
        if tl.is_tensor(x) and tl.is_tensor(y) and type(x) is type(y) is Tensor and tl.certainly(tl.dtype(x) == tl.dtype(y)):
            return values
    if not tl.is_exact(values):
        return tl.map_items(lambda value: convert(value) if is_own(value) else tl.like(convert(value), dtype=tl.unknown()),
                            values)
    deciding = [value for value in values if is_own(value)] or [value for value in values if tl.is_unknown(value)]
    if deciding:
        dtype = tl.same_dtype(*deciding)
    elif any([tl.is_tensor(value) for value in values[1:]]) and not tl.is_tensor(values[0]):
        dtype = tl.unknown()
    else:
        dtype = tl.dtype(convert(values[0]))
    return tl.map_items(lambda value: convert(value, dtype), values)


def of_kind(value, kinds, name="the input"):
    value = convert(value)
    tl.require_dtype(value, kinds, name)
    return value


def indices_of(value, name="the indices"):
    value = convert(value)
    if not tl.certainly(tl.numel(value) == 0):
        tl.require_dtype(value, "int", name)
    return value


def shaped(x, shape):
    return tl.like(x, shape=shape)


def rewritten(x):
    return tl.like(convert(x), contents=None, note=None)


def retyped(x, dtype):
    return tl.like(x, dtype=dtype, contents=None, note=None)


def sizes_of(shape, minimum=0):
    """The sizes in an argument that gives a shape."""
    if not tl.is_unknown(shape) and isinstance(shape, (tuple, list)) and tl.certainly(any([size is None for size in shape])):
        tl.fail("invalid-argument", "a size in {} is None: the graph leaves it open, so read it from tf.shape(x)", shape)
    return tl.as_shape(shape, minimum)


def unary(accepts=None, gives="same"):
    def function(x, name=None):
        return tl.elementwise(TF, gives, convert(x), accepts=accepts)

    return function


def binary(accepts=None, gives="same", op=None):
    def function(x, y, name=None):
        x, y = alike(x, y)
        return tl.elementwise(TF, gives, x, y, accepts=accepts, op=op)

    return function
