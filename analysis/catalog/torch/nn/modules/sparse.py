import tensorls as tl
from torch._plumbing import do_nothing

from .. import functional as F
from .._weights import new_weight
from ..functional._checks import require_setting, require_shape
from ..parameter import Parameter
from .module import Module


class _Table(Module):
    def _start(
        self, rows, width, padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse, weight, device, dtype
    ):
        if padding_idx is not None and not tl.is_unknown(padding_idx):
            require_setting(
                -rows <= padding_idx < rows, "padding_idx ({}) is outside the {} rows", padding_idx, rows
            )
            if tl.certainly(padding_idx < 0):
                padding_idx += rows
        self.num_embeddings = rows
        self.embedding_dim = width
        self.padding_idx = padding_idx
        self.max_norm = max_norm
        self.norm_type = norm_type
        self.scale_grad_by_freq = scale_grad_by_freq
        self.sparse = sparse
        require_shape(weight, tl.as_shape((rows, width)), "the weight")
        self.weight = (
            new_weight((rows, width), device, dtype) if weight is None else Parameter(weight, tl.some_bool())
        )

    reset_parameters = _fill_padding_idx_with_zero = do_nothing

    @classmethod
    def from_pretrained(cls, embeddings, freeze=True, *args, **options):
        rows, width = tl.require_rank(embeddings, 2, 2, "embeddings")
        table = cls(rows, width, *args, _weight=embeddings, **options)
        tl.update(table.weight, shape=(rows, width), requires_grad=not freeze)
        return table


class Embedding(_Table):
    def __init__(
        self,
        num_embeddings,
        embedding_dim,
        padding_idx=None,
        max_norm=None,
        norm_type=2.0,
        scale_grad_by_freq=False,
        sparse=False,
        _weight=None,
        _freeze=False,
        device=None,
        dtype=None,
    ):
        self._start(
            num_embeddings,
            embedding_dim,
            padding_idx,
            max_norm,
            norm_type,
            scale_grad_by_freq,
            sparse,
            _weight,
            device,
            dtype,
        )
        tl.update(self.weight, requires_grad=not _freeze)

    def forward(self, input):
        return F.embedding(input, self.weight)


class EmbeddingBag(_Table):
    def __init__(
        self,
        num_embeddings,
        embedding_dim,
        max_norm=None,
        norm_type=2.0,
        scale_grad_by_freq=False,
        mode="mean",
        sparse=False,
        _weight=None,
        include_last_offset=False,
        padding_idx=None,
        device=None,
        dtype=None,
    ):
        self._start(
            num_embeddings,
            embedding_dim,
            padding_idx,
            max_norm,
            norm_type,
            scale_grad_by_freq,
            sparse,
            _weight,
            device,
            dtype,
        )
        self.mode = mode
        self.include_last_offset = include_last_offset

    def forward(self, input, offsets=None, per_sample_weights=None):
        return F.embedding_bag(
            input,
            self.weight,
            offsets,
            mode=self.mode,
            per_sample_weights=per_sample_weights,
            include_last_offset=self.include_last_offset,
        )
