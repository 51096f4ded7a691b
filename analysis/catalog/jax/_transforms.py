"""Compiling and mapping."""

import functools
import inspect

import _inert
import tensorls as tl
from tensorls.shapes import is_sequence
from tensorls.tracing import mark_compiled

from ._core import JAX
from ._dtypes import ShapeDtypeStruct
from ._tracing import as_array, emitted, nested, renewed, reshaped, staged
from ._trees import walk, with_prefix


class _Axes:
    sizes = {}  # Of the axes that are being mapped under a name.


AXES = _Axes()


class named_axes:
    def __init__(self, sizes):
        self.sizes = sizes

    def __enter__(self):
        self.before = AXES.sizes
        AXES.sizes = {**self.before, **self.sizes}

    def __exit__(self, *exception):
        AXES.sizes = self.before
        return False


def as_tuple(value):
    return () if value is None else tuple(value) if is_sequence(value) or isinstance(value, set) else (value,)


def _positional_names(function):
    signature = inspect.signature(function)
    if tl.is_unknown(signature):
        return signature
    return tuple([name for name, each in signature.parameters.items() if each.kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD])


def _static_arguments(function, numbers, names):
    """The positions and the names. Either follows from the other."""
    if (numbers is None) == (names is None):
        return as_tuple(numbers), as_tuple(names)
    known, numbers, names = _positional_names(function), as_tuple(numbers), as_tuple(names)
    if not tl.is_constant((known, numbers, names)):
        return tl.unknown(), tl.unknown()
    return (numbers + tuple([at for at, name in enumerate(known) if name in names]),
            names + tuple([name for at, name in enumerate(known) if at in numbers]))


def _hashable(value):
    if tl.is_tensor(value) and (tl.certainly(tl.rank(value) > 0) or isinstance(value, JAX.tensor)) or tl.certainly(type(value) in (list, dict, set)):
        tl.fail("invalid-argument", "a static argument must be hashable, but this is {}", value)
    return value


def compiled(function, numbers=None, names=None, enter=emitted, leave=emitted, keep=_hashable):
    """`enter` and `leave` convert the arguments and the result, and `keep` checks the static arguments."""

    @functools.wraps(function)
    @tl.forwards
    def call(*arguments, **keywords):
        positions, words = _static_arguments(function, numbers, names)
        if JAX.jit_disabled or not tl.is_constant((positions, words)):
            result = function(*arguments, **keywords)
            return result if JAX.jit_disabled else leave(result)
        if positions and not tl.is_exact(arguments):
            return leave(function(*tl.some_items(tl.unknown()), **keywords))
        with nested(stages=True):
            if positions:
                arguments = [keep(each) if at in positions or at - len(arguments) in positions else enter(each)
                             for at, each in enumerate(arguments)]
            else:
                arguments = tl.map_items(enter, arguments)
            result = function(*arguments, **{name: keep(each) if name in words else enter(each) for name, each in keywords.items()})
        return leave(result)

    call.lower = call.trace = call.eval_shape = call.clear_cache = call._cache_size = _inert.unknown
    return call


def jit(fun=..., *, in_shardings=None, out_shardings=None, static_argnums=None, static_argnames=None, donate_argnums=None,
        donate_argnames=None, keep_unused=False, device=None, backend=None, inline=False, abstracted_axes=None,
        compiler_options=None):
    if not tl.is_unknown(fun) and fun is ...:
        return lambda fun: jit(fun, static_argnums=static_argnums, static_argnames=static_argnames)
    return compiled(mark_compiled(fun, "jax.jit"), static_argnums, static_argnames)


def checkpoint(fun, *, prevent_cse=True, policy=None, static_argnums=(), concrete=False):
    return compiled(fun, static_argnums, (), keep=_inert.unchanged)


@tl.forwards
def undescribed(*arguments, **options):
    """A transformation that changes shapes in a way that is not followed. An unknown decorator would count as none."""
    return _inert.unknown if arguments else undescribed


def described(tree):
    def leaf_of(leaf):
        return ShapeDtypeStruct(leaf.shape, leaf.dtype) if tl.is_tensor(leaf) else tl.unknown()

    return walk(leaf_of, emitted(tree))


@tl.forwards
def eval_shape(fun, *args, **kwargs):
    return described(staged(lambda args, kwargs: fun(*args, **kwargs), args, kwargs))


class Mapping:
    """One call of a mapped function."""

    def __init__(self, size=None):
        self.size = size

    def take(self, leaf, axis):
        """One slice of an argument."""
        if axis is None:
            return leaf
        x = as_array(leaf)
        if x is None:
            return tl.unknown()
        tl.require(tl.rank(x) > 0, "rank-mismatch", "{} has no axis to map over", x)
        size = tl.size(x, axis)
        self.size = size if self.size is None else tl.same_size(self.size, size, "the mapped axes have sizes {} and {}")
        return renewed(x, tl.without_axis(x, axis), True)

    def count(self):
        if self.size is None:
            self.size = tl.some_size()
        return self.size

    def stack(self, leaf, axis):
        return emitted(leaf) if axis is None else reshaped(leaf, lambda x: tl.with_axis(x, axis, self.count()))


def _is_axis(setting):
    return setting is None or isinstance(setting, int)


def mapped(function, in_axes, out_axes, axis_name, axis_size, mapping_type=Mapping, is_axis=_is_axis):
    @functools.wraps(function)
    @tl.forwards
    def call(*arguments, **keywords):
        axes, mapping = tuple(in_axes) if is_sequence(in_axes) else in_axes, mapping_type(axis_size)
        if is_sequence(axes):
            tl.require(len(axes) == len(arguments), "invalid-argument", "in_axes has {} entries for {} arguments", len(axes), len(arguments))
        with nested(traces=True):
            arguments = with_prefix(mapping.take, axes, arguments, is_axis)
            keywords = {name: walk(lambda leaf: mapping.take(leaf, 0), each) for name, each in keywords.items()}
            with named_axes({axis_name: mapping.count()} if isinstance(axis_name, str) else {}):
                result = function(*arguments, **keywords)
        return with_prefix(mapping.stack, out_axes, result, is_axis)

    return call


def vmap(fun, in_axes=0, out_axes=0, axis_name=None, axis_size=None, spmd_axis_name=None, sum_match=False):
    return mapped(fun, in_axes, out_axes, axis_name, axis_size)


def pmap(fun, axis_name=None, *, in_axes=0, out_axes=0, static_broadcasted_argnums=(), devices=None, backend=None,
         axis_size=None, donate_argnums=(), global_arg_shapes=None):
    fixed = as_tuple(static_broadcasted_argnums)
    inner = compiled(fun, fixed, ())

    @functools.wraps(fun)
    @tl.forwards
    def call(*arguments, **keywords):
        axes = in_axes
        if fixed:
            axes = tuple([None if at in fixed else in_axes[at] if is_sequence(in_axes) else in_axes for at in range(len(arguments))])
        return mapped(inner, axes, out_axes, axis_name, None)(*arguments, **keywords)

    return call
