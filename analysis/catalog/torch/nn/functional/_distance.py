import tensorls as tl
from torch._core import FLOAT, NUMBER, TORCH, floating, full_precision, promote, real, result, tensor

from ._checks import require_setting


def cosine_similarity(x1, x2, dim=1, eps=1e-8):
    shape = tl.broadcast(tensor(x1), tensor(x2))
    tl.axis(shape, dim, scalar=True)
    dtype = tl.require_dtype(promote(x1, x2), FLOAT)
    return result(shape if shape == () else tl.reduced(shape, dim), full_precision(dtype), x1, x2)


def pairwise_distance(x1, x2, p=2.0, eps=1e-6, keepdim=False):
    difference = tl.elementwise(TORCH, "floating", tensor(x1), tensor(x2), accepts=NUMBER)
    return tl.reduce(TORCH, difference, -1, keepdim, full_precision(real(floating(difference))))


def pdist(input, p=2.0):
    rows = tl.require_rank(tensor(input), 2, 2)[0]
    require_setting(p >= 0, "p cannot be negative")
    return result((rows * (rows - 1) // 2,), full_precision(tl.require_dtype(input, FLOAT)), input)
