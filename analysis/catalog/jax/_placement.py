"""Moving arrays between devices and the host."""

import tensorls as tl

from ._core import JAX, is_array_like
from ._tracing import emitted, reshaped
from ._trees import is_opaque, walk


def _each_array(function, tree):
    return walk(lambda leaf: tl.unknown() if is_opaque(leaf) else function(leaf) if is_array_like(leaf) or tl.is_tensor(leaf) else leaf, tree)


def device_put(x, device=None, *, src=None, donate=False, may_alias=None):
    return _each_array(JAX.operand, x)


def device_get(x):
    return _each_array(lambda leaf: leaf.__array__() if isinstance(leaf, JAX.tensor) else leaf, x)


def device_put_replicated(x, devices):
    return reshaped(x, lambda leaf: (len(devices),) + tl.shape(leaf))


def device_count(backend=None):
    return tl.named(tl.some_size(), "devices")


def devices(*arguments, **options):
    return list(tl.some_items(tl.unknown()))


def pure_callback(callback, result_shape_dtypes, *args, **options):
    return emitted(result_shape_dtypes)
