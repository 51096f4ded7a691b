"""tf.random."""

import _inert
import tensorls as tl

from ._core import convert, dtype_of, new, of_kind, rewritten, sizes_of

set_seed = set_global_generator = _inert.nothing


def _drawn(shape, dtype, *parameters):
    if not tl.is_unknown(shape) and isinstance(shape, int) and not tl.is_tensor(shape):
        tl.fail("invalid-argument", "the shape must be a sequence, not {}", shape)
    dtype = dtype_of(dtype)
    return new(tl.broadcast(sizes_of(shape), *[convert(each, dtype) for each in parameters if each is not None]), dtype)


def normal(shape, mean=0.0, stddev=1.0, dtype="float32", seed=None, name=None):
    tl.require_dtype(dtype_of(dtype), "float", "the result")
    return _drawn(shape, dtype, mean, stddev)


def uniform(shape, minval=0, maxval=None, dtype="float32", seed=None, name=None):
    if maxval is None and minval is not None and tl.certainly(tl.dtype_kind(dtype_of(dtype)) == "int"):
        tl.fail("invalid-argument", "integers need a maxval")
    return _drawn(shape, dtype, minval, maxval)


def stateless_normal(shape, seed, mean=0.0, stddev=1.0, dtype="float32", name=None, alg="auto_select"):
    return normal(shape, mean, stddev, dtype)


def stateless_uniform(shape, seed, minval=0, maxval=None, dtype="float32", name=None, alg="auto_select"):
    return uniform(shape, minval, maxval, dtype)


truncated_normal, stateless_truncated_normal = normal, stateless_normal


def gamma(shape, alpha, beta=None, dtype="float32", seed=None, name=None):
    return new(sizes_of(shape) + tl.broadcast(convert(alpha), None if beta is None else convert(beta)), dtype_of(dtype))


def poisson(shape, lam, dtype="float32", seed=None, name=None):
    return gamma(shape, lam, None, dtype)


def categorical(logits, num_samples, dtype=None, seed=None, name=None):
    x = of_kind(logits, "int float")
    return new((tl.require_rank(x, 2, 2, "the logits")[0], tl.as_int(num_samples)), dtype_of(dtype, "int64"), x)


def stateless_categorical(logits, num_samples, seed, dtype="int64", name=None):
    return categorical(logits, num_samples, dtype)


def shuffle(value, seed=None, name=None):
    return rewritten(value)


class Generator:
    __init__ = reset_from_seed = _inert.nothing

    @classmethod
    def from_seed(cls, seed, alg=None):
        return cls()

    @classmethod
    def from_non_deterministic_state(cls, alg=None):
        return cls()

    def normal(self, shape, mean=0.0, stddev=1.0, dtype="float32", name=None):
        return normal(shape, mean, stddev, dtype)

    truncated_normal = normal

    def uniform(self, shape, minval=0, maxval=None, dtype="float32", name=None):
        return uniform(shape, minval, maxval, dtype)

    def split(self, count=1):
        return [Generator() for _ in range(count)]


def get_global_generator():
    return Generator()
