import tensorls as tl

from . import activations as _self
from . import ops as _ops
from .ops import (celu, elu, gelu, glu, hard_shrink, hard_sigmoid, hard_silu, hard_swish, hard_tanh, leaky_relu, log_sigmoid,
                  log_softmax, relu6, selu, sigmoid, silu, soft_shrink, softmax, softplus, softsign, sparse_plus,
                  sparse_sigmoid, sparsemax, squareplus, swish, tanh, tanh_shrink, threshold)
from .ops import exp as exponential
from .ops import softplus as mish


def linear(x):
    return x


def relu(x, negative_slope=0.0, max_value=None, threshold=0.0):
    return _ops.relu(x) if negative_slope == 0 else _ops.leaky_relu(x)


def _some_activation(x):
    return _ops.copy(x)


def get(identifier):
    if tl.is_unknown(identifier):
        return _some_activation
    if identifier is None:
        return linear
    if not isinstance(identifier, str):
        return identifier
    found = getattr(_self, identifier, None) if tl.is_constant(identifier) else None
    return _some_activation if found is None or tl.is_unknown(found) else found
