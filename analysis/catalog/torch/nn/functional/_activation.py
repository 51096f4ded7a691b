import tensorls as tl
import torch
from torch._core import FLOAT, INEXACT, REAL_NUMBER, product_dtype, result, same, store, tensor

from ._checks import require_choice, require_setting


def _activate(input, accepts, inplace=False):
    value = same(input, accepts)
    return store(input, value) if inplace is True and tl.is_tensor(input) else value


def _plain(accepts):
    def activation(input, inplace=False):
        return _activate(input, accepts, inplace)

    return activation


def _in_place(function):
    def twin(input, *args, **kwargs):
        return function(input, *args, inplace=True, **kwargs)

    return twin


relu = relu6 = _plain(REAL_NUMBER)
selu = mish = hardswish = hardsigmoid = _plain(FLOAT)
silu = _plain(INEXACT)


def elu(input, alpha=1.0, inplace=False):
    return _activate(input, FLOAT, inplace)


def celu(input, alpha=1.0, inplace=False):
    require_setting(alpha != 0, "alpha cannot be 0")
    return _activate(input, FLOAT, inplace)


def leaky_relu(input, negative_slope=0.01, inplace=False):
    return _activate(input, FLOAT, inplace)


def rrelu(input, lower=1 / 8, upper=1 / 3, training=False, inplace=False):
    require_setting(lower <= upper, "lower ({}) exceeds upper ({})", lower, upper)
    return _activate(input, FLOAT, inplace)


def hardtanh(input, min_val=-1.0, max_val=1.0, inplace=False):
    require_setting(min_val <= max_val, "min_val ({}) exceeds max_val ({})", min_val, max_val)
    return _activate(input, REAL_NUMBER, inplace)


def threshold(input, threshold, value, inplace=False):
    return _activate(input, REAL_NUMBER, inplace)


relu_ = _in_place(relu)
elu_ = _in_place(elu)
selu_ = _in_place(selu)
celu_ = _in_place(celu)
leaky_relu_ = _in_place(leaky_relu)
rrelu_ = _in_place(rrelu)
hardtanh_ = _in_place(hardtanh)
threshold_ = _in_place(threshold)


def gelu(input, approximate="none"):
    if approximate != "none":
        require_choice(approximate, "approximate", ("none", "tanh"))
    return same(input, FLOAT)


def hardshrink(input, lambd=0.5):
    return same(input, FLOAT)


def softshrink(input, lambd=0.5):
    require_setting(lambd >= 0, "lambd cannot be negative")
    return same(input, FLOAT)


def logsigmoid(input):
    return same(input, FLOAT)


def softplus(input, beta=1.0, threshold=20.0):
    return same(input, FLOAT)


def softsign(input):
    tl.require_dtype(tensor(input), "int float complex")
    return torch.tanh(input)


tanhshrink = softsign


def tanh(input):
    return torch.tanh(input)


def sigmoid(input):
    return torch.sigmoid(input)


def prelu(input, weight):
    input = tensor(input)
    shape = tl.shape(input)
    tl.require_dtype(input, FLOAT)
    tl.require_rank(tensor(weight), 0, 1, "weight")
    if tl.certainly(tl.numel(weight) != 1) and tl.is_exact(shape):
        channels = shape[1] if len(shape) > 1 else 1
        tl.same_size(
            channels,
            tl.numel(weight),
            "the input {} has {} channels, but there are {} slopes",
            input,
            channels,
            tl.numel(weight),
        )
    return result(shape, product_dtype(input, weight), input, weight, contiguous="inputs")


def glu(input, dim=-1):
    tl.require_rank(tensor(input), 1, None)
    size = tl.size(input, dim)
    tl.require(
        size % 2 == 0, "shape-mismatch", "axis {} of {} is halved, but its size {} is odd", dim, input, size
    )
    return result(tl.with_size(input, dim, size // 2), tl.require_dtype(input, FLOAT), input)


def _softmax_axis(input, dim):
    if dim is not None:
        return dim
    shape = tl.shape(input)
    if not tl.is_exact(shape):
        return tl.unknown()
    return 0 if len(shape) in (0, 1, 3) else 1


def softmax(input, dim=None, _stacklevel=3, dtype=None):
    return torch.softmax(input, _softmax_axis(input, dim), dtype=dtype)


softmin = softmax


def log_softmax(input, dim=None, _stacklevel=3, dtype=None):
    return torch.log_softmax(input, _softmax_axis(input, dim), dtype=dtype)


def gumbel_softmax(logits, tau=1, hard=False, eps=1e-10, dim=-1):
    return tl.like(torch.softmax(logits, dim), note=None)
