import tensorls as tl
from tensorls.tracing import note_effect
from torch import Tensor
from torch._core import tensor
from torch._modes import enable_grad, inference_mode, no_grad, set_grad_enabled
from torch._operators import keep_grads
from torch._plumbing import Inert, undecided

from . import functional
from .function import Function

detect_anomaly = set_detect_anomaly = Inert
gradcheck = gradgradcheck = undecided


class _VariableMeta(type):
    def __instancecheck__(cls, instance):
        return isinstance(instance, Tensor)


class Variable(metaclass=_VariableMeta):
    def __new__(cls, data, requires_grad=False, volatile=False, name=None):
        return tl.like(tensor(data), cls=Tensor, requires_grad=requires_grad)


def _as_tuple(tensors):
    return (tensors,) if tl.is_tensor(tensors) else tuple(tensors)


def _require_differentiable(outputs, gradients):
    note_effect("backward")
    if gradients is None and not tl.is_unknown(outputs):
        for output in _as_tuple(outputs):
            if tl.certainly(tl.numel(output) != 1):
                tl.fail("autograd-misuse", "{} is not a scalar, so its gradient must be given", output)
    elif tl.is_tensor(outputs) and tl.is_tensor(gradients):
        tl.same_shape(outputs, gradients)
    if tl.is_tensor(outputs) and tl.certainly(not tl.field(outputs, "requires_grad")):
        tl.fail("autograd-misuse", "{} does not require grad", outputs)


def backward(
    tensors, grad_tensors=None, retain_graph=None, create_graph=False, grad_variables=None, inputs=None
):
    keep_grads(inputs)
    _require_differentiable(tensors, grad_variables if grad_tensors is None else grad_tensors)


def grad(
    outputs,
    inputs,
    grad_outputs=None,
    retain_graph=None,
    create_graph=False,
    only_inputs=True,
    allow_unused=None,
    is_grads_batched=False,
    materialize_grads=False,
):
    def gradient(input):
        if tl.certainly(not tl.field(input, "requires_grad")):
            tl.fail("autograd-misuse", "the input {} does not require grad", input)
        shape = (tl.some_size(),) + tl.shape(input) if is_grads_batched else tl.shape(input)
        value = tl.like(
            tensor(input), cls=Tensor, shape=shape, requires_grad=tl.unknown() if create_graph else False
        )
        return tl.either(value, None) if allow_unused and not materialize_grads else value

    if not is_grads_batched:
        _require_differentiable(outputs, grad_outputs)
    if tl.certainly(isinstance(inputs, dict)):
        return {name: gradient(input) for name, input in inputs.items()}
    return tl.map_items(gradient, _as_tuple(inputs))
