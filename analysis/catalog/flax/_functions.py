"""The functions that linen and nnx both export."""

from jax.nn import (
    celu, elu, gelu, glu, hard_sigmoid, hard_silu, hard_swish, hard_tanh, leaky_relu, log_sigmoid, log_softmax, logsumexp,
    one_hot, relu, relu6, selu, sigmoid, silu, soft_sign, softmax, softplus, standardize, swish, tanh,
)

from ._operations import avg_pool, combine_masks, dot_product_attention, make_attention_mask, make_causal_mask, max_pool
