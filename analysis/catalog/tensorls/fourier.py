"""The shapes of Fourier transforms, for every framework."""

import tensorls as tl
from tensorls.shapes import any_shape, has_rank, is_sequence

# What becomes of the last transformed axis.
WHOLE = "whole"  # It keeps its length.
TO_HALF = "to half"  # Real samples give half of a symmetric spectrum.
FROM_HALF = "from half"


def _as_tuple(value):
    return tuple(value) if is_sequence(value) else (value,)


def transformed(x, sizes, axes, form):
    """`sizes` crops or pads the axes, which by default are the last ones. -1 and None keep a size."""
    if tl.is_unknown(axes) or (axes is None and (tl.is_unknown(sizes) or sizes is None and not has_rank(x))):
        return tl.shape(x) if sizes is None and form == WHOLE else any_shape()
    shape = tl.shape(x)
    if axes is None:
        axes = range(-len(shape if sizes is None else _as_tuple(sizes)), 0)
    axes = _as_tuple(axes)
    if tl.is_unknown(sizes):
        sizes = tl.map_items(lambda axis: tl.some_size(), axes)
    sizes = (None,) * len(axes) if sizes is None else _as_tuple(sizes)
    if not tl.is_exact(axes) or not tl.is_exact(sizes):
        return any_shape()
    tl.require(len(sizes) == len(axes), "invalid-argument", "{} sizes are given for {} axes", len(sizes), len(axes))
    places = [tl.axis(shape, axis) for axis in axes]
    if tl.is_constant(tuple(places)) and len(set(places)) < len(places):
        return any_shape()
    for position, (axis, size) in enumerate(zip(axes, sizes)):
        last = position == len(axes) - 1
        points = tl.size(shape, axis)
        if tl.is_unknown(size):
            points = tl.some_size()
        elif size is not None and not tl.certainly(size == -1):
            points = tl.as_int(size)
        elif last and form == FROM_HALF:
            points = 2 * (points - 1)
        tl.require(points >= 1, "invalid-argument", "cannot transform {} points", points)
        shape = tl.with_size(shape, axis, points // 2 + 1 if last and form == TO_HALF else points)
    return shape


def frames(length, window, hop):
    """How many windows a short-time transform takes from a signal."""
    tl.require(length >= window, "shape-mismatch", "{} samples do not fill a window of {}", length, window)
    return 1 + (length - window) // hop
