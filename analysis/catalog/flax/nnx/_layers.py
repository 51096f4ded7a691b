"""Layers make their parameters in the constructor. `**options` holds initializers and metadata."""

import tensorls as tl
from jax._core import JAX
from jax._tracing import emitted

from .. import _operations as operations
from ._objects import BatchStat, Module, Param


def _param(shape, dtype, wanted=True):
    return Param(JAX.zeros(tl.map_items(tl.as_int, shape), dtype)) if wanted else None


def _array(param):
    return None if param is None else JAX.operand(param)


class Linear(Module):
    def __init__(self, in_features, out_features, *, rngs, use_bias=True, dtype=None, param_dtype="float32", **options):
        self.in_features, self.out_features, self.use_bias = in_features, out_features, use_bias
        self.dtype, self.param_dtype = dtype, param_dtype
        self.kernel = _param((in_features, out_features), param_dtype)
        self.bias = _param((out_features,), param_dtype, use_bias)

    def __call__(self, inputs, out_sharding=None):
        return operations.dense(inputs, self.kernel, self.dtype)


class LinearGeneral(Module):
    def __init__(self, in_features, out_features, *, rngs, axis=-1, use_bias=True, dtype=None, param_dtype="float32", **options):
        self.in_features, self.out_features = operations.as_sizes(in_features), operations.as_sizes(out_features)
        self.axis, self.dtype = operations.as_sizes(axis), dtype
        batch = tuple(options.get("batch_axis", {}).values())
        self.kernel = _param(batch + self.in_features + self.out_features, param_dtype)
        self.bias = _param(batch + self.out_features, param_dtype, use_bias)

    def __call__(self, inputs, out_sharding=None):
        x = JAX.operand(inputs)
        dtype = operations.computed_dtype(self.dtype, x, _array(self.kernel))
        return operations.dense_general(x, self.axis, self.in_features, self.out_features, dtype)


class Einsum(Module):
    def __init__(self, einsum_str, kernel_shape, bias_shape=None, *, rngs, dtype=None, param_dtype="float32", **options):
        self.einsum_str, self.dtype, self.kernel = einsum_str, dtype, _param(kernel_shape, param_dtype)
        self.bias = None if bias_shape is None else _param(bias_shape, param_dtype)

    def __call__(self, inputs, einsum_str=None, out_sharding=None):
        value = JAX.einsum(einsum_str or self.einsum_str, inputs, _array(self.kernel))
        return JAX.retyped(value, operations.computed_dtype(self.dtype, value))


class Conv(Module):
    def __init__(self, in_features, out_features, kernel_size, strides=1, *, rngs, padding="SAME", input_dilation=1,
                 kernel_dilation=1, feature_group_count=1, use_bias=True, dtype=None, param_dtype="float32", **options):
        self.in_features, self.out_features, self.kernel_size = in_features, out_features, operations.as_sizes(kernel_size)
        self.strides, self.padding, self.input_dilation, self.kernel_dilation = strides, padding, input_dilation, kernel_dilation
        self.feature_group_count, self.dtype = feature_group_count, dtype
        self.kernel = _param(self.kernel_size + (tl.as_int(in_features, "in_features") // feature_group_count, out_features), param_dtype)
        self.bias = _param((out_features,), param_dtype, use_bias)

    def __call__(self, inputs, out_sharding=None):
        return operations.convolution(self, JAX.operand(inputs), _array(self.kernel))


class ConvTranspose(Module):
    def __init__(self, in_features, out_features, kernel_size, strides=None, *, rngs, padding="SAME", kernel_dilation=None,
                 use_bias=True, dtype=None, param_dtype="float32", transpose_kernel=False, **options):
        self.in_features, self.out_features, self.kernel_size = in_features, out_features, operations.as_sizes(kernel_size)
        self.strides, self.padding, self.kernel_dilation = strides, padding, kernel_dilation
        self.transpose_kernel, self.dtype = transpose_kernel, dtype
        ends = (out_features, in_features) if transpose_kernel else (in_features, out_features)
        self.kernel = _param(self.kernel_size + ends, param_dtype)
        self.bias = _param((out_features,), param_dtype, use_bias)

    def __call__(self, inputs, **options):
        return operations.convolution(self, JAX.operand(inputs), _array(self.kernel), transposed=True)


class Embed(Module):
    def __init__(self, num_embeddings, features, *, rngs, dtype=None, param_dtype="float32", **options):
        self.num_embeddings, self.features = num_embeddings, features
        self.dtype = param_dtype if dtype is None else dtype
        self.embedding = _param((num_embeddings, features), param_dtype)

    def __call__(self, inputs, out_sharding=None):
        return operations.embedded(inputs, _array(self.embedding), self.dtype)

    def attend(self, query, out_sharding=None):
        return operations.dense(query, _array(self.embedding).T, self.dtype)


class LayerNorm(Module):
    def __init__(self, num_features, *, rngs, dtype=None, param_dtype="float32", use_bias=True, use_scale=True,
                 feature_axes=-1, **options):
        self.num_features, self.dtype, self.feature_axes = num_features, dtype, feature_axes
        self.scale, self.bias = _param((num_features,), param_dtype, use_scale), _param((num_features,), param_dtype, use_bias)

    def __call__(self, x, *, mask=None):
        x = JAX.operand(x)
        if self.scale is not None or self.bias is not None:
            features = tl.numel(operations.feature_shape(x, self.feature_axes))
            tl.same_size(features, self.num_features, "the input has {} features, but the layer takes {}")
        return operations.normalized(x, self.dtype, _array(self.scale), _array(self.bias))


class InstanceNorm(LayerNorm):
    pass


class RMSNorm(LayerNorm):
    def __init__(self, num_features, *, rngs, **options):
        super().__init__(num_features, rngs=rngs, use_bias=False, **options)

    def __call__(self, x, mask=None):
        return super().__call__(x)


class GroupNorm(LayerNorm):
    def __init__(self, num_features, num_groups=32, group_size=None, *, rngs, **options):
        operations.require_groups(num_features, num_groups, group_size)
        super().__init__(num_features, rngs=rngs, **options)


class BatchNorm(LayerNorm):
    def __init__(self, num_features, *, rngs, axis=-1, **options):
        super().__init__(num_features, rngs=rngs, feature_axes=axis, **options)
        self.mean, self.var = BatchStat(JAX.zeros(num_features, "float32")), BatchStat(JAX.zeros(num_features, "float32"))

    def __call__(self, x, use_running_average=None, *, mask=None):
        return super().__call__(x)


class Dropout(Module):
    def __init__(self, rate, *, broadcast_dims=(), deterministic=False, rng_collection="dropout", rngs=None):
        self.rate = rate

    def __call__(self, inputs, *, deterministic=None, rngs=None):
        return operations.dropped(inputs)


class Sequential(Module):
    @tl.forwards
    def __init__(self, *fns):
        self.layers = list(fns)

    @tl.forwards
    def __call__(self, *args, rngs=None, **kwargs):
        return operations.chained(self.layers, args, kwargs) if self.layers else tl.unknown()


class MultiHeadAttention(Module):
    def __init__(self, num_heads, in_features, qkv_features=None, out_features=None, num_kv_heads=None, in_kv_features=None,
                 *, rngs, dtype=None, param_dtype="float32", use_bias=True, decode=None, **options):
        self.num_heads, self.in_features, self.decode = num_heads, in_features, decode
        self.head_dim = operations.head_size(qkv_features or in_features, num_heads)
        shared = dict(rngs=rngs, dtype=dtype, param_dtype=param_dtype, use_bias=use_bias)
        self.query = LinearGeneral(in_features, (num_heads, self.head_dim), **shared)
        self.key, self.value = [LinearGeneral(in_kv_features or in_features, (num_kv_heads or num_heads, self.head_dim), **shared)
                                for _ in range(2)]
        self.out = LinearGeneral((num_heads, self.head_dim), out_features or in_features, axis=(-2, -1), **shared)

    def __call__(self, inputs_q, inputs_k=None, inputs_v=None, *, mask=None, deterministic=None, rngs=None,
                 sow_weights=False, decode=None, **options):
        keys = inputs_q if inputs_k is None else inputs_k
        query, key, value = self.query(inputs_q), self.key(keys), self.value(keys if inputs_v is None else inputs_v)
        # With a cache, the mask spans more keys than the input has.
        is_cached = tl.possibly(decode or self.decode) or tl.certainly(tl.size(query, -3) == 1)
        return self.out(operations.dot_product_attention(query, key, value, mask=None if is_cached else mask))

    def init_cache(self, input_shape, dtype=None):
        pass


class GRUCell(Module):
    num_feature_axes = 1

    def __init__(self, in_features, hidden_features, *, rngs, dtype=None, param_dtype="float32", **options):
        self.in_features, self.hidden_features, self.dtype, self.param_dtype = in_features, hidden_features, dtype, param_dtype

    def _gated(self, hidden, inputs):
        def gate(x, features):
            return operations.dense(x, JAX.zeros((features, self.hidden_features), self.param_dtype), self.dtype)

        return gate(inputs, self.in_features) * gate(hidden, self.hidden_features) * hidden

    def __call__(self, carry, inputs):
        hidden = self._gated(carry, inputs)
        return hidden, hidden

    def initialize_carry(self, input_shape, rngs=None, carry_init=None):
        return operations.initial_state(input_shape, self.hidden_features, self.param_dtype)


class LSTMCell(GRUCell):
    def __call__(self, carry, inputs):
        cell, hidden = carry
        hidden = self._gated(hidden, inputs) * cell
        return (emitted(hidden), hidden), hidden

    def initialize_carry(self, input_shape, rngs=None, carry_init=None):
        return super().initialize_carry(input_shape), super().initialize_carry(input_shape)


class OptimizedLSTMCell(LSTMCell):
    pass


class Bidirectional(Module):
    def __init__(self, forward_rnn, backward_rnn, *, merge_fn=operations.side_by_side, time_major=False, return_carry=False,
                 rngs=True):
        self.forward_rnn, self.backward_rnn, self.merge_fn = forward_rnn, backward_rnn, merge_fn
        self.time_major, self.return_carry = time_major, return_carry

    def __call__(self, inputs, *, initial_carry=None, return_carry=None, time_major=None, **options):
        return operations.both_ways(self, inputs, initial_carry, time_major, return_carry)


class RNN(Module):
    def __init__(self, cell, *, time_major=False, return_carry=False, **options):
        self.cell, self.time_major, self.return_carry = cell, time_major, return_carry

    def __call__(self, inputs, *, initial_carry=None, seq_lengths=None, return_carry=None, time_major=None, reverse=None,
                 keep_order=None, rngs=None):
        return operations.unrolled(self, lambda shape: self.cell.initialize_carry(shape, rngs), inputs, initial_carry,
                                   time_major, return_carry)
