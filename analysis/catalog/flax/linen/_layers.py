"""Layers make their parameters when they first see an input."""

import tensorls as tl
from jax._core import JAX
from jax._tracing import emitted

from .. import _operations as operations
from .module import Module, compact, merge_param


class _Layer(Module):
    def _weight(self, name, shape):
        return self._bound_scope().param(name, JAX.zeros(shape, self.param_dtype), tl.read_slot(self, name + "_init", None))

    def _bias(self, shape):
        return self._weight("bias", shape) if self.use_bias else None


class Dense(_Layer):
    features: int
    use_bias: bool = True
    dtype: object = None
    param_dtype: object = "float32"
    precision: object = None
    kernel_init: object = None
    bias_init: object = None
    promote_dtype: object = None
    dot_general: object = None
    dot_general_cls: object = None

    def __call__(self, inputs):
        x = JAX.operand(inputs)
        kernel = self._weight("kernel", (tl.require_rank(x, 1, None)[-1], self.features))
        self._bias((self.features,))
        return operations.dense(x, kernel, self.dtype)


class DenseGeneral(_Layer):
    features: object
    axis: object = -1
    batch_dims: object = ()
    use_bias: bool = True
    dtype: object = None
    param_dtype: object = "float32"
    kernel_init: object = None
    bias_init: object = None
    precision: object = None
    promote_dtype: object = None
    dot_general: object = None
    dot_general_cls: object = None

    def __call__(self, inputs):
        x, axes, outputs = JAX.operand(inputs), operations.as_sizes(self.axis), operations.as_sizes(self.features)
        batch, sizes = operations.feature_shape(x, self.batch_dims), operations.feature_shape(x, axes)
        kernel = self._weight("kernel", batch + sizes + outputs)
        self._bias(batch + outputs)
        return operations.dense_general(x, axes, sizes, outputs, operations.computed_dtype(self.dtype, x, kernel))


class Conv(_Layer):
    features: int
    kernel_size: object
    strides: object = 1
    padding: object = "SAME"
    input_dilation: object = 1
    kernel_dilation: object = 1
    feature_group_count: int = 1
    use_bias: bool = True
    mask: object = None
    dtype: object = None
    param_dtype: object = "float32"
    precision: object = None
    kernel_init: object = None
    bias_init: object = None
    promote_dtype: object = None
    conv_general_dilated: object = None
    conv_general_dilated_cls: object = None

    def __call__(self, inputs):
        x = JAX.operand(inputs)
        channels = tl.size(x, -1) // self.feature_group_count
        kernel = self._weight("kernel", operations.as_sizes(self.kernel_size) + (channels, self.features))
        self._bias((self.features,))
        return operations.convolution(self, x, kernel)


class ConvTranspose(_Layer):
    features: int
    kernel_size: object
    strides: object = None
    padding: object = "SAME"
    kernel_dilation: object = None
    use_bias: bool = True
    mask: object = None
    dtype: object = None
    param_dtype: object = "float32"
    precision: object = None
    kernel_init: object = None
    bias_init: object = None
    transpose_kernel: bool = False
    promote_dtype: object = None
    preferred_element_type: object = None

    def __call__(self, inputs):
        x = JAX.operand(inputs)
        ends = (self.features, tl.size(x, -1)) if self.transpose_kernel else (tl.size(x, -1), self.features)
        kernel = self._weight("kernel", operations.as_sizes(self.kernel_size) + ends)
        self._bias((self.features,))
        return operations.convolution(self, x, kernel, transposed=True)


class Embed(_Layer):
    num_embeddings: int
    features: int
    dtype: object = None
    param_dtype: object = "float32"
    embedding_init: object = None
    promote_dtype: object = None

    @property
    def embedding(self):
        return self._weight("embedding", (self.num_embeddings, self.features))

    def __call__(self, inputs):
        return operations.embedded(inputs, self.embedding, self.dtype)

    def attend(self, query):
        return operations.dense(query, self.embedding.T, self.dtype)


class _Normalization(_Layer):
    def _scaled(self, x, axes):
        shape = operations.feature_shape(x, axes)
        return operations.normalized(x, self.dtype, self._weight("scale", shape) if self.use_scale else None, self._bias(shape))


class BatchNorm(_Normalization):
    use_running_average: object = None
    axis: int = -1
    momentum: float = 0.99
    epsilon: float = 1e-05
    dtype: object = None
    param_dtype: object = "float32"
    use_bias: bool = True
    use_scale: bool = True
    bias_init: object = None
    scale_init: object = None
    axis_name: object = None
    axis_index_groups: object = None
    use_fast_variance: bool = True
    force_float32_reductions: bool = True

    def __call__(self, x, use_running_average=None, *, mask=None):
        x, frozen = JAX.operand(x), merge_param("use_running_average", self.use_running_average, use_running_average)
        shape = operations.feature_shape(x, self.axis)
        for name in ("mean", "var"):
            statistic = self.variable("batch_stats", name, JAX.zeros, shape, "float32")
            if tl.certainly(not frozen):
                statistic.value = JAX.zeros(shape, "float32")
        return self._scaled(x, self.axis)


class LayerNorm(_Normalization):
    epsilon: float = 1e-06
    dtype: object = None
    param_dtype: object = "float32"
    use_bias: bool = True
    use_scale: bool = True
    bias_init: object = None
    scale_init: object = None
    reduction_axes: object = -1
    feature_axes: object = -1
    axis_name: object = None
    axis_index_groups: object = None
    use_fast_variance: bool = True
    force_float32_reductions: bool = True

    def __call__(self, x, *, mask=None):
        return self._scaled(JAX.operand(x), self.feature_axes)


class InstanceNorm(LayerNorm):
    pass


class RMSNorm(_Normalization):
    epsilon: float = 1e-06
    dtype: object = None
    param_dtype: object = "float32"
    use_scale: bool = True
    scale_init: object = None
    reduction_axes: object = -1
    feature_axes: object = -1
    axis_name: object = None
    axis_index_groups: object = None
    use_fast_variance: bool = True
    force_float32_reductions: bool = True
    use_bias = False

    __call__ = LayerNorm.__call__


class GroupNorm(_Normalization):
    num_groups: object = 32
    group_size: object = None
    epsilon: float = 1e-06
    dtype: object = None
    param_dtype: object = "float32"
    use_bias: bool = True
    use_scale: bool = True
    bias_init: object = None
    scale_init: object = None
    reduction_axes: object = None
    axis_name: object = None
    axis_index_groups: object = None
    use_fast_variance: bool = True
    force_float32_reductions: bool = True

    def __call__(self, x, *, mask=None):
        x = JAX.operand(x)
        operations.require_groups(tl.size(x, -1), self.num_groups, self.group_size)
        return self._scaled(x, -1)


class Dropout(Module):
    rate: float
    broadcast_dims: object = ()
    deterministic: object = None
    rng_collection: str = "dropout"

    def __call__(self, inputs, deterministic=None, rng=None):
        deterministic = merge_param("deterministic", self.deterministic, deterministic)
        if tl.certainly(not deterministic and 0 < self.rate < 1) and rng is None:
            self.make_rng(self.rng_collection)
        return operations.dropped(inputs)


class PReLU(_Layer):
    param_dtype: object = "float32"
    negative_slope_init: float = 0.01

    def __call__(self, inputs):
        self._weight("negative_slope", ())
        return JAX.rewritten(JAX.operand(inputs))


class Sequential(Module):
    layers: object

    @compact
    def __call__(self, *args, **kwargs):
        return operations.chained(self.layers, args, kwargs)


class MultiHeadDotProductAttention(Module):
    num_heads: int
    dtype: object = None
    param_dtype: object = "float32"
    qkv_features: object = None
    out_features: object = None
    broadcast_dropout: bool = True
    dropout_rate: float = 0.0
    deterministic: object = None
    precision: object = None
    kernel_init: object = None
    out_kernel_init: object = None
    bias_init: object = None
    out_bias_init: object = None
    use_bias: bool = True
    attention_fn: object = None
    decode: bool = False
    normalize_qk: bool = False
    force_fp32_for_softmax: bool = False
    qkv_dot_general: object = None
    out_dot_general: object = None
    qkv_dot_general_cls: object = None
    out_dot_general_cls: object = None
    qk_attn_weights_einsum_cls: object = None
    attn_weights_value_einsum_cls: object = None

    def _projection(self, name, features, axis=-1):
        return DenseGeneral(features, axis, (), self.use_bias, self.dtype, self.param_dtype, name=name)

    @compact
    def __call__(self, inputs_q, inputs_k=None, inputs_v=None, *, inputs_kv=None, mask=None, deterministic=None,
                 dropout_rng=None, sow_weights=False):
        x = JAX.operand(inputs_q)
        keys = inputs_kv if inputs_kv is not None else x if inputs_k is None else inputs_k
        width = tl.size(x, -1)
        heads = (self.num_heads, operations.head_size(self.qkv_features or width, self.num_heads))
        query, key = self._projection("query", heads)(x), self._projection("key", heads)(keys)
        value = self._projection("value", heads)(keys if inputs_v is None else inputs_v)
        if self.normalize_qk:
            query, key = [LayerNorm(use_bias=False, param_dtype=self.param_dtype, name=name)(each)
                          for name, each in (("query_ln", query), ("key_ln", key))]
        if tl.possibly(self.decode):
            self.sow("cache", "cached_key", key)
        mixed = operations.dot_product_attention(query, key, value, mask=None if tl.possibly(self.decode) else mask)
        return self._projection("out", self.out_features or width, (-2, -1))(mixed)


class MultiHeadAttention(MultiHeadDotProductAttention):
    pass


class SelfAttention(MultiHeadDotProductAttention):
    def __call__(self, inputs_q, mask=None, deterministic=None, dropout_rng=None, sow_weights=False):
        return super().__call__(inputs_q, mask=mask)


class RNNCellBase(Module):
    pass


class GRUCell(RNNCellBase):
    features: int
    gate_fn: object = None
    activation_fn: object = None
    kernel_init: object = None
    recurrent_kernel_init: object = None
    bias_init: object = None
    dtype: object = None
    param_dtype: object = "float32"
    carry_init: object = None
    num_feature_axes = 1
    # The names of the products, and whether each has a bias.
    _input_gates = {"ir": True, "iz": True, "in": True}
    _hidden_gates = {"hr": False, "hz": False, "hn": True}

    def _gated(self, hidden, inputs):
        hidden = JAX.operand(hidden)
        for x, gates in ((inputs, self._input_gates), (hidden, self._hidden_gates)):
            for name, use_bias in gates.items():
                gate = Dense(tl.size(hidden, -1), use_bias, self.dtype, self.param_dtype, name=name)(x)
            hidden = hidden * gate
        return hidden

    @compact
    def __call__(self, carry, inputs):
        hidden = self._gated(carry, inputs)
        return hidden, hidden

    def initialize_carry(self, rng, input_shape):
        return operations.initial_state(input_shape, self.features, self.param_dtype)


class LSTMCell(GRUCell):
    _input_gates = {"ii": False, "if": False, "ig": False, "io": False}
    _hidden_gates = {"hi": True, "hf": True, "hg": True, "ho": True}

    @compact
    def __call__(self, carry, inputs):
        cell, hidden = carry
        hidden = self._gated(hidden, inputs) * cell
        return (emitted(hidden), hidden), hidden

    def initialize_carry(self, rng, input_shape):
        return super().initialize_carry(rng, input_shape), super().initialize_carry(rng, input_shape)


class OptimizedLSTMCell(LSTMCell):
    pass


class SimpleCell(RNNCellBase):
    features: int
    activation_fn: object = None
    kernel_init: object = None
    recurrent_kernel_init: object = None
    bias_init: object = None
    dtype: object = None
    param_dtype: object = "float32"
    carry_init: object = None
    residual: bool = False
    num_feature_axes = 1
    _input_gates, _hidden_gates = {"i": True}, {"h": False}
    _gated, __call__, initialize_carry = GRUCell._gated, GRUCell.__call__, GRUCell.initialize_carry


class Bidirectional(Module):
    forward_rnn: object
    backward_rnn: object
    merge_fn: object = operations.side_by_side
    time_major: bool = False
    return_carry: bool = False

    def __call__(self, inputs, *, initial_carry=None, init_key=None, seq_lengths=None, return_carry=None, time_major=None,
                 reverse=None, keep_order=None):
        return operations.both_ways(self, inputs, initial_carry, time_major, return_carry)


class RNN(Module):
    cell: object
    time_major: bool = False
    return_carry: bool = False
    reverse: bool = False
    keep_order: bool = False
    unroll: int = 1
    variable_axes: object = ()
    variable_broadcast: object = "params"
    variable_carry: object = False
    split_rngs: object = ()

    def __call__(self, inputs, *, initial_carry=None, init_key=None, seq_lengths=None, return_carry=None, time_major=None,
                 reverse=None, keep_order=None):
        return operations.unrolled(self, lambda shape: self.cell.initialize_carry(tl.unknown(), shape), inputs, initial_carry,
                                   time_major, return_carry)
