import tensorls as tl
from torch._plumbing import do_nothing

from .. import functional as F
from .._weights import new_vector, new_weight
from ..functional._checks import require_choice, require_setting
from ..functional._conv import _require_edges, _require_padding_word
from .lazy import LazyModuleMixin
from .module import Module
from .utils import _reverse_repeat_tuple


def _require_groups(channels, groups, name):
    tl.require(
        channels % groups == 0,
        "shape-mismatch",
        "{} ({}) is not a multiple of groups ({})",
        name,
        channels,
        groups,
    )


def _weight_shape(in_channels, out_channels, groups, transposed):
    return (in_channels, out_channels // groups) if transposed else (out_channels, in_channels // groups)


def _new_kernel(in_channels, out_channels, groups, kernel_size, transposed, placement):
    if not tl.certainly(groups == 1):
        require_setting(groups > 0, "groups must be positive, not {}", groups)
        _require_groups(in_channels, groups, "in_channels")
        _require_groups(out_channels, groups, "out_channels")
    return new_weight(_weight_shape(in_channels, out_channels, groups, transposed) + kernel_size, *placement)


class _ConvNd(Module):
    @tl.forwards
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride,
        padding,
        dilation,
        transposed,
        output_padding,
        groups,
        bias,
        padding_mode,
        device=None,
        dtype=None,
    ):
        self.in_channels = in_channels
        self.out_channels = out_channels
        self.kernel_size = kernel_size
        self.stride = stride
        self.padding = padding
        self.dilation = dilation
        self.transposed = transposed
        self.output_padding = output_padding
        self.groups = groups
        self.padding_mode = padding_mode
        if tl.certainly(padding_mode != "zeros"):
            require_choice(
                padding_mode,
                "padding_mode",
                ("zeros",) if transposed else ("zeros", "reflect", "replicate", "circular"),
            )
        self.weight = _new_kernel(in_channels, out_channels, groups, kernel_size, transposed, (device, dtype))
        self.bias = new_vector(out_channels, (device, dtype)) if bias else None

    reset_parameters = do_nothing

    @property
    def _reversed_padding_repeated_twice(self):
        return tl.unknown() if isinstance(self.padding, str) else _reverse_repeat_tuple(self.padding, 2)


class _Conv(_ConvNd):
    @tl.forwards
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        dilation=1,
        groups=1,
        bias=True,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        spatial = self._spatial
        if tl.certainly(isinstance(padding, str)):
            _require_padding_word(padding, stride, spatial)
        elif not tl.is_unknown(padding) and not isinstance(padding, str):
            padding = tl.per_axis(padding, spatial, _per_axis)
        _ConvNd.__init__(
            self,
            in_channels,
            out_channels,
            tl.per_axis(kernel_size, spatial, _per_axis),
            tl.per_axis(stride, spatial, _per_axis),
            padding,
            tl.per_axis(dilation, spatial, _per_axis),
            False,
            (0,) * spatial,
            groups,
            bias,
            padding_mode,
            device,
            dtype,
        )

    def _conv_forward(self, input, weight, bias):
        if self.padding_mode != "zeros" and tl.certainly(isinstance(self.padding, tuple)):
            _require_edges(input, tuple((amount, amount) for amount in self.padding), self.padding_mode, None)
        return self._convolve(input, weight, bias, self.stride, self.padding, self.dilation, self.groups)

    def forward(self, input):
        return self._conv_forward(input, self.weight, self.bias)


def _per_axis(value, spatial):
    """The constructor takes sequences of any length; only the convolution checks them."""
    if tl.certainly(isinstance(value, int)):
        return (value,) * spatial
    if not tl.is_unknown(value) and isinstance(value, (tuple, list)):
        return tuple(value)
    return (value,) * spatial if tl.is_constant(value) else tl.ints(value, spatial)


class _ConvTransposeNd(_ConvNd):
    def _output_padding(
        self, input, output_size, stride, padding, kernel_size, num_spatial_dims, dilation=None
    ):
        if output_size is None:
            return self.output_padding
        spatial = num_spatial_dims
        smallest = tl.slide(
            input, spatial, kernel_size, stride, padding, dilation or 1, transposed=True, unbatched=True
        )
        wanted = tl.as_shape(output_size)
        extra = tuple(wanted[i] - smallest[i] for i in range(-spatial, 0))
        for i, step in enumerate(tl.ints(stride, spatial)):
            tl.require(
                0 <= extra[i] < step,
                "shape-mismatch",
                "the output size {} must be at least {} and less than {}",
                wanted[i - spatial],
                smallest[i - spatial],
                smallest[i - spatial] + step,
            )
        return extra


class _ConvTranspose(_ConvTransposeNd):
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size,
        stride=1,
        padding=0,
        output_padding=0,
        groups=1,
        bias=True,
        dilation=1,
        padding_mode="zeros",
        device=None,
        dtype=None,
    ):
        kernel_size, stride, padding, dilation, output_padding = [
            _per_axis(value, self._spatial)
            for value in (kernel_size, stride, padding, dilation, output_padding)
        ]
        _ConvNd.__init__(
            self,
            in_channels,
            out_channels,
            kernel_size,
            stride,
            padding,
            dilation,
            True,
            output_padding,
            groups,
            bias,
            padding_mode,
            device,
            dtype,
        )

    def forward(self, input, output_size=None):
        extra = self._output_padding(
            input, output_size, self.stride, self.padding, self.kernel_size, self._spatial, self.dilation
        )
        return self._convolve(
            input, self.weight, self.bias, self.stride, self.padding, extra, self.groups, self.dilation
        )


class _LazyConvXdMixin(LazyModuleMixin):
    __complete__ = True

    def __init__(self, out_channels, kernel_size, *args, **kwargs):
        super().__init__(tl.some_size("in_channels"), out_channels, kernel_size, *args, **kwargs)

    def initialize_parameters(self, input, *args, **kwargs):
        self.in_channels = tl.require_rank(input, self._spatial + 1, self._spatial + 2)[-self._spatial - 1]
        _require_groups(self.in_channels, self.groups, "in_channels")
        channels = _weight_shape(self.in_channels, self.out_channels, self.groups, self.transposed)
        tl.update(self.weight, shape=tl.as_shape(channels + self.kernel_size))


class Conv1d(_Conv):
    _spatial = 1
    _convolve = staticmethod(F.conv1d)


class Conv2d(_Conv):
    _spatial = 2
    _convolve = staticmethod(F.conv2d)


class Conv3d(_Conv):
    _spatial = 3
    _convolve = staticmethod(F.conv3d)


class LazyConv1d(_LazyConvXdMixin, Conv1d):
    pass


class LazyConv2d(_LazyConvXdMixin, Conv2d):
    pass


class LazyConv3d(_LazyConvXdMixin, Conv3d):
    pass


class ConvTranspose1d(_ConvTranspose):
    _spatial = 1
    _convolve = staticmethod(F.conv_transpose1d)


class ConvTranspose2d(_ConvTranspose):
    _spatial = 2
    _convolve = staticmethod(F.conv_transpose2d)


class ConvTranspose3d(_ConvTranspose):
    _spatial = 3
    _convolve = staticmethod(F.conv_transpose3d)


class LazyConvTranspose1d(_LazyConvXdMixin, ConvTranspose1d):
    pass


class LazyConvTranspose2d(_LazyConvXdMixin, ConvTranspose2d):
    pass


class LazyConvTranspose3d(_LazyConvXdMixin, ConvTranspose3d):
    pass
