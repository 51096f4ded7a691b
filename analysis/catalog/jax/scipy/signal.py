import tensorls as tl
from tensorls.shapes import any_shape, has_rank

from .._core import JAX


def _shape(a, b, mode):
    tl.require(tl.rank(a) == tl.rank(b), "rank-mismatch", "{} and {} need the same rank", a, b)
    if not has_rank(a) or not has_rank(b) or not tl.is_constant(mode):
        return any_shape()
    pairs = zip(tl.shape(a), tl.shape(b))
    return tuple([m + n - 1 if mode == "full" else m if mode == "same" else abs(m - n) + 1 for m, n in pairs])


def convolve(in1, in2, mode="full", *flags, **options):
    return JAX.inexact(JAX.product(_shape, in1, in2, mode))


correlate = convolve2d = correlate2d = convolve
