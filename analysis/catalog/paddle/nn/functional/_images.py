"""What the functions on images share. Paddle always wants the batch axis."""

import tensorls as tl
from tensorls.shapes import is_sequence

from paddle._core import operand, resized

FORMATS = {1: "NCL", 2: "NCHW", 3: "NCDHW"}


def is_last(data_format):
    """Whether the channels come last."""
    if tl.is_unknown(data_format):
        return tl.some_bool()
    return data_format is not None and data_format.upper() in ("NLC", "NHWC", "NDHWC")


def parts(x, spatial, data_format):
    """The batch size, the channels and the spatial sizes."""
    shape = tl.require_rank(operand(x), spatial + 2)
    return (shape[0], shape[-1], shape[1:-1]) if is_last(data_format) else (shape[0], shape[1], shape[2:])


def image(x, batch, channels, sizes, data_format):
    return resized(x, (batch,) + sizes + (channels,) if is_last(data_format) else (batch, channels) + sizes)


def padding_pairs(padding, spatial, data_format):
    """Pairs of (before, after), or the name of a mode."""
    if tl.is_unknown(padding):
        return padding
    if isinstance(padding, str):
        return padding.lower()
    if is_sequence(padding) and tl.is_exact(padding):
        if len(padding) == spatial + 2 and is_sequence(padding[0]):
            return tuple([tuple(pair) for pair in (padding[1:-1] if is_last(data_format) else padding[2:])])
        if len(padding) == 2 * spatial:
            return tuple([(padding[2 * at], padding[2 * at + 1]) for at in range(spatial)])
    return tuple([(amount, amount) for amount in tl.ints(padding, spatial, "padding")])


def window_padding(sizes, padding, kernel, stride, dilation, ceil_mode=False):
    """Paddle divides towards zero, so a window that overhangs by less than a stride still counts."""
    if tl.is_unknown(padding) or padding == "same":
        return padding
    pairs = []
    for at, (before, after) in enumerate(((0, 0),) * len(sizes) if padding == "valid" else padding):
        after += stride[at] - 1 if ceil_mode else 0
        overhang = dilation[at] * (kernel[at] - 1) + 1 - (sizes[at] + before + after)
        pairs.append((before, after + overhang if tl.certainly(0 < overhang < stride[at]) else after))
    return tuple(pairs)
