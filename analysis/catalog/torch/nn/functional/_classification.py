"""Losses over a score for each class."""

import tensorls as tl
from torch._core import FLOAT, product_dtype, promote, result, tensor

from ._checks import (
    equal_dtype,
    name_axes,
    require_count,
    require_indices_below,
    require_setting,
    require_shape,
)
from ._reduction import chosen_reduction, reduced_loss, warn_if_squashed


def _classes_and_positions(input):
    shape = tl.require_rank(input, 1, None)
    if not tl.is_exact(shape):
        return tl.some_size(), tl.shape(tl.unknown())
    return (shape[0], ()) if len(shape) == 1 else (shape[1], shape[:1] + shape[2:])


def _indexed_loss(input, target, weight, ignore_index, reduction):
    classes, positions = _classes_and_positions(input)
    tl.require_dtype(input, FLOAT)
    if not tl.is_exact(positions):
        positions = tl.shape(target)
    elif positions != () or not tl.certainly(tl.shape(target) == (1,)):
        _require_positions(input, target, positions)
    tl.require_dtype(target, "int64 uint8", "a target of class indices")
    require_indices_below(target, classes, "classes", ignore_index)
    require_count(weight, classes, "weight")
    return reduced_loss(positions, equal_dtype(input, weight), reduction, input, target, weight)


def _require_positions(input, target, positions):
    shape = tl.shape(target)
    if tl.is_exact(shape):
        message = "the input {} has its classes on axis 1, so the target must have the shape {}, but is {}"
        tl.require(len(shape) == len(positions), "rank-mismatch", message, input, positions, target)
        for have, want in zip(shape, positions):
            tl.same_size(have, want, message, input, positions, target, have, want)


def nll_loss(input, target, weight=None, size_average=None, ignore_index=-100, reduce=None, reduction="mean"):
    warn_if_squashed(tensor(input), "softmax", "log-probabilities")
    return _indexed_loss(
        tensor(input), tensor(target), weight, ignore_index, chosen_reduction(size_average, reduce, reduction)
    )


def cross_entropy(
    input,
    target,
    weight=None,
    size_average=None,
    ignore_index=-100,
    reduce=None,
    reduction="mean",
    label_smoothing=0.0,
):
    input, target = tensor(input), tensor(target)
    reduction = chosen_reduction(size_average, reduce, reduction)
    require_setting(label_smoothing <= 1, "label_smoothing must be between 0 and 1, not {}", label_smoothing)
    warn_if_squashed(input, "softmax", "logits")
    name_axes(input, ("N", "C"))
    same_rank = tl.rank(input) == tl.rank(target)
    kind = tl.dtype_kind(target)
    if tl.certainly(kind == "int") and tl.certainly(tl.shape(input) == tl.shape(target)):
        tl.fail(
            "dtype-mismatch",
            "a target with the shape of the input holds probabilities, so it must be floating, not {}",
            tl.dtype(target),
        )
    if tl.certainly(kind != "float") or not tl.possibly(same_rank):
        return _indexed_loss(input, target, weight, ignore_index, reduction)
    classes, positions = _classes_and_positions(input)
    tl.require_dtype(input, FLOAT)
    require_count(weight, classes, "weight")
    if not tl.certainly(kind == "float"):
        return reduced_loss(positions, tl.dtype(input), reduction, input, target, weight)
    require_shape(target, tl.shape(input), "a target of probabilities")
    require_setting(ignore_index < 0, "a target of probabilities takes no ignore_index")
    dtype = promote(input, target) if weight is None else promote(input, target, weight)
    return reduced_loss(positions, dtype, reduction, input, target, weight)


def linear_cross_entropy(
    input,
    linear_weight,
    target,
    *,
    linear_bias=None,
    weight=None,
    reduction="mean",
    ignore_index=None,
    label_smoothing=0.0,
    options=None,
):
    shape = tl.require_rank(tensor(input), 1, 2)
    table = tl.require_rank(tensor(linear_weight), 2, None, "linear_weight")
    tl.same_size(
        shape[-1],
        table[-1],
        "the input {} has {} features, but the weight expects {}",
        input,
        shape[-1],
        table[-1],
    )
    if tl.certainly(len(table) > 2):
        tl.require_rank(input, 2, 2)
    require_shape(linear_bias, table[:-1], "linear_bias")
    logits = result(
        shape[:-1] + table[:-1], product_dtype(input, linear_weight), input, linear_weight, linear_bias
    )
    return cross_entropy(
        logits,
        target,
        weight,
        ignore_index=-100 if ignore_index is None else ignore_index,
        reduction=reduction,
        label_smoothing=label_smoothing,
    )


def multi_margin_loss(
    input, target, p=1, margin=1.0, weight=None, size_average=None, reduce=None, reduction="mean"
):
    shape = tl.require_rank(tensor(input), 0, 2)
    labels = tl.require_rank(tensor(target), 0, 1, "target")
    require_setting(p == 1 or p == 2, "p must be 1 or 2, not {}", p)
    tl.require_dtype(target, "int64", "target")
    if tl.is_exact(shape):
        require_count(target, shape[0] if len(shape) == 2 else 1, "the target")
        require_shape(weight, shape[-1:] or (1,), "weight")
        require_indices_below(target, shape[-1] if shape else 1, "classes")
    dtype = tl.require_dtype(equal_dtype(input, weight), FLOAT)
    return reduced_loss(
        labels, dtype, chosen_reduction(size_average, reduce, reduction), input, target, weight
    )


def multilabel_margin_loss(input, target, size_average=None, reduce=None, reduction="mean"):
    shape = tl.require_rank(tensor(input), 0, 2)
    tl.require_dtype(tensor(target), "int64", "target")
    if tl.certainly(len(shape) == 2):
        require_shape(target, shape, "the target")
    elif tl.is_exact(shape):
        tl.require_rank(target, 0, 1, "target")
        require_count(target, tl.numel(shape), "the target")
    return reduced_loss(
        shape[:-1],
        tl.require_dtype(input, FLOAT),
        chosen_reduction(size_average, reduce, reduction),
        input,
        target,
    )


def multilabel_soft_margin_loss(input, target, weight=None, size_average=None, reduce=None, reduction="mean"):
    shape = tl.broadcast(tensor(input), tensor(target), weight)
    tl.require_dtype(input, FLOAT)
    tl.require_dtype(target, "int float complex", "target")
    warn_if_squashed(input, "sigmoid", "logits")
    dtype = promote(input, target) if weight is None else promote(input, target, weight)
    shape = (
        tl.without_axis(shape, tl.rank(input) - 1)
        if tl.is_exact(shape) and tl.is_exact(tl.shape(input))
        else shape[:-1]
    )
    return reduced_loss(
        shape, dtype, chosen_reduction(size_average, reduce, reduction), input, target, weight
    )


def _lengths(lengths, batch, name):
    """The lengths as a tuple, of which there must be one for each sequence."""
    if tl.is_tensor(lengths):
        tl.require_dtype(lengths, "int", name)
        require_count(lengths, batch, name)
        return tl.as_shape(lengths.flatten())
    lengths = tl.as_shape(lengths)
    tl.same_size(len(lengths), batch, "{} has {} items, but the batch has {}", name, len(lengths), batch)
    return lengths


def ctc_loss(
    log_probs, targets, input_lengths, target_lengths, blank=0, reduction="mean", zero_infinity=False
):
    shape = tl.require_rank(tensor(log_probs), 2, 3, "log_probs")
    labels = tl.require_rank(tensor(targets), 1, 2, "targets")
    warn_if_squashed(log_probs, "softmax", "log-probabilities")
    require_setting(0 <= blank < shape[-1], "blank ({}) is outside the {} classes", blank, shape[-1])
    if tl.is_exact(shape):
        batch = shape[1] if len(shape) == 3 else 1
        steps, counts = (
            _lengths(input_lengths, batch, "input_lengths"),
            _lengths(target_lengths, batch, "target_lengths"),
        )
        if tl.is_constant(steps) and steps:
            tl.require(
                max(steps) <= shape[0],
                "shape-mismatch",
                "an input length is {}, but {} has only {} steps",
                max(steps),
                log_probs,
                shape[0],
            )
        if tl.certainly(len(labels) == 2):
            tl.same_size(labels[0], batch, "the targets {} do not match the batch of {}", targets, batch)
            if tl.is_constant(counts) and counts:
                tl.require(
                    max(counts) <= labels[1],
                    "shape-mismatch",
                    "a target length is {}, but the targets are {}",
                    max(counts),
                    targets,
                )
        elif tl.is_constant(counts) and tl.is_exact(labels):
            require_count(targets, sum(counts), "the joined targets")
    return reduced_loss(shape[1:-1], tl.require_dtype(log_probs, FLOAT, "log_probs"), reduction, log_probs)
