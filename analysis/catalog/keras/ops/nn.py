"""The neural-network part of keras.ops."""

import tensorls as tl
from tensorflow import nn as _tf
from tensorflow._core import MODE as _MODE
from tensorflow._core import dtype_of as _dtype_of

from .._core import KERAS as _K
from .._core import SETTINGS as _SETTINGS
from .._core import channels_last as _channels_last
from .._core import is_symbolic as _is_symbolic
from .._core import operand as _operand
from .._core import operation as _operation


def _activated(x, kinds="float"):
    # Nothing checks the dtype of a KerasTensor until the model runs.
    if not _is_symbolic(x):
        tl.require_dtype(_operand(x), kinds)
    return _K.rewritten(_operand(x))


def _stretched(x, *others):
    return _K.shaped(x, tl.broadcast(x, *_K.operands(others)))


hard_sigmoid = hard_silu = hard_swish = hard_tanh = log_sigmoid = selu = softplus = softsign = _operation(lambda x: _activated(x))
sparse_plus = sparse_sigmoid = hard_sigmoid
sigmoid = silu = swish = tanh_shrink = _operation(lambda x: _activated(x, "float complex"))
relu = relu6 = _operation(lambda x: _activated(x, "int float"))
celu = elu = _operation(lambda x, alpha=1.0: _activated(x))
gelu = _operation(lambda x, approximate=True: _activated(x))
hard_shrink = soft_shrink = _operation(lambda x, threshold=0.5: _activated(x, "float complex"))
squareplus = _operation(lambda x, b=4: _stretched(_activated(x, "float complex"), b))
threshold = _operation(lambda x, threshold, default_value: _stretched(_activated(x, "int float"), threshold, default_value))
leaky_relu = _operation(lambda x, negative_slope=0.2: _tf.leaky_relu(_operand(x)))


@_operation
def softmax(x, axis=-1):
    tl.axes(_operand(x), axis)
    return _activated(x)


log_softmax = sparsemax = softmax


@_operation
def glu(x, axis=-1):
    return tl.split(_K, _activated(x, "float complex"), axis, "equal", 2)[0]


def normalize(x, axis=-1, order=2, epsilon=None):
    if tl.certainly(tl.rank(_operand(x)) == 0):
        return tl.unknown()
    tl.axes(_operand(x), axis)
    return _K.retyped(_operand(x), _K.averaged(tl.dtype(_operand(x))))


@_operation
def moments(x, axes, keepdims=False, synchronized=False):
    return _tf.moments(_operand(x), axes, None, keepdims)


@_operation
def batch_normalization(x, mean, variance, axis, offset=None, scale=None, epsilon=0.001):
    return _K.rewritten(_operand(x))


@_operation
def layer_normalization(x, gamma=None, beta=None, axis=-1, epsilon=None, **options):
    return _K.rewritten(_operand(x))


def rms_normalization(x, scale=None, axis=-1, epsilon=None):
    return layer_normalization(x)


@_operation
def one_hot(x, num_classes, axis=-1, dtype=None, sparse=False):
    return _K.new(tl.with_axis(_operand(x), -1 if axis is None else axis, tl.as_int(num_classes)), _dtype_of(dtype, _SETTINGS.floatx), _operand(x))


@_operation
def multi_hot(inputs, num_classes=None, axis=-1, dtype=None, sparse=False, **options):
    hot = one_hot(_operand(inputs), options.get("num_tokens", num_classes), axis, dtype)
    return _K.shaped(hot, tl.without_axis(hot, 1 if tl.rank(hot) > 2 else 0))


@_operation
def depth_to_space(x, block_size, data_format="channels_last"):
    return _tf.depth_to_space(_operand(x), block_size, "NHWC" if _channels_last(data_format) else "NCHW")


@_operation
def space_to_depth(x, block_size, data_format="channels_last"):
    return _tf.space_to_depth(_operand(x), block_size, "NHWC" if _channels_last(data_format) else "NCHW")


def _padding_word(padding):
    if tl.is_constant(padding) and (not isinstance(padding, str) or padding.lower() not in ("valid", "same", "causal")):
        tl.fail("invalid-argument", "the padding must be 'valid' or 'same', not {}; for an amount use a ZeroPadding layer", padding)
    return padding.lower()


def _slid(x, count, kernel, strides, padding, data_format, dilation=1, channels=None, **transposition):
    """The shape after a window has passed."""
    tl.require_rank(x, count + 2)
    padding = _padding_word(padding)
    return tl.slide(x, count, kernel, strides, "same" if padding == "causal" else padding, dilation, channels=channels,
                    channels_last=_channels_last(data_format), **transposition)


def _pooled(x, count, window, strides, padding, data_format):
    """A model refuses a window that exceeds its input, but eager kernels may give an empty result."""
    last = _channels_last(data_format)
    if tl.certainly(not _MODE.graph) and not _tf._fits(tl.require_rank(x, count + 2), count, tl.ints(window, count), padding, last):
        return tl.map_items(lambda size: tl.some_size(), tl.shape(x))
    return _slid(x, count, window, strides, padding, data_format)


def _spread(x, count, kernel, strides, padding, output_padding, data_format, dilation, channels):
    """The shape after a transposed convolution."""
    shape, last = tl.require_rank(x, count + 2), _channels_last(data_format)
    extras = (None,) * count if output_padding is None else tl.ints(output_padding, count)
    sizes = []
    for size, window, stride, gap, extra in zip(shape[1:-1] if last else shape[2:], tl.ints(kernel, count),
                                                tl.ints(strides, count), tl.ints(dilation, count), extras):
        window, same = (window - 1) * gap + 1, _padding_word(padding) == "same"
        if extra is None:
            sizes.append(size * stride + (0 if same else max(window - stride, 0)))
        else:
            sizes.append((size - 1) * stride + (window % 2 if same else window) + extra)
    return (shape[0], *sizes, channels) if last else (shape[0], channels, *sizes)


def _over_space(x, shape_for):
    """For operations that read the number of spatial axes from their input."""
    x = _operand(x)
    return _K.shaped(x, shape_for(x, len(tl.require_rank(x, 3, 5)) - 2) if tl.is_exact(tl.shape(x)) else tl.unknown())


def _channels(x, data_format):
    return tl.size(x, -1 if _channels_last(data_format) else 1)


@_operation
def max_pool(inputs, pool_size, strides=None, padding="valid", data_format=None):
    strides = pool_size if strides is None else strides
    return _over_space(inputs, lambda x, count: _pooled(x, count, pool_size, strides, padding, data_format))


average_pool = max_pool


@_operation
def adaptive_max_pool(inputs, output_size, data_format=None):
    def shape_for(x, count):
        shape, sizes = tl.shape(x), tl.ints(output_size, count)
        return shape[:1] + sizes + shape[-1:] if _channels_last(data_format) else shape[:2] + sizes

    return _over_space(inputs, shape_for)


adaptive_average_pool = adaptive_max_pool


@_operation
def conv(inputs, kernel, strides=1, padding="valid", data_format=None, dilation_rate=1):
    window = tl.shape(_operand(kernel))
    channels = _channels(_operand(inputs), data_format)
    if tl.is_constant((channels, window[-2])):
        tl.require(channels % window[-2] == 0, "shape-mismatch", "the input has {} channels, but the kernel takes {}",
                   channels, window[-2])
    return _over_space(inputs, lambda x, count: _slid(x, count, window[:count], strides, padding, data_format,
                                                      dilation_rate, window[-1]))


@_operation
def depthwise_conv(inputs, kernel, strides=1, padding="valid", data_format=None, dilation_rate=1):
    kernel = _operand(kernel)
    wide = _K.shaped(kernel, tl.with_size(kernel, -1, tl.size(kernel, -1) * tl.size(kernel, -2)))
    return conv(inputs, wide, strides, padding, data_format, dilation_rate)


def separable_conv(inputs, depthwise_kernel, pointwise_kernel, strides=1, padding="valid", data_format=None, dilation_rate=1):
    spread = depthwise_conv(inputs, depthwise_kernel, strides, padding, data_format, dilation_rate)
    return conv(spread, pointwise_kernel, 1, "valid", data_format)


@_operation
def conv_transpose(inputs, kernel, strides=1, padding="valid", output_padding=None, data_format=None, dilation_rate=1):
    window = tl.shape(_operand(kernel))
    return _over_space(inputs, lambda x, count: _spread(x, count, window[:count], strides, padding, output_padding,
                                                        data_format, dilation_rate, window[-2]))


@_operation
def dot_product_attention(query, key, value, bias=None, mask=None, scale=None, is_causal=False, flash_attention=None,
                          attn_logits_soft_cap=None):
    query, value = _operand(query), _operand(value)
    shape = tl.require_rank(query, 4, 4, "the query")[:3] + (tl.size(value, -1),)
    return _K.new(shape, tl.promote(_K, query, _operand(key), value), query, value)


def _require_same_shape(target, output):
    tl.require(tl.rank(target) == tl.rank(output), "rank-mismatch",
               "the target and the output must have the same shape, but are {} and {}", target, output)
    return tl.same_shape(target, output)


@_operation
def binary_crossentropy(target, output, from_logits=False):
    output = _operand(output)
    return _K.shaped(output, _require_same_shape(_operand(target), output))


@_operation
def categorical_crossentropy(target, output, from_logits=False, axis=-1):
    output = _operand(output)
    return _K.shaped(output, tl.reduced(_require_same_shape(_operand(target), output), axis))


@_operation
def sparse_categorical_crossentropy(target, output, from_logits=False, axis=-1):
    target, output = _operand(target), _operand(output)
    labels, shape = tl.shape(target), tl.without_axis(output, axis)
    if not tl.is_exact(labels) or not tl.is_exact(shape) or not tl.certainly(axis == -1):
        return _K.shaped(output, shape)
    if len(labels) == len(shape) + 1 and tl.possibly(labels[-1] == 1):
        labels = labels[:-1]
    tl.require(len(labels) == len(shape), "rank-mismatch",
               "sparse labels need one axis fewer than the output, but {} meets {}; one-hot labels take the categorical loss", target, output)
    return _K.shaped(output, tl.same_shape(labels, shape))
