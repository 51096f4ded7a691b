import tensorls as tl

from paddle._core import ALIASES, INEXACT, PADDLE, operand, resized, same
from paddle._creation import cast

__aliases__ = ALIASES


def relu(x, *settings, **options):
    """No setting of an activation changes the shape."""
    return same(x, INEXACT)


relu_ = relu6 = leaky_relu = leaky_relu_ = elu = elu_ = celu = selu = gelu = silu = swish = mish = rrelu = (
    relu
)
hardshrink = softshrink = tanhshrink = hardtanh = hardsigmoid = hardswish = thresholded_relu = relu
softplus = softsign = log_sigmoid = logsigmoid = relu


def prelu(x, weight, data_format="NCHW", name=None):
    count = tl.numel(operand(weight))
    if tl.certainly(count > 1):
        channels = tl.size(x, 1 if data_format[1] == "C" else -1)
        tl.same_size(count, channels, "there are {} slopes for {} channels")
    return same(x)


def softmax(x, axis=-1, dtype=None, name=None, *, out=None):
    tl.axis(operand(x), -1 if axis is None else axis, scalar=True)
    return PADDLE.finish(same(x if dtype is None else cast(x, dtype), INEXACT), out)


log_softmax = softmax_ = softmax


def gumbel_softmax(x, temperature=1.0, hard=False, axis=-1, name=None):
    return softmax(x, axis)


def maxout(x, groups, axis=1, name=None):
    size = tl.size(operand(x), axis)
    tl.require(
        size % groups == 0, "shape-mismatch", "a size of {} does not divide into {} parts", size, groups
    )
    return resized(x, tl.with_size(x, axis, size // groups))


def glu(x, axis=-1, name=None):
    return maxout(x, 2, axis)


def swiglu(x, y=None, name=None):
    return glu(x) if y is None else same(x)
