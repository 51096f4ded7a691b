import tensorls as tl

from paddle._core import operand

from .. import functional as F
from ..functional.norm import _by_channel
from .layers import Layer, _Applied


class _BatchNorm(Layer):
    _ranks = (2, 5)

    def __init__(
        self,
        num_features,
        momentum=0.9,
        epsilon=1e-05,
        weight_attr=None,
        bias_attr=None,
        data_format=None,
        use_global_stats=None,
        name=None,
    ):
        self.weight = self.create_parameter([num_features], weight_attr)
        self.bias = self.create_parameter([num_features], bias_attr)
        self._mean, self._variance = (
            self.create_parameter([num_features]),
            self.create_parameter([num_features]),
        )
        self._num_features, self._data_format = num_features, data_format

    def forward(self, input):
        input = operand(input)
        tl.require_rank(input, *self._ranks)
        return _by_channel(input, self._data_format, self.weight)


class BatchNorm1D(_BatchNorm):
    _ranks = (2, 3)


class BatchNorm2D(_BatchNorm):
    _ranks = (4, 4)


class BatchNorm3D(_BatchNorm):
    _ranks = (5, 5)


class SyncBatchNorm(_BatchNorm):
    @classmethod
    def convert_sync_batchnorm(cls, layer):
        return layer


class BatchNorm(Layer):
    _ranks = (2, 5)

    def __init__(
        self,
        num_channels,
        act=None,
        is_test=False,
        momentum=0.9,
        epsilon=1e-05,
        param_attr=None,
        bias_attr=None,
        dtype="float32",
        data_layout="NCHW",
        *settings,
        **options,
    ):
        _BatchNorm.__init__(
            self, num_channels, weight_attr=param_attr, bias_attr=bias_attr, data_format=data_layout
        )
        if dtype == "float64":
            self._cast(dtype)

    forward = _BatchNorm.forward


class _InstanceNorm(Layer):
    def __init__(
        self,
        num_features,
        epsilon=1e-05,
        momentum=0.9,
        weight_attr=None,
        bias_attr=None,
        data_format=None,
        name=None,
    ):
        self.scale = self.create_parameter([num_features], weight_attr)
        self.bias = self.create_parameter([num_features], bias_attr)

    def forward(self, input):
        input = operand(input)
        tl.require_rank(input, *self._ranks)
        return _by_channel(input, None, self.scale)


class InstanceNorm1D(_InstanceNorm):
    _ranks = (2, 3)


class InstanceNorm2D(_InstanceNorm):
    _ranks = (4, 4)


class InstanceNorm3D(_InstanceNorm):
    _ranks = (5, 5)


class GroupNorm(Layer):
    @tl.aliases(eps="epsilon")
    def __init__(
        self,
        num_groups,
        num_channels,
        epsilon=1e-05,
        *settings,
        affine=True,
        device=None,
        dtype=None,
        weight_attr=None,
        bias_attr=None,
        data_format="NCHW",
        name=None,
    ):
        self.weight = (
            tl.unknown() if settings else self.create_parameter([num_channels], affine and weight_attr, dtype)
        )
        self.bias = (
            tl.unknown() if settings else self.create_parameter([num_channels], affine and bias_attr, dtype)
        )
        self._data_format = data_format

    def forward(self, input):
        return _by_channel(input, self._data_format, self.weight)


class LayerNorm(Layer):
    @tl.aliases(eps="epsilon")
    def __init__(
        self,
        normalized_shape,
        epsilon=1e-05,
        *settings,
        elementwise_affine=True,
        bias=True,
        device=None,
        dtype=None,
        weight_attr=None,
        bias_attr=None,
        name=None,
    ):
        self._normalized_shape = list(tl.as_shape(normalized_shape))
        flat = [tl.numel(tl.as_shape(normalized_shape))]
        self.weight = (
            tl.unknown()
            if settings
            else self.create_parameter(flat, elementwise_affine and weight_attr, dtype)
        )
        self.bias = (
            tl.unknown()
            if settings
            else self.create_parameter(flat, elementwise_affine and bias and bias_attr, dtype)
        )

    def forward(self, input):
        return F.layer_norm(input, self._normalized_shape, self.weight)


class LocalResponseNorm(_Applied):
    _function = F.local_response_norm
