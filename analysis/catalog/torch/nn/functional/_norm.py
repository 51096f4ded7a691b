import tensorls as tl
from torch._core import FLOAT, INEXACT, TORCH, finish, floating, full_precision, result, same, tensor

from ._checks import require_setting, require_shape


def _normalised(input, dtype, weight, *more):
    """Half-precision input may meet float32 weights; any other pair of dtypes must be equal."""
    tl.require_dtype(input, FLOAT)
    if weight is not None and TORCH.autocast is None:
        if tl.certainly(tl.dtype(weight) != "float32" or tl.dtype(input) == "float64"):
            tl.same_dtype(input, weight)
    return result(tl.shape(input), dtype, input, weight, *more, contiguous="inputs")


def _require_channels(input, *vectors):
    channels = tl.size(input, 1)
    for vector in vectors:
        if vector is not None:
            count = tl.numel(vector)
            tl.same_size(
                channels, count, "the input {} has {} channels, but the layer has {}", input, channels, count
            )


def _require_spread(input, count, what):
    if tl.certainly(count == 1):
        tl.fail(
            "shape-mismatch",
            "in training mode it needs more than one value for each {}, but the input is {}",
            what,
            input,
        )


def batch_norm(
    input, running_mean, running_var, weight=None, bias=None, training=False, momentum=0.1, eps=1e-5
):
    input = tensor(input)
    if tl.certainly(tl.numel(input) == 0):
        return result(tl.shape(input), tl.dtype(input), input, weight, bias)
    shape = tl.require_rank(input, 2, None)
    _require_channels(input, running_mean, running_var, weight, bias)
    if tl.certainly(training):
        require_setting(eps > 0, "eps must be positive, not {}", eps)
        if tl.certainly(shape[0] == 1):
            _require_spread(input, tl.numel(shape[2:]), "channel")
    elif running_mean is None and tl.certainly(not training):
        tl.fail("invalid-argument", "running_mean and running_var are needed when not training")
    return _normalised(input, tl.dtype(input), running_mean if weight is None else weight, bias, running_mean)


def instance_norm(
    input,
    running_mean=None,
    running_var=None,
    weight=None,
    bias=None,
    use_input_stats=True,
    momentum=0.1,
    eps=1e-5,
):
    input = tensor(input)
    shape = tl.require_rank(input, 2, None)
    _require_channels(input, running_mean, running_var, weight, bias)
    if tl.certainly(use_input_stats):
        _require_spread(input, tl.numel(shape[2:]), "channel of a sample")
    return _normalised(input, tl.dtype(input), weight, bias)


def group_norm(input, num_groups, weight=None, bias=None, eps=1e-5):
    input = tensor(input)
    tl.require_rank(input, 2, None)
    channels = tl.size(input, 1)
    _require_channels(input, weight, bias)
    require_setting(num_groups > 0, "num_groups must be positive, not {}", num_groups)
    tl.require(
        channels % num_groups == 0,
        "shape-mismatch",
        "the {} channels of {} do not split into {} groups",
        channels,
        input,
        num_groups,
    )
    if tl.certainly(tl.numel(input) == num_groups):
        _require_spread(input, 1, "group")
    return _normalised(input, full_precision(input), weight, bias)


def _ending_in(input, normalized_shape, weight, bias=None):
    """The input, whose last sizes must be these."""
    input = tensor(input)
    tail = tl.as_shape(normalized_shape)
    if not tl.is_exact(tail):
        return input
    count = len(tail)
    require_setting(count > 0, "normalized_shape cannot be empty")
    shape = tl.require_rank(input, count, None)
    for i in range(-count, 0):
        tl.same_size(shape[i], tail[i], "the input {} must end in {}", input, tail, shape[i], tail[i])
    if weight is not None and tl.shape(weight) != tail:
        require_shape(weight, tail, "weight")
    if bias is not None and tl.shape(bias) != tail:
        require_shape(bias, tail, "bias")
    return input if tl.is_exact(shape) else tl.like(input, shape=shape[:-count] + tail)


def layer_norm(input, normalized_shape, weight=None, bias=None, eps=1e-5):
    input = _ending_in(input, normalized_shape, weight, bias)
    return tl.update(_normalised(input, full_precision(input), weight, bias), contiguous=True)


def rms_norm(input, normalized_shape, weight=None, eps=None):
    input = _ending_in(input, normalized_shape, weight)
    tl.require_dtype(input, INEXACT)
    return result(tl.shape(input), full_precision(input), input, weight)


def local_response_norm(input, size, alpha=1e-4, beta=0.75, k=1.0):
    shape = tl.require_rank(tensor(input), 3, None)
    return result(shape, floating(input), input)


def normalize(input, p=2.0, dim=1, eps=1e-12, out=None):
    tl.axes(tensor(input), dim, scalar=True)
    return finish(tl.like(same(input, INEXACT), dtype=full_precision(input)), out)
