"""Convolution and pooling."""

import tensorls as tl

from .. import activations as _activations
from .._core import SETTINGS as _SETTINGS
from ..ops.nn import _pooled, _slid, _spread, adaptive_max_pool as _adaptive_pool
from ._base import BuiltIn as _BuiltIn


class _Spatial(_BuiltIn):
    def _set_format(self, data_format):
        self.data_format = _SETTINGS.data_format if data_format is None else data_format
        self._channel_axis = -1 if self.data_format == "channels_last" else 1

    def _images(self, inputs):
        return self._input(inputs, self.rank + 2, self.rank + 2)


class _Convolving(_Spatial):
    def _set(self, filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias):
        self._set_format(data_format)
        self.filters, self.padding, self.use_bias = filters, padding, use_bias
        self.kernel_size, self.strides = tl.ints(kernel_size, self.rank, "kernel_size"), tl.ints(strides, self.rank, "strides")
        self.dilation_rate, self.activation = tl.ints(dilation_rate, self.rank), _activations.get(activation)

    def _make_weights(self, x):
        self._channels = self._closed(x, self._channel_axis)
        self._filters = self._make_kernels(self._channels)
        self.bias = self.add_weight((self._filters,)) if self.use_bias else None

    def _shape_after(self, x):
        return _slid(x, self.rank, self.kernel_size, self.strides, self.padding, self.data_format, self.dilation_rate, self._filters)

    def call(self, inputs):
        x = self._images(inputs)
        self._require_size(x, self._channel_axis, self._channels)
        # A model casts its inputs, but a layer that is called directly does not.
        if tl.certainly(not tl.field(x, "traced")):
            tl.require_dtype(x, "float complex")
        return self.activation(self._output(self._shape_after(x), x))


class _Conv(_Convolving):
    def __init__(self, filters, kernel_size, strides=1, padding="valid", data_format=None, dilation_rate=1, groups=1,
                 activation=None, use_bias=True, *arguments, **options):
        super().__init__(**options)
        self._set(filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias)
        self.groups = groups

    def _make_kernels(self, channels):
        tl.require(channels % self.groups == 0, "shape-mismatch", "{} channels do not divide into {} groups", channels, self.groups)
        self.kernel = self.add_weight(self.kernel_size + (channels // self.groups, self.filters))
        return tl.size(self.kernel, -1)


class _ConvTranspose(_Convolving):
    def __init__(self, filters, kernel_size, strides=1, padding="valid", output_padding=None, data_format=None,
                 dilation_rate=1, activation=None, use_bias=True, *arguments, **options):
        super().__init__(**options)
        self._set(filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias)
        self.output_padding = output_padding

    def _make_kernels(self, channels):
        self.kernel = self.add_weight(self.kernel_size + (self.filters, channels))
        return tl.size(self.kernel, -2)

    def _shape_after(self, x):
        return _spread(x, self.rank, self.kernel_size, self.strides, self.padding, self.output_padding, self.data_format,
                       self.dilation_rate, self._filters)


class _DepthwiseConv(_Convolving):
    def __init__(self, kernel_size, strides=1, padding="valid", depth_multiplier=1, data_format=None, dilation_rate=1,
                 activation=None, use_bias=True, *arguments, **options):
        super().__init__(**options)
        self._set(None, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias)
        self.depth_multiplier = depth_multiplier

    def _make_kernels(self, channels):
        self.kernel = self.add_weight(self.kernel_size + (channels, self.depth_multiplier))
        return channels * tl.size(self.kernel, -1)


class _SeparableConv(_Convolving):
    def __init__(self, filters, kernel_size, strides=1, padding="valid", data_format=None, dilation_rate=1,
                 depth_multiplier=1, activation=None, use_bias=True, *arguments, **options):
        super().__init__(**options)
        self._set(filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias)
        self.depth_multiplier = depth_multiplier

    def _make_kernels(self, channels):
        self.depthwise_kernel = self.add_weight(self.kernel_size + (channels, self.depth_multiplier))
        self.pointwise_kernel = self.add_weight((1,) * self.rank + (channels * self.depth_multiplier, self.filters))
        return tl.size(self.pointwise_kernel, -1)


class _Pooling(_Spatial):
    def __init__(self, pool_size=2, strides=None, padding="valid", data_format=None, name=None, **options):
        super().__init__(name=name, **options)
        self._set_format(data_format)
        self.pool_size, self.padding = tl.ints(pool_size, self.rank, "pool_size"), padding
        self.strides = self.pool_size if strides is None else tl.ints(strides, self.rank, "strides")

    def call(self, inputs):
        x = self._images(inputs)
        return tl.like(x, shape=_pooled(x, self.rank, self.pool_size, self.strides, self.padding, self.data_format))


class _AdaptivePooling(_Spatial):
    def __init__(self, output_size, data_format=None, **options):
        super().__init__(**options)
        self._set_format(data_format)
        self.output_size = output_size

    def call(self, inputs):
        return _adaptive_pool(self._images(inputs), self.output_size, self.data_format)


class _GlobalPooling(_Spatial):
    _averages = False

    def __init__(self, data_format=None, keepdims=False, **options):
        super().__init__(**options)
        self._set_format(data_format)
        self.keepdims = keepdims

    def call(self, inputs, mask=None):
        x, first = self._images(inputs), 1 if self._channel_axis == -1 else 2
        shape = tl.reduced(x, tuple(range(first, first + self.rank)), self.keepdims)
        return self._output(shape, x) if self._averages else tl.like(x, shape=shape)


class Conv1D(_Conv): rank = 1
class Conv2D(_Conv): rank = 2
class Conv3D(_Conv): rank = 3
class Conv1DTranspose(_ConvTranspose): rank = 1
class Conv2DTranspose(_ConvTranspose): rank = 2
class Conv3DTranspose(_ConvTranspose): rank = 3
class DepthwiseConv1D(_DepthwiseConv): rank = 1
class DepthwiseConv2D(_DepthwiseConv): rank = 2
class SeparableConv1D(_SeparableConv): rank = 1
class SeparableConv2D(_SeparableConv): rank = 2
class MaxPooling1D(_Pooling): rank = 1
class MaxPooling2D(_Pooling): rank = 2
class MaxPooling3D(_Pooling): rank = 3
class AveragePooling1D(_Pooling): rank = 1
class AveragePooling2D(_Pooling): rank = 2
class AveragePooling3D(_Pooling): rank = 3
class AdaptiveMaxPooling1D(_AdaptivePooling): rank = 1
class AdaptiveMaxPooling2D(_AdaptivePooling): rank = 2
class AdaptiveMaxPooling3D(_AdaptivePooling): rank = 3
class AdaptiveAveragePooling1D(_AdaptivePooling): rank = 1
class AdaptiveAveragePooling2D(_AdaptivePooling): rank = 2
class AdaptiveAveragePooling3D(_AdaptivePooling): rank = 3
class GlobalMaxPooling1D(_GlobalPooling): rank = 1
class GlobalMaxPooling2D(_GlobalPooling): rank = 2
class GlobalMaxPooling3D(_GlobalPooling): rank = 3
class GlobalAveragePooling1D(_GlobalPooling): rank, _averages = 1, True
class GlobalAveragePooling2D(_GlobalPooling): rank, _averages = 2, True
class GlobalAveragePooling3D(_GlobalPooling): rank, _averages = 3, True


Convolution1D = Conv1D
Convolution2D = Conv2D
Convolution3D = Conv3D
Convolution1DTranspose = Conv1DTranspose
Convolution2DTranspose = Conv2DTranspose
Convolution3DTranspose = Conv3DTranspose
SeparableConvolution1D = SeparableConv1D
SeparableConvolution2D = SeparableConv2D
MaxPool1D = MaxPooling1D
MaxPool2D = MaxPooling2D
MaxPool3D = MaxPooling3D
AvgPool1D = AveragePooling1D
AvgPool2D = AveragePooling2D
AvgPool3D = AveragePooling3D
GlobalMaxPool1D = GlobalMaxPooling1D
GlobalMaxPool2D = GlobalMaxPooling2D
GlobalMaxPool3D = GlobalMaxPooling3D
GlobalAvgPool1D = GlobalAveragePooling1D
GlobalAvgPool2D = GlobalAveragePooling2D
GlobalAvgPool3D = GlobalAveragePooling3D
