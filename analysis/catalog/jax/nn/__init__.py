import tensorls as tl

from .._core import JAX, static
from ..numpy import tanh
from . import initializers


def identity(x):
    return JAX.operand(x)


def relu(x):
    return tl.elementwise(JAX, "same", x, 0)


hard_tanh = relu


def softplus(x):
    return tl.elementwise(JAX, "floating", x)


selu = relu6 = log_sigmoid = soft_sign = hard_sigmoid = hard_silu = hard_swish = mish = log1mexp = softplus
sparse_plus = sparse_sigmoid = softplus


def sigmoid(x):
    return tl.elementwise(JAX, "same", x, accepts="float complex")


silu = swish = sigmoid


def gelu(x, approximate=True):
    return softplus(x)


@tl.aliases(negative_slope="alpha")
def elu(x, alpha=1.0):
    return tl.elementwise(JAX, "floating", x, alpha)


celu = leaky_relu = elu


def squareplus(x, b=4):
    return tl.elementwise(JAX, "floating", x, b)


def glu(x, axis=-1):
    return sigmoid(JAX.split(x, 2, axis)[0])


def _normalized(x, axis, *others):
    x = JAX.inexact(x)
    tl.axes(x, axis)
    return JAX.shaped(x, tl.broadcast(x, *[JAX.operand(each) for each in others if each is not None]))


def softmax(x, axis=-1, where=None):
    value = _normalized(x, axis, where)
    if tl.is_constant(axis) and isinstance(axis, int) and tl.certainly(tl.size(value, axis) == 1) and tl.called_by_user():
        if tl.certainly(tl.rank(value) == 2) and tl.certainly(tl.numel(value) > 1) and where is None:
            tl.warn("degenerate-softmax", "axis {} of {} has size 1, so the result does not depend on the input", axis, value)
    return value


log_softmax = softmax


def standardize(x, axis=-1, mean=None, variance=None, epsilon=1e-05, where=None):
    return _normalized(x, axis, mean, variance)


def logsumexp(a, axis=None, b=None, keepdims=False, return_sign=False, where=None):
    x = tl.elementwise(JAX, "floating", a, b)
    value = JAX.fold(x, axis, keepdims, tl.dtype(x), where)
    return (JAX.real(value), value) if return_sign else value


def logmeanexp(x, axis=None, where=None, keepdims=False):
    return logsumexp(x, axis, keepdims=keepdims, where=where)


def one_hot(x, num_classes, *, dtype=None, axis=-1):
    x = JAX.convert_data(x)
    shape = tl.with_axis(x, axis, tl.as_int(static(num_classes), "num_classes"))
    return JAX.new(shape, JAX.dtype_of(dtype, JAX.default_float), x)


def dot_product_attention(query, key, value, bias=None, mask=None, *, scale=None, is_causal=False, query_seq_lengths=None,
                          key_value_seq_lengths=None, local_window_size=None, implementation=None, return_residual=False):
    query, key, value = JAX.operands((query, key, value))
    tl.signature("...tnh,...skh,...skh->...", query, key, value)
    heads, groups = tl.size(query, -2), tl.size(key, -2)
    tl.require(heads % groups == 0, "shape-mismatch", "{} query heads cannot share {} key heads", heads, groups)
    if mask is not None:
        tl.require_dtype(JAX.operand(mask), "bool", "the mask")
    for extra in (bias, mask):
        if extra is not None and groups == heads:
            tl.broadcast(JAX.operand(extra), (heads, tl.size(query, -3), tl.size(key, -3)))
    result = JAX.new(tl.shape(query), tl.same_dtype(query, key, value), query, key, value)
    return (result, JAX.shaped(result, tl.shape(result)[:-1])) if return_residual else result
