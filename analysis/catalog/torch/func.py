"""Function transforms. Each runs the function once, on one sample or at one point."""

import tensorls as tl
import torch
from torch.utils._pytree import tree_map


def _fresh(tree):
    """Tensors like these, whose values and history are not known."""
    return tree_map(
        lambda leaf: (
            tl.like(leaf, cls=torch.Tensor, shape=tl.shape(leaf), requires_grad=tl.unknown())
            if tl.is_tensor(leaf)
            else leaf
        ),
        tree,
    )


def derivative_of(outputs, inputs):
    def block(output, input):
        return tl.like(
            output, cls=torch.Tensor, shape=tl.shape(output) + tl.shape(input), requires_grad=tl.unknown()
        )

    return tree_map(lambda output: tree_map(lambda input: block(output, input), inputs), outputs)


def _map_with_axes(function, tree, axes):
    """`axes` is a prefix of the tree: an int or None stands for all leaves below it."""
    if tl.is_unknown(axes) or tl.is_unknown(tree):
        return tl.unknown()
    if isinstance(axes, dict):
        return {key: _map_with_axes(function, tree[key], axes[key]) for key in tree}
    if isinstance(axes, (tuple, list)):
        if tl.is_tensor(tree):
            return _map_with_axes(function, tree, axes[0])
        tl.require(
            len(axes) == len(tree),
            "invalid-argument",
            "{} axes are given for {} values",
            len(axes),
            len(tree),
        )
        return tuple(_map_with_axes(function, item, axis) for item, axis in zip(tree, axes))
    return tree if axes is None else tree_map(lambda leaf: function(leaf, axes), tree)


@tl.forwards
def vmap(func, in_dims=0, out_dims=0, randomness="error", *, chunk_size=None):
    @tl.forwards
    def mapped(*args, **kwargs):
        sizes = []

        def sample(leaf, axis):
            if not tl.is_tensor(leaf):
                tl.require(
                    not tl.is_constant(leaf), "invalid-argument", "only tensors can be mapped, not {}", leaf
                )
                return tl.unknown()
            sizes.append(tl.size(leaf, axis))
            tl.same_size(
                sizes[0], sizes[-1], "the mapped axes differ in size: {} and {}", sizes[0], sizes[-1]
            )
            return tl.like(leaf, cls=torch.Tensor, shape=tl.without_axis(leaf, axis))

        def stacked(leaf, axis):
            if not tl.is_tensor(leaf):
                return tl.unknown()
            return tl.like(
                leaf,
                shape=tl.with_axis(leaf, axis, sizes[0] if sizes else tl.some_size()),
                requires_grad=tl.unknown(),
            )

        return _map_with_axes(stacked, func(*_map_with_axes(sample, args, in_dims), **kwargs), out_dims)

    return mapped


def _evaluate(func, args, kwargs, argnums, has_aux):
    """The output, the auxiliary output in a tuple, and the inputs that are differentiated."""
    with torch.enable_grad():
        output = func(*_fresh(args), **kwargs)
    inputs = tuple(args[i] for i in argnums) if isinstance(argnums, tuple) else args[argnums]
    return (output[0], (output[1],), inputs) if has_aux else (output, (), inputs)


@tl.forwards
def grad_and_value(func, argnums=0, has_aux=False):
    @tl.forwards
    def differentiated(*args, **kwargs):
        output, aux, inputs = _evaluate(func, args, kwargs, argnums, has_aux)
        tl.require_rank(output, 0, 0, "the function's result")
        return _fresh(inputs), _fresh((output,) + aux if has_aux else output)

    return differentiated


@tl.forwards
def grad(func, argnums=0, has_aux=False):
    @tl.forwards
    def differentiated(*args, **kwargs):
        gradient, value = grad_and_value(func, argnums, has_aux)(*args, **kwargs)
        return (gradient, value[1]) if has_aux else gradient

    return differentiated


@tl.forwards
def jacrev(func, argnums=0, has_aux=False, **options):
    @tl.forwards
    def differentiated(*args, **kwargs):
        output, aux, inputs = _evaluate(func, args, kwargs, argnums, has_aux)
        return (derivative_of(output, inputs),) + aux if has_aux else derivative_of(output, inputs)

    return differentiated


jacfwd = jacrev


@tl.forwards
def hessian(func, argnums=0):
    return jacrev(jacrev(func, argnums), argnums)


@tl.forwards
def vjp(func, *primals, has_aux=False):
    output, aux, _ = _evaluate(func, primals, {}, (), has_aux)
    return (output, lambda cotangents, retain_graph=True, create_graph=None: _fresh(primals)) + aux


@tl.forwards
def jvp(func, primals, tangents, *, strict=False, has_aux=False):
    output, aux, _ = _evaluate(func, primals, {}, (), has_aux)
    return (output, _fresh(output)) + aux


@tl.forwards
def functionalize(func, *, remove="mutations"):
    return func


def _exchange(module, tensors):
    """Puts tensors in the places that their keys name, and returns those that were there."""
    previous = {}
    for key, value in tensors.items():
        path, _, name = key.rpartition(".")
        owner = module.get_submodule(path)
        previous[key] = getattr(owner, name, None)
        tl.object_setattr(owner, name, value)
    return previous


@tl.forwards
def functional_call(
    module, parameter_and_buffer_dicts, args=None, kwargs=None, *, tie_weights=True, strict=False
):
    tensors = {}
    for part in (
        parameter_and_buffer_dicts
        if isinstance(parameter_and_buffer_dicts, (tuple, list))
        else [parameter_and_buffer_dicts]
    ):
        tensors.update(part)
    if not tl.is_constant(tuple(tensors)):
        return tl.unknown()
    previous = _exchange(module, tensors)
    try:
        return module(
            *(() if args is None else args if isinstance(args, tuple) else (args,)), **(kwargs or {})
        )
    finally:
        _exchange(module, previous)


def stack_module_state(models):
    def stacked(named):
        return {
            name: tl.like(value, cls=torch.Tensor, shape=(len(models),) + tl.shape(value))
            for name, value in named
        }

    return stacked(models[0].named_parameters()), stacked(models[0].named_buffers())
