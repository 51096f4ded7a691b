"""Small shape rules that several frameworks share. Each takes tensors or shapes and gives a shape."""

import math

import tensorls as tl


def any_shape():
    return tl.shape(tl.unknown())


def has_rank(x):
    """Whether the number of axes is known."""
    return tl.is_exact(tl.shape(x))


def is_sequence(value):
    return not tl.is_unknown(value) and isinstance(value, (tuple, list, range))


def size_of(value, name="size"):
    size = tl.as_int(value, name)
    tl.require(size >= 0, "invalid-argument", "{} must not be negative, but is {}", name, size)
    return size


def single_axis(axis):
    """NumPy often takes a tuple of one axis for that axis. None is the only axis of flattened data."""
    return 0 if axis is None else axis[0] if is_sequence(axis) and len(axis) == 1 else axis


def at_least(x, rank):
    """Ones are put in front until the shape has this rank."""
    shape = tl.shape(x)
    if tl.certainly(len(shape) >= rank):
        return shape
    return (1,) * (rank - len(shape)) + shape if tl.is_exact(shape) else any_shape()


def flat_or_whole(x, axis):
    """The shape that a function works on when no axis means all elements in a row."""
    return (tl.numel(x),) if axis is None or tl.certainly(tl.rank(x) == 0) else tl.shape(x)


def replace_axis(x, axis, sizes):
    """One axis gives way to any number of others."""
    shape, axis = tl.shape(x), tl.axis(x, axis)
    if not tl.is_constant(axis):
        return any_shape()
    return shape[:axis] + tuple(sizes) + (() if axis == -1 else shape[axis + 1 :])


def grown(x, axis, amount):
    return tl.with_size(x, axis, max(tl.size(x, axis) + amount, 0))


def scaled(size, factor):
    if not tl.is_constant(factor):
        return size * factor if tl.certainly(isinstance(factor, int)) else tl.some_size()
    if factor == int(factor):
        return size * int(factor)
    if tl.is_constant(size):
        return math.floor(size * factor)
    # These are exact in binary, so the product is never rounded.
    return size * int(factor * 64) // 64 if factor * 64 == int(factor * 64) else tl.some_size()


def differences(x, count, axis, prepend=None, append=None):
    """What `diff` leaves. A number at either end counts as one slice."""
    shape = tl.require_rank(x, 1, None)
    tl.require(count >= 0, "invalid-argument", "the order must not be negative, but is {}", count)
    added = 0
    for end in (prepend, append):
        if end is None:
            continue
        if tl.certainly(tl.rank(end) == 0):
            added += 1
        elif has_rank(end):
            tl.same_shape(tl.with_size(shape, axis, 1), tl.with_size(end, axis, 1))
            added += tl.size(end, axis)
        else:
            added += tl.some_size()
    return grown(shape, axis, added - count)


def taken_along(x, indices, axis):
    """The other axes of `x` and `indices` broadcast."""
    tl.require(tl.rank(x) == tl.rank(indices), "rank-mismatch",
               "the indices need as many axes as the input, but {} meets {}", indices, x)
    return tl.broadcast(tl.with_size(x, axis, 1), indices)


def trapezoids(y, x, axis):
    """The shape of the areas between neighbouring samples, before they are summed."""
    areas = grown(y, axis, -1)
    if x is None:
        return areas
    if not has_rank(x) or not has_rank(y):
        return any_shape()
    if tl.rank(x) == 1:
        return tl.broadcast(areas, tl.with_size((1,) * len(areas), axis, max(tl.size(x, 0) - 1, 0)))
    return tl.broadcast(areas, grown(x, axis, -1))


def triangle_count(rows, columns, offset):
    """How many elements lie on or below a diagonal."""
    if not tl.is_constant((rows, columns, offset)):
        return tl.some_size()
    first = min(max(-offset, 0), rows)
    full = min(max(columns - offset - 1, first), rows)
    return (full - first) * (first + full + 1 + 2 * offset) // 2 + (rows - full) * columns
