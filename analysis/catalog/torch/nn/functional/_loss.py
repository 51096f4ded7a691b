"""Losses that compare tensors element by element, or rank them."""

import tensorls as tl
from torch._core import FLOAT, INEXACT, NUMBER, TORCH, constant, floating, promote, real, tensor

from ._checks import equal_dtype, require_setting, require_shape
from ._distance import pairwise_distance
from ._reduction import chosen_reduction, reduced_loss, warn_if_squashed


def _is_column_of(column, vector):
    return tl.certainly(column == vector + (1,) and vector != ()) and not tl.certainly(vector[-1] == 1)


def _compared(input, target):
    """The shape of the comparison. It is an accident when both sides have to stretch."""
    first, second = tl.shape(tensor(input)), tl.shape(tensor(target))
    shape = tl.broadcast(input, target)
    if tl.is_exact(first) and tl.is_exact(second) and tl.called_by_user():
        grows = tl.certainly(tl.numel(shape) > tl.numel(first) and tl.numel(shape) > tl.numel(second))
        if len(first) != len(second) and (
            grows or _is_column_of(first, second) or _is_column_of(second, first)
        ):
            tl.warn(
                "accidental-broadcast",
                "the input {} and the target {} broadcast to {}, so each prediction meets every target",
                input,
                target,
                shape,
            )
    return shape


def _matched(input, target):
    require_shape(tensor(target), tl.shape(tensor(input)), "the target")
    return tl.same_shape(input, target)


def mse_loss(input, target, size_average=None, reduce=None, reduction="mean", weight=None):
    shape = _compared(input, target)
    require_shape(weight, tl.shape(input), "weight")
    dtype = tl.require_dtype(promote(input, target, *_given(weight)), FLOAT)
    return reduced_loss(
        shape, dtype, chosen_reduction(size_average, reduce, reduction), input, target, weight
    )


def _given(*values):
    return [value for value in values if value is not None]


def l1_loss(input, target, size_average=None, reduce=None, reduction="mean", weight=None):
    shape = _compared(input, target)
    require_shape(weight, tl.shape(input), "weight")
    reduction = chosen_reduction(size_average, reduce, reduction)
    tl.require_dtype(input, NUMBER)
    tl.require_dtype(target, NUMBER, "target")
    dtype = promote(input, target, *_given(weight))
    if reduction == "mean":
        tl.require_dtype(dtype, INEXACT)
    elif reduction == "sum" and tl.certainly(tl.dtype_kind(dtype) == "int"):
        dtype = "int64"
    return reduced_loss(shape, real(dtype), reduction, input, target, weight)


def smooth_l1_loss(input, target, size_average=None, reduce=None, reduction="mean", beta=1.0):
    require_setting(beta >= 0, "beta cannot be negative")
    return (l1_loss if tl.certainly(beta == 0) else mse_loss)(input, target, size_average, reduce, reduction)


def huber_loss(input, target, reduction="mean", delta=1.0, weight=None):
    require_setting(delta > 0, "delta must be positive, not {}", delta)
    shape = _compared(input, target)
    require_shape(weight, tl.shape(input), "weight")
    dtype = tl.require_dtype(input, FLOAT)
    return reduced_loss(
        shape, dtype if weight is None else promote(dtype, tl.dtype(weight)), reduction, input, target, weight
    )


def soft_margin_loss(input, target, size_average=None, reduce=None, reduction="mean"):
    shape = tl.broadcast_to(tensor(target), tensor(input))
    return reduced_loss(
        shape,
        tl.require_dtype(input, INEXACT),
        chosen_reduction(size_average, reduce, reduction),
        input,
        target,
    )


def binary_cross_entropy(input, target, weight=None, size_average=None, reduce=None, reduction="mean"):
    shape = _matched(input, target)
    if weight is not None:
        tl.broadcast_to(weight, shape)
    if tl.certainly(TORCH.autocast is not None and TORCH.autocast_device == "cuda" and input.is_cuda):
        tl.fail("dtype-mismatch", "it cannot run under CUDA autocast: use binary_cross_entropy_with_logits")
    tl.require_dtype(input, FLOAT)
    tl.require_dtype(target, FLOAT, "target")
    return reduced_loss(
        shape,
        equal_dtype(input, target),
        chosen_reduction(size_average, reduce, reduction),
        input,
        target,
        weight,
    )


def binary_cross_entropy_with_logits(
    input, target, weight=None, size_average=None, reduce=None, reduction="mean", pos_weight=None
):
    shape = _matched(input, target)
    for factor in _given(weight, pos_weight):
        tl.broadcast_to(factor, shape)
    warn_if_squashed(input, "sigmoid", "logits")
    dtype = tl.require_dtype(target, INEXACT, "target")
    return reduced_loss(
        shape, dtype, chosen_reduction(size_average, reduce, reduction), input, target, weight, pos_weight
    )


def kl_div(input, target, size_average=None, reduce=None, reduction="mean", log_target=False):
    shape = _compared(input, target)
    tl.require_dtype(input, FLOAT)
    tl.require_dtype(target, FLOAT, "target")
    warn_if_squashed(input, "softmax", "log-probabilities")
    reduction = chosen_reduction(size_average, reduce, reduction)
    if tl.certainly(reduction == "batchmean"):
        reduction = "sum"
    return reduced_loss(shape, promote(input, target), reduction, input, target)


def poisson_nll_loss(
    input, target, log_input=True, full=False, size_average=None, eps=1e-8, reduce=None, reduction="mean"
):
    shape = _compared(input, target)
    return reduced_loss(
        shape,
        floating(promote(input, target)),
        chosen_reduction(size_average, reduce, reduction),
        input,
        target,
    )


def gaussian_nll_loss(input, target, var, full=False, eps=1e-6, reduction="mean"):
    shape = _compared(input, target)
    if tl.is_tensor(var) and tl.is_exact(tl.shape(var)) and tl.is_exact(tl.shape(input)):
        if tl.rank(var) == tl.rank(input):
            tl.broadcast_to(var, input)
        else:
            require_shape(var, tl.shape(input)[:-1], "var")
    return reduced_loss(shape, promote(input, target, var), reduction, input, target, var)


def hinge_embedding_loss(input, target, margin=1.0, size_average=None, reduce=None, reduction="mean"):
    shape, reduction = _compared(input, target), chosen_reduction(size_average, reduce, reduction)
    return reduced_loss(shape, tl.dtype(input), reduction, input, constant(tensor(target)))


def _require_equal_ranks(first, *others):
    for other in others:
        if tl.certainly(tl.rank(tensor(first)) != tl.rank(tensor(other))):
            tl.fail("rank-mismatch", "the tensors must have the same rank: {} and {}", first, other)


def margin_ranking_loss(input1, input2, target, margin=0, size_average=None, reduce=None, reduction="mean"):
    _require_equal_ranks(input1, input2, target)
    return reduced_loss(
        tl.broadcast(input1, input2, target),
        floating(promote(input1, input2, target)),
        chosen_reduction(size_average, reduce, reduction),
        input1,
        input2,
        target,
    )


def cosine_embedding_loss(input1, input2, target, margin=0, size_average=None, reduce=None, reduction="mean"):
    labels = tl.require_rank(tensor(target), 0, 1, "target")
    if tl.is_exact(labels):
        tl.require_rank(tensor(input1), len(labels) + 1, len(labels) + 1, "input1")
        tl.require_rank(tensor(input2), len(labels) + 1, len(labels) + 1, "input2")
    shape = tl.broadcast(tl.broadcast(input1, input2)[:-1], labels)
    return reduced_loss(
        shape,
        promote(floating(input1), floating(input2)),
        chosen_reduction(size_average, reduce, reduction),
        input1,
        input2,
        constant(tensor(target)),
    )


@tl.forwards
def triplet_margin_with_distance_loss(
    anchor, positive, negative, *, distance_function=None, margin=1.0, swap=False, reduction="mean"
):
    require_setting(margin > 0, "margin must be positive, not {}", margin)
    _require_equal_ranks(anchor, positive, negative)
    distance = distance_function or pairwise_distance
    near, far = distance(anchor, positive), distance(anchor, negative)
    if swap:
        far = far + distance(positive, negative)
    return reduced_loss(tl.broadcast(near, far), promote(near, far), reduction, near, far)


def triplet_margin_loss(
    anchor,
    positive,
    negative,
    margin=1.0,
    p=2,
    eps=1e-6,
    swap=False,
    size_average=None,
    reduce=None,
    reduction="mean",
):
    return triplet_margin_with_distance_loss(
        anchor,
        positive,
        negative,
        margin=margin,
        swap=swap,
        reduction=chosen_reduction(size_average, reduce, reduction),
    )
