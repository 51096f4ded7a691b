import tensorls as tl
from torch._core import TORCH, product_dtype, result, tensor

from ._checks import require_shape


def linear(input, weight, bias=None):
    return tl.linear(TORCH, input, weight, bias)


def bilinear(input1, input2, weight, bias=None):
    outputs, first, second = tl.require_rank(tensor(weight), 3, 3, "weight")
    for input, features in ((tensor(input1), first), (tensor(input2), second)):
        size = tl.size(input, -1)
        tl.same_size(
            size, features, "the input {} has {} features, but the weight expects {}", input, size, features
        )
    require_shape(bias, (outputs,), "bias")
    batch = tl.same_shape(tl.shape(input1)[:-1], tl.shape(input2)[:-1])
    return result(batch + (outputs,), product_dtype(input1, input2, weight), input1, input2, weight, bias)
