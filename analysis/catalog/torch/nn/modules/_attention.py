import tensorls as tl
from torch._plumbing import do_nothing

from .._weights import new_weight
from ..functional._attention import _attend
from ..functional._checks import as_time_major, require_setting
from .linear import NonDynamicallyQuantizableLinear
from .module import Module


class MultiheadAttention(Module):
    def __init__(
        self,
        embed_dim,
        num_heads,
        dropout=0.0,
        bias=True,
        add_bias_kv=False,
        add_zero_attn=False,
        kdim=None,
        vdim=None,
        batch_first=False,
        device=None,
        dtype=None,
    ):
        require_setting(embed_dim > 0 and num_heads > 0, "embed_dim and num_heads must be positive")
        tl.require(
            embed_dim % num_heads == 0,
            "shape-mismatch",
            "embed_dim ({}) is not a multiple of num_heads ({})",
            embed_dim,
            num_heads,
        )
        self.embed_dim = embed_dim = tl.as_int(embed_dim)
        self.num_heads = num_heads = tl.as_int(num_heads)
        self.kdim = embed_dim if kdim is None else kdim
        self.vdim = embed_dim if vdim is None else vdim
        self.head_dim = embed_dim // num_heads
        self.dropout = dropout
        self.batch_first = batch_first
        self.add_zero_attn = add_zero_attn
        self._qkv_same_embed_dim = self.kdim == embed_dim and self.vdim == embed_dim
        if self._qkv_same_embed_dim:
            self.in_proj_weight = new_weight((3 * embed_dim, embed_dim), device, dtype)
            self.q_proj_weight = self.k_proj_weight = self.v_proj_weight = None
        else:
            self.in_proj_weight = None
            self.q_proj_weight = new_weight((embed_dim, embed_dim), device, dtype)
            self.k_proj_weight = new_weight((embed_dim, self.kdim), device, dtype)
            self.v_proj_weight = new_weight((embed_dim, self.vdim), device, dtype)
        self.in_proj_bias = new_weight((3 * embed_dim,), device, dtype) if bias else None
        self.out_proj = NonDynamicallyQuantizableLinear(embed_dim, embed_dim, bias, device, dtype)
        self.bias_k = new_weight((1, 1, embed_dim), device, dtype) if add_bias_kv else None
        self.bias_v = new_weight((1, 1, embed_dim), device, dtype) if add_bias_kv else None

    _reset_parameters = do_nothing
    merge_masks = tl.unknown()

    def forward(
        self,
        query,
        key,
        value,
        key_padding_mask=None,
        need_weights=True,
        attn_mask=None,
        average_attn_weights=True,
        is_causal=False,
    ):
        weights = (
            self.q_proj_weight if self.in_proj_weight is None else self.in_proj_weight,
            self.out_proj.weight,
        )
        extra_keys = (0 if self.bias_k is None else 1) + (1 if self.add_zero_attn else 0)
        output, scores = _attend(
            query,
            key,
            value,
            (self.embed_dim, self.kdim, self.vdim),
            self.num_heads,
            weights,
            self.batch_first,
            extra_keys,
            key_padding_mask,
            need_weights,
            attn_mask,
            average_attn_weights,
            is_causal,
        )
        # Only the fast path for inference keeps the batch first.
        if (
            tl.certainly(self.batch_first and self.training)
            and tl.is_exact(tl.shape(output))
            and tl.rank(output) == 3
        ):
            output = as_time_major(output)
        return output, scores
