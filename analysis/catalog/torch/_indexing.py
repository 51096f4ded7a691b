"""Reading and writing chosen elements."""

import tensorls as tl
from tensorls.storage import shared

from . import _views
from ._core import ALIASES, INDEX, TORCH, axis, finish, result, selected_size, tensor, warn_discarded, written

__aliases__ = ALIASES


def _getitem(self, key):
    item = tl.index(TORCH, self, key)
    if TORCH.capture is not None and tl.is_tensor(key) and tl.certainly(tl.dtype(key) == "bool" and tl.rank(key) > 0):
        return tl.like(item, shape=tl.with_size(item, 0, selected_size()))
    return item if tl.field(self, "contents") is None else shared(item, self)


def _setitem(self, key, value):
    is_array = tl.is_tensor(value) and type(value).__name__ == "ndarray" and tl.certainly(tl.rank(value) > 0)
    if (is_array or tl.certainly(isinstance(value, (list, tuple)))) and not tl.caller_invented():
        tl.fail("invalid-argument", "only a tensor or a number can be stored in a tensor, not {}", value)
    copies = tl.assign(TORCH, self, key, value)
    if tl.is_tensor(value) and tl.certainly(copies) and tl.certainly(tl.numel(value) != 1):
        tl.same_dtype(self, value)
    written(self, value)


def _copy_of(input, *sources):
    return result(tl.shape(tensor(input)), tl.dtype(input), input, *sources)


def _vector_or_more(x):
    """Here a tensor with no axes counts as a vector."""
    return (1,) if tl.certainly(tl.rank(x) == 0) else tl.shape(tensor(x))


def _require_inside(index, other, name, skipped):
    """An index is no larger than the tensor that it addresses, except on one axis. Gives its shape."""
    inner, outer = _vector_or_more(index), _vector_or_more(other)
    if tl.certainly(tl.numel(index) == 0):
        return tl.shape(index)
    if tl.certainly(len(inner) != len(outer)):
        tl.fail("rank-mismatch", "the index {} must have as many axes as {} {}", index, name, other)
    if not tl.is_exact(inner):
        return (
            tl.require_rank(index, len(outer))
            if tl.certainly(len(outer) > 1) and tl.is_exact(outer)
            else inner
        )
    if tl.is_exact(outer):
        for position in range(len(inner)):
            if tl.certainly(position != skipped) and tl.certainly(inner[position] > outer[position]):
                tl.fail(
                    "shape-mismatch",
                    "the index {} is larger than {} {}: on axis {}, {} exceeds {}",
                    index,
                    name,
                    other,
                    position,
                    inner[position],
                    outer[position],
                )
    return tl.shape(index)


def _require_index(index, kinds=INDEX):
    if tl.possibly(tl.numel(tensor(index)) != 0):
        tl.require_dtype(index, kinds, "the index")


def gather(input, dim, index, *, sparse_grad=False, out=None):
    _require_index(index)
    shape = _require_inside(index, input, "the input", axis(input, dim))
    return finish(result(shape, tl.dtype(input), input, index, contiguous="inputs"), out)


@tl.aliases(value="src")
def scatter(input, dim, index, src, *, reduce=None, out=None):
    _require_index(index)
    _require_inside(index, input, "the input", axis(input, dim))
    if tl.is_tensor(src) and isinstance(src, TORCH.tensor):
        tl.same_dtype(input, src)
        _require_inside(index, src, "the source", -1)
        return finish(_copy_of(input, index, src), out)
    return finish(_copy_of(input, index), out)


def scatter_add(input, dim, index, src, *, out=None):
    return scatter(input, dim, index, tensor(src), out=out)


def scatter_reduce(input, dim, index, src, reduce, *, include_self=True, out=None):
    return scatter(input, dim, index, tensor(src), out=out)


def _index_count(index, kinds=INDEX):
    tl.require_dtype(tensor(index), kinds, "the index")
    return tl.numel(tl.require_rank(index, 0, 1, "the index"))


def index_select(input, dim, index, *, out=None):
    count = _index_count(index)
    shape = tl.with_size(_vector_or_more(input), dim, count)
    return finish(
        result(() if tl.certainly(tl.rank(input) == 0) else shape, tl.dtype(input), input, index), out
    )


def _index_write(input, dim, index, source, kinds, out):
    wanted = tl.with_size(_vector_or_more(input), dim, _index_count(index, kinds))
    tl.same_shape(_vector_or_more(source), wanted)
    tl.same_dtype(input, source)
    return finish(_copy_of(input, index, source), out)


def index_add(input, dim, index, source, *, alpha=1, out=None):
    return _index_write(input, dim, index, source, INDEX, out)


def index_copy(input, dim, index, source, *, out=None):
    return _index_write(input, dim, index, source, "int64", out)


def index_reduce(input, dim, index, source, reduce, *, include_self=True, out=None):
    return _index_write(input, dim, index, source, INDEX, out)


def _require_scalar(value):
    if tl.is_tensor(value):
        tl.require_rank(value, 0, 0, "the value")


def index_fill(input, dim, index, value):
    axis(input, dim)
    _index_count(index, "int64")
    _require_scalar(value)
    return _copy_of(input, index)


def index_put(input, indices, values, accumulate=False):
    tl.assign(TORCH, input, tuple(indices), tensor(values))
    tl.same_dtype(input, values)
    return _copy_of(input, values)


def fill(input, value):
    _require_scalar(value)
    return _copy_of(input)


def _require_mask(mask):
    tl.require_dtype(tensor(mask), "bool", "the mask")
    return mask


def masked_fill(input, mask, value):
    if tl.result_is_discarded():
        warn_discarded()
    _require_scalar(value)
    shape = tl.broadcast(tensor(input), _require_mask(mask))
    # A mask seldom adds axes.
    if tl.inputs_invented() and not tl.is_exact(shape):
        shape = tl.shape(input)
    return result(shape, tl.dtype(input), input, mask, contiguous="inputs")


def masked_scatter(input, mask, source):
    tl.same_dtype(input, tensor(source))
    return result(tl.broadcast(tensor(input), _require_mask(mask)), tl.dtype(input), input, mask, source)


def masked_select(input, mask, *, out=None):
    tl.broadcast(tensor(input), _require_mask(mask))
    return finish(result((selected_size(),), tl.dtype(input), input, mask, contiguous=True), out)


def take(input, index, *, out=None):
    tl.require_dtype(tensor(index), "int64", "the index")
    return finish(result(tl.shape(index), tl.dtype(input), input, index), out)


def put(input, index, source, accumulate=False):
    tl.require_dtype(tensor(index), "int64", "the index")
    tl.same_size(tl.numel(index), tl.numel(source), "there are {} indices for {} values")
    tl.same_dtype(input, source)
    return _copy_of(input, index, source)


def take_along_dim(input, indices, dim=None, *, out=None):
    from tensorls.shapes import taken_along

    tl.require_dtype(tensor(indices), "int64", "the indices")
    shape = (tl.numel(indices),) if dim is None else taken_along(input, indices, dim)
    return finish(result(shape, tl.dtype(input), input, indices), out)


def argwhere(input):
    return result((selected_size(), tl.rank(tensor(input))), "int64", input)


def nonzero(input, *, as_tuple=False, out=None):
    if as_tuple:
        return tl.unstack(TORCH, result((selected_size(), max(tl.rank(input), 1)), "int64", input), 1)
    return finish(argwhere(input), out)


def nonzero_static(input, *, size, fill_value=-1):
    return result(tl.as_shape((size, tl.rank(tensor(input)))), "int64", input)


def _embedded(input, region, src):
    tl.same_shape(region, tensor(src))
    return _copy_of(input, src)


def select_scatter(input, src, dim, index):
    return _embedded(input, _views.select(input, dim, index), src)


def diagonal_scatter(input, src, offset=0, dim1=0, dim2=1):
    return _embedded(input, _views.diagonal(input, offset, dim1, dim2), src)


def slice_scatter(input, src, dim=0, start=None, end=None, step=1, *, out=None):
    line = tl.like(tensor(input), shape=(tl.size(input, dim),))
    return finish(_embedded(input, tl.with_size(input, dim, tl.size(line[start:end:step], 0)), src), out)


def as_strided_scatter(input, src, size, stride, storage_offset=None):
    return _embedded(input, _views.as_strided(input, size, stride), src)
