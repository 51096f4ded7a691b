import tensorls as tl
from tensorls.shapes import any_shape, has_rank

from paddle._core import combined, fresh, operand, resized

__aliases__ = {"target": "label"}


def _reduced(losses, reduction):
    if tl.is_constant(reduction) and reduction not in ("none", "mean", "sum", "batchmean"):
        tl.fail("invalid-argument", "reduction must be 'none', 'mean' or 'sum', not {}", reduction)
    return losses if reduction == "none" else resized(losses, ())


def _difference(input, label):
    if tl.accidental_broadcast(input, label):
        tl.warn("accidental-broadcast", "the input {} and the label {} broadcast to a matrix", input, label)
    value = combined("same", operand(input), operand(label))
    return value if tl.certainly(tl.dtype_kind(value) == "float") else tl.like(value, dtype=tl.unknown())


def _paired(input, label):
    """For losses that neither broadcast nor promote."""
    input, label = operand(input), operand(label)
    return fresh(tl.same_shape(input, label), tl.same_dtype(input, label))


def _loose(shape, *inputs):
    """For losses that are written with other operations, each of which may promote."""
    dtypes = tl.map_items(lambda x: tl.dtype(operand(x)), inputs)
    agree = tl.certainly(tl.dtype_kind(dtypes[0]) == "float" and dtypes == dtypes[:1] * len(dtypes))
    return fresh(shape, dtypes[0] if agree else tl.unknown())


def mse_loss(input, label, reduction="mean", name=None):
    return _reduced(_difference(input, label), reduction)


l1_loss = mse_loss


def square_error_cost(input, label):
    return _difference(input, label)


def smooth_l1_loss(input, label, reduction="mean", delta=1.0, is_huber=True, name=None, **options):
    return _reduced(_loose(tl.same_shape(input, label), input, label), reduction)


def binary_cross_entropy(input, label, weight=None, reduction="mean", name=None):
    losses = _paired(input, label)
    return _reduced(
        losses if weight is None else _loose(tl.broadcast(losses, weight), losses, weight), reduction
    )


@tl.aliases(input="logit", target="label")
def binary_cross_entropy_with_logits(logit, label, weight=None, reduction="mean", pos_weight=None, name=None):
    losses = binary_cross_entropy(logit, label, weight, "none")
    return _reduced(
        losses if pos_weight is None else _loose(tl.broadcast(losses, pos_weight), losses, pos_weight),
        reduction,
    )


def log_loss(input, label, epsilon=0.0001, name=None):
    return _paired(input, label)


def kl_div(input, label, reduction="mean", log_target=False, name=None):
    return _reduced(_loose(tl.same_shape(operand(input), operand(label)), input, label), reduction)


def sigmoid_focal_loss(logit, label, normalizer=None, alpha=0.25, gamma=2.0, reduction="sum", name=None):
    losses = _paired(logit, label)
    return _reduced(
        losses if normalizer is None else _loose(tl.broadcast(losses, normalizer), losses, normalizer),
        reduction,
    )


def _class_losses(input, label, axis, soft_label):
    """One loss for each sample. A hard label may keep the class axis, with size 1."""
    input, label = operand(input), operand(label)
    kept = tl.with_size(input, axis, 1)
    if soft_label:
        tl.same_shape(input, label)
        return kept
    if not has_rank(input) or not has_rank(label):
        return any_shape()
    wanted = kept if tl.rank(label) == tl.rank(input) else tl.without_axis(input, axis)
    message = "the input {} has its classes on axis {}, so the label must have the shape {}, but is {}"
    tl.require(tl.rank(label) == len(wanted), "rank-mismatch", message, input, axis, wanted, label)
    for have, want in zip(tl.shape(label), wanted):
        tl.same_size(have, want, message, input, axis, wanted, label, have, want)
    return wanted


def cross_entropy(
    input,
    label,
    weight=None,
    ignore_index=-100,
    reduction="mean",
    soft_label=False,
    axis=-1,
    use_softmax=True,
    label_smoothing=0.0,
    name=None,
):
    if label_smoothing > 0:
        return _reduced(_loose(any_shape(), input), reduction)
    shape = _class_losses(input, label, axis, soft_label)
    if weight is not None:
        tl.same_size(
            tl.size(operand(weight), -1), tl.size(input, axis), "there are {} weights for {} classes"
        )
        return _reduced(_loose(any_shape() if soft_label else shape, input, weight), reduction)
    return _reduced(resized(input, shape), reduction)


def softmax_with_cross_entropy(
    logits,
    label,
    soft_label=False,
    ignore_index=-100,
    numeric_stable_mode=True,
    return_softmax=False,
    axis=-1,
):
    losses = resized(logits, tl.with_size(logits, axis, 1))
    return (losses, resized(logits, tl.shape(logits))) if return_softmax else losses


def nll_loss(input, label, weight=None, ignore_index=-100, reduction="mean", name=None):
    tl.require_dtype(operand(label), "int64", "label")
    tl.same_size(tl.require_rank(input, 2, None)[0], tl.size(label, 0), "there are {} samples, but {} labels")
    return _reduced(resized(input, tl.without_axis(input, 1)), reduction)


def margin_ranking_loss(input, other, label, margin=0.0, reduction="mean", name=None):
    shape = tl.broadcast(input, other, label, (1,) if margin != 0 else ())
    return _reduced(_loose(shape, input, other, label), reduction)


def hinge_embedding_loss(input, label, margin=1.0, reduction="mean", name=None):
    return _reduced(_loose(any_shape(), input, label), reduction)


def soft_margin_loss(input, label, reduction="mean", name=None):
    return _reduced(_loose(tl.same_shape(input, label), input), reduction)


def poisson_nll_loss(input, label, log_input=True, full=False, epsilon=1e-08, reduction="mean", name=None):
    return _reduced(_loose(tl.same_shape(input, label), input, label), reduction)


def gaussian_nll_loss(input, label, variance, full=False, epsilon=1e-06, reduction="mean", name=None):
    return _reduced(_loose(any_shape(), input, label, variance), reduction)


def multi_label_soft_margin_loss(input, label, weight=None, reduction="mean", name=None):
    return _reduced(_loose(any_shape(), input, label, input if weight is None else weight), reduction)


def cosine_embedding_loss(input1, input2, label, margin=0, reduction="mean", name=None):
    return _reduced(_loose(any_shape(), input1, input2), reduction)


def triplet_margin_loss(
    input, positive, negative, margin=1.0, p=2, epsilon=1e-06, swap=False, reduction="mean", name=None
):
    return _reduced(
        _loose(tl.broadcast(input, positive, negative)[:-1], input, positive, negative), reduction
    )


def ctc_loss(
    log_probs,
    labels,
    input_lengths,
    label_lengths,
    blank=0,
    reduction="mean",
    norm_by_times=False,
    zero_infinity=False,
):
    return _reduced(resized(log_probs, (tl.require_rank(log_probs, 3)[1],)), reduction)


def dice_loss(input, label, epsilon=1e-05, name=None):
    return _loose((), input)
