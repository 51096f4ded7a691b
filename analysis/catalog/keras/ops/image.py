import tensorls as tl

from .._core import KERAS as _K
from .._core import channels_last as _channels_last
from .._core import operand as _operand
from .._core import operation as _operation


def _with_size(images, height, width, data_format):
    shape, size = tl.require_rank(images, 3, 4, "the images"), (tl.as_int(height), tl.as_int(width))
    return shape[:-3] + size + shape[-1:] if _channels_last(data_format) else shape[:-2] + size


@_operation
def resize(images, size, interpolation="bilinear", antialias=False, crop_to_aspect_ratio=False, pad_to_aspect_ratio=False,
           fill_mode="constant", fill_value=0.0, data_format=None):
    x = _operand(images)
    return _K.new(_with_size(x, size[0], size[1], data_format), "float32" if tl.certainly(tl.dtype(x) == "float32") else tl.unknown(), x)


@_operation
def rgb_to_grayscale(images, data_format=None):
    x = _operand(images)
    return _K.shaped(x, tl.with_size(x, -1 if _channels_last(data_format) else -3, 1))


@_operation
def extract_patches(images, size, strides=None, dilation_rate=1, padding="valid", data_format=None):
    x = _operand(images)
    if not tl.certainly(tl.rank(x) == 4 and _channels_last(data_format) and tl.is_constant(size)):
        return _K.shaped(x, tl.unknown())
    window = tl.ints(size, 2)
    return _K.shaped(x, tl.slide(x, 2, window, window if strides is None else strides, padding, dilation_rate,
                                 tl.numel(window) * tl.size(x, -1), channels_last=True))
