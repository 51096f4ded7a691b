"""Indexing, which is basic slicing or one boolean mask, and the functions that gather and scatter."""

import tensorls as tl
from tensorls.shapes import any_shape, has_rank, is_sequence, replace_axis

from ._core import TF, alike, convert, data_size, indices_of, new, of_kind, rewritten, shaped, sizes_of


def _bound(value):
    return tl.as_int(value) if tl.is_tensor(value) else value


def _part(part):
    if tl.is_unknown(part):
        return part
    if isinstance(part, slice):
        return slice(_bound(part.start), _bound(part.stop), _bound(part.step))
    if tl.is_tensor(part) or is_sequence(part):
        tl.require(tl.rank(convert(part)) == 0, "invalid-argument",
                   "an index must be a scalar or a slice, not {}; use tf.gather", part)
        tl.require_dtype(part, "int", "an index")
        return tl.as_int(part)
    return part


def item(x, key):
    if tl.is_unknown(key):
        return shaped(x, any_shape())
    if tl.is_tensor(key):
        if tl.certainly(tl.dtype(key) == "bool"):
            return boolean_mask(x, key) if tl.possibly(tl.rank(key) > 0) else shaped(x, any_shape())
        if tl.possibly(tl.dtype(key) == "bool"):
            return shaped(x, any_shape())
    parts = key if isinstance(key, (tuple, list)) and not tl.is_tensor(key) else (key,)
    if any([part is True or part is False for part in parts if not tl.is_unknown(part)]):
        return shaped(x, any_shape())
    return tl.index(TF, x, tl.map_items(_part, parts))


def boolean_mask(tensor, mask, axis=None, name=None):
    x, mask, axis = convert(tensor), convert(mask), 0 if axis is None else axis
    tl.require_rank(mask, 1, None, "the mask")
    if not has_rank(mask) or not tl.is_constant(axis) or axis < 0:
        return shaped(x, any_shape())
    shape, end = tl.require_rank(x, axis + tl.rank(mask), None), axis + tl.rank(mask)
    tl.same_shape(shape[axis:end], mask)
    return shaped(x, shape[:axis] + (data_size(),) + shape[end:])


def gather(params, indices, validate_indices=None, axis=None, batch_dims=0, name=None):
    x, indices = convert(params), indices_of(indices)
    axis = batch_dims if axis is None else tl.as_int(axis)
    if not tl.is_constant(batch_dims) or batch_dims < 0 or tl.certainly(0 <= axis < batch_dims):
        return shaped(x, any_shape())
    if batch_dims:
        tl.same_shape(tl.shape(x)[:batch_dims], tl.shape(indices)[:batch_dims])
    return new(replace_axis(x, axis, tl.shape(indices)[batch_dims:]), tl.dtype(x), x, indices)


def _addressed(shape, indices, skipped=0):
    """The shape of what the rows of `indices` point to."""
    depth = tl.require_rank(indices, 1, None, "the indices")[-1]
    if not tl.is_constant((depth, skipped)):
        return tl.shape(indices)[:-1] + any_shape() if has_rank(indices) else any_shape()
    tl.require(depth + skipped <= len(shape), "rank-mismatch", "indices of depth {} are too deep for {}", depth, shape)
    return tl.shape(indices)[:-1] + shape[skipped + depth:]


def gather_nd(params, indices, batch_dims=0, name=None, bad_indices_policy=""):
    x, indices = convert(params), indices_of(indices)
    return new(_addressed(tl.shape(x), indices, batch_dims), tl.dtype(x), x, indices)


def _require_updates(shape, indices, updates):
    indices = indices_of(indices)
    if tl.certainly(tl.rank(indices) > 1 and tl.numel(updates) > 0):
        tl.same_shape(_addressed(shape, indices), updates)


def scatter_nd(indices, updates, shape, bad_indices_policy="", name=None):
    updates, shape = convert(updates), sizes_of(shape)
    _require_updates(shape, indices, updates)
    return shaped(updates, shape)


def tensor_scatter_nd_update(tensor, indices, updates, bad_indices_policy="", name=None):
    x, updates = alike(tensor, updates)
    _require_updates(tl.shape(x), indices, updates)
    return rewritten(x)


tensor_scatter_nd_add = tensor_scatter_nd_sub = tensor_scatter_nd_min = tensor_scatter_nd_max = tensor_scatter_nd_update


def slice_(input_, begin, size, name=None):
    x, starts, sizes = convert(input_), sizes_of(begin), sizes_of(size, -1)
    if not tl.is_exact(starts) or not tl.is_exact(sizes):
        return shaped(x, any_shape())
    tl.require(len(starts) == len(sizes), "rank-mismatch", "there are {} starts for {} sizes", len(starts), len(sizes))
    result = []
    for whole, start, length in zip(tl.require_rank(x, len(sizes)), starts, sizes):
        length = whole - start if tl.certainly(length == -1) else length
        if tl.is_constant((whole, start, length)):
            tl.require(start + length <= whole, "index-out-of-range", "{} elements from {} exceed {}", length, start, whole)
        result.append(length if tl.certainly(length >= 0) else tl.some_size())
    return shaped(x, tuple(result))


def where(condition, x=None, y=None, name=None):
    if x is None and y is None:
        condition = convert(condition)
        return new((data_size(), tl.rank(condition)), "int64", condition)
    condition = of_kind(condition, "bool", "the condition")
    x, y = alike(x, y)
    return new(tl.broadcast(condition, x, y), tl.dtype(x), condition, x, y)
