import tensorls as tl

from ._core import JAX, shape_of


def resize(image, shape, method, antialias=True, precision=None):
    x, shape = JAX.operand(image), shape_of(shape)
    tl.require(len(shape) == tl.rank(x), "rank-mismatch", "the shape needs a size for each axis of {}, but is {}", x, shape)
    if tl.is_constant(method):
        return JAX.shaped(x if method == "nearest" else JAX.inexact(x), shape)
    return JAX.new(shape, tl.dtype(x) if tl.certainly(tl.dtype_kind(x) == "float") else tl.unknown(), x)
