import tensorls as tl

from paddle._core import PADDLE, operand, resized

from ._images import FORMATS, image, is_last, padding_pairs, parts, window_padding


def _convolution(spatial):
    @tl.aliases(input="x")
    def conv(
        x,
        weight,
        bias=None,
        stride=1,
        padding=0,
        dilation=1,
        groups=1,
        data_format=FORMATS[spatial],
        name=None,
    ):
        x, weight = operand(x), operand(weight)
        if data_format is not None and not tl.is_constant(data_format):
            return resized(x, tl.require_rank(x, spatial + 2)[:1] + tl.shape(tl.unknown()))
        sizes, kernel = (
            parts(x, spatial, data_format)[2],
            tl.require_rank(weight, spatial + 2, name="weight")[2:],
        )
        stride, dilation = tl.ints(stride, spatial, "stride"), tl.ints(dilation, spatial, "dilation")
        padding = window_padding(
            sizes, padding_pairs(padding, spatial, data_format), kernel, stride, dilation
        )
        return tl.convolve(
            PADDLE,
            x,
            weight,
            None if bias is None else operand(bias),
            spatial,
            stride,
            padding,
            dilation,
            groups,
            channels_last=is_last(data_format),
        )

    return conv


def _same_padding(sizes, kernel, stride):
    """Paddle pads as for a plain convolution of the same input, even when it is transposed."""
    spatial = len(sizes)
    return tuple(
        [
            (0, max((sizes[at] - 1) // stride[at] * stride[at] + kernel[at - spatial] - sizes[at], 0))
            for at in range(spatial)
        ]
    )


def _transposed(
    spatial, x, weight, bias, stride, padding, output_padding, groups, dilation, output_size, data_format
):
    x, weight, padding = operand(x), operand(weight), padding_pairs(padding, spatial, data_format)
    if tl.certainly(padding == "same"):
        padding, dilation = (
            _same_padding(parts(x, spatial, data_format)[2], tl.shape(weight), tl.ints(stride, spatial)),
            1,
        )
    value = tl.convolve(
        PADDLE,
        x,
        weight,
        None if bias is None else operand(bias),
        spatial,
        stride,
        padding,
        dilation,
        groups,
        channels_last=is_last(data_format),
        transposed=True,
        output_padding=output_padding,
    )
    if output_size is None:
        return value
    batch, channels, _ = parts(value, spatial, data_format)
    return image(
        value, batch, channels, tl.ints(tl.as_shape(output_size), spatial, "output_size"), data_format
    )


conv1d = _convolution(1)
conv2d = _convolution(2)
conv3d = _convolution(3)


def conv1d_transpose(
    x,
    weight,
    bias=None,
    stride=1,
    padding=0,
    output_padding=0,
    groups=1,
    dilation=1,
    output_size=None,
    data_format="NCL",
    name=None,
):
    return _transposed(
        1, x, weight, bias, stride, padding, output_padding, groups, dilation, output_size, data_format
    )


def conv2d_transpose(
    x,
    weight,
    bias=None,
    stride=1,
    padding=0,
    output_padding=0,
    dilation=1,
    groups=1,
    output_size=None,
    data_format="NCHW",
    name=None,
):
    return _transposed(
        2, x, weight, bias, stride, padding, output_padding, groups, dilation, output_size, data_format
    )


def conv3d_transpose(
    x,
    weight,
    bias=None,
    stride=1,
    padding=0,
    output_padding=0,
    groups=1,
    dilation=1,
    output_size=None,
    data_format="NCDHW",
    name=None,
):
    return _transposed(
        3, x, weight, bias, stride, padding, output_padding, groups, dilation, output_size, data_format
    )
