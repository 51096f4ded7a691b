"""Transformations that leave alone what is no array."""

import functools

import _inert
import tensorls as tl
from jax._derivatives import scalar_output, split_aux, tangents_of, without_value
from jax._tracing import emitted, nested
from tensorls.tracing import mark_compiled
from jax._transforms import Mapping, compiled, mapped
from jax._trees import is_opaque, walk, with_prefix


def is_array(element):
    return tl.some_bool() if tl.is_unknown(element) else tl.is_tensor(element)


def is_inexact_array(element):
    return is_array(element) and tl.dtype_kind(element) in ("float", "complex")


def _each_array(function, tree, others=_inert.unchanged):
    return walk(lambda leaf: function(leaf) if tl.is_tensor(leaf) else leaf if tl.is_unknown(leaf) else others(leaf), tree)


def _arrays_emitted(tree):
    return _each_array(emitted, tree)


def _returned(tree):
    """An object that may be a pytree may hold tracers that really become arrays."""
    return _each_array(emitted, tree, lambda leaf: tl.unknown() if is_opaque(leaf) else leaf)


def _is_none(value):
    return value is None


def filter(pytree, filter_spec, inverse=False, replace=None, is_leaf=None):
    def kept(leaf, spec):
        if is_opaque(leaf) or tl.is_unknown(spec):
            return tl.unknown()
        return leaf if bool(spec if isinstance(spec, bool) else spec(leaf)) != inverse else replace

    return with_prefix(kept, filter_spec, pytree, None) if is_leaf is None else tl.unknown()


def partition(pytree, filter_spec, replace=None, is_leaf=None):
    return filter(pytree, filter_spec, False, replace, is_leaf), filter(pytree, filter_spec, True, replace, is_leaf)


def _first_present(*leaves):
    for leaf in leaves:
        if tl.is_unknown(leaf) or leaf is not None:
            return leaf
    return None


def combine(*pytrees, is_leaf=None):
    return walk(_first_present, pytrees[0], pytrees[1:], _is_none) if is_leaf is None else tl.unknown()


@tl.forwards
def tree_at(where, pytree, replace=..., replace_fn=..., is_leaf=None):
    """Finds the arrays to replace by their identity in a copy. Other targets are not followed."""
    copy = _each_array(tl.like, pytree)
    found = where(copy)
    is_one = tl.is_tensor(found)
    targets = (found,) if is_one else found
    if not tl.certainly(type(targets) in (tuple, list) and all(tl.map_items(tl.is_tensor, targets))) or not tl.is_exact(targets):
        return tl.unknown()
    values = tl.map_items(replace_fn, targets) if replace is ... else (replace,) if is_one else replace

    def replaced(leaf):
        for at, target in enumerate(targets):
            if leaf is target:
                return values[at]
        return leaf

    return _each_array(replaced, copy)


def apply_updates(model, updates):
    """An update keeps the shapes and dtypes of the parameters."""
    return _arrays_emitted(model)


def filter_jit(fun=None, **options):
    return filter_jit if fun is None else compiled(mark_compiled(fun, "jax.jit"), enter=_arrays_emitted, leave=_returned)


filter_checkpoint = filter_jit


def filter_value_and_grad(fun=None, *, has_aux=False, **options):
    if fun is None:
        return functools.partial(filter_value_and_grad, has_aux=has_aux)

    @functools.wraps(fun)
    @tl.forwards
    def call(first, /, *arguments, **keywords):
        with nested():
            value, aux = split_aux(fun(first, *arguments, **keywords), has_aux)
        value = scalar_output(value)
        return (value, aux) if has_aux else value, tangents_of(filter(first, is_inexact_array))

    return call


def filter_grad(fun=None, *, has_aux=False, **options):
    if fun is None:
        return functools.partial(filter_grad, has_aux=has_aux)
    return without_value(filter_value_and_grad(fun, has_aux=has_aux), has_aux)


class if_array:
    def __init__(self, axis):
        self.axis = axis

    def __call__(self, leaf):
        return self.axis if is_array(leaf) else None


def _axis_for(leaf, setting):
    return setting(leaf) if callable(setting) else setting


class _FilteredMapping(Mapping):
    def take(self, leaf, axis):
        return tl.unknown() if tl.is_unknown(leaf) else super().take(leaf, _axis_for(leaf, axis))

    def stack(self, leaf, axis):
        return super().stack(leaf, _axis_for(leaf, axis)) if tl.is_tensor(leaf) or is_opaque(leaf) else leaf


def filter_vmap(fun=None, *, in_axes=if_array(0), out_axes=if_array(0), axis_name=None, axis_size=None, **options):
    if fun is None:
        return functools.partial(filter_vmap, in_axes=in_axes, out_axes=out_axes, axis_name=axis_name, axis_size=axis_size)
    axes = tl.unknown() if tl.certainly(isinstance(in_axes, dict)) else in_axes
    return mapped(fun, axes, out_axes, axis_name, axis_size, _FilteredMapping)
