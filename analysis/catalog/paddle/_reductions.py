"""Reductions, scans and sorting. Unlike PyTorch's, `max` and `sort` give the values alone."""

from collections import namedtuple as _namedtuple

import tensorls as tl
from tensorls.shapes import flat_or_whole, is_sequence

from ._core import ALIASES, PADDLE, axis_list, fresh, operand, resized

__aliases__ = ALIASES

_TopK = _namedtuple("TopKRetType", ["values", "indices"])


def _reduced(x, axis, keepdim, dtype=None, out=None):
    return PADDLE.finish(tl.reduce(PADDLE, operand(x), axis_list(axis), keepdim, dtype), out)


def _floating(x):
    return tl.dtype(tl.elementwise(PADDLE, "floating", operand(x)))


def _refuse_dim(dim, name):
    if dim is not ...:
        tl.fail(
            "invalid-argument",
            "Paddle's {} takes `axis` and gives only the values; see paddle.compat.{}",
            name,
            name,
        )


def sum(x, axis=None, dtype=None, keepdim=False, name=None, *, out=None):
    if tl.certainly(isinstance(dtype, bool)):
        dtype, keepdim = keepdim or None, dtype
    widens = tl.dtype(operand(x)) in ("bool", "int32")
    natural = tl.unknown() if tl.is_unknown(tl.dtype(operand(x))) else "int64" if widens else tl.dtype(x)
    return _reduced(x, axis, keepdim, PADDLE.dtype_of(dtype, natural), out)


nansum = sum


def mean(x, axis=None, keepdim=False, name=None, *, dtype=None, out=None):
    return _reduced(x, axis, keepdim, PADDLE.dtype_of(dtype), out)


def prod(x, axis=None, keepdim=False, dtype=None, out=None, name=None):
    if tl.certainly(isinstance(keepdim, str)):
        keepdim, dtype = False, keepdim
    return _reduced(x, axis, keepdim, PADDLE.dtype_of(dtype), out)


def amax(x, axis=None, keepdim=False, name=None, *, out=None):
    return _reduced(x, axis, keepdim, out=out)


amin = amax


def _extreme(word):
    def function(x, axis=None, keepdim=False, name=None, *, dim=...):
        _refuse_dim(dim, word)
        return _reduced(x, axis, keepdim)

    return function


max = _extreme("max")
min = _extreme("min")


def all(x, axis=None, keepdim=False, name=None, *, out=None):
    return _reduced(x, axis, keepdim, "bool", out)


any = all


def logsumexp(x, axis=None, keepdim=False, name=None, *, out=None):
    return _reduced(x, axis, keepdim, _floating(x), out)


nanmean = logsumexp


def count_nonzero(x, axis=None, keepdim=False, name=None):
    return _reduced(x, axis, keepdim, "int64")


def argmax(x, axis=None, keepdim=False, dtype="int64", name=None):
    return _reduced(x, axis, keepdim, PADDLE.dtype_of(dtype))


argmin = argmax


def var(x, axis=None, unbiased=None, keepdim=False, name=None, *, correction=1, out=None):
    return _reduced(x, axis, keepdim, out=out)


def std(x, axis=None, unbiased=True, keepdim=False, name=None, **options):
    return _reduced(x, axis, keepdim, _floating(x))


def _with_indices(values, dtype="int64"):
    return values, fresh(tl.shape(values), PADDLE.dtype_of(dtype))


def median(x, axis=None, keepdim=False, mode="avg", name=None, *, out=None, dim=None):
    if dim is not None:
        return tl.unknown()
    if mode == "avg":
        return _reduced(x, axis, keepdim, "float64" if tl.dtype(x) == "float64" else "float32", out)
    values = _reduced(x, axis, keepdim)
    return values if axis is None else _with_indices(values)


def quantile(x, q, axis=None, keepdim=False, interpolation="linear", name=None, *, out=None):
    several = is_sequence(q) and len(q) > 1
    values = _reduced(x, axis, keepdim)
    if tl.is_tensor(q) or tl.is_unknown(q):
        return resized(x, tl.shape(tl.unknown()))
    return PADDLE.finish(resized(x, (len(q),) + tl.shape(values)) if several else values, out)


nanquantile = quantile


def mode(x, axis=-1, keepdim=False, name=None):
    return _with_indices(_reduced(x, axis, keepdim))


def kthvalue(x, k, axis=None, keepdim=False, name=None):
    return mode(x, -1 if axis is None else axis, keepdim)


def topk(x, k, axis=None, largest=True, sorted=True, name=None, *, out=None):
    x, k, axis = operand(x), tl.as_int(k, "k"), -1 if axis is None else axis
    if tl.certainly(tl.rank(x) == 0):
        return _TopK(*_with_indices(resized(x, ())))
    tl.require(
        k <= tl.size(x, axis),
        "index-out-of-range",
        "k is {}, but the axis has {} elements",
        k,
        tl.size(x, axis),
    )
    return _TopK(*_with_indices(resized(x, tl.with_size(x, axis, k))))


def sort(x, axis=-1, descending=False, stable=False, name=None, *, dim=...):
    _refuse_dim(dim, "sort")
    tl.axis(operand(x), axis, scalar=True)
    return resized(x, tl.shape(x))


def msort(x, *, out=None):
    return PADDLE.finish(sort(x, 0), out)


def argsort(x, axis=-1, descending=False, stable=False, name=None):
    return fresh(tl.shape(sort(x, axis)), "int64")


def _scanned(x, axis, dtype, out=None):
    if axis is not None:
        tl.axis(x, axis, scalar=True)
    return PADDLE.finish(fresh(flat_or_whole(operand(x), None) if axis is None else tl.shape(x), dtype), out)


def cumsum(x, axis=None, dtype=None, name=None, *, out=None):
    natural = "int64" if tl.dtype_kind(operand(x)) == "int" else tl.dtype(operand(x))
    return _scanned(x, axis, PADDLE.dtype_of(dtype, natural), out)


@tl.aliases(axis="dim", input="x")
def cumprod(x, dim=None, *, dtype=None, out=None, name=None):
    return _scanned(x, dim, PADDLE.dtype_of(dtype, tl.dtype(x)), out)


def logcumsumexp(x, axis=None, dtype=None, name=None):
    return _scanned(x, axis, _floating(x if dtype is None else fresh((), PADDLE.dtype_of(dtype))))


def cummax(x, axis=None, dtype="int64", name=None):
    return _with_indices(_scanned(x, axis, tl.dtype(x)), dtype)


cummin = cummax


def unique(
    x,
    return_index=False,
    return_inverse=False,
    return_counts=False,
    axis=None,
    dtype="int64",
    sorted=True,
    name=None,
):
    flat = resized(x, (tl.numel(x),)) if axis is None else x
    found = PADDLE.unique(flat, return_index, return_inverse, return_counts, axis)
    if not isinstance(found, tuple):
        return found
    return found[:1] + tl.map_items(lambda indices: tl.like(indices, dtype=PADDLE.dtype_of(dtype)), found[1:])


def unique_consecutive(x, return_inverse=False, return_counts=False, axis=None, dtype="int64", name=None):
    return unique(x, False, return_inverse, return_counts, axis, dtype)


def bincount(x, weights=None, minlength=0, name=None):
    tl.require_rank(operand(x), 1)
    return fresh((tl.some_size(),), "int64" if weights is None else tl.unknown())


def histogram(input, bins=100, min=0.0, max=0.0, weight=None, density=False, name=None):
    return fresh((tl.as_int(bins),), "int64" if weight is None and not density else "float32")


def searchsorted(
    sorted_sequence, values, out_int32=False, right=False, name=None, *, side=None, out=None, sorter=None
):
    return PADDLE.finish(fresh(tl.shape(operand(values)), "int32" if out_int32 else "int64"), out)


def bucketize(x, sorted_sequence, out_int32=False, right=False, name=None, *, out=None, **options):
    return searchsorted(sorted_sequence, x, out_int32, out=out)
