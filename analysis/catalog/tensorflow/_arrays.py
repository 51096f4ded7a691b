"""Making, reshaping, joining and ordering tensors."""

import builtins
from collections import namedtuple

import tensorls as tl
from tensorls.arrays.dtypes import item_size
from tensorls.shapes import any_shape, has_rank, is_sequence

from ._core import (MODE, REAL, TF, alike, convert, data_size, dtype_of, indices_of, is_own, new, of_kind, retyped,
                    rewritten, shaped, sizes_of)
from ._shapes import require_fit
from .math import truediv

Unique = namedtuple("Unique", ("y", "idx"))
UniqueWithCounts = namedtuple("UniqueWithCounts", ("y", "idx", "count"))


def _in_graph(x):
    return tl.like(x, traced=True) if tl.certainly(MODE.graph) else x


def convert_to_tensor(value, dtype=None, dtype_hint=None, name=None):
    if dtype is None and dtype_hint is not None and not is_own(value):
        return retyped(convert(value), tl.unknown())
    return convert(value, dtype_of(dtype))


def constant(value, dtype=None, shape=None, name=None):
    x = _in_graph(convert(value, dtype_of(dtype)))
    if shape is None:
        return x
    return shaped(x, sizes_of(shape)) if tl.possibly(tl.numel(x) == 1) else tl.reshape(TF, x, sizes_of(shape))


def zeros(shape, dtype="float32", name=None, layout=None):
    return new(sizes_of(shape), dtype_of(dtype))


def zeros_like(input, dtype=None, name=None, layout=None):
    x = convert(input)
    return retyped(x, dtype_of(dtype, tl.dtype(x)))


ones, ones_like = zeros, zeros_like


def fill(dims, value, name=None, layout=None):
    value = convert(value)
    tl.require(tl.numel(value) == 1, "shape-mismatch", "the value must be a scalar, not {}", value)
    return new(sizes_of(dims), tl.dtype(value), value)


def _number(value):
    if not tl.is_tensor(value):
        return value
    return tl.as_int(value) if tl.certainly(tl.dtype_kind(value) == "int") else tl.some_float()


def range(start, limit=None, delta=1, dtype=None, name=None):
    bounds = (0, start, delta) if limit is None else (start, limit, delta)
    if dtype is None:
        dtypes = [tl.dtype(convert(bound)) for bound in bounds]
        known = tl.is_constant(tuple(dtypes))
        dtype = next(iter([each for each in ("float64", "float32", "int64", "int32") if each in dtypes])) if known else tl.unknown()
    values = TF.arange(*tl.map_items(_number, bounds))
    if any([tl.is_tensor(bound) and tl.certainly(tl.field(bound, "traced")) and tl.field(bound, "contents") is None
            for bound in bounds]):
        values = shaped(values, (data_size(),))
    return _in_graph(tl.like(values, dtype=dtype_of(dtype)))


def linspace(start, stop, num, name=None, axis=0):
    ends = truediv(start, stop)
    return shaped(ends, tl.with_axis(ends, axis, tl.as_int(num)))


def one_hot(indices, depth, on_value=None, off_value=None, axis=None, dtype=None, name=None):
    x, given = indices_of(indices), off_value if on_value is None else on_value
    dtype = dtype_of(dtype, "float32" if given is None else tl.dtype(convert(given)))
    return new(tl.with_axis(x, -1 if axis is None else axis, tl.as_int(depth)), dtype, x)


def sequence_mask(lengths, maxlen=None, dtype="bool", name=None):
    x = convert(lengths)
    width = data_size() if maxlen is None else tl.as_int(maxlen)
    known = tl.field(x, "contents")
    if maxlen is None and known is not None and tl.is_constant(known) and known != () and not tl.possibly(MODE.graph):
        width = max(known + (0,)) if isinstance(known, tuple) else max(known, 0)
    return new(tl.shape(x) + (width,), dtype_of(dtype), x)


def meshgrid(*args, indexing="xy", name=None):
    grids = list(TF.meshgrid(*args, indexing=indexing))
    return [retyped(grid, tl.dtype(convert(axis))) for grid, axis in zip(grids, args)]


def shape(input, out_type=None, name=None):
    x = convert(input)
    return tl.like(new((tl.rank(x),), dtype_of(out_type, "int32"), x), contents=tl.shape(x))


def shape_n(input, out_type="int32", name=None):
    return [shape(x, out_type) for x in input]


def size(input, out_type=None, name=None):
    x = convert(input)
    return tl.like(new((), dtype_of(out_type, "int32"), x), contents=tl.numel(x))


def rank(input, name=None):
    x = convert(input)
    return tl.like(new((), "int32", x), contents=tl.rank(x))


def identity(input, name=None):
    return tl.like(convert(input)) if tl.is_unknown(input) or not isinstance(input, dict) else tl.unknown()


stop_gradient = guarantee_const = identity


def ensure_shape(x, shape, name=None):
    return shaped(convert(x), require_fit(convert(x), shape))


def bitcast(input, type, name=None):
    x, dtype = convert(input), dtype_of(type)
    have, want = item_size(tl.dtype(x)), item_size(dtype)
    if not tl.is_constant((have, want)):
        return new(any_shape(), dtype, x)
    return new(tl.shape(x) if have == want else tl.shape(x) + (have // want,) if have > want else tl.shape(x)[:-1], dtype, x)


def as_string(input, precision=-1, scientific=False, shortest=False, width=-1, fill="", name=None):
    return retyped(convert(input), "string")


def reshape(tensor, shape, name=None):
    return tl.reshape(TF, convert(tensor), sizes_of(shape, -1))


def expand_dims(input, axis, name=None):
    return tl.unsqueeze(TF, convert(input), axis)


def squeeze(input, axis=None, name=None):
    if is_sequence(axis):
        axis = None if len(axis) == 0 else tuple(set(tl.map_items(lambda each: tl.axis(convert(input), each), axis)))
    return tl.squeeze(TF, convert(input), axis, strict=True)


def transpose(a, perm=None, conjugate=False, name=None):
    return tl.permute(TF, convert(a), None if perm is None else sizes_of(perm, None))


def broadcast_to(input, shape, name=None):
    x = convert(input)
    return shaped(x, tl.broadcast_to(x, sizes_of(shape)))


def tile(input, multiples, name=None):
    x, counts = convert(input), sizes_of(multiples)
    tl.require(len(counts) == tl.rank(x), "rank-mismatch", "there are {} multiples for {}", len(counts), x)
    return tl.tile(TF, shaped(x, tl.require_rank(x, len(counts))) if tl.is_exact(counts) else x, counts)


def repeat(input, repeats, axis=None, name=None):
    x = convert(input)
    return TF.repeat(shaped(x, (1,)) if tl.certainly(tl.rank(x) == 0) else x, repeats, axis)


def pad(tensor, paddings, mode="CONSTANT", constant_values=0, name=None):
    x = convert(tensor)
    widths = indices_of(paddings, "the paddings")
    tl.same_shape(widths, (tl.rank(x), 2))
    amounts = tl.field(widths, "contents")
    if tl.is_unknown(amounts) or amounts is None:
        return shaped(x, tl.map_items(lambda _: data_size(), tl.shape(x)))
    return shaped(x, tl.padded(x, tuple(zip(amounts[::2], amounts[1::2]))))


def reverse(tensor, axis, name=None):
    tl.axes(convert(tensor), axis, scalar=True)
    return rewritten(tensor)


def roll(input, shift, axis, name=None):
    for each in sizes_of(axis, None):
        tl.axis(convert(input), each)
    return rewritten(input)


def reverse_sequence(input, seq_lengths, seq_axis=None, batch_axis=None, name=None):
    return rewritten(input)


def concat(values, axis, name=None):
    if tl.is_tensor(values):
        return identity(values)
    if not tl.is_unknown(values) and tl.certainly(len(values) == 1):
        return identity(values[0])
    return tl.concatenate(TF, values if tl.is_unknown(values) else alike(*values), tl.as_int(axis, "axis"))


def stack(values, axis=0, name=None):
    if tl.is_tensor(values):
        return tl.move_axes(TF, convert(values), 0, axis) if tl.possibly(axis != 0) else identity(values)
    if not tl.is_unknown(values) and not any([tl.is_tensor(value) or tl.is_unknown(value) for value in values]):
        return stack(convert(values), axis)
    return tl.stack(TF, values if tl.is_unknown(values) else alike(*values), axis)


def unstack(value, num=None, axis=0, name=None):
    x = convert(value)
    if num:
        x = shaped(x, tl.with_size(x, axis, tl.same_size(tl.size(x, axis), num)))
    return list(tl.unstack(TF, x, axis))


def split(value, num_or_size_splits, axis=0, num=None, name=None):
    x, parts = convert(value), num_or_size_splits
    if tl.is_unknown(parts):
        return list(tl.some_items(shaped(x, tl.with_size(x, axis, tl.some_size()))))
    if is_sequence(parts) or tl.is_tensor(parts) and tl.possibly(tl.rank(parts) > 0):
        return list(tl.split(TF, x, axis, "sizes", sizes_of(parts, -1)))
    return list(tl.split(TF, x, axis, "equal", tl.as_int(parts)))


def dynamic_partition(data, partitions, num_partitions, name=None):
    x, ids = convert(data), indices_of(partitions)
    rest = tl.shape(x)[tl.rank(ids):] if has_rank(ids) else any_shape()
    return [shaped(x, (data_size(),) + rest) for _ in builtins.range(num_partitions)]


def sort(values, axis=-1, direction="ASCENDING", name=None):
    x = of_kind(values, REAL)
    tl.axis(x, axis)
    return rewritten(x)


def argsort(values, axis=-1, direction="ASCENDING", stable=False, name=None):
    return retyped(sort(values, axis), "int32")


def searchsorted(sorted_sequence, values, side="left", out_type="int32", name=None):
    return retyped(alike(sorted_sequence, values)[1], dtype_of(out_type))


def unique_with_counts(x, out_idx="int32", name=None):
    x = convert(x)
    shape, distinct, index = tl.require_rank(x, 1), (data_size(),), dtype_of(out_idx)
    return UniqueWithCounts(shaped(x, distinct), new(shape, index, x), new(distinct, index, x))


def unique(x, out_idx="int32", name=None):
    return Unique(*unique_with_counts(x, out_idx)[:2])


def histogram_fixed_width(values, value_range, nbins=100, dtype="int32", name=None):
    return new((tl.as_int(nbins),), dtype_of(dtype), convert(values))


def histogram_fixed_width_bins(values, value_range, nbins=100, dtype="int32", name=None):
    return retyped(convert(values), "int32")


def clip_by_value(t, clip_value_min, clip_value_max, name=None):
    return tl.elementwise(TF, "same", *alike(t if tl.is_unknown(t) else convert(t), clip_value_min, clip_value_max))


def clip_by_norm(t, clip_norm, axes=None, name=None):
    return rewritten(t)


def clip_by_global_norm(t_list, clip_norm, use_norm=None, name=None):
    from .linalg import global_norm

    return [rewritten(t) if tl.is_tensor(t) else t for t in t_list], global_norm(t_list)


def is_tensor(x):
    return tl.some_bool() if tl.is_unknown(x) else is_own(x)
