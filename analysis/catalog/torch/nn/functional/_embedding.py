import tensorls as tl
from torch._core import INDEX, result, tensor

from ._checks import name_axes, require_choice, require_indices_below, require_setting, require_shape


def _table(input, weight, padding_idx):
    rows, width = tl.require_rank(tensor(weight), 2, 2, "weight")
    tl.require_dtype(input, INDEX, "indices")
    require_indices_below(input, rows, "rows of the table")
    if padding_idx is not None:
        require_setting(
            -rows <= padding_idx < rows, "padding_idx ({}) is outside the {} rows", padding_idx, rows
        )
    return width


def embedding(
    input, weight, padding_idx=None, max_norm=None, norm_type=2.0, scale_grad_by_freq=False, sparse=False
):
    input = tensor(input)
    name_axes(input, ("B", "T"))
    return result(
        tl.shape(input) + (_table(input, weight, padding_idx),),
        tl.dtype(weight),
        input,
        weight,
        contiguous=True,
    )


def embedding_bag(
    input,
    weight,
    offsets=None,
    max_norm=None,
    norm_type=2,
    scale_grad_by_freq=False,
    mode="mean",
    sparse=False,
    per_sample_weights=None,
    include_last_offset=False,
    padding_idx=None,
):
    # The first two arguments once came in the other order, which still works.
    if tl.certainly(tl.dtype(weight) == "int64" and tl.dtype_kind(input) == "float"):
        input, weight = weight, input
    input = tensor(input)
    width = _table(input, weight, padding_idx)
    require_choice(mode, "mode", ("sum", "mean", "max"))
    if per_sample_weights is not None:
        require_setting(mode == "sum", "per_sample_weights needs mode='sum'")
        require_shape(per_sample_weights, tl.shape(input), "per_sample_weights")
        tl.same_dtype(weight, per_sample_weights)
    if tl.is_unknown(offsets):
        bags = tl.some_size()
    elif offsets is None:
        bags = tl.require_rank(input, 2, 2, "input without offsets")[0]
    else:
        tl.require_rank(input, 1, 1, "input with offsets")
        tl.require_dtype(offsets, INDEX, "offsets")
        bags = tl.require_rank(offsets, 1, 1, "offsets")[0] - (1 if include_last_offset else 0)
    return result((bags, width), tl.dtype(weight), input, weight, per_sample_weights)


def one_hot(input, num_classes=-1):
    input = tensor(input)
    tl.require_dtype(input, "int64")
    count = tl.as_int(num_classes, "num_classes")
    contents = tl.field(input, "contents")
    if not tl.certainly(count == -1):
        require_indices_below(input, count, "classes")
    elif contents is not None and contents != () and tl.is_constant(contents):
        count = (max(contents) if isinstance(contents, tuple) else contents) + 1
    else:
        count = tl.some_size("classes")
    return result(tl.shape(input) + (count,), "int64", input, contiguous=True)
