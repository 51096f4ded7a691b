"""tf.nn."""

import tensorls as tl
from tensorls.shapes import any_shape, has_rank, is_sequence

from ._core import (INEXACT, REAL, TF, alike, convert, indices_of, new, of_kind, retyped, rewritten, shaped, sizes_of)
from ._slicing import gather
from .math import (in_top_k, l2_normalize, log_softmax, reduce_mean, sigmoid, softmax, softplus, softsign, tanh, top_k,
                   truediv, zero_fraction)

elu = selu = softplus


def relu(features, name=None):
    return rewritten(of_kind(features, REAL + " qint8"))


relu6 = relu


def leaky_relu(features, alpha=0.2, name=None):
    x = of_kind(features, REAL)
    return retyped(x, "float32" if tl.dtype_kind(x) == "int" else tl.dtype(x))


def gelu(features, approximate=False, name=None):
    return softplus(features)


def silu(features, beta=1.0):
    return rewritten(of_kind(features, INEXACT))


swish = silu


def crelu(features, axis=-1, name=None):
    return tl.concatenate(TF, (relu(features), relu(features)), axis)


def dropout(x, rate, noise_shape=None, seed=None, name=None):
    return rewritten(of_kind(x, "float"))


def local_response_normalization(input, depth_radius=5, bias=1, alpha=1, beta=0.5, name=None):
    return shaped(convert(input), tl.require_rank(convert(input), 4))


lrn = local_response_normalization


def _channels_last(data_format):
    return data_format is None or not data_format.startswith("NC")


def bias_add(value, bias, data_format=None, name=None):
    x, bias = alike(value, bias)
    tl.require_rank(x, 2, None)
    tl.same_size(tl.size(x, -1 if _channels_last(data_format) else 1), tl.require_rank(bias, 1, 1, "the bias")[0],
                 "the input has {} channels, but the bias has {}")
    return rewritten(x)


def _spatial(value, count, last):
    """A stride or window may also name the batch and channel axes."""
    if value is None:
        return 1
    if is_sequence(value) and tl.certainly(len(value) == count + 2):
        return tuple(value[1:-1] if last else value[2:])
    return value


def _padding(padding, count, last):
    if is_sequence(padding):
        return _spatial(padding, count, last)
    if not tl.is_constant(padding):
        return tl.unknown()
    tl.require(padding in ("SAME", "VALID"), "invalid-argument", "the padding must be 'SAME' or 'VALID', not '{}'", padding)
    return padding.lower()


def _fits(x, count, kernel, padding, last):
    """Kernels differ in what they make of a window that exceeds the input."""
    sizes = tl.shape(x)[-count - 1:-1] if last else tl.shape(x)[-count:]
    return padding == "same" or not any([tl.certainly(size < window) for size, window in zip(sizes, kernel)])


def _convolve(count, input, filters, strides, padding, data_format, dilations):
    x, kernel = alike(input, filters)
    last = _channels_last(data_format)
    shape, window = tl.require_rank(x, count + 2, None), tl.require_rank(kernel, count + 2, count + 2, "the filters")
    channels, padding = shape[-1] if last else shape[-count - 1], _padding(padding, count, last)
    if tl.is_constant((channels, window[-2])):
        tl.require(window[-2] > 0 and channels % window[-2] == 0, "shape-mismatch",
                   "the input has {} channels, but the filters take {}", channels, window[-2])
    if not _fits(x, count, window, padding, last):
        return shaped(x, any_shape())
    slid = tl.slide((1,) + shape[-count - 1:], count, window[:count], _spatial(strides, count, last), padding,
                    _spatial(dilations, count, last), channels=window[-1], channels_last=last)
    return new(shape[:-count - 1] + slid[1:], tl.dtype(x), x, kernel)


def conv1d(input, filters, stride, padding, data_format="NWC", dilations=None, name=None):
    return _convolve(1, input, filters, stride, padding, data_format, dilations)


def conv2d(input, filters, strides, padding, data_format="NHWC", dilations=None, name=None):
    return _convolve(2, input, filters, strides, padding, data_format, dilations)


def conv3d(input, filters, strides, padding, data_format="NDHWC", dilations=None, name=None):
    return _convolve(3, input, filters, strides, padding, data_format, dilations)


def convolution(input, filters, strides=None, padding="VALID", data_format=None, dilations=None, name=None):
    if not has_rank(convert(filters)):
        return shaped(convert(input), any_shape())
    padding = padding.upper() if isinstance(padding, str) else padding
    count = len(tl.require_rank(convert(filters), 3, 5, "the filters")) - 2
    return _convolve(count, input, filters, strides, padding, data_format, dilations)


def atrous_conv2d(value, filters, rate, padding, name=None):
    return convolution(value, filters, None, padding, None, rate)


def depthwise_conv2d(input, filter, strides, padding, data_format=None, dilations=None, name=None):
    x, kernel = alike(input, filter)
    height, width, channels, multiplier = tl.require_rank(kernel, 4, 4, "the filter")
    tl.same_size(tl.size(x, -1 if _channels_last(data_format) else 1), channels, "the input has {} channels, but the filter {}")
    return conv2d(x, shaped(kernel, (height, width, channels, channels * multiplier)), strides, padding, data_format, dilations)


def separable_conv2d(input, depthwise_filter, pointwise_filter, strides, padding, data_format=None, dilations=None, name=None):
    spread = depthwise_conv2d(input, depthwise_filter, strides, padding, data_format, dilations)
    return conv2d(spread, pointwise_filter, 1, "VALID", data_format)


def conv_transpose(input, filters, output_shape, strides, padding="SAME", data_format=None, dilations=None, name=None):
    x, kernel = alike(input, filters)
    shape = sizes_of(output_shape, -1)
    if tl.possibly(shape[0] < 0):
        shape = tl.shape(x)[:1] + shape[1:]
    return new(shape if tl.certainly(len(shape) == tl.rank(x)) else any_shape(), tl.dtype(x), x, kernel)


conv1d_transpose = conv2d_transpose = conv3d_transpose = conv_transpose


def _pooling(spatial):
    def function(input, ksize, strides, padding, data_format=None, name=None):
        x, last = convert(input), _channels_last(data_format)
        if spatial is None and not has_rank(x):
            return shaped(x, any_shape())
        count = len(tl.require_rank(x, 3, 5)) - 2 if spatial is None else spatial
        tl.require_rank(x, count + 2)
        padding = _padding(padding.upper() if isinstance(padding, str) else padding, count, last)
        window = tl.ints(_spatial(ksize, count, last), count)
        if not _fits(x, count, window, padding, last):
            return shaped(x, any_shape())
        return shaped(x, tl.slide(x, count, window, _spatial(strides, count, last), padding, channels_last=last))

    return function


max_pool = avg_pool = _pooling(None)
max_pool1d = avg_pool1d = _pooling(1)
max_pool2d = avg_pool2d = _pooling(2)
max_pool3d = avg_pool3d = _pooling(3)


def depth_to_space(input, block_size, data_format="NHWC", name=None):
    x = convert(input)
    pattern = "b h w (i j c) -> b (h i) (w j) c" if _channels_last(data_format) else "b (i j c) h w -> b c (h i) (w j)"
    return shaped(x, tl.einops("rearrange", x, pattern, {"i": block_size, "j": block_size}))


def space_to_depth(input, block_size, data_format="NHWC", name=None):
    x = convert(input)
    pattern = "b (h i) (w j) c -> b h w (i j c)" if _channels_last(data_format) else "b c (h i) (w j) -> b (i j c) h w"
    return shaped(x, tl.einops("rearrange", x, pattern, {"i": block_size, "j": block_size}))


def embedding_lookup(params, ids, max_norm=None, name=None):
    return gather(params, ids) if tl.is_tensor(params) else tl.unknown()


def moments(x, axes, shift=None, keepdims=False, name=None):
    return reduce_mean(x, axes, keepdims), reduce_mean(x, axes, keepdims)


def batch_normalization(x, mean, variance, offset, scale, variance_epsilon, name=None):
    x = convert(x)
    return shaped(x, tl.broadcast(x, *[convert(each) for each in (mean, variance, offset, scale) if each is not None]))


def l2_loss(t, name=None):
    return shaped(of_kind(t, "float"), ())


def compute_average_loss(per_example_loss, sample_weight=None, global_batch_size=None):
    return shaped(truediv(per_example_loss, 1), ())


def sigmoid_cross_entropy_with_logits(labels=None, logits=None, name=None):
    logits, labels = convert(logits), convert(labels)
    tl.same_dtype(labels, logits)
    return shaped(of_kind(logits, INEXACT, "the logits"), tl.same_shape(labels, logits))


def weighted_cross_entropy_with_logits(labels, logits, pos_weight, name=None):
    losses = sigmoid_cross_entropy_with_logits(labels, logits)
    return shaped(losses, tl.broadcast(losses, convert(pos_weight)))


def log_poisson_loss(targets, log_input, compute_full_loss=False, name=None):
    return sigmoid_cross_entropy_with_logits(targets, log_input)


def softmax_cross_entropy_with_logits(labels, logits, axis=-1, name=None):
    logits, labels = of_kind(logits, "float", "the logits"), convert(labels)
    if tl.certainly(1 <= tl.rank(labels) <= 2 and tl.rank(logits) == 2):
        tl.broadcast(labels, logits)
    return shaped(logits, tl.without_axis(logits, axis))


def sparse_softmax_cross_entropy_with_logits(labels, logits, name=None):
    logits, labels = of_kind(logits, "float", "the logits"), indices_of(labels, "the labels")
    tl.require(tl.rank(labels) == tl.rank(logits) - 1, "rank-mismatch",
               "the labels need one axis fewer than the logits, but {} meets {}", labels, logits)
    return shaped(logits, tl.same_shape(labels, tl.shape(logits)[:-1]))
