"""Functions that pick or replace elements."""

import builtins

import tensorls as tl
from tensorls.shapes import any_shape, has_rank, is_sequence, replace_axis

from ._core import ALIASES, INDEX, PADDLE, fresh, is_array, is_int, operand, resized, same

__aliases__ = ALIASES


def _key(key):
    if is_array(key):
        return tl.like(key, cls=PADDLE.tensor)
    if tl.is_tensor(key):
        return operand(key)
    return tl.map_items(_key, key) if tl.certainly(isinstance(key, tuple)) else key


def _selected(x, key):
    """Beside an index array, Paddle gives None and bools no axis of their own."""
    value = tl.index(PADDLE, x, _key(key))
    if tl.certainly(isinstance(key, tuple)) and tl.is_exact(key):
        adds_axis = any([part is None or not tl.is_unknown(part) and isinstance(part, bool) for part in key])
        if adds_axis and any(
            [tl.is_tensor(part) or tl.is_unknown(part) or is_sequence(part) for part in key]
        ):
            return resized(x, any_shape())
    return value


def _indices(index):
    tl.require_dtype(operand(index), INDEX, "index")
    return index


def gather(x, index=None, axis=None, name=None, out=None, *, dim=None):
    """It picks whole slices, unless it is called in PyTorch's order."""
    if dim is not None or is_int(index):
        return take_along_axis(
            x, index if dim is not None else axis, index if dim is None else dim, False, out=out
        )
    if tl.is_unknown(index) and not is_int(axis) and axis is not None:
        return resized(x, any_shape())
    sizes = tl.require_rank(_indices(index), 0, 2, "index")
    if tl.certainly(len(sizes) == 2):
        tl.same_size(
            sizes[1], 1, "gather picks whole slices by a vector, not by {}; see take_along_axis", index
        )
    picked = sizes[:1] if tl.is_exact(sizes) else any_shape()
    return PADDLE.finish(
        resized(x, replace_axis(x, 0 if axis is None else tl.as_int(axis, "axis"), picked)), out
    )


def index_select(x, index, axis=0, name=None, *, out=None):
    if is_int(index):
        index, axis = axis, index
    return PADDLE.finish(resized(x, tl.with_size(x, axis, tl.numel(_indices(index)))), out)


def gather_nd(x, index, name=None):
    depth = tl.size(_indices(index), -1)
    if not tl.is_constant(depth):
        return resized(x, tl.shape(index)[:-1] + any_shape())
    tl.require(depth <= tl.rank(x), "rank-mismatch", "{} coordinates cannot index {}", depth, x)
    return resized(x, tl.shape(index)[:-1] + tl.shape(x)[depth:])


@tl.aliases(input="arr", dim="axis")
def take_along_axis(arr, indices, axis, broadcast=True, *, out=None):
    tl.require(
        tl.rank(arr) == tl.rank(_indices(indices)),
        "rank-mismatch",
        "the indices need as many axes as the input, but {} meets {}",
        indices,
        arr,
    )
    if not broadcast:
        return PADDLE.finish(resized(arr, tl.shape(indices)), out)
    if not has_rank(arr) or not tl.is_tensor(indices) or not has_rank(indices):
        return resized(arr, any_shape())
    # The indices are stretched to the input, unless they are larger in some axis.
    stretched = tl.with_size(arr, axis, tl.size(indices, axis))
    larger = any([have > want for have, want in zip(tl.shape(indices), tl.shape(arr))])
    if not tl.is_constant(tl.shape(arr)) and tl.certainly(1 in tl.shape(arr)) or tl.certainly(larger):
        return resized(arr, stretched if tl.certainly(tl.shape(indices) == stretched) else any_shape())
    return PADDLE.finish(resized(arr, stretched), out)


take_along_dim = take_along_axis


def index_sample(x, index):
    return resized(x, tl.signature("bn,bk->bk", x, _indices(index)))


def take(x, index, mode="raise", name=None):
    return resized(x, tl.shape(_indices(index)))


def masked_select(x, mask, name=None, *, out=None):
    tl.broadcast(x, operand(mask))
    return PADDLE.finish(resized(x, (tl.some_size(),)), out)


def masked_fill(x, mask, value, name=None):
    return resized(x, tl.broadcast(x, operand(mask)))


masked_scatter = masked_fill


def nonzero(x, as_tuple=False, *, out=None):
    count = tl.some_size()
    if as_tuple:
        # Releases differ in whether these are vectors or columns.
        is_column = tl.certainly((tl.version("paddlepaddle") or "3.3").startswith(("2.", "3.0", "3.1")))
        return PADDLE.index_arrays(any_shape() if is_column else (count,), tl.rank(operand(x)))
    return PADDLE.finish(fresh((count, tl.rank(operand(x))), "int64"), out)


def argwhere(x):
    return nonzero(x)


def _replacing(x, *arguments, out=None, **options):
    return PADDLE.finish(same(x), out)


scatter = scatter_add = scatter_reduce = scatter_nd_add = _replacing
index_add = index_fill = index_put = select_scatter = slice_scatter = diagonal_scatter = _replacing


def put_along_axis(arr, indices, values, axis, reduce="assign", include_self=True, broadcast=True):
    return same(arr)


def scatter_nd(index, updates, shape, name=None):
    return resized(updates, tl.as_shape(shape))


def strided_slice(x, axes, starts, ends, strides, name=None):
    x = operand(x)
    bounds = [tl.as_shape(each, None) for each in (axes, starts, ends, strides)]
    if not all([tl.is_exact(each) for each in bounds]):
        return resized(x, any_shape())
    for axis, start, end, step in zip(*bounds):
        line = tl.index(PADDLE, resized(x, (tl.size(x, axis),)), builtins.slice(start, end, step))
        x = resized(x, tl.with_size(x, axis, tl.size(line, 0) if tl.certainly(step > 0) else tl.some_size()))
    return x


@tl.aliases(x="input")
def slice(input, axes, starts, ends):
    return strided_slice(input, axes, starts, ends, tl.map_items(lambda axis: 1, axes))


def narrow(x, axis, start, length):
    return resized(x, tl.with_size(x, axis, tl.as_int(length)))
