import tensorls as tl
from torch._core import FLOAT, TORCH, product_dtype, result, tensor

from ._checks import name_axes, require_setting, require_shape


def _with_query_heads(x, query):
    heads, groups = tl.size(query, -3), tl.size(x, -3)
    tl.require(
        heads % groups == 0,
        "shape-mismatch",
        "the {} query heads are not a multiple of the {} heads of {}",
        heads,
        groups,
        x,
    )
    return tl.with_size(x, -3, heads)


def scaled_dot_product_attention(
    query, key, value, attn_mask=None, dropout_p=0.0, is_causal=False, *, scale=None, enable_gqa=False
):
    query, key, value = tensor(query), tensor(key), tensor(value)
    keys, values = key, value
    if not tl.certainly(not enable_gqa):
        if tl.certainly(enable_gqa) or tl.certainly(tl.rank(query) > 2):
            keys, values = _with_query_heads(key, query), _with_query_heads(value, query)
    scores = tl.signature("...qe,...ke->...qk", query, keys)
    if attn_mask is not None:
        tl.require_dtype(tensor(attn_mask), "bool float", "attn_mask")
        if TORCH.autocast is None and tl.certainly(tl.dtype(attn_mask) not in ("bool", "float32")):
            tl.same_dtype(query, attn_mask)
        tl.broadcast_to(attn_mask, scores)
    dtype = tl.require_dtype(product_dtype(query, key, value), FLOAT)
    return result(tl.signature("...qk,...kv->...qv", scores, values), dtype, query, key, value, attn_mask)


def _require_features(x, features, name):
    size = tl.size(x, -1)
    tl.same_size(
        size, features, "the {} {} has {} features, but the layer expects {}", name, x, size, features
    )


def _require_masks(attn_mask, key_padding_mask, batch, heads, queries, keys):
    for name, mask in (("attn_mask", attn_mask), ("key_padding_mask", key_padding_mask)):
        if mask is not None:
            tl.require_dtype(tensor(mask), "bool float", name)
    require_shape(key_padding_mask, batch + (keys,), "key_padding_mask")
    if attn_mask is not None and tl.is_exact(tl.require_rank(attn_mask, 2, 3, "attn_mask")):
        copies = () if tl.rank(attn_mask) == 2 else (tl.numel(batch) * heads,)
        require_shape(attn_mask, copies + (queries, keys), "attn_mask")


def _attention_scores(query, key, value, batch_first, heads, attn_mask, key_padding_mask):
    """The batch axes, and the numbers of queries and keys. None if the rank is not known."""
    ranks = [tl.rank(x) for x in (query, key, value) if tl.is_exact(tl.require_rank(x, 2, 3))]
    if not ranks:
        return None
    rank = ranks[0]
    name_axes(query, ("B", "T", "E") if batch_first else ("T", "B", "E"))
    first, second, third = [
        tl.require_rank(x, rank, rank, name) for name, x in (("query", query), ("key", key), ("value", value))
    ]
    time = 1 if batch_first and rank == 3 else 0
    keys = tl.same_size(second[time], third[time], "the key {} and the value {} differ in length", key, value)
    batch = ()
    if rank == 3:
        message = "{} and {} differ in batch size, which is axis {}"
        tl.same_size(second[1 - time], third[1 - time], message, key, value, 1 - time)
        batch = (tl.same_size(first[1 - time], second[1 - time], message, query, key, 1 - time),)
    _require_masks(attn_mask, key_padding_mask, batch, heads, first[time], keys)
    return batch, first[time], keys


def _attend(
    query,
    key,
    value,
    features,
    heads,
    weights,
    batch_first,
    extra_keys,
    key_padding_mask,
    need_weights,
    attn_mask,
    average_attn_weights,
    is_causal,
):
    """Multi-head attention. `features` are those of the query, key and value; the last of `weights` projects the output."""
    query, key, value = tensor(query), tensor(key), tensor(value)
    scores = _attention_scores(query, key, value, batch_first, heads, attn_mask, key_padding_mask)
    for name, x, count in zip(("query", "key", "value"), (query, key, value), features):
        _require_features(x, count, name)
    require_setting(
        not is_causal or attn_mask is not None, "is_causal is only a hint, so attn_mask is needed too"
    )
    dtype = product_dtype(query, key, value, *weights)
    inputs = (query, key, value, attn_mask, key_padding_mask) + weights
    leading = (
        tl.shape(query) if scores is None else tl.require_rank(query, len(scores[0]) + 2, len(scores[0]) + 2)
    )
    output = result(leading[:-1] + (tl.size(weights[-1], 0),), dtype, *inputs)
    if not need_weights:
        return output, None
    shape = tl.shape(tl.unknown())
    if scores is not None:
        shape = scores[0] + (() if average_attn_weights else (heads,)) + (scores[1], scores[2] + extra_keys)
    return output, result(shape, dtype if TORCH.autocast is None else tl.unknown(), *inputs)


def multi_head_attention_forward(
    query,
    key,
    value,
    embed_dim_to_check,
    num_heads,
    in_proj_weight,
    in_proj_bias,
    bias_k,
    bias_v,
    add_zero_attn,
    dropout_p,
    out_proj_weight,
    out_proj_bias,
    training=True,
    key_padding_mask=None,
    need_weights=True,
    attn_mask=None,
    use_separate_proj_weight=False,
    q_proj_weight=None,
    k_proj_weight=None,
    v_proj_weight=None,
    static_k=None,
    static_v=None,
    average_attn_weights=True,
    is_causal=False,
):
    weights = (
        (q_proj_weight, k_proj_weight, v_proj_weight) if use_separate_proj_weight else (in_proj_weight,) * 3
    )
    for weight in weights:
        require_shape(
            weight,
            (embed_dim_to_check * (1 if use_separate_proj_weight else 3), tl.size(weight, -1)),
            "a weight",
        )
    require_shape(out_proj_bias, (tl.size(out_proj_weight, 0),), "out_proj_bias")
    features = (embed_dim_to_check, tl.size(weights[1], -1), tl.size(weights[2], -1))
    extra_keys = (0 if bias_k is None else 1) + (1 if add_zero_attn else 0)
    if static_k is not None:
        extra_keys, key_padding_mask, attn_mask, is_causal = tl.some_int(), None, None, False
    return _attend(
        query,
        key,
        value,
        features,
        num_heads,
        weights + (out_proj_weight,),
        False,
        extra_keys,
        key_padding_mask,
        need_weights,
        attn_mask,
        average_attn_weights,
        is_causal,
    )
