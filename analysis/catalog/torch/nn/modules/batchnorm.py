import tensorls as tl
from torch._core import TORCH, create, tensor
from torch._plumbing import do_nothing

from .. import functional as F
from .._weights import new_vector
from ..functional._checks import SPATIAL_NAMES, name_axes
from .lazy import LazyModuleMixin
from .module import Module


class _NormBase(Module):
    _buffer_names = ("running_mean", "running_var", "num_batches_tracked")
    _version = 2

    @tl.forwards
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        device=None,
        dtype=None,
        *,
        bias=True,
    ):
        self.num_features = num_features
        self.eps = eps
        self.momentum = momentum
        self.affine = affine
        self.track_running_stats = track_running_stats
        self.weight = new_vector(num_features, (device, dtype)) if affine else None
        self.bias = tl.like(self.weight) if affine and bias else None
        if track_running_stats:
            self.running_mean = (
                tl.like(self.weight, cls=TORCH.tensor, requires_grad=False, contiguous=True)
                if tl.certainly(affine)
                else create(tl.as_shape((num_features,)), dtype=dtype, device=device)
            )
            self.running_var = tl.like(self.running_mean)
            self.num_batches_tracked = tl.like(self.running_mean, shape=(), dtype="int64")
        else:
            self.running_mean = self.running_var = self.num_batches_tracked = None

    reset_parameters = reset_running_stats = _check_input_dim = do_nothing


class _BatchNorm(_NormBase):
    def forward(self, input):
        self._check_input_dim(input)
        mean = self.running_mean
        return F.batch_norm(
            input,
            mean,
            self.running_var,
            self.weight,
            self.bias,
            mean is None or self.training,
            0.1,
            self.eps,
        )


class BatchNorm1d(_BatchNorm):
    def _check_input_dim(self, input):
        tl.require_rank(tensor(input), 2, 3)


class _SpatialBatchNorm(_BatchNorm):
    def _check_input_dim(self, input):
        tl.require_rank(tensor(input), self._spatial + 2, self._spatial + 2)
        name_axes(input, SPATIAL_NAMES[self._spatial])

    def forward(self, input):
        if not tl.is_exact(tl.shape(input)) and (self.affine or self.track_running_stats):
            rank = self._spatial + 2
            input = tl.like(
                tensor(input),
                shape=tl.with_size(tl.require_rank(input, rank, rank), 1, tl.as_int(self.num_features)),
            )
        return _BatchNorm.forward(self, input)


class BatchNorm2d(_SpatialBatchNorm):
    _spatial = 2


class BatchNorm3d(_SpatialBatchNorm):
    _spatial = 3


class SyncBatchNorm(_BatchNorm):
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        process_group=None,
        device=None,
        dtype=None,
        *,
        bias=True,
    ):
        _BatchNorm.__init__(
            self, num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias
        )
        self.process_group = process_group

    def forward(self, input):
        # Other processes may add to a batch of one.
        return F.batch_norm(
            input, self.running_mean, self.running_var, self.weight, self.bias, tl.some_bool()
        )

    @classmethod
    def convert_sync_batchnorm(cls, module, process_group=None):
        if tl.is_unknown(module):
            return module
        if isinstance(module, _BatchNorm):
            converted = cls(module.num_features)
            for name, value in tl.slots(module):
                setattr(converted, name, value)
            return converted
        for name, child in module.named_children():
            module.add_module(name, cls.convert_sync_batchnorm(child))
        return module


class _LazyNormBase(LazyModuleMixin):
    __complete__ = True

    def __init__(
        self,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        device=None,
        dtype=None,
        *,
        bias=True,
    ):
        _NormBase.__init__(
            self,
            tl.some_size("num_features"),
            eps,
            momentum,
            affine,
            track_running_stats,
            device,
            dtype,
            bias=bias,
        )

    def initialize_parameters(self, input):
        self.num_features = tl.size(input, 1)
        for vector in (self.weight, self.bias, self.running_mean, self.running_var):
            if vector is not None:
                tl.update(vector, shape=(self.num_features,))


class LazyBatchNorm1d(_LazyNormBase, BatchNorm1d):
    pass


class LazyBatchNorm2d(_LazyNormBase, BatchNorm2d):
    pass


class LazyBatchNorm3d(_LazyNormBase, BatchNorm3d):
    pass
