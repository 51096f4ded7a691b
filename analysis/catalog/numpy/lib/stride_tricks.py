import tensorls as tl
from tensorls.shapes import any_shape, has_rank, is_sequence

from .._core import NUMPY


def as_strided(x, shape=None, strides=None, subok=False, writeable=True, **options):
    return NUMPY.reordered(x) if shape is None else NUMPY.resize(x, shape)


def sliding_window_view(x, window_shape, axis=None, *, subok=False, writeable=False):
    x, window = NUMPY.operand(x), tl.as_shape(window_shape)
    if not has_rank(window) or tl.is_unknown(axis):
        return NUMPY.shaped(x, any_shape())
    shape = tl.require_rank(x, len(window)) if axis is None else tl.shape(x)
    axes = range(len(window)) if axis is None else axis if is_sequence(axis) else (axis,)
    tl.require(len(axes) == len(window), "invalid-argument", "the window has {} sizes for {} axes", len(window), len(axes))
    for along, width in zip(axes, window):
        length = tl.size(shape, along)
        tl.require(width <= length, "shape-mismatch", "a window of {} does not fit into {}", width, length)
        shape = tl.with_size(shape, along, length - width + 1)
    return NUMPY.shaped(x, shape + window)
