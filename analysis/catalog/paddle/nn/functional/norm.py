import tensorls as tl

from paddle._core import ALIASES, PADDLE, operand, same

from ._images import is_last

__aliases__ = ALIASES


def _normalised(x, count, what, *factors):
    """Half precision may meet factors of float32."""
    x = operand(x)
    for factor in factors:
        if tl.is_tensor(factor):
            tl.same_size(
                count,
                tl.numel(factor),
                "the input {} has {} {}, but {} are expected",
                x,
                count,
                what,
                tl.numel(factor),
            )
            if tl.certainly(
                tl.dtype(x) not in ("float16", "bfloat16") and tl.dtype(factor) in ("float32", "float64")
            ):
                tl.same_dtype(x, operand(factor))
    return same(x, "float")


def _by_channel(x, data_format, *factors):
    return _normalised(
        x, tl.require_rank(operand(x), 2, 5)[-1 if is_last(data_format) else 1], "channels", *factors
    )


def batch_norm(
    x,
    running_mean,
    running_var,
    weight=None,
    bias=None,
    training=False,
    momentum=0.9,
    epsilon=1e-05,
    data_format="NCHW",
    use_global_stats=None,
    name=None,
):
    return _by_channel(x, data_format, weight, bias)


def instance_norm(
    x,
    running_mean=None,
    running_var=None,
    weight=None,
    bias=None,
    use_input_stats=True,
    momentum=0.9,
    eps=1e-05,
    data_format="NCHW",
    name=None,
):
    return _by_channel(x, None, weight, bias)


def group_norm(x, num_groups, *settings, weight=None, bias=None, data_format="NCHW", **options):
    if tl.certainly(len(settings) > 3):
        return same(x)
    return _by_channel(x, data_format, weight, bias)


def layer_norm(x, normalized_shape, weight=None, bias=None, epsilon=1e-05, name=None):
    sizes = tl.as_shape(normalized_shape, None)
    if tl.is_exact(sizes):
        shape = tl.require_rank(operand(x), len(sizes), None)
        for at in range(-len(sizes), 0):
            tl.same_size(
                shape[at], sizes[at], "the input {} must end in the sizes {}", x, sizes, shape[at], sizes[at]
            )
    return _normalised(x, tl.numel(sizes), "features", weight, bias)


def local_response_norm(x, size, alpha=0.0001, beta=0.75, k=1.0, data_format="NCHW", name=None):
    return same(x)


def normalize(x, p=2, axis=1, epsilon=1e-12, out=None, name=None):
    return PADDLE.finish(same(x) if tl.possibly(tl.rank(x) > 0) else tl.unknown(), out)
