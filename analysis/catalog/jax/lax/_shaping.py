"""Primitives that make, cut, arrange and reduce arrays."""

import tensorls as tl
from tensorls.shapes import any_shape, at_least, has_rank, is_sequence

from .._core import JAX, shape_of, static
from .._tracing import reshaped

broadcast_shapes = JAX.broadcast_shapes


def full(shape, fill_value, dtype=None, *, sharding=None):
    return JAX.full(shape, fill_value, dtype)


def full_like(x, fill_value, dtype=None, shape=None, sharding=None):
    return JAX.full_like(x, fill_value, dtype, shape)


def iota(dtype, size):
    return JAX.zeros((size,), dtype)


def broadcasted_iota(dtype, shape, dimension, *, out_sharding=None):
    return JAX.zeros(shape, dtype)


def broadcast(operand, sizes, *, out_sharding=None):
    x = JAX.operand(operand)
    return JAX.shaped(x, shape_of(sizes) + tl.shape(x))


def broadcast_in_dim(operand, shape, broadcast_dimensions, *, out_sharding=None):
    x, shape = JAX.operand(operand), shape_of(shape)
    tl.broadcast_to(x, tl.map_items(lambda axis: tl.size(shape, axis), broadcast_dimensions))
    return JAX.shaped(x, shape)


def broadcast_to_rank(x, rank):
    x = JAX.operand(x)
    return JAX.shaped(x, at_least(x, rank))


def reshape(operand, new_sizes, dimensions=None, *, out_sharding=None):
    return JAX.reshape(operand, shape_of(new_sizes))


def collapse(operand, start_dimension, stop_dimension=None):
    x = JAX.operand(operand)
    if not has_rank(x):
        return JAX.shaped(x, any_shape())
    shape = tl.shape(x)
    rest = () if stop_dimension is None else shape[stop_dimension:]
    return JAX.shaped(x, shape[:start_dimension] + (tl.numel(shape[start_dimension:stop_dimension]),) + rest)


def squeeze(array, dimensions):
    return JAX.squeeze(array, dimensions)


def expand_dims(array, dimensions):
    return JAX.expand_dims(array, dimensions)


def transpose(operand, permutation):
    return JAX.transpose(operand, permutation)


def rev(operand, dimensions):
    return JAX.reordered(operand, dimensions)


def concatenate(operands, dimension):
    tl.same_dtype(*JAX.operands(operands))
    return JAX.concatenate(operands, dimension)


def split(operand, sizes, axis=0):
    return list(tl.split(JAX, JAX.operand(operand), axis, "sizes", shape_of(sizes)))


def _per_axis(x, values, name):
    """The shape of `x`, which has one axis for each of the values."""
    count = len(values)
    tl.require(tl.rank(x) == count, "rank-mismatch", "{} has {} entries, but the array is {}", name, count, x)
    return tl.require_rank(x, count) if tl.is_constant(count) else tl.shape(x)


def pad(operand, padding_value, padding_config):
    x = JAX.operand(operand)
    tl.same_dtype(x, JAX.operand(padding_value))
    shape = _per_axis(x, padding_config, "the padding")
    return JAX.shaped(x, tuple([low + high + size + max(size - 1, 0) * inner for size, (low, high, inner) in zip(shape, padding_config)]))


def _cut(size, start, limit, stride):
    tl.require(0 <= start <= limit <= size, "index-out-of-range", "{}:{} does not lie in an axis of size {}", start, limit, size)
    return (limit - start + stride - 1) // stride


def slice(operand, start_indices, limit_indices, strides=None):
    x = JAX.operand(operand)
    shape = _per_axis(x, start_indices, "start_indices")
    steps = (1,) * len(shape) if strides is None else shape_of(strides)
    rows = zip(shape, shape_of(start_indices), shape_of(limit_indices), steps)
    return JAX.shaped(x, tl.map_items(lambda row: _cut(*row), rows))


def slice_in_dim(operand, start_index, limit_index, stride=1, axis=0):
    x = JAX.operand(operand)
    size = tl.size(x, axis)
    start = 0 if start_index is None else tl.as_int(static(start_index))
    limit = size if limit_index is None else tl.as_int(static(limit_index))
    length = _cut(size, start + size if start < 0 else start, limit + size if limit < 0 else limit, stride)
    return JAX.shaped(x, tl.with_size(x, axis, length))


def dynamic_index_in_dim(operand, index, axis=0, keepdims=True, *, allow_negative_indices=True):
    x = JAX.operand(operand)
    return JAX.new(tl.with_size(x, axis, 1) if keepdims else tl.without_axis(x, axis), tl.dtype(x), x, index)


index_in_dim = dynamic_index_in_dim


def _fitting(part, whole):
    for size, room in zip(part, whole):
        tl.require(size <= room, "shape-mismatch", "a slice of size {} does not fit in an axis of size {}", size, room)
    return part


def _starts(x, start_indices):
    shape = _per_axis(x, start_indices, "start_indices")
    if is_sequence(start_indices):
        tl.map_items(lambda start: tl.require_dtype(JAX.operand(start), "int", "an index"), start_indices)
    return shape


def dynamic_slice(operand, start_indices, slice_sizes, *, allow_negative_indices=True):
    x, sizes = JAX.operand(operand), shape_of(slice_sizes)
    _per_axis(x, sizes, "slice_sizes")
    return JAX.shaped(x, _fitting(sizes, _starts(x, start_indices)))


def dynamic_slice_in_dim(operand, start_index, slice_size, axis=0, *, allow_negative_indices=True):
    x = JAX.operand(operand)
    (size,) = _fitting((tl.as_int(static(slice_size)),), (tl.size(x, axis),))
    return JAX.new(tl.with_size(x, axis, size), tl.dtype(x), x, start_index)


def _updated(x, update):
    tl.require(tl.rank(x) == tl.rank(update), "rank-mismatch", "the update {} needs the rank of {}", update, x)
    if has_rank(x) and has_rank(update):
        _fitting(tl.shape(update), tl.shape(x))
    return JAX.new(tl.shape(x), tl.same_dtype(x, update), x, update)


def dynamic_update_slice(operand, update, start_indices, *, allow_negative_indices=True):
    x = JAX.operand(operand)
    _starts(x, start_indices)
    return _updated(x, JAX.operand(update))


def dynamic_update_slice_in_dim(operand, update, start_index, axis, *, allow_negative_indices=True):
    return _updated(JAX.operand(operand), JAX.operand(update))


def dynamic_update_index_in_dim(operand, update, index, axis, *, allow_negative_indices=True):
    x, update = JAX.operand(operand), JAX.operand(update)
    if not has_rank(x) or not has_rank(update):
        return JAX.rewritten(x)
    return _updated(x, update if tl.rank(update) == tl.rank(x) else JAX.expand_dims(update, axis))


def scatter(operand, scatter_indices, updates, dimension_numbers, **options):
    return JAX.rewritten(JAX.operand(operand))


scatter_add = scatter_sub = scatter_mul = scatter_max = scatter_min = scatter


def cumsum(operand, axis=0, reverse=False):
    tl.require(axis >= 0, "invalid-axis", "the axis must not be negative, but is {}", axis)
    return JAX.reordered(operand, axis)


cumprod = cummax = cummin = cumlogsumexp = cumsum


def reduce_sum(operand, axes, *, out_sharding=None):
    x = JAX.operand(operand)
    return JAX.fold(x, axes, False, tl.dtype(x))


reduce_prod = reduce_max = reduce_min = reduce_and = reduce_or = reduce_xor = reduce_sum


def reduce(operands, init_values, computation, dimensions, out_sharding=None):
    return reshaped(operands, lambda x: tl.reduced(x, dimensions))


def argmax(operand, axis, index_dtype):
    return JAX.retyped(JAX.argmax(operand, axis), JAX.dtype_of(index_dtype))


argmin = argmax


def sort(operand, dimension=-1, is_stable=True, num_keys=1):
    if tl.is_unknown(operand):
        return tl.unknown()
    return tl.map_items(lambda x: JAX.sort(x, dimension), operand) if is_sequence(operand) else JAX.sort(operand, dimension)


def sort_key_val(keys, values, dimension=-1, is_stable=True):
    tl.same_shape(JAX.operand(keys), JAX.operand(values))
    return sort((keys, values), dimension)


def top_k(operand, k, *, axis=-1):
    values = dynamic_slice_in_dim(operand, 0, k, axis)
    return [values, JAX.retyped(values, "int32")]


def approx_max_k(operand, k, reduction_dimension=-1, recall_target=0.95, reduction_input_size_override=-1, aggregate_to_topk=True):
    return top_k(operand, k if aggregate_to_topk else tl.some_size(), axis=reduction_dimension)


approx_min_k = approx_max_k
