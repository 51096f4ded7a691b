import _inert
import tensorls as _tl

from . import core, debug, dtypes, flatten_util, image, lax, nn, numpy, ops, random, scipy, sharding, tree, tree_util
from ._array import Array
from ._core import JAX as __framework__
from ._derivatives import (
    custom_derivative as custom_jvp, custom_derivative as custom_vjp, custom_gradient, grad, hessian, jacfwd, jacrev,
    jacrev as jacobian, jvp, linear_transpose, linearize, value_and_grad, vjp,
)
from ._dtypes import ShapeDtypeStruct
from ._placement import (
    device_count, device_count as local_device_count, device_get, device_put, device_put_replicated, devices,
    devices as local_devices, pure_callback,
)
from ._settings import Config as _Config
from ._settings import disable_jit, enable_x64, ensure_compile_time_eval
from ._transforms import checkpoint, checkpoint as remat, eval_shape, jit, pmap, vmap
from ._transforms import undescribed as _undescribed
from .sharding import PartitionSpec as P
from .sharding import make_mesh, shard_map

__version__ = _tl.version("jax") or _tl.some_str()

config = _Config()
smap = make_jaxpr = _undescribed
block_until_ready = copy_to_host_async = named_call = reshard = _inert.unchanged
process_count = process_index = _inert.some_size
default_backend = _inert.some_str
clear_caches = effects_barrier = _inert.nothing


class named_scope(_inert.Context):
    def __call__(self, function):
        return function


default_device = default_matmul_precision = debug_nans = debug_infs = log_compiles = checking_leaks = named_scope
