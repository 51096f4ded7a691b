"""JAX's transformations, for functions that take modules."""

import functools

import _inert
import tensorls as tl
from jax._derivatives import scalar_output, split_aux, without_value
from jax._tracing import emitted, nested
from tensorls.tracing import mark_compiled
from jax._transforms import Mapping, compiled, mapped
from jax._trees import walk

from ._objects import Module, Variable


def _is_object(value):
    return isinstance(value, (Module, Variable))


def _arrays_emitted(tree):
    return walk(lambda leaf: leaf if tl.certainly(_is_object(leaf) or isinstance(leaf, str) or callable(leaf)) else emitted(leaf), tree, is_leaf=_is_object)


def jit(fun=None, *, static_argnums=None, static_argnames=None, **options):
    if fun is None:
        return functools.partial(jit, static_argnums=static_argnums, static_argnames=static_argnames)
    return compiled(mark_compiled(fun, "jax.jit"), static_argnums, static_argnames, _arrays_emitted, _arrays_emitted)


remat = _inert.decorator


def value_and_grad(f=None, *, argnums=0, has_aux=False, **options):
    """The gradient of a module is a State, which is not described."""
    if f is None:
        return functools.partial(value_and_grad, argnums=argnums, has_aux=has_aux)

    @functools.wraps(f)
    @tl.forwards
    def call(*arguments, **keywords):
        with nested():
            value, aux = split_aux(f(*arguments, **keywords), has_aux)
        value = scalar_output(value)
        return (value, aux) if has_aux else value, tl.unknown()

    return call


def grad(f=None, *, argnums=0, has_aux=False, **options):
    if f is None:
        return functools.partial(grad, argnums=argnums, has_aux=has_aux)
    return without_value(value_and_grad(f, argnums=argnums, has_aux=has_aux), has_aux)


class Carry:
    pass


def _is_axis(setting):
    return setting is None or setting is Carry or isinstance(setting, int)


class _ObjectMapping(Mapping):
    """The carry of a scan is not mapped."""

    def take(self, leaf, axis):
        return leaf if axis is Carry else super().take(leaf, axis)

    def stack(self, leaf, axis):
        return emitted(leaf) if axis is Carry else super().stack(leaf, axis)


def vmap(f=None, *, in_axes=0, out_axes=0, axis_name=None, axis_size=None, **options):
    if f is None:
        return functools.partial(vmap, in_axes=in_axes, out_axes=out_axes, axis_name=axis_name, axis_size=axis_size)
    return mapped(f, in_axes, out_axes, axis_name, axis_size, _ObjectMapping, _is_axis)


def scan(f=None, *, length=None, in_axes=(Carry, 0), out_axes=(Carry, 0), **options):
    return vmap(f, in_axes=in_axes, out_axes=out_axes, axis_size=length)
