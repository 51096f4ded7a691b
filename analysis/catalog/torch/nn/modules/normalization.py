import tensorls as tl
from torch._plumbing import do_nothing

from .. import functional as F
from .._weights import new_weight
from .module import Module


class _TailNorm(Module):
    def _start(self, normalized_shape, eps, elementwise_affine, device, dtype):
        self.normalized_shape = tl.as_shape(normalized_shape)
        self.eps = eps
        self.elementwise_affine = elementwise_affine
        self.weight = new_weight(self.normalized_shape, device, dtype) if elementwise_affine else None

    reset_parameters = do_nothing


class LayerNorm(_TailNorm):
    def __init__(
        self, normalized_shape, eps=1e-5, elementwise_affine=True, bias=True, device=None, dtype=None
    ):
        self._start(normalized_shape, eps, elementwise_affine, device, dtype)
        self.bias = tl.like(self.weight) if elementwise_affine and bias else None

    def forward(self, input):
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias)


class RMSNorm(_TailNorm):
    def __init__(self, normalized_shape, eps=None, elementwise_affine=True, device=None, dtype=None):
        self._start(normalized_shape, eps, elementwise_affine, device, dtype)

    def forward(self, x):
        return F.rms_norm(x, self.normalized_shape, self.weight)


class GroupNorm(Module):
    def __init__(
        self, num_groups, num_channels, eps=1e-5, affine=True, device=None, dtype=None, *, bias=True
    ):
        tl.require(
            num_channels % num_groups == 0,
            "shape-mismatch",
            "{} channels do not split into {} groups",
            num_channels,
            num_groups,
        )
        self.num_groups = num_groups
        self.num_channels = num_channels
        self.eps = eps
        self.affine = affine
        self.weight = new_weight((num_channels,), device, dtype) if affine else None
        self.bias = tl.like(self.weight) if affine and bias else None

    reset_parameters = do_nothing

    def forward(self, input):
        return F.group_norm(input, self.num_groups, self.weight, self.bias)


class LocalResponseNorm(Module):
    def __init__(self, size, alpha=1e-4, beta=0.75, k=1.0):
        self.size, self.alpha, self.beta, self.k = size, alpha, beta, k

    def forward(self, input):
        return F.local_response_norm(input, self.size)


class CrossMapLRN2d(LocalResponseNorm):
    pass
