"""What the layers of linen and nnx compute. Features come last."""

import tensorls as tl
from jax._core import JAX
from jax._tracing import reshaped
from jax._trees import walk
from jax._windows import convolved, slid, transposed_sizes
from tensorls.shapes import any_shape, is_sequence


def as_sizes(value):
    return tuple(value) if is_sequence(value) else (tl.as_int(value),) if not tl.is_unknown(value) else tl.as_shape(value)


def computed_dtype(dtype, *arrays):
    """Without a dtype of its own, a layer promotes its input and its parameters."""
    return JAX.widened(*[x for x in arrays if x is not None]) if dtype is None else JAX.dtype_of(dtype)


def dense(x, kernel, dtype):
    x, kernel = JAX.operand(x), JAX.operand(kernel)
    features, width = tl.require_rank(kernel, 2, name="the kernel")
    shape = tl.require_rank(x, 1, None)
    tl.same_size(shape[-1], features, "the input has {} features, but the layer takes {}")
    return JAX.new(shape[:-1] + (width,), computed_dtype(dtype, x, kernel), x)


def dense_general(x, axes, inputs, outputs, dtype):
    tl.same_shape(tl.map_items(lambda axis: tl.size(x, axis), axes), inputs)
    return JAX.new(tl.reduced(x, axes) + outputs, dtype, x)


def _spatial(x, count):
    """The batch axes, of which there may be any number, and the spatial ones."""
    shape = tl.require_rank(x, count + 1, None)
    return shape[: -count - 1], tuple([shape[axis] for axis in range(-count - 1, -1)])


def convolution(layer, x, kernel, transposed=False):
    count = len(tl.shape(kernel)) - 2
    dtype, features = computed_dtype(layer.dtype, x, kernel), tl.size(kernel, -1)
    if not tl.is_constant(count):
        return JAX.new(any_shape() + (features,), dtype, x)
    (batch, sizes), window, padding = _spatial(x, count), tl.shape(kernel)[:-2], layer.padding
    if transposed:
        channels, features = tl.shape(kernel)[:-3:-1] if layer.transpose_kernel else tl.shape(kernel)[-2:]
        convolved(tl.size(x, -1), channels, 1)
        sizes = transposed_sizes(sizes, window, layer.strides, padding, layer.kernel_dilation)
    else:
        convolved(tl.size(x, -1), tl.size(kernel, -2), layer.feature_group_count)
        sizes = slid(sizes, window, layer.strides, padding, layer.input_dilation, layer.kernel_dilation)
    return JAX.new(batch + sizes + (features,), dtype, x)


def embedded(indices, table, dtype):
    indices = JAX.operand(indices)
    tl.require_dtype(indices, "int", "the input")
    return JAX.new(tl.shape(indices) + (tl.size(table, -1),), JAX.dtype_of(dtype, tl.dtype(table)), indices)


def feature_shape(x, axes):
    return tl.map_items(lambda axis: tl.size(x, axis), as_sizes(axes))


def normalized(x, dtype, *parameters):
    return JAX.retyped(x, computed_dtype(dtype, x, *parameters))


def require_groups(channels, num_groups, group_size):
    if (num_groups is None) == (group_size is None):
        tl.fail("invalid-argument", "takes either num_groups or group_size; set the other to None")
    divisor = group_size if num_groups is None else num_groups
    tl.require(channels % divisor == 0, "shape-mismatch", "{} channels are no multiple of {}", channels, divisor)


def head_size(features, heads):
    tl.require(features % heads == 0, "shape-mismatch", "{} features cannot be split among {} heads", features, heads)
    return features // heads


def dot_product_attention_weights(query, key, bias=None, mask=None, *flags, dtype=None, **options):
    query, key = JAX.operand(query), JAX.operand(key)
    shape = tl.signature("...qhd,...khd->...hqk", query, key)
    extras = [JAX.operand(extra) for extra in (bias, mask) if extra is not None]
    return JAX.new(tl.broadcast(shape, *extras), tl.unknown() if flags else computed_dtype(dtype, query, key), query, key)


def dot_product_attention(query, key, value, bias=None, mask=None, *flags, dtype=None, **options):
    query, key, value = JAX.operands((query, key, value))
    key = JAX.shaped(key, tl.with_size(key, -2, tl.size(query, -2)))  # Several heads may share a key.
    weights = dot_product_attention_weights(query, key, bias, mask)
    shape = tl.signature("...hqk,...kgd->...qhd", weights, value)
    return JAX.new(shape, tl.unknown() if flags else computed_dtype(dtype, query, key, value), query, key, value)


def make_attention_mask(query_input, key_input, pairwise_fn=None, extra_batch_dims=0, dtype="float32"):
    query, key = JAX.operand(query_input), JAX.operand(key_input)
    return JAX.new((1,) * extra_batch_dims + tl.signature("...q,...k->...1qk", query, key), JAX.dtype_of(dtype), query, key)


def make_causal_mask(x, extra_batch_dims=0, dtype="float32"):
    return make_attention_mask(x, x, None, extra_batch_dims, dtype)


def combine_masks(*masks, dtype="float32"):
    present = [JAX.operand(mask) for mask in masks if mask is not None]
    return JAX.new(tl.broadcast(*present), JAX.dtype_of(dtype), *present) if present else None


def max_pool(inputs, window_shape, strides=None, padding="VALID"):
    x = JAX.operand(inputs)
    for value in (window_shape, strides):
        if tl.certainly(isinstance(value, int)):
            tl.fail("invalid-argument", "the window and the strides are tuples with one entry for each spatial axis, not {}", value)
    if not tl.is_constant(len(window_shape)):
        return JAX.shaped(x, any_shape())
    batch, sizes = _spatial(x, len(window_shape))
    return JAX.shaped(x, batch + slid(sizes, window_shape, strides, padding) + tl.shape(x)[-1:])


def avg_pool(inputs, window_shape, strides=None, padding="VALID", count_include_pad=True):
    return JAX.inexact(max_pool(inputs, window_shape, strides, padding))


def chained(layers, arguments, keywords):
    """A tuple or a dict that one layer returns is spread over the arguments of the next."""
    value = layers[0](*arguments, **keywords)
    for layer in layers[1:]:
        if tl.is_tensor(value) or tl.is_unknown(value):
            value = layer(value)
        else:
            value = layer(*value) if isinstance(value, tuple) else layer(**value) if isinstance(value, dict) else layer(value)
    return value


def initial_state(input_shape, features, dtype):
    return JAX.zeros(tuple(input_shape)[:-1] + (features,), dtype)


def unrolled(rnn, start, inputs, carry, time_major, return_carry):
    """Runs a cell over the time axis. `start(shape)` makes a first carry."""
    if not tl.certainly(rnn.cell.num_feature_axes == 1):
        return tl.unknown()
    x = JAX.operand(inputs)
    axis = 0 if (rnn.time_major if time_major is None else time_major) else -2
    row = JAX.shaped(x, tl.without_axis(tl.require_rank(x, 2, None), axis))
    carry, y = rnn.cell(start(row.shape) if carry is None else carry, row)
    # The time axis returns to where it was among the batch axes.
    position = 0 if axis == 0 else tl.rank(x) - 2
    outputs = reshaped(y, lambda leaf: tl.with_axis(leaf, position, tl.size(x, axis)))
    return (carry, outputs) if (rnn.return_carry if return_carry is None else return_carry) else outputs


def side_by_side(a, b):
    return JAX.concatenate((a, b), -1)


def both_ways(layer, inputs, carries, time_major, return_carry):
    time_major = layer.time_major if time_major is None else time_major
    (first, ahead), (second, back) = [
        rnn(inputs, initial_carry=None if carries is None else carries[at], time_major=time_major, return_carry=True)
        for at, rnn in enumerate((layer.forward_rnn, layer.backward_rnn))
    ]
    outputs = walk(layer.merge_fn, ahead, (back,))
    return ((first, second), outputs) if (layer.return_carry if return_carry is None else return_carry) else outputs


def dropped(inputs):
    """Dropout makes floats of ints, but only while it is active."""
    x = JAX.operand(inputs)
    return JAX.rewritten(x) if tl.certainly(tl.dtype_kind(x) == "float") else JAX.retyped(x, tl.unknown())
