"""Differentiation. It keeps the values of its arguments, so Python's control flow still works."""

import functools

import _inert
import tensorls as tl
from tensorls.shapes import is_sequence

from ._core import JAX
from ._tracing import as_array, emitted, nested, renewed, require_same_types, reshaped
from ._trees import is_opaque, node_of, walk


def _differentiable(tree, allow_int=False):
    def leaf_of(leaf):
        x = as_array(leaf)
        if x is None:
            return leaf
        if not allow_int:
            tl.require_dtype(x, "float complex", "an input that is differentiated")
        return renewed(x, traced=tl.field(x, "traced"))

    return walk(leaf_of, tree)


def tangents_of(tree):
    def leaf_of(leaf):
        if not tl.is_tensor(leaf):
            return tl.unknown()
        return renewed(leaf) if tl.possibly(tl.dtype_kind(leaf) in ("float", "complex")) else tl.unknown()

    return walk(leaf_of, tree)


@tl.forwards
def _evaluate(function, numbers, arguments, keywords, has_aux, allow_int=False):
    """Gives the differentiated inputs, the output and the auxiliary data."""
    positions = tuple(numbers) if is_sequence(numbers) else (numbers,)
    inputs = tl.unknown()
    with nested():
        if tl.is_constant(positions) and tl.is_exact(arguments):
            arguments = list(arguments)
            for at in positions:
                tl.require(-len(arguments) <= at < len(arguments), "invalid-argument",
                           "argument {} is differentiated, but the call has {} positional arguments", at, len(arguments))
                arguments[at] = _differentiable(arguments[at], allow_int)
            inputs = tuple([arguments[at] for at in positions]) if is_sequence(numbers) else arguments[numbers]
        result = function(*arguments, **keywords)
    return (inputs, *split_aux(result, has_aux))


def split_aux(result, has_aux):
    if not has_aux:
        return result, None
    if tl.is_tensor(result) or tl.certainly(isinstance(result, (tuple, list)) and len(result) != 2):
        tl.fail("invalid-argument", "with has_aux the function must return a pair, but it returns {}", result)
    return result[0], result[1]


def scalar_output(value):
    if node_of(value) is not None:
        tl.fail("invalid-argument", "a gradient needs one scalar output, but this is {}; pass has_aux=True for more", value)
    x = JAX.operand(tl.unknown() if is_opaque(value) else value)
    tl.require(tl.rank(x) == 0, "rank-mismatch", "a gradient needs a scalar output, but the function returns {}", x)
    tl.require_dtype(x, "float complex", "the output")
    return renewed(x, ())


def value_and_grad(fun, argnums=0, has_aux=False, holomorphic=False, allow_int=False, reduce_axes=()):
    @functools.wraps(fun)
    @tl.forwards
    def call(*arguments, **keywords):
        inputs, value, aux = _evaluate(fun, argnums, arguments, keywords, has_aux, allow_int)
        value = scalar_output(value)
        return (value, aux) if has_aux else value, tangents_of(inputs)

    return call


def without_value(both, has_aux):
    @functools.wraps(both)
    @tl.forwards
    def call(*arguments, **keywords):
        value, gradient = both(*arguments, **keywords)
        return (gradient, value[1]) if has_aux else gradient

    return call


def grad(fun, argnums=0, has_aux=False, holomorphic=False, allow_int=False, reduce_axes=()):
    return without_value(value_and_grad(fun, argnums, has_aux, allow_int=allow_int), has_aux)


def _jacobian(function, numbers, has_aux, allow_int, forward):
    """The forward mode gives the dtype of the output, and the reverse mode that of the input."""

    def blocks(output, inputs):
        y = as_array(output)
        if y is None:
            return tl.unknown()
        shaped = reshaped(tangents_of(inputs), lambda x: tl.shape(y) + tl.shape(x))
        return emitted(shaped, tl.dtype(y)) if forward else shaped

    @functools.wraps(function)
    @tl.forwards
    def call(*arguments, **keywords):
        inputs, value, aux = _evaluate(function, numbers, arguments, keywords, has_aux, allow_int)
        result = walk(lambda output: blocks(output, inputs), value)
        return (result, aux) if has_aux else result

    return call


def jacfwd(fun, argnums=0, has_aux=False, holomorphic=False):
    return _jacobian(fun, argnums, has_aux, False, True)


def jacrev(fun, argnums=0, has_aux=False, holomorphic=False, allow_int=False):
    return _jacobian(fun, argnums, has_aux, allow_int, False)


def hessian(fun, argnums=0, has_aux=False, holomorphic=False):
    return jacfwd(jacrev(fun, argnums, has_aux), argnums, has_aux)


def _at(function, primals, has_aux):
    inputs = _differentiable(tuple(primals), True)
    with nested():
        value, aux = split_aux(function(*inputs), has_aux)
    return inputs, emitted(value), (aux,) if has_aux else ()


def jvp(fun, primals, tangents, has_aux=False):
    inputs, value, aux = _at(fun, primals, has_aux)
    require_same_types(tangents_of(inputs), tuple(tangents), None, ("the primal", "its tangent"))
    return (value, tangents_of(value), *aux)


def vjp(fun, *primals, has_aux=False, reduce_axes=()):
    inputs, value, aux = _at(fun, primals, has_aux)
    return (value, lambda cotangent: tangents_of(inputs), *aux)


def linearize(fun, *primals, has_aux=False):
    _, value, aux = _at(fun, primals, has_aux)
    return (value, lambda *tangents: tangents_of(value), *aux)


def linear_transpose(fun, *primals, reduce_axes=()):
    return lambda cotangent: emitted(primals)


def custom_derivative(fun, nondiff_argnums=(), nondiff_argnames=()):
    """`custom_jvp` and `custom_vjp`. The rules change no shape."""

    @functools.wraps(fun)
    @tl.forwards
    def call(*arguments, **keywords):
        return fun(*arguments, **keywords)

    call.defjvp = call.def_jvp = call.def_fwd = call.def_bwd = _inert.unchanged
    call.defjvps = call.defvjp = _inert.nothing
    call.fun = fun
    return call


def custom_gradient(fun):
    return lambda *arguments, **keywords: fun(*arguments, **keywords)[0]
