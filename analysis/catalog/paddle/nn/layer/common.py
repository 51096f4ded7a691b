import _inert
import tensorls as tl

from paddle import _shaping
from paddle._core import is_int

from .. import functional as F
from .layers import Layer, _Applied


class Identity(Layer):
    __init__ = _inert.nothing

    @tl.forwards
    def forward(self, input):
        return input


class Linear(Layer):
    def __init__(self, in_features, out_features, weight_attr=None, bias_attr=None, name=None):
        self.weight = self.create_parameter([in_features, out_features])
        self.bias = self.create_parameter([out_features], bias_attr)

    def forward(self, input):
        return F.linear(input, self.weight)


class Bilinear(Layer):
    def __init__(self, in1_features, in2_features, out_features, weight_attr=None, bias_attr=None, name=None):
        self.weight = self.create_parameter([out_features, in1_features, in2_features])
        self.bias = self.create_parameter([1, out_features], bias_attr)

    def forward(self, x1, x2):
        return F.bilinear(x1, x2, self.weight)


class Embedding(Layer):
    def __init__(
        self, num_embeddings, embedding_dim, padding_idx=None, *settings, dtype=None, _weight=None, **options
    ):
        self.weight = (
            self.create_parameter([num_embeddings, embedding_dim], dtype=dtype)
            if _weight is None
            else _weight
        )

    @tl.aliases(input="x")
    def forward(self, x):
        return F.embedding(x, self.weight)


class Flatten(Layer):
    @tl.aliases(start_dim="start_axis", end_dim="stop_axis")
    def __init__(self, start_axis=1, stop_axis=-1):
        self.start_axis, self.stop_axis = start_axis, stop_axis

    def forward(self, input):
        return _shaping.flatten(input, self.start_axis, self.stop_axis)


class Unflatten(_Applied):
    _function = _shaping.unflatten


class Upsample(_Applied):
    _function = F.interpolate


class UpsamplingNearest2D(Layer):
    def __init__(self, size=None, scale_factor=None, data_format="NCHW", name=None):
        self.size, self.scale_factor, self.data_format = size, scale_factor, data_format

    def forward(self, x):
        return F.interpolate(x, self.size, self.scale_factor, "bilinear", data_format=self.data_format)


class UpsamplingBilinear2D(Layer):
    __init__, forward = UpsamplingNearest2D.__init__, UpsamplingNearest2D.forward


class Unfold(Layer):
    @tl.aliases(kernel_size="kernel_sizes", stride="strides", padding="paddings", dilation="dilations")
    def __init__(self, kernel_sizes, dilations=1, paddings=0, strides=1, name=None):
        self._window = kernel_sizes, strides, paddings, dilations

    def forward(self, input):
        return F.unfold(input, *self._window)


class Fold(_Applied):
    _function = F.fold


class Dropout(_Applied):
    _function = F.dropout


class Dropout2D(_Applied):
    _function = F.dropout2d


class Dropout3D(_Applied):
    _function = F.dropout3d


class AlphaDropout(_Applied):
    _function = F.alpha_dropout


class FeatureAlphaDropout(_Applied):
    _function = F.feature_alpha_dropout


class PixelShuffle(_Applied):
    _function = F.pixel_shuffle


class PixelUnshuffle(_Applied):
    _function = F.pixel_unshuffle


class ChannelShuffle(_Applied):
    _function = F.channel_shuffle


class _Pad(Layer):
    def __init__(self, padding, *settings, data_format=None, **options):
        self._pad = [padding] * 2 * self._spatial if is_int(padding) else padding
        formats = [
            each for each in settings if tl.is_unknown(each) or isinstance(each, str) and each.startswith("N")
        ]
        self._data_format = formats[0] if formats else data_format

    def forward(self, x):
        return F.pad(x, self._pad, data_format=self._data_format)


class Pad1D(_Pad):
    _spatial = 1


class Pad2D(_Pad):
    _spatial = 2


class Pad3D(_Pad):
    _spatial = 3


class ZeroPad1D(_Pad):
    _spatial = 1


class ZeroPad2D(_Pad):
    _spatial = 2


class ZeroPad3D(_Pad):
    _spatial = 3


class ConstantPad1D(_Pad):
    _spatial = 1


class ConstantPad2D(_Pad):
    _spatial = 2


class ConstantPad3D(_Pad):
    _spatial = 3


class ReflectionPad1D(_Pad):
    _spatial = 1


class ReflectionPad2D(_Pad):
    _spatial = 2


class ReflectionPad3D(_Pad):
    _spatial = 3


class ReplicationPad1D(_Pad):
    _spatial = 1


class ReplicationPad2D(_Pad):
    _spatial = 2


class ReplicationPad3D(_Pad):
    _spatial = 3


class CircularPad1D(_Pad):
    _spatial = 1


class CircularPad2D(_Pad):
    _spatial = 2


class CircularPad3D(_Pad):
    _spatial = 3
