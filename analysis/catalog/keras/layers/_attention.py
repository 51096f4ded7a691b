import tensorls as tl

from .._core import operand as _operand
from ._base import BuiltIn as _BuiltIn


class MultiHeadAttention(_BuiltIn):
    _hides_weights = True

    def __init__(self, num_heads, key_dim, value_dim=None, dropout=0.0, use_bias=True, output_shape=None,
                 attention_axes=None, *arguments, **options):
        super().__init__(**options)
        self.num_heads, self.key_dim, self.attention_axes, self._width = num_heads, key_dim, attention_axes, output_shape

    def _make_weights(self, x):
        self._features = tl.size(x, -1)

    def call(self, query, value, key=None, query_mask=None, value_mask=None, key_mask=None, attention_mask=None,
             return_attention_scores=False, training=None, use_causal_mask=False):
        query, value = self._input(query, 2), _operand(value)
        self._require_size(query, -1, self._features)
        shape = tl.shape(query)
        is_plain = self.attention_axes is None and tl.certainly(len(shape) == 3 and tl.rank(value) == 3)
        if is_plain:
            shape = tl.broadcast(shape[:1], tl.shape(value)[:1]) + shape[1:]
            if key is not None:
                tl.broadcast(tl.shape(_operand(key))[1:2], tl.shape(value)[1:2])
        output = self._output(shape if self._width is None else shape[:-1] + tl.as_shape(self._width), query)
        if not return_attention_scores:
            return output
        scores = (shape[0], tl.as_int(self.num_heads), shape[1], tl.size(value, 1)) if is_plain else tl.unknown()
        return output, self._output(scores, query)


class GroupQueryAttention(MultiHeadAttention):
    def __init__(self, head_dim, num_query_heads, num_key_value_heads, *arguments, **options):
        super().__init__(num_query_heads, head_dim, **options)


class Attention(_BuiltIn):
    _hides_weights = True

    def __init__(self, *arguments, **options):
        super().__init__(**options)

    def call(self, inputs, mask=None, training=False, return_attention_scores=False, use_causal_mask=False):
        query, value = _operand(inputs[0]), _operand(inputs[1])
        key = _operand(inputs[2]) if len(inputs) > 2 else value
        tl.broadcast(tl.shape(query)[-1:], tl.shape(key)[-1:])
        rows = tl.broadcast(tl.shape(query)[:-2], tl.shape(value)[:-2]) + (tl.size(query, -2),)
        output = self._output(rows + (tl.size(value, -1),), query)
        return (output, self._output(rows + (tl.size(key, -2),), query)) if return_attention_scores else output


class AdditiveAttention(Attention): ...
