"""Distances, differences, integrals, statistics, bins and arrangements of blocks."""

import math as _math
from collections import namedtuple as _namedtuple

import tensorls as tl
from tensorls import linalg as _shapes
from tensorls.shapes import any_shape, differences, has_rank, is_sequence, trapezoids

from ._core import ALIASES, FLOAT, INEXACT, NUMBER, ORDERED, axis, constant, finish, floating, full_precision, promote, result, tensor

__aliases__ = ALIASES
__all__ = [
    "bincount", "binomial", "block_diag", "bucketize", "cartesian_prod", "cdist", "combinations", "corrcoef", "cov",
    "cumulative_trapezoid", "diagflat", "diff", "fake_quantize_per_channel_affine", "fake_quantize_per_tensor_affine",
    "gradient", "hash_tensor", "histc", "histogram", "histogramdd", "kron", "renorm", "searchsorted", "trace", "trapezoid",
    "trapz", "unravel_index", "vander",
]

_Histogram = _namedtuple("histogram", "hist bin_edges")


def cdist(x1, x2, p=2.0, compute_mode="use_mm_for_euclid_dist_if_necessary"):
    a, b = tensor(x1), tensor(x2)
    tl.require_dtype(a, FLOAT)
    tl.require_dtype(b, FLOAT)
    return result(tl.signature("...pm,...rm->...pr", a, b), full_precision(a), a, b)


def kron(input, other, *, out=None):
    a, b = tensor(input), tensor(other)
    return finish(result(_shapes.kron(a, b), promote(tl.dtype(a), tl.dtype(b)), a, b), out)


def _summed_dtype(x):
    return "int64" if tl.dtype_kind(x) in ("int", "bool") else tl.dtype(x)


def trace(input):
    x = tensor(input)
    tl.require_rank(x, 2)
    return result((), _summed_dtype(x), x)


def diagflat(input, offset=0):
    x = tensor(input)
    return result(_shapes.diagonal_matrix(x, tl.as_int(offset)), tl.dtype(x), x, contiguous=True)


def block_diag(*tensors):
    blocks = tl.map_items(tensor, tensors)
    if len(blocks) == 0:
        return result((1, 0), "float32")
    return result(_shapes.block_diagonal(blocks), promote(*tl.map_items(tl.dtype, blocks)), *blocks, contiguous=True)


def cartesian_prod(*tensors):
    vectors = tl.map_items(tensor, tensors)
    count = _math.prod(tl.map_items(lambda vector: tl.require_rank(vector, 1)[0], vectors))
    return result((count,) if len(vectors) == 1 else (count, len(vectors)), tl.same_dtype(*vectors), *vectors)


def combinations(input, r=2, with_replacement=False):
    x = tensor(input)
    (length,) = tl.require_rank(x, 1)
    if r == 0:
        return result((0,), tl.dtype(x), x)
    pool = length + r - 1 if with_replacement else length
    if not tl.is_constant((pool, r)):
        return result((tl.some_size(), r), tl.dtype(x), x)
    count = 1
    for taken in range(r):
        count = count * max(pool - taken, 0) // (taken + 1)
    return result((count, r), tl.dtype(x), x)


def vander(x, N=None, increasing=False):
    x = tensor(x)
    (length,) = tl.require_rank(x, 1)
    return result((length, length if N is None else tl.as_int(N)), _summed_dtype(x), x)


def diff(input, n=1, dim=-1, prepend=None, append=None, *, out=None):
    x = tensor(input)
    parts = [tensor(end) for end in (prepend, append) if end is not None]
    for part in parts:
        tl.require(tl.rank(part) == tl.rank(x), "rank-mismatch", "{} cannot be joined to {}", part, x)
    shape = differences(x, tl.as_int(n), dim, prepend, append)
    if n == 0:
        return finish(result(tl.shape(x), tl.dtype(x), x), out)
    value, contents = result(shape, promote(x, *parts), x, *parts), tl.field(x, "contents")
    if contents is not None and n == 1 and not parts and tl.rank(x) == 1 and tl.dtype_kind(x) == "int":
        tl.update(value, contents=[after - before for before, after in zip(contents, contents[1:])])
    return finish(value, out)


def gradient(input, *, spacing=None, dim=None, edge_order=1):
    x = tensor(input)
    tl.require_dtype(x, NUMBER)
    tl.require(edge_order in (1, 2), "invalid-argument", "edge_order must be 1 or 2, not {}", edge_order)
    axes, steps = tl.axes(x, dim), tuple(spacing) if is_sequence(spacing) else ()
    if is_sequence(spacing):
        tl.require(len(steps) == len(axes), "invalid-argument", "{} spacings are given for {} axes", len(steps), len(axes))

    def along(position):
        length = tl.size(x, axes[position])
        tl.require(length > edge_order, "shape-mismatch", "{} is too short for a gradient", x)
        step = steps[position] if steps else 1
        if tl.is_tensor(step) and tl.certainly(tl.rank(step) > 0):
            tl.same_shape(step, (length,))
        return result(tl.shape(x), floating(promote(x, step)), x)

    if not tl.is_exact(axes):
        return tl.some_items(result(tl.shape(x), tl.unknown() if steps else floating(x), x))
    return tl.map_items(along, range(len(axes)))


def cumulative_trapezoid(y, x=None, *, dx=None, dim=-1):
    y, x = tensor(y), None if x is None else tensor(x)
    tl.require_dtype(y, NUMBER)
    if x is not None and tl.certainly(tl.rank(x) == 1):
        tl.same_size(tl.size(y, dim), tl.size(x, 0), "there are {} samples, but {} points")
    elif x is not None and has_rank(x) and has_rank(y):
        dim = dim if dim < 0 else dim - tl.rank(y)
    return result(trapezoids(y, x, dim), floating(promote(y) if x is None else promote(y, x)), y, x)


def trapezoid(y, x=None, *, dx=None, dim=-1):
    if tl.certainly(tl.size(tensor(y), dim) == 0):
        return result(tl.reduced(y, dim), tl.dtype(y), y)
    areas = cumulative_trapezoid(y, x, dim=dim)
    return tl.like(areas, shape=tl.reduced(areas, dim))


trapz = trapezoid


def cov(input, *, correction=1, fweights=None, aweights=None):
    x = tensor(input)
    shape = tl.require_rank(x, 0, 2)
    tl.require_dtype(x, NUMBER)
    dtype = floating(x)
    for weights, kinds in ((fweights, "int"), (aweights, FLOAT)):
        if weights is not None:
            tl.require_rank(tensor(weights), 0, 1, "the weights")
            tl.require_dtype(weights, kinds, "the weights")
            tl.same_size(tl.numel(shape[-1:]), tl.numel(weights), "there are {} observations, but {} weights")
            dtype = promote(dtype, tl.dtype(weights))
    return result(_shapes.covariance(tl.numel(shape[:-1])) if has_rank(x) else any_shape(), dtype, x, fweights, aweights)


def corrcoef(input):
    return cov(input)


def renorm(input, p, dim, maxnorm, *, out=None):
    x = tensor(input)
    axis(tl.require_rank(x, 2, None), dim)
    return finish(result(tl.shape(x), tl.require_dtype(x, INEXACT), x), out)


def histc(input, bins=100, min=0, max=0, *, out=None):
    x = tensor(input)
    if tl.certainly(tl.device(x) == "cpu"):
        tl.require_dtype(x, FLOAT)
    return finish(constant(result((tl.as_int(bins, "bins"),), tl.dtype(x), x)), out)


def histogram(input, bins=100, *, range=None, weight=None, density=False, out=None):
    x = tensor(input)
    dtype = tl.require_dtype(x, FLOAT)
    if weight is not None:
        tl.same_size(tl.numel(x), tl.numel(tensor(weight)), "there are {} values, but {} weights")
        tl.same_dtype(x, weight)
    if tl.is_tensor(bins):
        tl.same_dtype(x, bins)
    count = tl.require_rank(bins, 1, 1, "bins")[0] - 1 if tl.is_tensor(bins) else tl.as_int(bins, "bins")
    return finish(_Histogram(result((count,), dtype, x), result((count + 1,), dtype, x)), out)


def histogramdd(input, bins, range=None, weight=None, density=False):
    x = tensor(input)
    dimensions = tl.require_rank(x, 2, None)[-1]
    if weight is not None:
        tl.same_shape(tl.shape(x)[:-1], tensor(weight))
    if tl.is_unknown(bins):
        return _Histogram(result(any_shape(), tl.dtype(x), x), tl.unknown())
    each = tuple(bins) if is_sequence(bins) else (bins,) * dimensions
    tl.same_size(dimensions, len(each), "the points have {} coordinates, but bins has {} entries")
    edges = tl.map_items(lambda own: histogram(x, own)[1], each)
    return _Histogram(result(tl.map_items(lambda edge: tl.size(edge, 0) - 1, edges), tl.dtype(x), x), edges)


def bincount(input, weights=None, minlength=0):
    x = tensor(input)
    tl.require_rank(x, 1)
    tl.require_dtype(x, "int")
    if tl.certainly(tl.numel(x) == 0):
        return result((minlength,), "int64", x)
    if weights is None:
        return result((tl.some_size(),), "int64", x)
    tl.same_shape(x, tensor(weights))
    dtype = tl.dtype(weights)
    return result((tl.some_size(),), dtype if tl.is_unknown(dtype) or dtype == "float32" else "float64", x, weights)


@tl.aliases(self="input")
def searchsorted(sorted_sequence, input, *, out_int32=False, right=False, side=None, out=None, sorter=None):
    boundaries = tensor(sorted_sequence)
    shape = tl.require_rank(boundaries, 1, None, "the sorted sequence")
    values = input if isinstance(input, (int, float)) else tensor(input)
    if tl.certainly(len(shape) > 1):
        tl.same_shape(shape[:-1], tl.require_rank(values, 1, None)[:-1])
    if sorter is not None:
        tl.same_shape(shape, tensor(sorter))
        tl.require_dtype(sorter, "int64", "sorter")
    return finish(result(tl.shape(values), "int32" if out_int32 else "int64", boundaries, values, sorter), out)


def bucketize(input, boundaries, *, out_int32=False, right=False, out=None):
    tl.require_rank(tensor(boundaries), 1, 1, "boundaries")
    return searchsorted(boundaries, input, out_int32=out_int32, out=out)


def unravel_index(indices, shape):
    x = tensor(indices)
    tl.require_dtype(x, "int", "indices")
    return tl.map_items(lambda size: result(tl.shape(x), "int64", x), tl.as_shape(shape))


def hash_tensor(input, dim=(), *, keepdim=False, mode=0, out=None):
    x = tensor(input)
    tl.require_dtype(x, ORDERED)
    value = x.sum(dim, keepdim)
    return finish(result(tl.shape(value), "uint64", x), out)


def binomial(count, prob, generator=None):
    count, prob = tensor(count), tensor(prob)
    return result(tl.broadcast(count, prob), tl.same_dtype(count, prob), count, prob)


def fake_quantize_per_tensor_affine(input, scale, zero_point, quant_min, quant_max):
    x = tensor(input)
    return result(tl.shape(x), tl.dtype(x), x)


def fake_quantize_per_channel_affine(input, scale, zero_point, axis, quant_min, quant_max):
    x = tensor(input)
    tl.same_shape((tl.size(x, axis),), tensor(scale))
    return result(tl.shape(x), tl.dtype(x), x, scale)
