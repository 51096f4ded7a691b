"""An initializer is a function of a key, a shape and a dtype."""

import tensorls as tl

from .._core import JAX


def zeros(key, shape, dtype=None, out_sharding=None):
    return JAX.zeros(shape, dtype)


ones = zeros


def _initializer(default, least_rank=0):
    def init(key, shape, dtype=None, out_sharding=None):
        made = JAX.zeros(shape, default if dtype is None else dtype)
        tl.require_rank(made, least_rank, None, "the shape")
        return made

    return init


@tl.aliases(value="scale", stddev="scale")
def normal(scale=0.01, dtype=None):
    return _initializer(dtype)


constant = uniform = normal


def truncated_normal(stddev=0.01, dtype=None, lower=-2.0, upper=2.0):
    return _initializer(dtype)


def orthogonal(scale=1.0, column_axis=-1, dtype=None):
    return _initializer(dtype, 2)


delta_orthogonal = orthogonal


def lecun_normal(in_axis=-2, out_axis=-1, batch_axis=(), dtype=None):
    return _initializer(dtype, 2 if tl.certainly(in_axis == -2) else 0)


lecun_uniform = glorot_normal = glorot_uniform = xavier_normal = xavier_uniform = lecun_normal
he_normal = he_uniform = kaiming_normal = kaiming_uniform = lecun_normal


def variance_scaling(scale, mode, distribution, in_axis=-2, out_axis=-1, batch_axis=(), dtype=None):
    return lecun_normal(in_axis, dtype=dtype)
