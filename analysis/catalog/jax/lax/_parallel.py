"""Collectives over the named axes of `vmap`, `pmap` and `shard_map`."""

import math

import tensorls as tl

from .._core import JAX
from .._tracing import reshaped
from .._transforms import AXES, as_tuple
from .._trees import walk


def axis_size(axis_name):
    return math.prod(tl.map_items(lambda name: AXES.sizes.get(name, tl.some_size()), as_tuple(axis_name)))


def _group_size(axis_name, groups):
    return axis_size(axis_name) if groups is None else len(groups[0])


def axis_index(axis_name):
    return JAX.new((), "int32")


def _folded(tree, axis_name, dtype_for):
    """An int among the names is an axis of the array itself."""
    axes = tuple([name for name in as_tuple(axis_name) if tl.certainly(isinstance(name, int))])

    def leaf_of(leaf):
        if not tl.is_tensor(leaf):
            return tl.unknown()
        x = JAX.operand(leaf)
        return JAX.new(tl.reduced(x, axes) if axes else tl.shape(x), dtype_for(tl.dtype(x)))

    return walk(leaf_of, tree)


def psum(x, axis_name, *, axis_index_groups=None):
    if not tl.is_unknown(x) and isinstance(x, int):
        return x * _group_size(axis_name, axis_index_groups)
    return _folded(x, axis_name, JAX.counting)


def pmean(x, axis_name, *, axis_index_groups=None):
    return _folded(x, axis_name, JAX.averaged)


def pmax(x, axis_name, *, axis_index_groups=None):
    return _folded(x, axis_name, lambda dtype: dtype)


pmin = pmax


def ppermute(x, axis_name, perm):
    return pmax(x, ())


pshuffle = ppermute


def _gathered(x, axis, count, tiled):
    return tl.with_size(x, axis, tl.size(x, axis) * count) if tiled else tl.with_axis(x, axis, count)


def _scattered(x, axis, count, tiled):
    return tl.with_size(x, axis, tl.size(x, axis) // count) if tiled else tl.without_axis(x, axis)


def all_gather(x, axis_name, *, axis_index_groups=None, axis=0, tiled=False, to="varying"):
    return reshaped(x, lambda leaf: _gathered(leaf, axis, _group_size(axis_name, axis_index_groups), tiled))


def psum_scatter(x, axis_name, *, scatter_dimension=0, axis_index_groups=None, tiled=False):
    return reshaped(x, lambda leaf: _scattered(leaf, scatter_dimension, _group_size(axis_name, axis_index_groups), tiled))


def all_to_all(x, axis_name, split_axis, concat_axis, *, axis_index_groups=None, tiled=False):
    count = _group_size(axis_name, axis_index_groups)
    return reshaped(x, lambda leaf: _gathered(_scattered(leaf, split_axis, count, tiled), concat_axis, count, tiled))
