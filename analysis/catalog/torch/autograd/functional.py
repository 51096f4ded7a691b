import tensorls as tl
import torch
from torch.func import derivative_of


def _with_grad(func, inputs):
    inputs = inputs if isinstance(inputs, tuple) else (inputs,)
    with torch.enable_grad():
        return func(*[tl.like(input, requires_grad=True) for input in inputs])


@tl.forwards
def jacobian(func, inputs, create_graph=False, strict=False, vectorize=False, strategy="reverse-mode"):
    return derivative_of(_with_grad(func, inputs), inputs)


@tl.forwards
def hessian(
    func, inputs, create_graph=False, strict=False, vectorize=False, outer_jacobian_strategy="reverse-mode"
):
    _with_grad(func, inputs)
    return derivative_of(inputs, inputs)


@tl.forwards
def vjp(func, inputs, v=None, create_graph=False, strict=False):
    return derivative_of(_with_grad(func, inputs), torch.empty(())), derivative_of(inputs, torch.empty(()))


hvp = vhp = vjp


@tl.forwards
def jvp(func, inputs, v=None, create_graph=False, strict=False):
    output = _with_grad(func, inputs)
    return derivative_of(output, torch.empty(())), derivative_of(output, torch.empty(()))
