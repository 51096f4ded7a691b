import tensorls as tl
from torch._core import FLOAT, same, tensor

from ._checks import require_probability


def dropout(input, p=0.5, training=True, inplace=False):
    require_probability(p)
    input = tensor(input)
    if tl.certainly(not training or p == 0):
        return input
    dropped = same(input, FLOAT if tl.certainly(training and 0 < p < 1) else None)
    return input if inplace is True else dropped


def dropout1d(input, p=0.5, training=True, inplace=False):
    tl.require_rank(tensor(input), 2, 3)
    return dropout(input, p, training, inplace)


def dropout2d(input, p=0.5, training=True, inplace=False):
    if tl.certainly(training and 0 < p < 1):
        tl.require_rank(tensor(input), 2, None)
    return dropout(input, p, training, inplace)


dropout3d = dropout


def alpha_dropout(input, p=0.5, training=False, inplace=False):
    return dropout(input, p, training, inplace)


def feature_alpha_dropout(input, p=0.5, training=False, inplace=False):
    return dropout2d(input, p, training, inplace)
