"""Transformations lifted to modules. A target is a module class, or a function whose first argument is a module."""

import functools

import jax
import tensorls as tl
from jax._tracing import emitted, nested
from jax._transforms import Mapping, undescribed
from jax._trees import with_prefix

from ._scope import Scope
from .module import _inside

broadcast = None


def _lifted(target, prefix, lift, methods=None):
    if tl.is_unknown(target) or methods is not None:
        return tl.unknown()
    if not isinstance(target, type):
        return functools.wraps(target)(lift(target))
    return type(prefix + target.__name__, (target,), {"__call__": lift(target.__call__)})


def _stacking(transform):
    """The variables gain an axis that is not followed, so the body runs in a loose scope."""

    def lift(function):
        @tl.forwards
        def method(module, /, *arguments, **keywords):
            inner = module._bound(Scope(module._bound_scope().store, None))
            inner._counts = {}
            with _inside(inner):
                return transform(functools.partial(function, inner, **keywords))(*arguments)

        return method

    return lift


def vmap(target, variable_axes=(), split_rngs=(), in_axes=0, out_axes=0, axis_size=None, axis_name=None,
         spmd_axis_name=None, metadata_params=(), methods=None):
    return _lifted(target, "Vmap", _stacking(lambda function: jax.vmap(function, in_axes, out_axes, axis_name, axis_size)), methods)


def _is_axis(setting):
    return setting is None or isinstance(setting, int)


def scan(target, variable_axes=(), variable_broadcast=False, variable_carry=False, split_rngs=(), in_axes=0, out_axes=0,
         length=None, reverse=False, unroll=1, data_transform=None, metadata_params=(), methods=None, **options):
    def transform(function):
        def run(carry, *inputs):
            mapping = Mapping(length)
            with nested(traces=True):
                carry, output = function(carry, *with_prefix(mapping.take, in_axes, inputs, _is_axis))
            return emitted(carry), with_prefix(mapping.stack, out_axes, output, _is_axis)

        return run

    return _lifted(target, "Scan", _stacking(transform), methods)


def remat(target, *arguments, **options):
    return _lifted(target, "Checkpoint", lambda function: function) if tl.certainly(isinstance(target, type)) else target


checkpoint = remat
remat_scan = map_variables = undescribed


def jit(target, *arguments, **options):
    return _lifted(target, "Jit", lambda function: function) if tl.certainly(isinstance(target, type)) else target
