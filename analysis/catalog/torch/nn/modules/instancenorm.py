import tensorls as tl
from torch._core import tensor

from .. import functional as F
from .batchnorm import _LazyNormBase, _NormBase


class _InstanceNorm(_NormBase):
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=False,
        track_running_stats=False,
        device=None,
        dtype=None,
        *,
        bias=True,
    ):
        _NormBase.__init__(
            self, num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias
        )

    def forward(self, input):
        input = tensor(input)
        shape = tl.require_rank(input, self._spatial + 1, self._spatial + 2)
        batched = tl.like(input, shape=(1,) + tuple(shape[i] for i in range(-self._spatial - 1, 0)))
        output = F.instance_norm(
            batched,
            self.running_mean,
            self.running_var,
            self.weight,
            self.bias,
            not self.track_running_stats or self.training,
        )
        return tl.like(output, shape=shape)


class InstanceNorm1d(_InstanceNorm):
    _spatial = 1


class InstanceNorm2d(_InstanceNorm):
    _spatial = 2


class InstanceNorm3d(_InstanceNorm):
    _spatial = 3


class LazyInstanceNorm1d(_LazyNormBase, InstanceNorm1d):
    pass


class LazyInstanceNorm2d(_LazyNormBase, InstanceNorm2d):
    pass


class LazyInstanceNorm3d(_LazyNormBase, InstanceNorm3d):
    pass
