"""Attention layers. The batch always comes first."""

import tensorls as tl

from paddle._core import fresh, resized

from .common import Linear
from .container import LayerList
from .layers import Layer


class MultiHeadAttention(Layer):
    def __init__(
        self,
        embed_dim,
        num_heads,
        dropout=0.0,
        kdim=None,
        vdim=None,
        need_weights=False,
        weight_attr=None,
        bias_attr=None,
    ):
        tl.require(
            embed_dim % num_heads == 0,
            "invalid-argument",
            "{} features do not divide into {} heads",
            embed_dim,
            num_heads,
        )
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.need_weights = need_weights
        self.q_proj = Linear(embed_dim, embed_dim, None, bias_attr)
        self.k_proj = Linear(embed_dim if kdim is None else kdim, embed_dim, None, bias_attr)
        self.v_proj = Linear(embed_dim if vdim is None else vdim, embed_dim, None, bias_attr)
        self.out_proj = Linear(embed_dim, embed_dim, None, bias_attr)

    def forward(self, query, key=None, value=None, attn_mask=None, cache=None):
        if cache is not None:
            return tl.unknown()
        key, value = query if key is None else key, query if value is None else value
        queries, keys, values = self.q_proj(query), self.k_proj(key), self.v_proj(value)
        (batch, steps, _), (key_batch, sources, _) = (
            tl.require_rank(queries, 3),
            tl.require_rank(keys, 3, name="key"),
        )
        tl.same_size(sources, tl.require_rank(values, 3, name="value")[1], "there are {} keys, but {} values")
        scores = tl.broadcast((batch, self.num_heads, steps, sources), (key_batch, 1, 1, 1), attn_mask)
        output = resized(queries, (tl.broadcast(scores[:1], tl.shape(values)[:1])[0], steps, self.embed_dim))
        return (output, resized(queries, scores)) if self.need_weights else output


class _Block(Layer):
    def __init__(
        self,
        d_model,
        nhead,
        dim_feedforward,
        dropout=0.1,
        activation="relu",
        attn_dropout=None,
        act_dropout=None,
        normalize_before=False,
        weight_attr=None,
        bias_attr=None,
        layer_norm_eps=1e-05,
    ):
        self.self_attn = MultiHeadAttention(d_model, nhead)
        self._others = tl.unknown()  # So that the list of parameters stays open.


class TransformerEncoderLayer(_Block):
    def forward(self, src, src_mask=None, cache=None):
        return self.self_attn(src, src, src, src_mask, cache)


class TransformerDecoderLayer(_Block):
    def forward(self, tgt, memory, tgt_mask=None, memory_mask=None, cache=None):
        if cache is not None:
            return tl.unknown()
        return self.self_attn(self.self_attn(tgt, tgt, tgt, tgt_mask), memory, memory, memory_mask)


class TransformerEncoder(Layer):
    def __init__(self, encoder_layer, num_layers, norm=None):
        self.layers, self.num_layers, self.norm = LayerList([encoder_layer] * num_layers), num_layers, norm

    def forward(self, src, src_mask=None, cache=None):
        return self.layers[0](src, src_mask=src_mask) if cache is None else tl.unknown()


class TransformerDecoder(Layer):
    def __init__(self, decoder_layer, num_layers, norm=None):
        self.layers, self.num_layers, self.norm = LayerList([decoder_layer] * num_layers), num_layers, norm

    def forward(self, tgt, memory, tgt_mask=None, memory_mask=None, cache=None):
        return (
            self.layers[0](tgt, memory, tgt_mask=tgt_mask, memory_mask=memory_mask)
            if cache is None
            else tl.unknown()
        )


class Transformer(Layer):
    def __init__(
        self,
        d_model=512,
        nhead=8,
        num_encoder_layers=6,
        num_decoder_layers=6,
        dim_feedforward=2048,
        dropout=0.1,
        activation="relu",
        attn_dropout=None,
        act_dropout=None,
        normalize_before=False,
        weight_attr=None,
        bias_attr=None,
        custom_encoder=None,
        custom_decoder=None,
    ):
        self.d_model, self.nhead, self.encoder, self.decoder = d_model, nhead, custom_encoder, custom_decoder
        if custom_encoder is None:
            self.encoder = TransformerEncoder(
                TransformerEncoderLayer(d_model, nhead, dim_feedforward), num_encoder_layers
            )
        if custom_decoder is None:
            self.decoder = TransformerDecoder(
                TransformerDecoderLayer(d_model, nhead, dim_feedforward), num_decoder_layers
            )

    def forward(self, src, tgt, src_mask=None, tgt_mask=None, memory_mask=None):
        return self.decoder(
            tgt, self.encoder(src, src_mask=src_mask), tgt_mask=tgt_mask, memory_mask=memory_mask
        )

    def generate_square_subsequent_mask(self, length):
        return fresh((tl.as_int(length),) * 2, tl.unknown())
