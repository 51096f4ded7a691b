"""Reductions, scans and sorting. `sum`, `min`, `max`, `all` and `any` hide builtins here."""

import collections

import tensorls as tl

from . import _elementwise
from ._core import (
    ALIASES,
    INEXACT,
    ORDERED,
    REAL_NUMBER,
    TORCH,
    axis,
    finish,
    floating,
    full_precision,
    real,
    result,
    selected_size,
    tensor,
)

__aliases__ = ALIASES

_Selection = collections.namedtuple("return_types", ("values", "indices"))
_Extremes = collections.namedtuple("aminmax", ("min", "max"))


def _reduce(input, dim, keepdim, dtype=None, nonempty=False, op=None):
    """No axes at all means every axis."""
    if keepdim is not False and keepdim is not True and tl.certainly(type(keepdim) is int):
        tl.fail("invalid-argument", "keepdim must be a bool, not {}; several axes go in one tuple", keepdim)
    if tl.certainly(isinstance(dim, (tuple, list))) and tl.certainly(len(dim) == 0):
        dim = None
    return tl.reduce(TORCH, input, dim, keepdim, dtype, nonempty, op=op)


def _accumulated(input, dtype, out=None):
    if dtype is not None:
        return dtype
    if out is not None:
        return tl.dtype(out)
    kind = tl.dtype_kind(input)
    if tl.is_unknown(kind):
        return kind
    return "int64" if kind == "int" or kind == "bool" else full_precision(input)


def sum(input, dim=None, keepdim=False, *, dtype=None, out=None):
    return finish(_reduce(input, dim, keepdim, _accumulated(input, dtype, out), op="+"), out)


nansum = sum


def prod(input, dim=None, keepdim=False, *, dtype=None, out=None):
    dim = None if dim is None else tl.as_int(dim, "dim")
    return finish(_reduce(input, dim, keepdim, _accumulated(input, dtype, out), op="*"), out)


def mean(input, dim=None, keepdim=False, *, dtype=None, out=None):
    value = _reduce(input, dim, keepdim, dtype)
    tl.require_dtype(value, INEXACT)
    return finish(value, out)


nanmean = mean


def logsumexp(input, dim, keepdim=False, *, out=None):
    return finish(_reduce(input, dim, keepdim, floating(input)), out)


def all(input, dim=None, keepdim=False, *, out=None):
    dtype = tl.dtype(input)
    if not tl.is_unknown(dtype) and dtype != "uint8":
        dtype = "bool"
    return finish(tl.reduce(TORCH, input, dim, keepdim, dtype), out)


any = all


def count_nonzero(input, dim=None):
    return _reduce(input, dim, False, "int64")


def _bound(op):
    def function(input, dim=None, keepdim=False, *, out=None):
        tl.require_dtype(input, ORDERED)
        return finish(_reduce(input, dim, keepdim, nonempty=True, op=op), out)

    return function


amax = _bound("max")
amin = _bound("min")
_any_element = _bound(None)


def aminmax(input, *, dim=None, keepdim=False, out=None):
    return finish(_Extremes(amin(input, dim, keepdim), amax(input, dim, keepdim)), out)


def argmax(input, dim=None, keepdim=False, *, out=None):
    tl.require_dtype(input, REAL_NUMBER)
    return finish(
        tl.reduce(TORCH, input, None if dim is None else tl.as_int(dim, "dim"), keepdim, "int64", True), out
    )


argmin = argmax


def _with_indices(values, out):
    return finish(_Selection(values, tl.like(values, dtype="int64", contents=None)), out)


def mode(input, dim=-1, keepdim=False, *, out=None):
    return _with_indices(_any_element(input, tl.as_int(dim, "dim"), keepdim), out)


def _extreme(bound, pairwise):
    def function(input, dim=None, keepdim=False, *, other=None, out=None):
        if other is not None or tl.is_tensor(dim):
            return pairwise(input, dim if other is None else other, out=out)
        if dim is None:
            return bound(input, out=out)
        if tl.is_unknown(dim) and keepdim is False:
            return tl.unknown()  # It may be an axis or another tensor.
        return _with_indices(bound(input, tl.as_int(dim, "dim"), keepdim), out)

    return function


max = _extreme(amax, _elementwise.maximum)
min = _extreme(amin, _elementwise.minimum)


def median(input, dim=None, keepdim=False, *, out=None):
    tl.require_dtype(input, REAL_NUMBER)
    return finish(tl.reduce(TORCH, input), out) if dim is None else mode(input, dim, keepdim, out=out)


nanmedian = median


def _require_count(input, dim, k, least):
    size = 1 if tl.certainly(tl.rank(input) == 0) else tl.size(input, dim)
    k = tl.as_int(k, "k")
    if tl.certainly(k > size) or tl.certainly(k < least):
        tl.fail("index-out-of-range", "k is {}, but axis {} of {} has {} items", k, dim, input, size)
    return k


def kthvalue(input, k, dim=-1, keepdim=False, *, out=None):
    if tl.certainly(tl.rank(input) > 0):
        tl.require_dtype(input, REAL_NUMBER)
    _require_count(input, dim, k, 1)
    return mode(input, dim, keepdim, out=out)


def topk(input, k, dim=-1, largest=True, sorted=True, *, out=None):
    tl.require_dtype(tensor(input), REAL_NUMBER)
    k = _require_count(input, axis(input, dim), k, 0)
    shape = () if tl.certainly(tl.rank(input) == 0) else tl.with_size(input, dim, k)
    return _with_indices(result(shape, tl.dtype(input), input, contiguous="inputs"), out)


def quantile(input, q, dim=None, keepdim=False, *, interpolation="linear", out=None):
    tl.require_dtype(input, "float32 float64")
    if tl.is_tensor(q):
        tl.require_rank(q, 0, 1, "q")
        tl.same_dtype(input, q)
    each = tl.reduce(TORCH, input, dim, keepdim, None, True)
    return finish(result(tl.shape(q) + tl.shape(each), tl.dtype(input), input, q), out)


nanquantile = quantile


def std(input, dim=None, unbiased=True, keepdim=False, *, correction=None, out=None):
    tl.require_dtype(input, INEXACT)
    # `x.std(False)` gives `unbiased`.
    return finish(
        _reduce(input, None if tl.certainly(isinstance(dim, bool)) else dim, keepdim, real(input)), out
    )


var = std


def std_mean(input, dim=None, unbiased=True, keepdim=False, *, correction=None):
    spread = std(input, dim, unbiased, keepdim)
    return spread, tl.like(spread, dtype=tl.dtype(input))


var_mean = std_mean


def norm(input, p="fro", dim=None, keepdim=False, out=None, dtype=None):
    dtype = tl.require_dtype(full_precision(input) if dtype is None else dtype, INEXACT)
    if tl.certainly(p == "nuc") and dim is None:
        tl.require_rank(input, 2)
    return finish(_reduce(input, dim, keepdim, real(dtype)), out)


def dist(input, other, p=2):
    return norm(tl.elementwise(TORCH, "same", tensor(input), tensor(other)))


def _along(input, dim, dtype):
    axis(tensor(input), dim)
    return result(tl.shape(input), dtype, input, contiguous="inputs")


def cumprod(input, dim, *, dtype=None, out=None):
    return finish(_along(input, dim, _accumulated(input, dtype, out)), out)


def cumsum(input, dim, *, dtype=None, out=None):
    value, contents = cumprod(input, dim, dtype=dtype, out=out), tl.field(input, "contents")
    if contents is None or tl.rank(input) != 1 or tl.dtype_kind(input) != "int":
        return value
    totals = [0]
    for item in contents:
        totals.append(totals[-1] + item)
    return tl.update(value, contents=totals[1:])


def logcumsumexp(input, dim, *, out=None):
    return finish(_along(input, dim, tl.require_dtype(input, INEXACT)), out)


def cummax(input, dim, *, out=None):
    return _with_indices(_along(input, dim, tl.require_dtype(input, ORDERED)), out)


cummin = cummax


def sort(input, dim=-1, descending=False, stable=False, *, out=None):
    return cummax(input, dim, out=out)


def argsort(input, dim=-1, descending=False, stable=False, *, out=None):
    return finish(_along(input, dim, "int64"), out)


def msort(input, *, out=None):
    return finish(cummax(input, 0).values, out)


def unique_consecutive(input, return_inverse=False, return_counts=False, dim=None):
    return _distinct(tensor(input), selected_size(), return_inverse, return_counts, dim)


def _distinct(input, count, return_inverse, return_counts, dim):
    values = result((count,) if dim is None else tl.with_size(input, dim, count), tl.dtype(input), input)
    inverse = result(tl.shape(input) if dim is None else (tl.size(input, dim),), "int64", input)
    counts = result((count,), "int64", input)
    if return_inverse:
        return (values, inverse, counts) if return_counts else (values, inverse)
    return (values, counts) if return_counts else values


def unique(input, sorted=True, return_inverse=False, return_counts=False, dim=None):
    contents = tl.field(input, "contents")
    if dim is not None or not isinstance(contents, tuple) or not tl.is_constant(contents):
        return _distinct(tensor(input), selected_size(), return_inverse, return_counts, dim)
    values = list(set(contents))
    values.sort()
    found = _distinct(input, len(values), return_inverse, return_counts, dim)
    tl.update(found[0] if return_inverse or return_counts else found, contents=tuple(values))
    if return_counts:
        tl.update(found[-1], contents=tuple([contents.count(value) for value in values]))
    return found
