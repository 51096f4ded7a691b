"""Demands that several functions make of their arguments."""

import tensorls as tl
from torch._core import TORCH

SPATIAL_NAMES = {1: ("N", "C", "L"), 2: ("N", "C", "H", "W"), 3: ("N", "C", "D", "H", "W")}


name_axes = tl.name_axes


def require_choice(value, name, choices):
    if tl.is_constant(value) and value not in choices:
        tl.fail("invalid-argument", "{} must be one of {}, not {}", name, choices, value)


def require_probability(p, name="the dropout probability"):
    if tl.is_constant(p) and (p is None or isinstance(p, (str, tuple)) or not 0 <= p <= 1):
        tl.fail("invalid-argument", "{} must be between 0 and 1, not {}", name, p)


def require_setting(condition, message, *values):
    """Unlike tl.require, this learns nothing."""
    if tl.certainly(not condition):
        tl.fail("invalid-argument", message, *values)


def require_filled(x, first):
    """No axis from `first` on may be empty."""
    shape = tl.shape(x)
    if tl.is_exact(shape) and tl.certainly(0 in shape[first:]):
        tl.fail("shape-mismatch", "only the batch axis may be empty, but the input is {}", x)


def require_count(x, count, name):
    if x is not None:
        tl.same_size(tl.numel(x), count, "{} must have {} elements, but is {}", name, count, x)


def require_indices_below(indices, count, what, ignored=None):
    contents = tl.field(indices, "contents")
    if tl.certainly(tl.field(indices, "note") == "positions"):
        contents = tl.numel(indices) - 1
    if contents is not None and tl.is_constant(contents):
        for index in contents if isinstance(contents, tuple) else (contents,):
            if tl.certainly(index != ignored and (index < 0 or index >= count)):
                tl.fail("index-out-of-range", "the index {} is outside the {} {}", index, count, what)


def require_shape(x, shape, name):
    if x is None:
        return
    actual = tl.shape(x)
    if tl.is_exact(actual) and tl.is_exact(shape):
        tl.require(
            len(actual) == len(shape), "rank-mismatch", "{} must have the shape {}, but is {}", name, shape, x
        )
        for have, want in zip(actual, shape):
            tl.same_size(have, want, "{} must have the shape {}, but is {}", name, shape, x, have, want)


def equal_dtype(x, *others):
    """The dtype of all, unless autocast reconciles them."""
    return tl.same_dtype(x, *others) if TORCH.autocast is None else tl.dtype(x)


def as_time_major(x):
    """A batch-first result that was computed with time first, and is a transposed view."""
    batch, steps, features = tl.shape(x)
    return tl.swap_axes(TORCH, tl.like(x, shape=(steps, batch, features), contiguous=True), 0, 1)


def some_sizes(count):
    return tuple(tl.some_size() for _ in range(count))
