"""Layers take one example, with the channels first. `jax.vmap` adds the batch."""

import _inert
import jax
import tensorls as tl
from jax._core import JAX
from jax._windows import convolved, slid
from tensorls.shapes import is_sequence

from ._module import Module, field

inference_mode = _inert.unchanged


def _static():
    return field(static=True)


def _weight(shape, dtype, wanted=True):
    return JAX.zeros(tl.map_items(tl.as_int, shape), dtype) if wanted else None


def _is_scalar(features):
    return tl.certainly(isinstance(features, str))


class Linear(Module):
    weight: object
    bias: object
    in_features: object = _static()
    out_features: object = _static()
    use_bias: bool = _static()

    def __init__(self, in_features, out_features, use_bias=True, dtype=None, *, key):
        self.in_features, self.out_features, self.use_bias = in_features, out_features, use_bias
        rows, columns = [1 if _is_scalar(each) else each for each in (out_features, in_features)]
        self.weight, self.bias = _weight((rows, columns), dtype), _weight((rows,), dtype, use_bias)

    def __call__(self, x, *, key=None):
        x = JAX.operand(x)
        if _is_scalar(self.in_features):
            x = JAX.shaped(x, tl.require_rank(x, 0) + (1,))
        elif tl.certainly(tl.rank(x) > 1) and tl.certainly(tl.size(x, -2) != self.in_features):
            tl.fail("shape-mismatch", "takes one vector of {} features, but got {}; map it with jax.vmap", self.in_features, x)
        if not tl.is_exact(tl.shape(x)):
            x = JAX.shaped(x, tl.assumed((self.in_features,)))
        y = JAX.matmul(self.weight, x)
        y = y if self.bias is None else y + self.bias
        return JAX.squeeze(y) if _is_scalar(self.out_features) else y


class Identity(Module):
    def __init__(self, *args, **kwargs):
        pass

    def __call__(self, x, *, key=None):
        return x


class Lambda(Module):
    fn: object

    def __call__(self, x, *, key=None):
        return self.fn(x)


def _identity(x):
    return x


class MLP(Module):
    layers: tuple
    activation: object
    final_activation: object
    in_size: object = _static()
    out_size: object = _static()
    width_size: int = _static()
    depth: int = _static()

    def __init__(self, in_size, out_size, width_size, depth, activation=jax.nn.relu, final_activation=_identity,
                 use_bias=True, use_final_bias=True, dtype=None, *, scan=False, key):
        self.in_size, self.out_size, self.width_size, self.depth = in_size, out_size, width_size, depth
        self.activation, self.final_activation = activation, final_activation
        last = Linear(in_size if depth == 0 else width_size, out_size, use_final_bias, dtype, key=key)
        hidden = [Linear(width_size, width_size, use_bias, dtype, key=key) for _ in range(depth - 1)]
        self.layers = (last,) if depth == 0 else (Linear(in_size, width_size, use_bias, dtype, key=key), *hidden, last)

    def __call__(self, x, *, key=None):
        # The activations act on single elements, so they keep the shape.
        for layer in self.layers:
            x = layer(x)
        return x


class Sequential(Module):
    layers: tuple

    def __init__(self, layers):
        self.layers = tuple(layers)

    def __call__(self, x, state=..., *, key=None):
        for layer in self.layers:
            if state is not ... and not tl.certainly(not isinstance(layer, StatefulLayer)):
                x, state = layer(x, state, key=tl.unknown())
            else:
                x = layer(x, key=None if key is None else tl.unknown())
        return x if state is ... else (x, state)

    def __getitem__(self, index):
        return Sequential(self.layers[index]) if isinstance(index, slice) else self.layers[index]

    def __iter__(self):
        return iter(self.layers)

    def __len__(self):
        return len(self.layers)


class StatefulLayer(Module):
    pass


class Embedding(Module):
    weight: object
    num_embeddings: int = _static()
    embedding_size: int = _static()

    def __init__(self, num_embeddings=None, embedding_size=None, weight=None, dtype=None, *, key=None):
        self.weight = _weight((num_embeddings, embedding_size), dtype) if weight is None else JAX.operand(weight)
        self.num_embeddings, self.embedding_size = tl.require_rank(self.weight, 2)

    def __call__(self, x, *, key=None):
        x = JAX.operand(x)
        tl.require(tl.rank(x) == 0, "rank-mismatch", "takes one index, but got {}; map it with jax.vmap", x)
        tl.require_dtype(x, "int bool")
        return JAX.new(tl.shape(self.weight)[1:], tl.dtype(JAX.operand(self.weight)), x)


class Dropout(Module):
    p: float
    inference: bool

    def __init__(self, p=0.5, inference=False, *, deterministic=None):
        self.p, self.inference = p, inference

    def __call__(self, x, *, key=None, inference=None, deterministic=None):
        x = JAX.operand(x)
        return JAX.rewritten(x) if tl.certainly(tl.dtype_kind(x) == "float") else JAX.retyped(x, tl.unknown())


class PReLU(Module):
    negative_slope: object

    def __init__(self, init_alpha=0.25):
        self.negative_slope = JAX.array(init_alpha)

    def __call__(self, x):
        return self.negative_slope * x


class LayerNorm(Module):
    shape: tuple = _static()
    weight: object
    bias: object

    def __init__(self, shape, eps=1e-05, use_weight=True, use_bias=True, dtype=None, *, elementwise_affine=None):
        self.shape = tl.as_shape(shape)
        self.weight, self.bias = _weight(self.shape, dtype, use_weight), _weight(self.shape, dtype, use_bias)

    def __call__(self, x, state=..., *, key=None):
        x = JAX.operand(x)
        tl.require(tl.shape(x) == self.shape, "shape-mismatch", "takes the shape {}, but got {}; map it with jax.vmap", self.shape, x)
        y = JAX.shaped(x, self.shape)
        return y if state is ... else (y, state)


class RMSNorm(LayerNorm):
    pass


def _per_channel(x, channels, weight):
    x = JAX.operand(x)
    if weight is None:
        return JAX.inexact(x)
    tl.same_size(tl.size(x, 0), channels, "the input has {} channels, but the layer takes {}")
    return JAX.retyped(x, tl.dtype(x) if tl.certainly(tl.dtype(x) == tl.dtype(weight)) else tl.unknown())


class GroupNorm(Module):
    groups: int = _static()
    channels: object = _static()
    weight: object
    bias: object

    def __init__(self, groups, channels=None, eps=1e-05, channelwise_affine=True, dtype=None):
        self.groups, self.channels = groups, channels
        if channels is not None:
            tl.require(channels % groups == 0, "shape-mismatch", "{} channels are no multiple of {}", channels, groups)
        self.weight, self.bias = [_weight((channels,), dtype, channelwise_affine) for _ in range(2)]

    def __call__(self, x, state=..., *, key=None):
        y = _per_channel(x, self.channels, self.weight)
        return y if state is ... else (y, state)


class BatchNorm(StatefulLayer):
    input_size: int = _static()
    weight: object
    bias: object

    def __init__(self, input_size, axis_name, eps=1e-05, channelwise_affine=True, momentum=0.99, inference=False, dtype=None,
                 mode="legacy"):
        self.input_size = input_size
        self.weight, self.bias = [_weight((input_size,), dtype, channelwise_affine) for _ in range(2)]

    def __call__(self, x, state, *, key=None, inference=None):
        return _per_channel(x, self.input_size, self.weight), tl.unknown()


def make_with_state(make_model):
    return lambda *arguments, **keywords: (make_model(*arguments, **keywords), tl.unknown())


def _example(x, count):
    tl.require(tl.rank(x) == count + 1, "rank-mismatch", "takes channels and {} more axes, but got {}; map it with jax.vmap", count, x)
    return tl.require_rank(x, count + 1)


def _padding(padding, count):
    if tl.is_unknown(padding) or isinstance(padding, str):
        return padding
    return tl.map_items(lambda each: tl.ints(each, 2), padding if is_sequence(padding) else (padding,) * count)


class Conv(Module):
    weight: object
    bias: object
    num_spatial_dims: int = _static()
    in_channels: int = _static()
    out_channels: int = _static()
    kernel_size: tuple = _static()
    stride: tuple = _static()
    padding: object = _static()
    dilation: tuple = _static()
    groups: int = _static()

    def __init__(self, num_spatial_dims, in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1,
                 use_bias=True, padding_mode="ZEROS", dtype=None, *, key):
        count = self.num_spatial_dims = num_spatial_dims
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride, self.dilation = [tl.ints(each, count) for each in (kernel_size, stride, dilation)]
        self.padding = _padding(padding, count)
        self.weight = _weight((out_channels, in_channels // groups) + self.kernel_size, dtype)
        self.bias = _weight((out_channels,) + (1,) * count, dtype, use_bias)

    def _sizes(self, sizes):
        return slid(sizes, self.kernel_size, self.stride, self.padding, None, self.dilation)

    def __call__(self, x, *, key=None):
        x = JAX.operand(x)
        shape = _example(x, self.num_spatial_dims)
        convolved(shape[0], self.in_channels, 1)
        return JAX.new((self.out_channels,) + self._sizes(shape[1:]), tl.same_dtype(x, JAX.operand(self.weight)), x)


class ConvTranspose(Conv):
    output_padding: tuple = _static()

    def __init__(self, num_spatial_dims, in_channels, out_channels, kernel_size, stride=1, padding=0, output_padding=0,
                 dilation=1, groups=1, use_bias=True, padding_mode="ZEROS", dtype=None, *, key):
        super().__init__(num_spatial_dims, in_channels, out_channels, kernel_size, stride, padding, dilation, groups, use_bias,
                         padding_mode, dtype, key=key)
        self.output_padding = tl.ints(output_padding, num_spatial_dims) if padding_mode == "ZEROS" else tl.unknown()

    def _sizes(self, sizes):
        if tl.is_unknown(self.output_padding) or tl.is_unknown(self.padding) or isinstance(self.padding, str):
            return tl.map_items(lambda size: tl.some_size(), sizes)
        return tl.slide((1, 1) + sizes, len(sizes), self.kernel_size, self.stride, self.padding, self.dilation, transposed=True,
                        output_padding=self.output_padding)[2:]


class Conv1d(Conv):
    _count = 1

    def __init__(self, in_channels, out_channels, kernel_size, stride=1, padding=0, dilation=1, groups=1, use_bias=True,
                 padding_mode="ZEROS", dtype=None, *, key):
        Conv.__init__(self, self._count, in_channels, out_channels, kernel_size, stride, padding, dilation, groups, use_bias,
                      padding_mode, dtype, key=key)


class Conv2d(Conv1d): _count = 2
class Conv3d(Conv1d): _count = 3


class ConvTranspose1d(ConvTranspose):
    _count = 1

    def __init__(self, in_channels, out_channels, kernel_size, stride=1, output_padding=0, padding=0, dilation=1, groups=1,
                 use_bias=True, padding_mode="ZEROS", dtype=None, *, key):
        ConvTranspose.__init__(self, self._count, in_channels, out_channels, kernel_size, stride, padding, output_padding,
                               dilation, groups, use_bias, padding_mode, dtype, key=key)


class ConvTranspose2d(ConvTranspose1d): _count = 2
class ConvTranspose3d(ConvTranspose1d): _count = 3


class _Pool(Module):
    """Unlike torch's, the stride is 1 by default."""

    def __init__(self, kernel_size, stride=1, padding=0, use_ceil=False):
        self.kernel_size, self.stride = tl.ints(kernel_size, self._count), tl.ints(stride, self._count)
        self.padding, self.use_ceil = _padding(padding, self._count), use_ceil

    def __call__(self, x, *, key=None):
        x = JAX.operand(x)
        shape = _example(x, self._count)
        sizes = slid(shape[1:], self.kernel_size, self.stride, tl.unknown() if self.use_ceil else self.padding)
        return JAX.shaped(JAX.inexact(x) if self._averages else x, shape[:1] + sizes)


class MaxPool1d(_Pool): _count, _averages = 1, False
class MaxPool2d(_Pool): _count, _averages = 2, False
class MaxPool3d(_Pool): _count, _averages = 3, False
class AvgPool1d(_Pool): _count, _averages = 1, True
class AvgPool2d(_Pool): _count, _averages = 2, True
class AvgPool3d(_Pool): _count, _averages = 3, True


class _AdaptivePool(Module):
    def __init__(self, target_shape):
        self.target_shape = tl.ints(target_shape, self._count)

    def __call__(self, x, *, key=None):
        x = JAX.operand(x)
        return JAX.shaped(JAX.inexact(x) if self._averages else x, _example(x, self._count)[:1] + self.target_shape)


class AdaptiveMaxPool1d(_AdaptivePool): _count, _averages = 1, False
class AdaptiveMaxPool2d(_AdaptivePool): _count, _averages = 2, False
class AdaptiveMaxPool3d(_AdaptivePool): _count, _averages = 3, False
class AdaptiveAvgPool1d(_AdaptivePool): _count, _averages = 1, True
class AdaptiveAvgPool2d(_AdaptivePool): _count, _averages = 2, True
class AdaptiveAvgPool3d(_AdaptivePool): _count, _averages = 3, True


class GRUCell(Module):
    weight_ih: object
    weight_hh: object
    bias: object
    input_size: int = _static()
    hidden_size: int = _static()
    _gates = 3

    def __init__(self, input_size, hidden_size, use_bias=True, dtype=None, *, key):
        self.input_size, self.hidden_size, rows = input_size, hidden_size, self._gates * hidden_size
        self.weight_ih, self.weight_hh = _weight((rows, input_size), dtype), _weight((rows, hidden_size), dtype)
        self.bias = _weight((rows,), dtype, use_bias)

    def __call__(self, input, hidden, *, key=None):
        gates = JAX.matmul(self.weight_ih, input) + JAX.matmul(self.weight_hh, hidden)
        return JAX.shaped(gates, tl.shape(hidden) if tl.is_tensor(hidden) else tl.assumed((self.hidden_size,)))


class LSTMCell(GRUCell):
    _gates = 4

    def __call__(self, input, hidden, *, key=None):
        state, cell = hidden
        state = super().__call__(input, state) * cell
        return state, tl.like(state)


class MultiheadAttention(Module):
    query_proj: object
    key_proj: object
    value_proj: object
    output_proj: object
    num_heads: int = _static()

    def __init__(self, num_heads, query_size, key_size=None, value_size=None, output_size=None, qk_size=None, vo_size=None,
                 use_query_bias=False, use_key_bias=False, use_value_bias=False, use_output_bias=False, dropout_p=0.0,
                 inference=False, dtype=None, *, key):
        self.num_heads = num_heads
        keys, values = [num_heads * (size or query_size // num_heads) for size in (qk_size, vo_size)]
        self.query_proj = Linear(query_size, keys, use_query_bias, dtype, key=key)
        self.key_proj = Linear(key_size or query_size, keys, use_key_bias, dtype, key=key)
        self.value_proj = Linear(value_size or query_size, values, use_value_bias, dtype, key=key)
        self.output_proj = Linear(values, output_size or query_size, use_output_bias, dtype, key=key)

    def __call__(self, query, key_, value, mask=None, *, key=None, inference=None, deterministic=None, process_heads=None):
        inputs = JAX.operands((query, key_, value))
        for x, layer in zip(inputs, (self.query_proj, self.key_proj, self.value_proj)):
            tl.same_size(tl.require_rank(x, 2)[1], layer.in_features, "the input has {} features, but the layer takes {}")
        tl.same_size(tl.size(inputs[1], 0), tl.size(inputs[2], 0), "there are {} keys, but {} values")
        dtype = JAX.widened(*inputs, JAX.operand(self.output_proj.weight))
        return JAX.new((tl.size(inputs[0], 0), self.output_proj.out_features), dtype, *inputs)
