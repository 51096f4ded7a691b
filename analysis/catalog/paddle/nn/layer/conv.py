import tensorls as tl

from ..functional import conv as _conv
from .layers import Layer


def _kernel(layer, first, second, kernel_size, groups, dtype=None):
    tl.require(
        first % groups == 0, "invalid-argument", "{} channels do not divide into {} groups", first, groups
    )
    return layer.create_parameter(
        (first, second // groups) + tl.ints(kernel_size, layer._spatial, "kernel_size"), dtype=dtype
    )


class _Conv(Layer):
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        dilation=1,
        groups=1,
        *settings,
        bias=True,
        padding_mode="zeros",
        device=None,
        dtype=None,
        weight_attr=None,
        bias_attr=None,
        data_format=None,
    ):
        # Earlier releases take these by position.
        if settings:
            bias_attr, data_format = (settings + (None, bias_attr, data_format)[len(settings) - 1 :])[2:4]
        tl.require(
            in_channels % groups == 0,
            "invalid-argument",
            "{} channels do not divide into {} groups",
            in_channels,
            groups,
        )
        self.weight = _kernel(self, out_channels, in_channels, kernel_size, groups, dtype)
        self.bias = self.create_parameter([out_channels], bias_attr, dtype) if bias else None
        self._in_channels, self._out_channels, self._groups = in_channels, out_channels, groups
        self._window, self._data_format = (stride, padding, dilation), data_format

    @tl.aliases(input="x")
    def forward(self, x):
        return type(self)._function(x, self.weight, None, *self._window, self._groups, self._data_format)


class Conv1D(_Conv):
    _spatial, _function = 1, _conv.conv1d


class Conv2D(_Conv):
    _spatial, _function = 2, _conv.conv2d


class Conv3D(_Conv):
    _spatial, _function = 3, _conv.conv3d


class _ConvTranspose(Layer):
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        output_padding=0,
        dilation=1,
        groups=1,
        weight_attr=None,
        bias_attr=None,
        data_format=None,
    ):
        self.weight = _kernel(self, in_channels, out_channels, kernel_size, groups)
        self.bias = self.create_parameter([out_channels], bias_attr)
        self._window, self._data_format = (stride, padding, output_padding, groups, dilation), data_format

    def forward(self, x, output_size=None):
        return _conv._transposed(
            self._spatial, x, self.weight, None, *self._window, output_size, self._data_format
        )


class Conv1DTranspose(_ConvTranspose):
    _spatial = 1

    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        output_padding=0,
        groups=1,
        dilation=1,
        weight_attr=None,
        bias_attr=None,
        data_format=None,
    ):
        super().__init__(
            in_channels,
            out_channels,
            kernel_size,
            stride,
            padding,
            output_padding,
            dilation,
            groups,
            weight_attr,
            bias_attr,
            data_format,
        )


class Conv2DTranspose(_ConvTranspose):
    _spatial = 2


class Conv3DTranspose(_ConvTranspose):
    _spatial = 3


Conv1d, Conv2d, Conv3d = Conv1D, Conv2D, Conv3D
