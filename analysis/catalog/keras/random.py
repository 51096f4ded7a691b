import _inert
from tensorflow import random as _tf

from ._core import operand as _operand
from .ops import copy as _copy
from .ops import zeros as _zeros


class SeedGenerator:
    __init__ = _inert.nothing


def normal(shape, mean=0.0, stddev=1.0, dtype=None, seed=None):
    return _tf.normal(shape, dtype=_zeros((), dtype).dtype)


truncated_normal = normal


def uniform(shape, minval=0.0, maxval=1.0, dtype=None, seed=None):
    return _tf.uniform(shape, 0, 1, _zeros((), dtype).dtype)


def randint(shape, minval, maxval, dtype="int32", seed=None):
    return _zeros(shape, dtype)


def gamma(shape, alpha, dtype=None, seed=None):
    return _zeros(shape, dtype)


def beta(shape, alpha, beta, dtype=None, seed=None):
    return _zeros(shape, dtype)


def binomial(shape, counts, probabilities, dtype=None, seed=None):
    return _zeros(shape, dtype)


def categorical(logits, num_samples, dtype="int32", seed=None):
    return _tf.categorical(_operand(logits), num_samples, dtype)


def dropout(inputs, rate, noise_shape=None, seed=None):
    return _copy(inputs)


def shuffle(x, axis=0, seed=None):
    return _copy(x)
