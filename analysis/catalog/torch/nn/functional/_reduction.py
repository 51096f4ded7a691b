"""How a loss for each element becomes the result."""

import tensorls as tl
from torch._core import full_precision, result

from ._checks import require_choice


def chosen_reduction(size_average, reduce, reduction):
    if size_average is None and reduce is None:
        return reduction
    for flag in (size_average, reduce):
        if tl.is_tensor(flag) and not tl.certainly(tl.numel(flag) == 1):
            tl.fail(
                "invalid-argument",
                "{} is given as a flag; make the loss first, then call it with the tensors",
                flag,
            )
    if reduce is not None and not reduce:
        return "none"
    return "mean" if size_average is None or size_average else "sum"


def reduced_loss(shape, dtype, reduction, *inputs):
    if tl.is_unknown(reduction):
        shape = tl.shape(tl.unknown())
    elif reduction != "none":
        require_choice(reduction, "reduction", ("none", "mean", "sum", "elementwise_mean"))
        shape = ()
    loss = result(shape, full_precision(dtype), *inputs)
    loss._saves_tensors = True
    return loss


def warn_if_squashed(input, note, wanted):
    if tl.called_by_user() and tl.certainly(tl.field(input, "note") == note):
        tl.warn("double-softmax", "it expects {}, but {} has already been through a {}", wanted, input, note)
