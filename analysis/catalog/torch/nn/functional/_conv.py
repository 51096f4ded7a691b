"""Convolutions, and the other operations that move the cells of an image about."""

import tensorls as tl
from torch._core import TORCH, ints, product_dtype, result, tensor

from ._checks import SPATIAL_NAMES, name_axes, require_choice, require_filled, require_setting


def _require_padding_word(padding, stride, spatial):
    require_choice(padding, "padding", ("same", "valid"))
    if padding == "same":
        require_setting(
            ints(stride, spatial, "stride") == (1,) * spatial,
            "padding='same' needs a stride of 1, not {}",
            stride,
        )


def _require_outward(padding, spatial):
    if tl.is_constant(padding):
        require_setting(
            min(ints(padding, spatial, "padding")) >= 0, "the padding cannot be negative, but is {}", padding
        )


def _convolution(spatial):
    names = SPATIAL_NAMES[spatial]

    def convolution(input, weight, bias=None, stride=1, padding=0, dilation=1, groups=1):
        if tl.certainly(isinstance(padding, str)):
            _require_padding_word(padding, stride, spatial)
        elif padding != 0:
            _require_outward(padding, spatial)
        name_axes(input, names)
        return tl.convolve(
            TORCH, input, weight, bias, spatial, stride, padding, dilation, groups, unbatched=True
        )

    return convolution


def _transposed_convolution(spatial):
    def convolution(input, weight, bias=None, stride=1, padding=0, output_padding=0, groups=1, dilation=1):
        if output_padding != 0:
            for extra, step, spread in zip(
                ints(output_padding, spatial), ints(stride, spatial), ints(dilation, spatial)
            ):
                require_setting(
                    0 <= extra < max(step, spread),
                    "output_padding ({}) must be smaller than the stride or the dilation",
                    extra,
                )
        name_axes(input, SPATIAL_NAMES[spatial])
        return tl.convolve(
            TORCH,
            input,
            weight,
            bias,
            spatial,
            stride,
            padding,
            dilation,
            groups,
            transposed=True,
            output_padding=output_padding,
            unbatched=True,
        )

    return convolution


conv1d = _convolution(1)
conv2d = _convolution(2)
conv3d = _convolution(3)
conv_transpose1d = _transposed_convolution(1)
conv_transpose2d = _transposed_convolution(2)
conv_transpose3d = _transposed_convolution(3)


def conv_tbc(input, weight, bias, pad=0):
    batch, channels = tl.signature("tbi,kio,o->bo", input, weight, bias)
    steps = tl.size(input, 0) + 2 * pad - tl.size(weight, 0) + 1
    return result((steps, batch, channels), product_dtype(input, weight), input, weight, bias)


def unfold(input, kernel_size, dilation=1, padding=0, stride=1):
    tl.require_rank(tensor(input), 3, 4)
    require_filled(input, -3)
    kernel = ints(kernel_size, 2, "kernel_size")
    slid = tl.slide(input, 2, kernel, stride, padding, dilation, unbatched=True)
    shape = slid[:-3] + (slid[-3] * kernel[0] * kernel[1], slid[-2] * slid[-1])
    return result(shape, tl.require_dtype(input, "bool float complex"), input, contiguous=True)


def fold(input, output_size, kernel_size, dilation=1, padding=0, stride=1):
    shape = tl.require_rank(tensor(input), 2, 3)
    size = ints(output_size, 2, "output_size")
    kernel = ints(kernel_size, 2, "kernel_size")
    cells = kernel[0] * kernel[1]
    tl.require(
        shape[-2] % cells == 0,
        "shape-mismatch",
        "the {} rows of {} are not a multiple of the kernel's {} cells",
        shape[-2],
        input,
        cells,
    )
    blocks = tl.numel(tl.slide((1, 1) + size, 2, kernel, stride, padding, dilation))
    tl.same_size(
        shape[-1],
        blocks,
        "the input {} has {} blocks, but the output size takes {}",
        input,
        shape[-1],
        blocks,
    )
    return result(
        shape[:-2] + (shape[-2] // cells,) + size, tl.require_dtype(input, "bool float complex"), input
    )


def pixel_shuffle(input, upscale_factor):
    shape = tl.require_rank(tensor(input), 3, None)
    factor = tl.as_int(upscale_factor, "upscale_factor")
    require_setting(factor > 0, "upscale_factor must be positive, not {}", factor)
    cells = factor * factor
    tl.require(
        shape[-3] % cells == 0,
        "shape-mismatch",
        "the {} channels of {} are not a multiple of {}, the factor squared",
        shape[-3],
        input,
        cells,
    )
    return result(
        shape[:-3] + (shape[-3] // cells, shape[-2] * factor, shape[-1] * factor), tl.dtype(input), input
    )


def pixel_unshuffle(input, downscale_factor):
    shape = tl.require_rank(tensor(input), 3, None)
    factor = tl.as_int(downscale_factor, "downscale_factor")
    require_setting(factor > 0, "downscale_factor must be positive, not {}", factor)
    for size in (shape[-2], shape[-1]):
        tl.require(
            size % factor == 0,
            "shape-mismatch",
            "the size {} in {} is not a multiple of {}",
            size,
            input,
            factor,
        )
    return result(
        shape[:-3] + (shape[-3] * factor * factor, shape[-2] // factor, shape[-1] // factor),
        tl.dtype(input),
        input,
    )


def channel_shuffle(input, groups):
    shape = tl.require_rank(tensor(input), 3, None)
    require_setting(groups > 0, "groups must be positive, not {}", groups)
    channels = tl.size(input, 1)
    tl.require(
        channels % groups == 0,
        "shape-mismatch",
        "the {} channels of {} do not split into {} groups",
        channels,
        input,
        groups,
    )
    return result(shape, tl.dtype(input), input)


native_channel_shuffle = channel_shuffle


def pad(input, pad, mode="constant", value=None):
    input = tensor(input)
    amounts = tl.as_shape(pad, None)
    if not tl.is_exact(amounts):
        return result(_blurred(input), tl.dtype(input), input)
    require_setting(
        not isinstance(pad, int) and len(amounts) % 2 == 0,
        "the padding must hold pairs of ints, but is {}",
        pad,
    )
    count = len(amounts) // 2
    pairs = tuple((amounts[2 * i], amounts[2 * i + 1]) for i in range(count - 1, -1, -1))
    if tl.certainly(mode != "constant"):
        _require_edges(input, pairs, mode, value)
    else:
        tl.require_rank(input, count, None)
    return result(tl.padded(input, pairs), tl.dtype(input), input)


def _blurred(input):
    shape = tl.shape(input)
    return tuple(tl.some_size() for _ in shape) if tl.is_exact(shape) else tl.shape(tl.unknown())


def _require_edges(input, pairs, mode, value):
    """Padding that copies cells needs a channel axis, and enough cells to copy."""
    require_choice(mode, "mode", ("constant", "reflect", "replicate", "circular"))
    require_setting(value is None or value == 0, "padding in mode {} takes no value", mode)
    count = len(pairs)
    require_setting(1 <= count <= 3, "padding in mode {} covers 1 to 3 axes, not {}", mode, count)
    shape = tl.require_rank(input, count + 1, count + 2)
    if mode != "circular":
        require_filled(input, -count - 1)
    for i, pair in enumerate(pairs):
        size = shape[i - count]
        for amount in pair:
            if tl.certainly(mode == "reflect" and amount >= size or mode == "circular" and amount > size):
                tl.fail(
                    "shape-mismatch",
                    "a padding of {} in mode {} is too wide for the size {} in {}",
                    amount,
                    mode,
                    size,
                    input,
                )
