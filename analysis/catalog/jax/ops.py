import tensorls as tl
from tensorls.tracing import require_concrete

from ._core import JAX, static


def segment_sum(data, segment_ids, num_segments=None, indices_are_sorted=False, unique_indices=False, bucket_size=None, mode=None):
    x, ids = JAX.operand(data), JAX.operand(segment_ids)
    tl.require_dtype(ids, "int bool", "segment_ids")
    if num_segments is None:
        require_concrete(ids, "the size of the result", "pass num_segments=")
    if tl.certainly(tl.rank(ids) == 1) and tl.certainly(tl.rank(x) > 0):
        tl.broadcast_to(tl.shape(x)[:1], ids)
    rest = tl.shape(x)[1:]
    return JAX.new((JAX.data_size(static(num_segments)),) + rest, tl.dtype(x), x, ids)


segment_prod = segment_max = segment_min = segment_sum
